#include "world/usage.h"

#include "schema/definitions.h"
#include "schema/versions.h"

static void use_references(CwUsage *usage, const CwField *fields, const CwValue *values,
                           const CwValue *defaults) {
  for (const CwField *field = fields; field && field->name; field++) {
    const CwValue *items = field->items ? cw_value_get(values, field->name) : NULL;
    for (size_t i = 0; i < cw_value_count(items); i++)
      use_references(usage, field->items, cw_value_item(items, i), NULL);
    if (!cw_field_names_definitions(field))
      continue;
    const CwValue *value = cw_value_get(values, field->name);
    value = value ? value : cw_value_get(defaults, field->name);
    g_auto(GStrv) names = *cw_value_text(value) ? cw_field_names(field, value) : NULL;
    for (size_t i = 0; names && names[i]; i++)
      cw_usage_add(usage, field->refers_to, names[i]);
  }
}

void cw_usage_add(CwUsage *usage, const char *kind, const char *name) {
  const CwValue *values = cw_catalog_find(usage->catalog, kind, name);
  if (!values || cw_value_get(cw_value_get(usage->library, kind), name) ||
      cw_value_get(cw_value_get(usage->known, kind), name))
    return;
  g_autoptr(CwValue) alone = cw_value_copy(values);
  cw_value_set(alone, "base", NULL);
  cw_library_set(usage->library, kind, name, alone);

  if (usage->with_bases)
    cw_usage_add(usage, kind, cw_value_get_text(values, CW_KEY_BASE));
  use_references(usage, cw_definition_kind(kind, NULL)->fields, values, NULL);
  const CwValue *members =
      g_str_equal(kind, "prefab") ? cw_value_get(values, CW_KEY_ENTITIES) : NULL;
  for (size_t i = 0; i < cw_value_count(members); i++)
    cw_usage_add_entity(usage, cw_value_item(members, i));
  const CwValue *children =
      g_str_equal(kind, "pattern") ? cw_value_get(values, CW_KEY_CHILDREN) : NULL;
  for (size_t i = 0; i < cw_value_count(children); i++)
    use_references(usage, cw_feature_type.schema.fields, cw_value_item(children, i), NULL);
}

void cw_usage_add_entity(CwUsage *usage, const CwValue *values) {
  const char *name = cw_value_get_text(values, CW_KEY_TYPE);
  const CwEntityType *type = cw_catalog_type(usage->catalog, name);
  cw_usage_add(usage, "entity_type", name);
  use_references(usage, cw_entity_fields, values, NULL);
  if (!type)
    return;
  for (const char *const *sound = cw_body_sounds; type->body && *sound; sound++)
    cw_usage_add(usage, "sound", *sound);
  if (type->link == CW_LINK_TELEPORTER)
    cw_usage_add(usage, "sound", "logic_teleport");
  if (type == &cw_goal_type) {
    cw_usage_add(usage, "sound", "logic_win");
    cw_usage_add(usage, "sound", "logic_lose");
  }
  const CwPort *tables[] = {type->events, type->actions};
  bool has_signals = !(type->traits & CW_TRAIT_SCENERY) || cw_entity_version(type, values) > 1;
  for (size_t i = 0; has_signals && i < G_N_ELEMENTS(tables); i++)
    for (const CwPort *port = tables[i]; port && port->name; port++)
      if (port->sound)
        cw_usage_add(usage, "sound", port->sound);
  use_references(usage, type->schema.fields, values,
                 cw_catalog_type_defaults(usage->catalog, name));
}

CwValue *cw_definition_needs(const CwCatalog *catalog, const char *kind, const char *name) {
  CwUsage usage = {catalog, cw_value_new_map(), .with_bases = true};
  cw_usage_add(&usage, kind, name);
  return usage.library;
}

static void use_chunk(CwUsage *usage, const CwTerrain *terrain, CwCell at, GHashTable *seen) {
  const CwChunk *chunk = cw_terrain_stored_chunk(terrain, at);
  CwCellRange cells = cw_chunk_cells(at);
  for (CwCell cell = cells.low; cell.z <= cells.high.z; cell.z++) {
    for (cell.x = cells.low.x; cell.x <= cells.high.x; cell.x++) {
      CwColumn column = cw_chunk_column(chunk, cell);
      for (int i = 0; i < 2 * column.count; i++) {
        GQuark material =
            i % 2 ? column.spans[i / 2].side_material : column.spans[i / 2].top_material;
        if (material && g_hash_table_add(seen, GUINT_TO_POINTER(material)))
          cw_usage_add(usage, "material", g_quark_to_string(material));
      }
    }
  }
}

static void use_all(CwUsage *usage, const char *kind) {
  const CwValue *named = cw_catalog_list(usage->catalog, kind);
  for (size_t i = 0; i < cw_value_count(named); i++)
    cw_usage_add(usage, kind, cw_value_key(named, i));
}

CwValue *cw_level_used_definitions(const CwLevel *level) {
  CwUsage usage = {level->catalog, cw_value_new_map()};
  use_all(&usage, "agent");
  use_all(&usage, "area");
  g_autoptr(CwValue) settings = cw_fields_complete(cw_level_fields, level->settings);
  use_references(&usage, cw_level_fields, settings, NULL);
  use_all(&usage, "world");
  use_all(&usage, "field");
  use_all(&usage, "rule");
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  g_auto(CwTerrain) ground = cw_terrain_copy_ground(&level->terrain);
  g_autoptr(GArray) chunks = cw_terrain_stored_chunks(&level->terrain);
  for (guint i = 0; i < chunks->len; i++) {
    use_chunk(&usage, &level->terrain, g_array_index(chunks, CwCell, i), seen);
    if (level->built)
      use_chunk(&usage, &ground, g_array_index(chunks, CwCell, i), seen);
  }
  g_autoptr(GPtrArray) entities = cw_level_entities(level);
  for (guint i = 0; i < entities->len; i++)
    cw_usage_add_entity(&usage, ((const CwEntity *)entities->pdata[i])->values);
  return usage.library;
}
