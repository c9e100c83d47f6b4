<?xml version="1.0" encoding="UTF-8"?>
<!-- With no bindings the window manager grabs nothing, so events reach the editor undelayed. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <keyboard/>
  <mouse/>
</openbox_config>
