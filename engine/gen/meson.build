core_sources += files(
  'building.c', 'dressing.c', 'passages.c', 'patch.c', 'roof.c', 'room.c', 'structure.c',
  'column.c', 'curve.c', 'feature.c', 'field.c', 'generator.c', 'imprint.c', 'landscape.c',
  'shape_grove.c', 'shape_road.c', 'shapes_built.c', 'shapes_land.c', 'shapes_rock.c',
)
