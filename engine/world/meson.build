world_dep = declare_dependency(
  link_with: static_library('world',
    'assets.c', 'catalog.c', 'definitions.c', 'entity.c', 'entity_types.c', 'facets.c', 'fields.c',
    'grid.c', 'skeleton.c', 'level.c', 'mesh.c', 'mesh_index.c', 'model.c', 'navigation_fields.c', 'play_fields.c',
    'range_index.c', 'ray.c', 'skyline.c', 'atlas.c',
    'schemas.c', 'skin.c', 'span.c', 'terrain.c',
    'crop.c', 'effect_fields.c', 'swarm_fields.c', 'wave.c',
    'chunk_cache.c', 'platter.c', 'source.c', 'stack.c', 'terrain_scan.c', 'world_fields.c', 'usage.c',
    dependencies: base_dep,
  ),
  dependencies: base_dep,
)
