test_programs += [
  ['import/foreign', [import_dep]],
  ['import/obj', [import_dep]],
]
