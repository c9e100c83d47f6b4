test_programs += [
  ['script/sandbox', [], {'suite': 'threads'}],
  ['script/weapons', play_fixture_dep],
  ['script/entities', play_fixture_dep],
  ['script/shipping', api_fixture_dep, {'depends': cli}],
]
