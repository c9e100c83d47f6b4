core_sources += files(
  'blending.c', 'catalog.c', 'chunk_cache.c', 'chunk_mesh.c', 'device.c', 'teams.c', 'entity.c', 'facets.c', 'grid.c',
  'height_cache.c', 'level.c', 'level_heights.c', 'level_index.c', 'max_height_grid.c', 'model.c',
  'platter.c', 'range_index.c', 'ray.c', 'references.c', 'source.c', 'span.c', 'stack.c',
  'terrain.c', 'terrain_scan.c', 'tile.c', 'tileset.c', 'usage.c', 'wire_text.c', 'wiring.c',
  'names.c', 'terrain_text.c',
)
