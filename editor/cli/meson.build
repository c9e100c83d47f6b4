cli_sources = files(
  'arguments.c',
  'bake.c',
  'check.c',
  'diff.c',
  'edit.c',
  'explore.c',
  'export.c',
  'generate.c',
  'git_setup.c',
  'import.c',
  'info.c',
  'levels.c',
  'main.c',
  'merge.c',
  'navigation.c',
  'new.c',
  'node_flags.c',
  'notes.c',
  'path.c',
  'play.c',
  'progress.c',
  'project.c',
  'queries.c',
  'recordings.c',
  'serve.c',
  'solve.c',
  'spread.c',
  'together.c',
  'trial.c',
  'uses.c',
  'why.c',
)

cli_needs = [charts_dep, document_dep, online_dep]

if with_editor
  cli_sources += files('diff_picture.c', 'render.c', 'soundtrack.c')
  cli_needs += [audio_dep, render_dep, declare_dependency(compile_args: '-DCW_WITH_RENDERER')]
  # Compiled though unused, so that every build checks it.
  static_library('soundtrack_absent', 'soundtrack_absent.c', dependencies: cli_needs)
else
  cli_sources += files('soundtrack_absent.c')
endif

cli = executable('causeway-cli', cli_sources, dependencies: cli_needs, install: true)
