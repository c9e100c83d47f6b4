<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/causeway/Editor">
    <file preprocess="xml-stripblanks">editor.ui</file>
    <file preprocess="xml-stripblanks">export.ui</file>
    <file preprocess="xml-stripblanks">new-level.ui</file>
    <file preprocess="xml-stripblanks">welcome.ui</file>
    <file preprocess="xml-stripblanks">window.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
