gen_dep = declare_dependency(
  link_with: static_library('gen',
    'art.c', 'models.c', 'models_built.c', 'models_markers.c', 'models_nature.c', 'models_play.c',
    'models_npcs.c', 'textures.c',
    'textures_built.c', 'textures_ground.c', 'textures_sprites.c',
    'sounds.c', 'synth.c',
    'column.c', 'curve.c', 'feature.c', 'field.c', 'generator.c', 'imprint.c', 'landscape.c',
    'shape_grove.c', 'shape_road.c', 'shapes_built.c', 'shapes_land.c', 'shapes_rock.c',
    dependencies: world_dep,
  ),
  dependencies: world_dep,
)
