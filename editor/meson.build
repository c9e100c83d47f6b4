editor_includes = include_directories('.')

subdir('document')
subdir('charts')
subdir('cli')
if with_editor
  subdir('tools')
  subdir('app')
endif
