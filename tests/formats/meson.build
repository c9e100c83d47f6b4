test_programs += [
  ['formats/level_file', []],
]
