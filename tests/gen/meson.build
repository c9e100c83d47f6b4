test_programs += [
  ['gen/art', [gen_dep]],
]
