test_programs += [
  ['bots/solver', import_dep],
  ['bots/brute_force', import_dep],
]
