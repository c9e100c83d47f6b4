render_sources = files(
  'batch.c', 'capture.c', 'clip_table.c', 'coarse.c', 'daylight.c', 'lamp_shadows.c', 'light_volume.c',
  'gl.c', 'gpu_art.c', 'gpu_terrain.c', 'instancer.c',
  'simplify.c', 'lod_tile.c', 'mean_color.c', 'mesher.c',
  'offscreen.c', 'overlays.c', 'pass.c', 'picture.c', 'plan.c', 'programs.c', 'props.c',
  'renderer.c', 'sprites.c', 'stage.c', 'streamer.c', 'thumbnail.c', 'thumbnailer.c', 'view.c',
)
render_needs = [core_dep, gio_dep, dependency('epoxy', include_type: 'system'),
  cxx.find_library('meshoptimizer', has_headers: 'meshoptimizer.h')]

render_dep = declare_dependency(
  link_with: static_library('render', render_sources, shader_resource, dependencies: render_needs),
  dependencies: render_needs,
)
