support_includes = include_directories('..')

support_dep = declare_dependency(
  link_with: static_library('support', 'program.c', 'support.c',
    include_directories: support_includes,
    dependencies: edit_dep,
  ),
  include_directories: support_includes,
  dependencies: edit_dep,
)
