sndfile_dep = dependency('sndfile', include_type: 'system')

test_programs += [
  ['effects/clips', [document_dep, sndfile_dep]],
  ['effects/impacts', [import_dep]],
]
