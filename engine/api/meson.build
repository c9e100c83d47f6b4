api_includes = include_directories('../include')

libcauseway = shared_library('causeway',
  'changes.c', 'crowd.c', 'frame.c', 'game.c', 'map.c', 'mesh.c', 'query.c', 'rays.c', 'streams.c',
  'values.c', 'world.c',
  include_directories: api_includes,
  dependencies: edit_dep,
  # Idle workers outlive the calls that started them, so its code is never unloaded.
  link_args: ['-Wl,--version-script=' + meson.current_source_dir() / 'exports.map', '-Wl,-z,nodelete',
    '-Wl,--wrap=stdin,--wrap=stdout,--wrap=stderr'],
  link_depends: 'exports.map',
  version: meson.project_version(),
  soversion: 0,
  install: true,
)
api_dep = declare_dependency(link_with: libcauseway, include_directories: api_includes)

install_headers('../include/causeway/causeway.h', subdir: 'causeway')
# Naming the library by its flags keeps what it links privately out of the file.
import('pkgconfig').generate(
  name: 'causeway',
  description: 'Opens and plays the packages of the Causeway level editor',
  libraries: ['-L${libdir}', '-lcauseway'],
)
