# Recast 1.6 has a pkg-config file; Debian's 1.5 has none.
recast_dep = dependency('recastnavigation', required: false, include_type: 'system')
if not recast_dep.found()
  recast_dep = declare_dependency(
    dependencies: [cxx.find_library('Recast'), cxx.find_library('Detour')],
    compile_args: ['-isystem', '/usr/include/recastnavigation'],
  )
endif

nav_dep = declare_dependency(
  link_with: static_library('nav',
    # The bake
    'agent.c', 'areas.c', 'bake.c', 'live.c', 'markers.c', 'physique.c', 'recast_shim.cpp',
    'shape.c', 'tile.c', 'tile_list.c', 'voxels.c', 'voxels_floors.c', 'voxels_labels.c', 'voxels_props.c',
    'voxels_terrain.c', 'voxels_triangle.c', 'zones.c',
    # The navmesh and its queries
    'corridor_relax.c', 'corridor_search.c', 'detour_shim.cpp', 'graph.c', 'islands.c', 'links.c',
    'navmesh.c', 'path.c', 'probe.c', 'tile_data.c', 'tile_set.c', 'welded.c',
    # What crowds walk on
    'flow.c', 'walkways.c', 'walkways_queries.c',
    # Explanations and pictures
    'crossings.c', 'gap.c', 'legend.c', 'marker_sketch.c', 'overlay.c', 'stage_sketch.c',
    'survey.c', 'warnings.c', 'why.c',
    dependencies: [world_dep, recast_dep],
  ),
  dependencies: world_dep,
)
