effects_dep = declare_dependency(
  link_with: static_library('effects', 'emitter.c', 'fixtures.c', 'particles.c', 'profile.c',
    dependencies: [sim_dep, gen_dep],
  ),
  dependencies: [sim_dep, gen_dep],
)
