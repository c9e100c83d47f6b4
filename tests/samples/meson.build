test_programs += [
  ['samples/samples', [import_dep], {'depends': make_samples}],
]
