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
  'ops/storey.c',
  'ops/wire.c',
  'ops/scatter.c',
  'ops/tile.c',
  'ops/tileset.c',
  'ops/paste.c',
  'ops/prefab.c',
  'ops/define.c',
  'ops/rename.c',
  'ops/resolve.c',
  'ops/split.c',
  'ops/propose_links.c',
  'ops/world.c',
  'ops/paint_field.c',
  'ops/features.c',
)
operation_table = custom_target(
  output: 'operation_table.c',
  input: operation_files,
  command: [make_table, 'edit/operation.h', 'CwOperation', 'cw_operations', '@INPUT@'],
  capture: true,
)

edit_sources = files(
  'carrying.c', 'cells.c', 'clip.c', 'flood.c',  'operation.c', 'ops/scenery.c', 'region.c',
  'rebase.c', 'standing.c',
  'tile_border.c', 'tile_index.c', 'tile_mend.c', 'tile_proposal.c', 'tile_stroke.c',
)

edit_dep = declare_dependency(
  link_with: static_library('edit', edit_sources, operation_files, operation_table, dependencies: formats_dep),
  dependencies: formats_dep,
)
