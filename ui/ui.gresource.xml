<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/depthwright">
    <file>effect-dialog.ui</file>
    <file>preset-bar.ui</file>
    <file>style.css</file>
    <file>tag-dialog.ui</file>
    <file>viewer.ui</file>
  </gresource>
</gresources>
