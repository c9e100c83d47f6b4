/* Tiled refers to an object by its id, where an entity's field has a name or a position. */
#include "formats/tiled/reader.h"

#include "base/text.h"
#include "formats/tiled/fields.h"

/* Name -> how many entities have it. */
static GHashTable *count_names(const CwLevel *level) {
  GHashTable *counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GPtrArray) entities = cw_level_entities(level);
  for (guint i = 0; i < entities->len; i++) {
    const char *name = cw_value_get_text(((const CwEntity *)entities->pdata[i])->values, "name");
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, name));
    g_hash_table_insert(counts, g_strdup(name), GUINT_TO_POINTER(count + 1));
  }
  return counts;
}

static void set_field(CwLevel *level, CwId id, const char *field, CwValue *value) {
  g_autoptr(CwValue) values = cw_value_copy(cw_level_entity(level, id)->values);
  cw_value_set(values, field, value);
  cw_level_set_entity(level, id, values);
}

/* Gives the entity a name that means it alone, even in a list with commas. */
static void single_out(CwTiledReader *reader, const CwEntity *entity, GHashTable *names) {
  const char *old = cw_value_get_text(entity->values, "name");
  if (*old && !strchr(old, ',') && GPOINTER_TO_UINT(g_hash_table_lookup(names, old)) == 1)
    return;
  g_autoptr(GString) name = g_string_new(*old ? old : entity->type_name);
  g_strdelimit(name->str, ",", '_');
  do
    g_string_append_printf(name, "_%u", entity->id);
  while (g_hash_table_contains(names, name->str));
  g_hash_table_insert(names, g_strdup(name->str), GUINT_TO_POINTER(1));
  if (*old)
    cw_warn(reader->warnings,
            _("object %u is renamed \"%s\", so that others can refer to it alone"), entity->id,
            name->str);
  set_field(reader->level, entity->id, "name", cw_value_new_text(name->str));
}

static void follow(CwTiledReader *reader, CwId id, const CwField *field, const CwValue *ids,
                   GHashTable *names) {
  CwLevel *level = reader->level;
  for (size_t i = 0; i < cw_value_count(ids); i++) {
    double wanted = cw_value_number(cw_value_item(ids, i));
    const CwEntity *target = cw_level_entity(level, (CwId)CLAMP(wanted, 0, G_MAXINT32));
    if (target && field->kind != CW_FIELD_POINT)
      single_out(reader, target, names);
    if (!target && wanted != 0)
      cw_warn(reader->warnings, _("object %u: \"%s\" refers to object %.0f, which the map lacks"),
              id, field->name, wanted);
  }
  CwValue *value = cw_tiled_field_of_references(level, field, ids);
  if (!value && field->required)
    value = cw_value_new_point(cw_level_entity(level, id)->at);
  set_field(level, id, field->name, value);
}

void cw_tiled_follow_references(CwTiledReader *reader) {
  g_autoptr(GHashTable) names = reader->referrers->len > 0 ? count_names(reader->level) : NULL;
  for (guint i = 0; i < reader->referrers->len; i++) {
    CwId id = g_array_index(reader->referrers, CwId, i);
    g_autoptr(CwEntity) entity = cw_entity_ref(cw_level_entity(reader->level, id));
    const CwValue *types = cw_value_get(cw_value_get(entity->values, "tiled"), "types");
    for (const CwField *field =
             cw_catalog_type(reader->level->catalog, entity->type_name)->schema.fields;
         field->name; field++) {
      const CwValue *ids = cw_value_get(cw_value_get(types, field->name), "ids");
      if (ids)
        follow(reader, id, field, ids, names);
    }
  }
}
