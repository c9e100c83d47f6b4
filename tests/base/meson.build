test_programs += [
  ['base/files', []],
  ['base/tree', []],
]
