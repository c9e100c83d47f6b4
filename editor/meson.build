editor_includes = include_directories('.')

subdir('document')
subdir('cli')
