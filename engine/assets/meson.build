core_sources += files(
  'animation.c', 'assets.c', 'crop.c', 'image.c', 'mesh.c', 'mesh_color.c', 'mesh_index.c', 'rig.c', 'skeleton.c', 'wave.c',
)
