core_sources += files(
  'definitions.c', 'entity_type.c', 'fields.c', 'ports.c', 'schemas.c', 'versions.c',
)
