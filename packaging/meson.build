man_page = custom_target('causeway-cli.1',
  output: 'causeway-cli.1',
  command: [files('make_man_page.sh'), cli],
  capture: true,
  # A program that is built with a sanitizer, or for another machine, may not run here.
  install: get_option('b_sanitize') == 'none' and meson.can_run_host_binaries(),
  install_dir: get_option('mandir') / 'man1',
)
install_data('causeway-cli.bash',
  rename: 'causeway-cli',
  install_dir: get_option('datadir') / 'bash-completion/completions',
)

if with_editor
  install_man('causeway.1')
  install_data('org.causeway.Editor.metainfo.xml', install_dir: get_option('datadir') / 'metainfo')
  gnome.post_install(update_desktop_database: find_program('update-desktop-database', required: false).found(),
    update_mime_database: find_program('update-mime-database', required: false).found(),
  )
endif
