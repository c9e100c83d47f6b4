<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-causeway-level">
    <comment>Causeway level</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.cwlevel"/>
  </mime-type>
</mime-info>
