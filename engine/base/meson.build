glib_dep = dependency('glib-2.0', version: '>= 2.74', include_type: 'system')
gio_dep = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
base_needs = [glib_dep, dependency('threads'), cc.find_library('m')]

base_dep = declare_dependency(
  link_with: static_library('base',
    'base.c', 'color.c', 'file.c', 'geometry.c', 'jobs.c', 'json.c', 'json_comments.c', 'noise.c', 'sketch.c',
    'journal.c', 'path.c', 'text.c', 'transaction.c', 'tree.c', 'trigonometry.c', 'value.c',
    include_directories: engine_includes,
    dependencies: [base_needs, dependency('libcjson', include_type: 'system')],
  ),
  include_directories: engine_includes,
  dependencies: base_needs,
)
