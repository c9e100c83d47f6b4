# The top folder is here for the headers that are generated from resources/.
engine_includes = include_directories('.', '..')
make_table = find_program('make_table.sh')
make_keys = find_program('make_keys.sh')

gio_dep = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
# Recast 1.6 has a pkg-config file; Debian's 1.5 has none.
recast_dep = dependency('recastnavigation', required: false, include_type: 'system')
if not recast_dep.found()
  recast_dep = declare_dependency(
    dependencies: [cxx.find_library('Recast'), cxx.find_library('Detour')],
    compile_args: ['-isystem', '/usr/include/recastnavigation'],
  )
endif

# Linked in, and hidden by api/exports.map: a game may bring another Lua, whose functions have the
# same names and would be called in place of a shared library's.
lua_dep = dependency('lua5.4', 'lua-5.4', 'lua', version: ['>= 5.4', '< 5.5'], static: true, include_type: 'system')

# The files that define entity types and systems. Lists show the types in this order, and a tick
# runs the systems in it.
registered = files(
  'schema/general_types.c',
  'schema/tile_types.c',
  'schema/building_types.c',
  'schema/play_types.c',
  'schema/swarm_types.c',
  'schema/world_types.c',
  'schema/effect_types.c',
  'schema/navigation_types.c',
  'schema/logic_types.c',
  'schema/carrier_types.c',
  'sim/logic/dummies.c',
  'sim/logic/pickups.c',
  'sim/logic/triggers.c',
  'sim/logic/switches.c',
  'sim/logic/timers.c',
  'sim/logic/scripts.c',
  'sim/logic/signals.c',
  'sim/logic/doors.c',
  'sim/logic/props.c',
  'sim/logic/pushing.c',
  'sim/logic/lifts.c',
  'sim/logic/indicators.c',
  'sim/npc/swarm_system.c',
  'sim/logic/outcome.c',
)
type_table_command = [make_table, 'schema/entity_type.h', 'CwEntityType', 'cw_entity_types', '@INPUT@']
system_table_command = [make_table, 'sim/sim.h', 'CwSystem', 'cw_systems', '@INPUT@']

keys = custom_target(
  output: 'keys.h',
  command: [make_keys, meson.current_source_dir()],
  capture: true,
  build_always_stale: true,
)
core_needs = declare_dependency(
  sources: keys,
  include_directories: engine_includes,
  dependencies: [dependency('glib-2.0', version: '>= 2.74', include_type: 'system'),
    lua_dep, dependency('threads'), cc.find_library('m')],
)

core_sources = []
foreach folder : ['base', 'script', 'schema', 'assets', 'world', 'gen', 'art', 'merge', 'nav', 'sim', 'net', 'bots', 'present']
  subdir(folder)
endforeach

# All that needs no file format, OpenGL or sound.
core_dep = declare_dependency(
  link_with: static_library('core', core_sources, registered,
    custom_target(output: 'type_table.c', input: registered, command: type_table_command, capture: true),
    custom_target(output: 'system_table.c', input: registered, command: system_table_command, capture: true),
    dependencies: [core_needs, recast_dep, dependency('libcjson', include_type: 'system')],
  ),
  dependencies: core_needs,
)

subdir('formats')
subdir('online')
subdir('edit')
subdir('api')
subdir('import')
if with_editor
  subdir('audio')
  subdir('render')
endif
