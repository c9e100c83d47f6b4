editor_includes = include_directories('.')
make_table = find_program('make_table.sh')

subdir('document')
subdir('charts')
subdir('cli')
if with_editor
  subdir('tools')
  subdir('app')
endif
