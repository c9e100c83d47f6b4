ui_resource = gnome.compile_resources('ui_resource', 'ui.gresource.xml', c_name: 'cw_ui')
