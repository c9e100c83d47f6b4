# In the order of their reports.
check_files = files(
  'checks/conflicts.c',
  'checks/references.c',
  'checks/limits.c',
  'checks/terrain.c',
  'checks/tiles.c',
  'checks/buildings.c',
  'checks/world.c',
  'checks/effects.c',
  'checks/wiring.c',
  'checks/scripts.c',
  'checks/outlines.c',
  'checks/agents.c',
  'checks/places.c',
  'checks/spawners.c',
  'checks/promises.c',
  'checks/links.c',
  'checks/floor_loss.c',
  'checks/near_misses.c',
  'checks/winnable.c',
  'checks/play_promises.c',
)
check_table = custom_target(
  output: 'check_table.c',
  input: check_files,
  command: [make_table, 'document/checks/checks.h', 'CwCheck', 'cw_checks', '@INPUT@'],
  capture: true,
)

document_sources = files(
  'autosave.c', 'checks/checker.c', 'checks/problem.c', 'checks/report.c', 'document.c', 'export_cache.c',
  'formats.c', 'kit.c', 'level_files.c',
  'mesh_advice.c', 'game_command.c', 'project_jobs.c', 'selection.c', 'sweep.c',
  'consequences.c', 'git.c', 'revisions.c',
)
document_needs = declare_dependency(
  sources: editor_keys,
  include_directories: editor_includes,
  dependencies: [edit_dep, import_dep, dependency('gobject-2.0', include_type: 'system')],
)

document_dep = declare_dependency(
  link_with: static_library('document', document_sources, check_files, check_table, dependencies: document_needs),
  dependencies: document_needs,
)
