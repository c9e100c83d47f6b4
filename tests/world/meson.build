test_programs += [
  ['world/entities', []],
  ['world/grid', []],
  ['world/surface', [], {'suite': 'threads'}],
]
