library_resource = gnome.compile_resources('library_resource', 'library/library.gresource.xml',
  source_dir: 'library',
  c_name: 'cw_library',
)
builtin_scripts = files('scripts/burst.lua', 'scripts/combination.lua', 'scripts/pierce.lua',
  'scripts/relay.lua', 'scripts/ricochet.lua', 'scripts/shotgun.lua')

if with_editor
  shader_resource = gnome.compile_resources('shader_resource', 'shaders/shaders.gresource.xml',
    source_dir: 'shaders',
    c_name: 'cw_shader',
  )
  icon_list = configure_file(output: 'icons.gresource.xml', command: files('icons/make_list.sh'), capture: true)
  icon_resource = gnome.compile_resources('icon_resource', icon_list,
    source_dir: 'icons',
    c_name: 'cw_icon',
  )
  install_data('org.causeway.Editor.desktop', install_dir: get_option('datadir') / 'applications')
  install_data('org.causeway.Editor.mime.xml',
    rename: 'org.causeway.Editor.xml',
    install_dir: get_option('datadir') / 'mime/packages',
  )
  install_data('icons/org.causeway.Editor.svg',
    install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps',
  )
endif
