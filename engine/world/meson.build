core_sources += files(
  'catalog.c', 'chunk_cache.c', 'chunk_mesh.c', 'entity.c', 'facets.c', 'grid.c',
  'height_cache.c', 'level.c', 'level_heights.c', 'level_index.c', 'max_height_grid.c', 'model.c',
  'platter.c', 'range_index.c', 'ray.c', 'source.c', 'span.c', 'stack.c', 'targets.c',
  'terrain.c', 'terrain_scan.c', 'usage.c',
)
