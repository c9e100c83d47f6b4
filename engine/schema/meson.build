core_sources += files(
  'definitions.c', 'entity_type.c', 'fields.c', 'model_types.c', 'ports.c', 'schemas.c', 'versions.c',
  'conflict_types.c',
)
