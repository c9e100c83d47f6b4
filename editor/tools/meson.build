# In the order of the rail.
tool_files = files(
  'select.c',
  'measure.c',
  'paint.c',
  'sculpt.c',
  'corner.c',
  'build.c',
  'way.c',
  'water.c',
  'room.c',
  'room_parts.c',
  'place.c',
  'tile.c',
  'shooter.c',
  'test_shot.c',
  'path.c',
  'why.c',
  'link.c',
  'area.c',
  'swarm.c',
  'wire.c',
  'world_brushes.c',
  'curve.c',
  'paste.c',
)
tool_table = custom_target(
  output: 'tool_table.c',
  input: tool_files,
  command: [make_table, 'tools/toolbox.h', 'CwTool', 'cw_tools', '@INPUT@'],
  capture: true,
)

tools_sources = files(
  'agent_presets.c', 'asset_browser.c', 'commands.c', 'doors.c', 'fittings.c', 'opening.c', 'wires.c', 'gizmo.c', 'marquee.c',
  'knobs.c', 'names.c', 'navigation_tools.c', 'storeys.c', 'stroke.c', 'structures.c', 'toolbox.c',
)

tools_dep = declare_dependency(
  link_with: static_library('tools', session_sources, tools_sources, tool_files, tool_table,
    dependencies: [document_dep, audio_dep, online_dep],
  ),
  dependencies: [document_dep, audio_dep, online_dep],
)
