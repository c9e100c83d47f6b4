core_sources += files(
  'animator.c', 'camera.c', 'cut_away.c', 'clip_player.c', 'device_animator.c', 'emitter.c',
  'event_sounds.c', 'fixtures.c', 'framing.c',
  'limbs.c', 'outlines.c', 'particles.c',
  'player_animator.c', 'profile.c',
)
