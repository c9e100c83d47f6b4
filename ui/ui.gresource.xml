<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/causeway/Editor">
    <file preprocess="xml-stripblanks">applied-emitter.ui</file>
    <file preprocess="xml-stripblanks">comparison-card.ui</file>
    <file preprocess="xml-stripblanks">editor.ui</file>
    <file preprocess="xml-stripblanks">ending-card.ui</file>
    <file preprocess="xml-stripblanks">export.ui</file>
    <file preprocess="xml-stripblanks">history-page.ui</file>
    <file preprocess="xml-stripblanks">inspector.ui</file>
    <file preprocess="xml-stripblanks">level-page.ui</file>
    <file preprocess="xml-stripblanks">library.ui</file>
    <file preprocess="xml-stripblanks">navigation-legend.ui</file>
    <file preprocess="xml-stripblanks">navigation-page.ui</file>
    <file preprocess="xml-stripblanks">new-level.ui</file>
    <file preprocess="xml-stripblanks">outliner.ui</file>
    <file preprocess="xml-stripblanks">bots-page.ui</file>
    <file preprocess="xml-stripblanks">play-bar.ui</file>
    <file preprocess="xml-stripblanks">play-page.ui</file>
    <file preprocess="xml-stripblanks">problems.ui</file>
    <file preprocess="xml-stripblanks">question.ui</file>
    <file preprocess="xml-stripblanks">signal-list.ui</file>
    <file preprocess="xml-stripblanks">status-line.ui</file>
    <file preprocess="xml-stripblanks">storey-switcher.ui</file>
    <file preprocess="xml-stripblanks">surface-legend.ui</file>
    <file preprocess="xml-stripblanks">swarm-bar.ui</file>
    <file preprocess="xml-stripblanks">swarm-section.ui</file>
    <file preprocess="xml-stripblanks">view-switches.ui</file>
    <file preprocess="xml-stripblanks">welcome.ui</file>
    <file preprocess="xml-stripblanks">window.ui</file>
    <file preprocess="xml-stripblanks">world-page.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
