<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-causeway-level">
    <comment>Causeway level</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.cwlevel"/>
  </mime-type>
  <mime-type type="application/x-causeway-package">
    <comment>Causeway package</comment>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.cwmap"/>
  </mime-type>
  <mime-type type="application/x-causeway-library">
    <comment>Causeway library</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.cwlib"/>
  </mime-type>
  <mime-type type="application/x-causeway-project">
    <comment>Causeway project</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.cwproject"/>
  </mime-type>
</mime-info>
