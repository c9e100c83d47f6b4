core_sources += files(
  'assets.c', 'crop.c', 'mesh.c', 'mesh_index.c', 'skeleton.c', 'wave.c',
)
