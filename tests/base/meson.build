test_programs += [
  ['base/files', []],
  ['base/jobs', [], {'suite': 'threads'}],
  ['base/tree', []],
]
