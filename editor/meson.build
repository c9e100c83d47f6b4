editor_includes = include_directories('.')
editor_keys = custom_target(
  output: 'editor_keys.h',
  command: [make_keys, meson.current_source_dir()],
  capture: true,
  build_always_stale: true,
)

subdir('document')
subdir('charts')
subdir('cli')
if with_editor
  session_sources = []
  subdir('workbench')
  subdir('play')
  subdir('session')
  subdir('tools')
  subdir('app')
endif
