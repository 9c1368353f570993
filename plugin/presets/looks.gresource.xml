<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: GPL-3.0-or-later -->
<gresources>
  <gresource prefix="/">
    <file>looks/blueprint.txt</file>
    <file>looks/cinematic.txt</file>
    <file>looks/comic.txt</file>
  </gresource>
</gresources>
