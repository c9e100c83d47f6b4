play_fixture_dep = declare_dependency(
  link_with: static_library('play_fixture', 'fixture.c', dependencies: [support_dep]),
  dependencies: [import_dep],
)

# These tables take the place of the library's.
with_bramble = registered + files('bramble.c')
bramble_dep = declare_dependency(sources: [
  'bramble.c',
  custom_target(output: 'type_table.c', input: with_bramble, command: type_table_command, capture: true),
  custom_target(output: 'system_table.c', input: with_bramble, command: system_table_command, capture: true),
])

test_programs += [
  ['sim/new_type', [play_fixture_dep, bramble_dep]],
  ['sim/server', play_fixture_dep],
  ['sim/state', play_fixture_dep],
  ['sim/logic', play_fixture_dep],
  ['sim/carriers', play_fixture_dep],
  ['sim/movement', play_fixture_dep],
  ['sim/prediction', play_fixture_dep],
  ['sim/swarm', play_fixture_dep],
  ['sim/npcs', play_fixture_dep],
  ['sim/awkward', play_fixture_dep],
  ['sim/cover', play_fixture_dep],
  ['sim/jams', play_fixture_dep],
  ['sim/teams', play_fixture_dep],
  ['sim/swarm_threads', play_fixture_dep, {'suite': 'threads'}],
  ['sim/weapons', play_fixture_dep],
]
if with_editor
  test_programs += [['sim/playtest', [play_fixture_dep, tools_dep]]]
endif
