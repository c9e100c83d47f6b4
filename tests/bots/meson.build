dungeons_dep = declare_dependency(sources: files('dungeons.c'), dependencies: import_dep)

test_programs += [
  ['bots/solver', import_dep],
  ['bots/brute_force', dungeons_dep],
  ['bots/courses', dungeons_dep, {'suite': 'long'}],
  ['bots/trial', document_dep],
  ['bots/explore', import_dep],
]
