test_programs += [
  ['render/camera', [core_dep]],
  ['render/instances', [render_dep, import_dep]],
  ['render/interiors', [render_dep, import_dep]],
  ['render/mesher', [render_dep]],
  ['render/pictures', [render_dep, gltf_files_dep]],
  ['render/plan', [render_dep, import_dep]],
  ['render/sprites', [render_dep, import_dep]],
  ['render/streamer', [render_dep, making_dep]],
  ['render/thumbnailer', [render_dep, import_dep]],
]
