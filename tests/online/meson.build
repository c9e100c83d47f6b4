party_dep = declare_dependency(
  link_with: static_library('party', 'party.c', dependencies: [support_dep, online_dep]),
  dependencies: [online_dep, play_fixture_dep],
)

test_programs += [
  ['online/together', [party_dep, enet_dep]],
]
