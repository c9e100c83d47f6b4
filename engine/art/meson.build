core_sources += files(
  'art.c', 'models.c', 'models_built.c', 'models_logic.c', 'sounds_logic.c', 'models_markers.c', 'models_nature.c', 'models_npcs.c',
  'models_play.c', 'sounds.c', 'synth.c', 'textures.c', 'textures_built.c', 'textures_ground.c',
  'textures_sprites.c',
)
