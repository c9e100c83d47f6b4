<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/causeway/library">
    <file>default.cwlib</file>
    <file>worlds.json</file>
  </gresource>
</gresources>
