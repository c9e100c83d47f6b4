test_programs += [
  ['formats/level_file', []],
  ['formats/movingai', []],
  ['formats/navmesh_file', nav_fixture_dep],
  ['formats/obj_export', [import_dep]],
  ['formats/package', [import_dep]],
]
