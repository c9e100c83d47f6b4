editor_includes = include_directories('.')

subdir('document')
subdir('cli')
if with_editor
  subdir('tools')
  subdir('app')
endif
