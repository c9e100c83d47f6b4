manual = []
if find_program('cmark-gfm', required: false).found()
  manual += custom_target('manual',
    output: 'manual',
    depfile: 'manual.d',
    command: [files('make_html.sh'), meson.project_source_root(), '@OUTPUT@', '@DEPFILE@'],
    install: true,
    install_dir: get_option('datadir') / 'doc/causeway',
  )
endif
