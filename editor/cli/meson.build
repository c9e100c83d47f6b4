cli_sources = files(
  'arguments.c',
  'edit.c',
  'export.c',
  'import.c',
  'info.c',
  'main.c',
  'new.c',
  'progress.c',
)

cli = executable('causeway-cli', cli_sources, dependencies: document_dep, install: true)
