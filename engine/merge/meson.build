core_sources += files(
  'cells.c', 'conflicts.c', 'diff.c', 'diff_draw.c', 'identity.c', 'merge.c', 'renames.c', 'values.c',
)
