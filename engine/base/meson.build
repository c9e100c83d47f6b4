core_sources += files(
  'base.c', 'color.c', 'debug_draw.c', 'file.c', 'geometry.c', 'jobs.c', 'journal.c', 'json.c',
  'json_comments.c', 'layout.c', 'noise.c', 'path.c', 'progress.c', 'state_stream.c', 'text.c',
  'transaction.c', 'tree.c', 'trigonometry.c', 'value.c',
)
