test_programs += [
  ['world/platter', []],
  ['world/entities', []],
  ['world/grid', []],
  ['world/surface', [], {'suite': 'threads'}],
]
