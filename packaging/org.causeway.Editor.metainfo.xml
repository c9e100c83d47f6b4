<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.causeway.Editor</id>
  <name>Causeway</name>
  <summary>Build levels, and bake their navmeshes as you go</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>Zlib</project_license>
  <description>
    <p>
      Causeway is a level editor and navmesh authoring tool. Build stacked terrain on squares or
      hexes, with slopes, caves and bridges, and watch the navmesh re-form while the brush is down.
    </p>
    <p>Play the level in the editor, have bots say how hard it is, then export it as a package, as glTF or as a Tiled map.</p>
  </description>
  <launchable type="desktop-id">org.causeway.Editor.desktop</launchable>
  <provides>
    <binary>causeway</binary>
    <mediatype>application/x-causeway-level</mediatype>
    <mediatype>application/x-causeway-package</mediatype>
  </provides>
  <content_rating type="oars-1.1">
    <content_attribute id="violence-cartoon">moderate</content_attribute>
  </content_rating>
</component>
