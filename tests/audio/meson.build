test_programs += [
  ['audio/hearing', [audio_dep, import_dep], {'depends': cli}],
]
