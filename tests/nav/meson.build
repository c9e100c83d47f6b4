nav_fixture_dep = declare_dependency(
  link_with: static_library('nav_fixture', 'blocks.c', 'fixture.c', 'stock.cpp',
    dependencies: [support_dep, import_dep, recast_dep],
  ),
  dependencies: [support_dep, import_dep],
)

test_programs += [
  ['nav/authoring', nav_fixture_dep],
  ['nav/bake', nav_fixture_dep],
  ['nav/cheapest', nav_fixture_dep],
  ['nav/checks', [nav_fixture_dep, document_dep]],
  ['nav/live', nav_fixture_dep, {'suite': 'threads'}],
  ['nav/path', nav_fixture_dep],
  ['nav/reference', nav_fixture_dep],
  ['nav/remedies', nav_fixture_dep],
  ['nav/shells', [nav_fixture_dep, document_dep]],
  ['nav/walking', nav_fixture_dep],
  ['nav/why', nav_fixture_dep],
]
if with_editor
  test_programs += [['nav/tools', [nav_fixture_dep, tools_dep]]]
endif
