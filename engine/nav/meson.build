core_sources += files(
  'bake/agent.c', 'bake/agent_size.c', 'bake/areas.c', 'bake/bake.c', 'bake/baker.c',
  'bake/detour_tile.cpp', 'bake/live.c', 'bake/markers.c', 'bake/prop_shape.c',
  'bake/recast_shim.cpp', 'bake/tile.c', 'bake/tile_data.c', 'bake/tile_list.c', 'bake/voxels.c',
  'bake/voxels_floors.c', 'bake/voxels_labels.c', 'bake/voxels_props.c', 'bake/voxels_terrain.c',
  'bake/voxels_triangle.c', 'bake/zones.c', 'crowd/crowd_mesh.c', 'crowd/crowd_mesh_queries.c',
  'crowd/flow.c', 'diagnose/crossings.c', 'diagnose/gap.c', 'diagnose/reasons.c',
  'diagnose/survey.c', 'diagnose/warnings.c', 'diagnose/why.c', 'draw/legend.c', 'draw/markers.c',
  'draw/overlay.c', 'draw/stages.c', 'query/corridor_relax.c', 'query/corridor_search.c',
  'query/detour_shim.cpp', 'query/graph.c', 'query/islands.c', 'query/links.c', 'query/navmesh.c',
  'query/path.c', 'query/probe.c', 'query/tile_set.c', 'query/welded.c',
)
