core_sources += files(
  'animator.c', 'camera.c', 'device_animator.c', 'emitter.c', 'fixtures.c', 'framing.c', 'outlines.c', 'particles.c',
  'player_animator.c', 'profile.c',
)
