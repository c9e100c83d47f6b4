# The camera needs no OpenGL, so that tools and their tests can use it alone.
camera_library = static_library('causeway-camera', 'camera.c',
  include_directories: engine_includes, dependencies: dependency('glib-2.0'))
camera_dep = declare_dependency(link_with: camera_library)
