# The camera needs no OpenGL, so that tools and their tests can use it alone.
camera_dep = declare_dependency(
  link_with: static_library('camera', 'camera.c', 'framing.c', dependencies: world_dep),
  dependencies: world_dep,
)

render_needs = [effects_dep, camera_dep, gio_dep, dependency('epoxy', include_type: 'system')]

render_dep = declare_dependency(
  link_with: static_library('render',
    'coarse.c', 'emitter_stage.c', 'gl.c', 'gpu_art.c', 'ground.c', 'mean_color.c', 'mesher.c', 'offscreen.c',
    'overlays.c', 'pass.c', 'picture.c', 'plan.c', 'programs.c', 'props.c', 'renderer.c',
    'sprites.c', 'thumbnail.c', 'thumbnailer.c', 'view.c',
    'streamer.c', 'tile.c',
    shader_resource,
    dependencies: render_needs,
  ),
  dependencies: render_needs,
)
