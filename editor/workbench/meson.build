session_sources += files(
  'arena_loader.c', 'camera_control.c', 'job.c', 'navigation_worker.c', 'navigator.c',
  'pointer.c', 'preview.c', 'workbench.c',
)
