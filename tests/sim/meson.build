play_fixture_dep = declare_dependency(
  link_with: static_library('play_fixture', 'fixture.c', dependencies: [support_dep]),
  dependencies: [import_dep],
)

test_programs += [
  ['sim/movement', play_fixture_dep],
  ['sim/prediction', play_fixture_dep],
  ['sim/swarm', play_fixture_dep],
  ['sim/npcs', play_fixture_dep],
  ['sim/swarm_threads', play_fixture_dep, {'suite': 'threads'}],
  ['sim/weapons', play_fixture_dep],
]
if with_editor
  test_programs += [['sim/playtest', [play_fixture_dep, tools_dep]]]
endif
