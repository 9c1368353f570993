<?xml version="1.0" encoding="UTF-8"?>
<component type="addon">
  <id>org.gimp.GIMP.Plugin.Depthwright</id>
  <extends>org.gimp.GIMP</extends>
  <name>Depthwright</name>
  <name xml:lang="zh-CN">Depthwright</name>
  <summary>Outlines, fog, defocus and more from depth passes</summary>
  <summary xml:lang="zh-CN">利用深度通道生成描边、雾、散焦等效果</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Depthwright reads the depth and normal passes of a render, or the depth map of a photo. It makes ink outlines,
      screentone, fog, lens defocus, water, occlusion, new lights and depth masks as layers that can be edited later.
    </p>
    <p>
      It opens a phone's portrait with the depth that is stored inside it, and blurs the background behind the hair.
      For any other picture it can estimate the depth, on your own computer.
    </p>
  </description>
  <provides>
    <binary>depthwright</binary>
  </provides>
  <translation type="gettext">depthwright</translation>
  <releases>
    <release version="0.2.0" date="2026-12-31"/>
  </releases>
</component>
