api_fixture_dep = declare_dependency(
  link_with: static_library('api_fixture', 'fixture.c', dependencies: [support_dep, api_dep]),
  dependencies: api_dep,
)

test_programs += [
  ['api/crowd', api_fixture_dep, {'depends': cli}],
  ['api/game', api_dep, {'depends': cli}],
  ['api/playing', api_fixture_dep, {'depends': cli}],
  ['api/query', api_fixture_dep, {'depends': cli}],
  ['api/world', api_fixture_dep, {'depends': cli, 'suite': 'threads'}],
]
