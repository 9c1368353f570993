<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: GPL-3.0-or-later -->
<gresources>
  <gresource prefix="/">
    <file>looks/blueprint.txt</file>
    <file>looks/cel.txt</file>
    <file>looks/cinematic.txt</file>
    <file>looks/clay.txt</file>
    <file>looks/comic.txt</file>
    <file>looks/engraving.txt</file>
    <file>looks/golden-haze.txt</file>
    <file>looks/golden-hour.txt</file>
    <file>looks/manga.txt</file>
    <file>looks/manga-night.txt</file>
    <file>looks/miniature.txt</file>
    <file>looks/morning-mist.txt</file>
    <file>looks/neon.txt</file>
    <file>looks/night.txt</file>
    <file>looks/portrait.txt</file>
    <file>looks/sci-fi-scan.txt</file>
    <file>looks/sketch.txt</file>
    <file>looks/studio-light.txt</file>
  </gresource>
</gresources>
