<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/shaders">
    <file>lamp.frag</file>
    <file>light.glsl</file>
    <file>view.glsl</file>
    <file>line.vert</file>
    <file>screen.vert</file>
    <file>overlay.vert</file>
    <file>surface.vert</file>
    <file>line.geom</file>
    <file>cap.frag</file>
    <file>creases.frag</file>
    <file>darken.frag</file>
    <file>liquid.frag</file>
    <file>outline.frag</file>
    <file>silhouette.frag</file>
    <file>overlay.frag</file>
    <file>sky.frag</file>
    <file>sprite.frag</file>
    <file>sprite.vert</file>
    <file>surface.frag</file>
  </gresource>
</gresources>
