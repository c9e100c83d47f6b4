make_samples = executable('make-samples', 'builder.c', 'causeway.c', 'keep.c', 'make_samples.c',
  'isles.c', 'range.c',
  dependencies: document_dep,
)
