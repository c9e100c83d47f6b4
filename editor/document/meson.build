# In the order of their reports.
check_files = files(
  'checks/references.c',
  'checks/limits.c',
  'checks/terrain.c',
  'checks/world.c',
  'checks/effects.c',
  'checks/wiring.c',
  'checks/outlines.c',
  'checks/agents.c',
  'checks/places.c',
  'checks/spawners.c',
  'checks/promises.c',
  'checks/links.c',
  'checks/near_misses.c',
)
check_table = custom_target(
  output: 'check_table.c',
  input: check_files,
  command: [make_table, 'document/checks/checks.h', 'CwCheck', 'cw_checks', '@INPUT@'],
  capture: true,
)

# In the order of `edit --help`.
operation_files = files(
  'ops/fill.c',
  'ops/carve.c',
  'ops/paint.c',
  'ops/sculpt.c',
  'ops/corner.c',
  'ops/water.c',
  'ops/way.c',
  'ops/area.c',
  'ops/entities.c',
  'ops/scatter.c',
  'ops/paste.c',
  'ops/prefab.c',
  'ops/define.c',
  'ops/propose_links.c',
  'ops/world.c',
  'ops/paint_field.c',
  'ops/features.c',
)
operation_table = custom_target(
  output: 'operation_table.c',
  input: operation_files,
  command: [make_table, 'document/operation.h', 'CwOperation', 'cw_operations', '@INPUT@'],
  capture: true,
)

document_needs = [formats_dep, import_dep, dependency('gobject-2.0', include_type: 'system')]

document_dep = declare_dependency(
  link_with: static_library('document', check_files, check_table, operation_files, operation_table,
    'autosave.c',
    'checker.c',
    'checks/report.c',
    'clip.c',
    'document.c',
    'flood.c',
    'formats.c',
    'level_files.c',
    'mesh_advice.c',
    'operation.c',
    'ops/scenery.c',
    'region.c',
    'selection.c',
    include_directories: editor_includes,
    dependencies: document_needs,
  ),
  include_directories: editor_includes,
  dependencies: document_needs,
)
