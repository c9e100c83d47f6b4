session_sources += files(
  'comparison.c', 'coverage.c', 'jump_arc.c', 'session.c', 'shooter.c', 'surfaces.c', 'world_overlay.c',
)
