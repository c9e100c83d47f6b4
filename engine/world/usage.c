#include "world/usage.h"

#include "world/definitions.h"
#include "world/schemas.h"

typedef struct {
  const CwCatalog *catalog;
  CwValue *library;
} Usage;

static void use_entity(Usage *usage, const CwValue *values);
static void use(Usage *usage, const char *kind, const char *name);

static void use_references(Usage *usage, const CwField *fields, const CwValue *values,
                           const CwValue *defaults) {
  for (const CwField *field = fields; field->name; field++) {
    if (field->kind != CW_FIELD_REFERENCE)
      continue;
    const CwValue *value = cw_value_get(values, field->name);
    use(usage, field->refers_to,
        cw_value_text(value ? value : cw_value_get(defaults, field->name)));
  }
}

static void use(Usage *usage, const char *kind, const char *name) {
  const CwValue *values = cw_catalog_find(usage->catalog, kind, name);
  if (!values || cw_value_get(cw_value_get(usage->library, kind), name))
    return;
  g_autoptr(CwValue) alone = cw_value_copy(values);
  cw_value_set(alone, "base", NULL);
  cw_library_set(usage->library, kind, name, alone);

  use_references(usage, cw_definition_kind(kind, NULL)->fields, values, NULL);
  const CwValue *members = g_str_equal(kind, "prefab") ? cw_value_get(values, "entities") : NULL;
  for (size_t i = 0; i < cw_value_count(members); i++)
    use_entity(usage, cw_value_item(members, i));
  const CwValue *children = g_str_equal(kind, "pattern") ? cw_value_get(values, "children") : NULL;
  for (size_t i = 0; i < cw_value_count(children); i++)
    use_references(usage, cw_feature_type.schema.fields, cw_value_item(children, i), NULL);
}

static void use_entity(Usage *usage, const CwValue *values) {
  const char *name = cw_value_get_text(values, "type");
  const CwEntityType *type = cw_catalog_type(usage->catalog, name);
  use(usage, "entity_type", name);
  use_references(usage, cw_entity_fields, values, NULL);
  if (g_str_equal(name, "player_start")) {
    g_autoptr(CwValue) start = cw_fields_complete(cw_player_start_fields, values);
    g_auto(GStrv) weapons = cw_loadout_split(cw_value_get_text(start, "loadout"));
    for (size_t i = 0; weapons[i]; i++)
      use(usage, "weapon", weapons[i]);
  }
  if (g_str_equal(name, "player_start") || g_str_equal(name, "spawner"))
    for (const char *const *sound = cw_body_sounds; *sound; sound++)
      use(usage, "sound", *sound);
  if (type)
    use_references(usage, type->schema.fields, values,
                   cw_catalog_type_defaults(usage->catalog, name));
}

static void use_chunk(Usage *usage, const CwTerrain *terrain, CwCell at, GHashTable *seen) {
  const CwChunk *chunk = cw_terrain_stored_chunk(terrain, at);
  CwCellRange cells = cw_chunk_cells(at);
  for (CwCell cell = cells.low; cell.z <= cells.high.z; cell.z++) {
    for (cell.x = cells.low.x; cell.x <= cells.high.x; cell.x++) {
      CwColumn column = cw_chunk_column(chunk, cell);
      for (int i = 0; i < 2 * column.count; i++) {
        GQuark material =
            i % 2 ? column.spans[i / 2].side_material : column.spans[i / 2].top_material;
        if (material && g_hash_table_add(seen, GUINT_TO_POINTER(material)))
          use(usage, "material", g_quark_to_string(material));
      }
    }
  }
}

static void use_all(Usage *usage, const char *kind) {
  const CwValue *named = cw_catalog_list(usage->catalog, kind);
  for (size_t i = 0; i < cw_value_count(named); i++)
    use(usage, kind, cw_value_key(named, i));
}

CwValue *cw_level_used_definitions(const CwLevel *level) {
  Usage usage = {level->catalog, cw_value_new_map()};
  use_all(&usage, "agent");
  use_all(&usage, "area");
  g_autoptr(CwValue) settings = cw_fields_complete(cw_level_fields, level->settings);
  use_references(&usage, cw_level_fields, settings, NULL);
  use_all(&usage, "world");
  use_all(&usage, "field");
  use_all(&usage, "rule");
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  g_autoptr(GArray) chunks = cw_terrain_stored_chunks(&level->terrain);
  for (guint i = 0; i < chunks->len; i++)
    use_chunk(&usage, &level->terrain, g_array_index(chunks, CwCell, i), seen);
  g_autoptr(GPtrArray) entities = cw_level_entities(level);
  for (guint i = 0; i < entities->len; i++)
    use_entity(&usage, ((const CwEntity *)entities->pdata[i])->values);
  return usage.library;
}
