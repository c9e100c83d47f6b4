core_sources += files(
  'definitions.c', 'entity_type.c', 'fields.c', 'schemas.c',
)
