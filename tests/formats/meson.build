tiled_fixture_dep = declare_dependency(
  link_with: static_library('tiled_fixture', 'tiled_fixture.c', dependencies: [support_dep, import_dep]),
  dependencies: import_dep,
)

test_programs += [
  ['formats/as_saved', document_dep, {'depends': cli}],
  ['formats/glb_export', nav_fixture_dep],
  ['formats/height_image', [dependency('libpng', include_type: 'system')]],
  ['formats/level_file', []],
  ['formats/movingai', []],
  ['formats/navmesh_file', nav_fixture_dep],
  ['formats/obj_export', [import_dep]],
  ['formats/package', [import_dep]],
  ['formats/tiled', tiled_fixture_dep],
  ['formats/tiled_objects', tiled_fixture_dep],
  ['formats/tiled_peer', tiled_fixture_dep],
]
