test_programs += [
  ['cli/levels', [], {'depends': cli, 'suite': 'threads'}],
  ['cli/navigation', [], {'depends': cli, 'suite': 'threads'}],
  ['cli/defaults', document_dep, {'depends': cli}],
  ['cli/merge', [], {'depends': cli}],
  ['cli/projects', [], {'depends': cli}],
  ['cli/play', [], {'depends': cli}],
  ['cli/together', [], {'depends': cli}],
]
