# The top folder is here for the headers that are generated from resources/.
engine_includes = include_directories('.', '..')

subdir('base')
subdir('world')
subdir('gen')
subdir('nav')
subdir('sim')
subdir('effects')
subdir('formats')
subdir('api')
subdir('import')
if with_editor
  subdir('audio')
  subdir('render')
endif
