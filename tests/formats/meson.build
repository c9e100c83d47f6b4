test_programs += [
  ['formats/height_image', [dependency('libpng', include_type: 'system')]],
  ['formats/level_file', []],
  ['formats/movingai', []],
  ['formats/navmesh_file', nav_fixture_dep],
  ['formats/obj_export', [import_dep]],
  ['formats/package', [import_dep]],
]
