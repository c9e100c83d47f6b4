test_programs += [
  ['world/platter', []],
  ['world/range_index', []],
  ['world/entities', []],
  ['world/grid', []],
  ['world/surface', [], {'suite': 'threads'}],
]
