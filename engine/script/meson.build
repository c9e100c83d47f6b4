core_sources += files('globals.c', 'mathematics.c', 'ordering.c', 'sandbox.c', 'script.c')
core_sources += custom_target(
  output: 'builtin_scripts.c',
  input: builtin_scripts,
  command: [find_program('make_builtin.sh'), '@INPUT@'],
  capture: true,
)
