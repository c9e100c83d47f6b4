wrapped = []
foreach name : ['g_unlink', 'write', 'fsync', 'close', 'rename']
  wrapped += '-Wl,--wrap=' + name
endforeach

test_programs += [
  ['trust/faults', [making_dep, declare_dependency(link_args: wrapped)]],
  ['trust/released', making_dep],
  ['trust/outputs', [], {'depends': cli}],
  ['trust/limits', document_dep, {'depends': cli}],
]
if with_editor
  test_programs += [['trust/random_actions', [tools_dep, random_edits_dep]]]
endif
