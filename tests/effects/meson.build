sndfile_dep = dependency('sndfile', include_type: 'system')

test_programs += [
  ['effects/clips', [effects_dep, document_dep, sndfile_dep]],
  ['effects/impacts', [effects_dep, import_dep]],
]
