test_programs += [
  ['cli/levels', [], {'depends': cli, 'suite': 'threads'}],
  ['cli/navigation', [], {'depends': cli, 'suite': 'threads'}],
  ['cli/play', [], {'depends': cli}],
]
