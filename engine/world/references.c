#include "world/references.h"

#include "schema/definitions.h"
#include "world/usage.h"

/* Values that are copied when they first change. */
typedef struct {
  const CwCatalog *catalog;
  const CwSubstitution *substitution;
  const CwValue *values;
  CwValue *changed; /* NULL until then */
} Rewrite;

static void change(Rewrite *rewrite, const char *key, CwValue *value) {
  if (value && !rewrite->changed)
    rewrite->changed = cw_value_copy(rewrite->values);
  if (value)
    cw_value_set(rewrite->changed, key, value);
}

static void rewrite_name(Rewrite *rewrite, const char *key, const char *kind, const char *name) {
  const CwSubstitution *substitution = rewrite->substitution;
  if (g_str_equal(kind, substitution->kind) && g_str_equal(name, substitution->name))
    change(rewrite, key, cw_value_new_text(substitution->with));
}

static void rewrite_names(Rewrite *rewrite, const CwField *field, const char *list) {
  const CwSubstitution *substitution = rewrite->substitution;
  g_auto(GStrv) names = cw_names_split(list);
  if (!g_str_equal(field->refers_to, substitution->kind) ||
      !g_strv_contains((const char *const *)names, substitution->name))
    return;
  g_autoptr(GString) text = g_string_new(NULL);
  for (size_t i = 0; names[i]; i++)
    g_string_append_printf(text, "%s%s", i > 0 ? ", " : "",
                           g_str_equal(names[i], substitution->name) ? substitution->with
                                                                     : names[i]);
  change(rewrite, field->name, cw_value_new_text(text->str));
}

typedef void (*RewriteItem)(Rewrite *item, const CwField *fields);

static void rewrite_list(Rewrite *rewrite, const char *key, RewriteItem each,
                         const CwField *fields) {
  const CwValue *list = cw_value_get(rewrite->values, key);
  g_autoptr(CwValue) changed = cw_value_new_list();
  bool any = false;
  for (size_t i = 0; i < cw_value_count(list); i++) {
    Rewrite item = {rewrite->catalog, rewrite->substitution, cw_value_item(list, i)};
    each(&item, fields);
    any |= item.changed != NULL;
    cw_value_append(changed, item.changed ? item.changed : cw_value_ref(item.values));
  }
  if (any)
    change(rewrite, key, g_steal_pointer(&changed));
}

static void rewrite_item(Rewrite *rewrite, const CwField *fields);

/* `defaults` may be NULL. */
static void rewrite_fields(Rewrite *rewrite, const CwField *fields, const CwValue *defaults) {
  for (const CwField *field = fields; field->name; field++) {
    if (field->items)
      rewrite_list(rewrite, field->name, rewrite_item, field->items);
    if (!cw_field_names_definitions(field))
      continue;
    const CwValue *value = cw_value_get(rewrite->values, field->name);
    const char *text = cw_value_text(value ? value : cw_value_get(defaults, field->name));
    if (field->kind == CW_FIELD_REFERENCE)
      rewrite_name(rewrite, field->name, field->refers_to, text);
    else
      rewrite_names(rewrite, field, text);
  }
}

static void rewrite_item(Rewrite *rewrite, const CwField *fields) {
  rewrite_fields(rewrite, fields, NULL);
}

static void rewrite_entity(Rewrite *rewrite, const CwField *unused) {
  const char *name = cw_value_get_text(rewrite->values, CW_KEY_TYPE);
  const CwEntityType *type = cw_catalog_type(rewrite->catalog, name);
  const CwValue *defaults = cw_catalog_type_defaults(rewrite->catalog, name);
  if (!type || type->declared)
    rewrite_name(rewrite, CW_KEY_TYPE, "entity_type", name);
  rewrite_fields(rewrite, cw_entity_fields, defaults);
  if (type)
    rewrite_fields(rewrite, type->schema.fields, defaults);
}

static void rewrite_declaration(Rewrite *rewrite, const CwField *unused) {
  if (cw_choice_index(cw_declared_kinds, cw_value_get_text(rewrite->values, CW_KEY_KIND)) ==
      CW_FIELD_REFERENCE)
    rewrite_name(rewrite, CW_KEY_DEFAULT, cw_value_get_text(rewrite->values, CW_KEY_CHOICES),
                 cw_value_get_text(rewrite->values, CW_KEY_DEFAULT));
}

CwValue *cw_definition_substitute(const CwCatalog *catalog, const char *kind, const CwValue *values,
                                  const CwSubstitution *substitution) {
  const CwSchema *schema = cw_stored_kind(kind, NULL);
  Rewrite rewrite = {catalog, substitution, values};
  rewrite_name(&rewrite, CW_KEY_BASE, kind, cw_value_get_text(values, CW_KEY_BASE));
  rewrite_fields(&rewrite, schema->fields, NULL);
  if (schema == &cw_rule_schema)
    rewrite_name(&rewrite, CW_KEY_FIELD, "field", cw_value_get_text(values, CW_KEY_FIELD));
  else if (schema == &cw_pattern_schema)
    rewrite_list(&rewrite, CW_KEY_CHILDREN, rewrite_item, cw_feature_type.schema.fields);
  else if (g_str_equal(kind, "prefab"))
    rewrite_list(&rewrite, CW_KEY_ENTITIES, rewrite_entity, NULL);
  else if (g_str_equal(kind, "entity_type"))
    rewrite_list(&rewrite, CW_KEY_FIELDS, rewrite_declaration, NULL);
  return rewrite.changed;
}

static CwValue *entity_substitute(const CwLevel *level, const CwEntity *entity,
                                  const CwSubstitution *substitution) {
  Rewrite rewrite = {level->catalog, substitution, entity->values};
  rewrite_entity(&rewrite, NULL);
  return rewrite.changed;
}

static CwValue *settings_substitute(const CwLevel *level, const CwSubstitution *substitution) {
  g_autoptr(CwValue) defaults = cw_fields_complete(cw_level_fields, NULL);
  Rewrite rewrite = {level->catalog, substitution, level->settings};
  rewrite_fields(&rewrite, cw_level_fields, defaults);
  return rewrite.changed;
}

/* Copies the column's spans with the substitution made. False if it has no use for it. */
static bool column_substitute(CwColumn column, bool is_area, GQuark name, GQuark with,
                              CwSpan *spans) {
  bool any = false;
  for (int i = 0; i < column.count; i++) {
    spans[i] = column.spans[i];
    GQuark *names[] = {is_area ? &spans[i].area : &spans[i].top_material,
                       is_area ? &spans[i].area : &spans[i].side_material};
    for (size_t j = 0; j < G_N_ELEMENTS(names); j++)
      if (*names[j] == name) {
        *names[j] = with;
        any = true;
      }
  }
  return any;
}

/* The stored cells that name it. Their new columns go to `changed`, unless that is NULL. */
static GArray *terrain_substitute(const CwTerrain *built, const CwSubstitution *substitution,
                                  CwTerrain *changed) {
  GArray *cells = g_array_new(false, false, sizeof(CwCell));
  bool is_area = g_str_equal(substitution->kind, "area");
  GQuark name = g_quark_try_string(substitution->name);
  if (!name || (!is_area && !g_str_equal(substitution->kind, "material")))
    return cells;
  GQuark with = g_quark_from_string(substitution->with);
  g_auto(CwTerrain) ground = cw_terrain_copy_ground(built);
  g_autoptr(GArray) chunks = cw_terrain_stored_chunks(&ground);
  CwSpan spans[CW_MAX_SPANS];
  for (guint i = 0; i < chunks->len; i++) {
    const CwChunk *chunk = cw_terrain_stored_chunk(&ground, g_array_index(chunks, CwCell, i));
    CW_EACH_CELL (cell, cw_chunk_cells(g_array_index(chunks, CwCell, i))) {
      CwColumn column = cw_chunk_column(chunk, cell);
      if (!column_substitute(column, is_area, name, with, spans))
        continue;
      g_array_append_val(cells, cell);
      if (changed)
        cw_terrain_store(changed, cell, (CwColumn){spans, column.count}, NULL);
    }
  }
  return cells;
}

void cw_level_substitute(CwLevel *level, const CwSubstitution *substitution) {
  g_autoptr(CwLevel) before = cw_level_copy(level);
  g_array_unref(terrain_substitute(&before->terrain, substitution, &level->terrain));
  g_autoptr(GPtrArray) entities = cw_level_entities(before);
  for (guint i = 0; i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    g_autoptr(CwValue) changed = entity_substitute(before, entity, substitution);
    if (changed)
      cw_level_set_entity(level, entity->id, changed);
  }
  g_autoptr(CwValue) settings = settings_substitute(level, substitution);
  if (settings)
    cw_level_set_settings(level, settings);
}

void cw_level_rename(CwLevel *level, const CwSubstitution *substitution, bool moves) {
  g_autoptr(CwValue) definitions = cw_value_copy(level->definitions);
  for (size_t i = 0; i < cw_value_count(level->definitions); i++) {
    const char *kind = cw_value_key(level->definitions, i);
    const CwValue *named = cw_value_item(level->definitions, i);
    for (size_t j = 0; j < cw_value_count(named); j++) {
      g_autoptr(CwValue) changed =
          cw_definition_substitute(level->catalog, kind, cw_value_item(named, j), substitution);
      if (changed)
        cw_library_set(definitions, kind, cw_value_key(named, j), changed);
    }
  }
  g_autoptr(CwValue) own =
      cw_value_ref(cw_library_get(definitions, substitution->kind, substitution->name));
  if (own && moves) {
    cw_library_set(definitions, substitution->kind, substitution->name, NULL);
    cw_library_set(definitions, substitution->kind, substitution->with, own);
  }
  cw_level_set_definitions(level, definitions);
  cw_level_substitute(level, substitution);
}

/* Takes the message over. */
static CwValue *add_use(CwValue *uses, char *message, size_t count) {
  CwValue *use = cw_value_new_map();
  cw_value_set_text(use, "message", message);
  cw_value_set_number(use, "count", (double)count);
  cw_value_append(uses, use);
  g_free(message);
  return use;
}

static void find_in_entities(const CwLevel *level, const CwSubstitution *search, CwValue *uses) {
  g_autoptr(GPtrArray) entities = cw_level_entities(level);
  g_autoptr(CwValue) by_title = cw_value_new_map();
  for (guint i = 0; i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    g_autoptr(CwValue) changed = entity_substitute(level, entity, search);
    if (!changed)
      continue;
    const CwEntityType *type = cw_catalog_type(level->catalog, entity->type_name);
    const char *label = type && !type->declared ? _(type->schema.label) : entity->type_name;
    const char *name = cw_value_get_text(entity->values, CW_KEY_NAME);
    g_autofree char *title = *name ? g_strdup_printf(_("%s \"%s\""), label, name) : g_strdup(label);
    cw_value_append_to(by_title, title, cw_value_new_number(entity->id));
  }
  for (size_t i = 0; i < cw_value_count(by_title); i++) {
    const CwValue *ids = cw_value_item(by_title, i);
    const CwEntity *first = cw_level_entity(level, (CwId)cw_value_number(cw_value_item(ids, 0)));
    CwValue *use = add_use(uses, g_strdup(cw_value_key(by_title, i)), cw_value_count(ids));
    cw_value_set(use, "ids", cw_value_ref(ids));
    cw_value_set_number(use, "id", first->id);
    cw_value_set_point(use, "at", first->at);
  }
}

static void find_in_definitions(const CwLevel *level, const CwSubstitution *search, CwValue *uses) {
  g_autoptr(CwValue) used = cw_level_used_definitions(level);
  for (const CwSchema *const *kind = cw_definition_kinds; *kind; kind++) {
    const CwValue *named = cw_catalog_list(level->catalog, (*kind)->name);
    for (size_t i = 0; i < cw_value_count(named); i++) {
      const char *name = cw_value_key(named, i);
      g_autoptr(CwValue) changed =
          cw_definition_substitute(level->catalog, (*kind)->name, cw_value_item(named, i), search);
      if (!changed || (cw_library_get(level->builtin, (*kind)->name, name) &&
                       !cw_library_get(used, (*kind)->name, name)))
        continue;
      CwValue *use = add_use(uses, g_strdup_printf(_("%s \"%s\""), _((*kind)->label), name), 1);
      cw_value_set_text(use, "kind", (*kind)->name);
      cw_value_set_text(use, "name", name);
    }
  }
}

CwValue *cw_level_find_uses(const CwLevel *level, const char *kind, const char *name) {
  const CwSubstitution search = {kind, name, name};
  CwValue *uses = cw_value_new_list();
  g_autoptr(GArray) cells = terrain_substitute(&level->terrain, &search, NULL);
  if (cells->len > 0) {
    CwCell cell = g_array_index(cells, CwCell, 0);
    CwBox column =
        cw_column_bounds(&level->terrain.grid, cell, cw_terrain_column(&level->terrain, cell));
    CwVec3 at = cw_grid_centre(&level->terrain.grid, cell);
    cw_value_set_point(add_use(uses, g_strdup(_("Cells of the terrain")), cells->len), "at",
                       cw_vec3(at.x, column.high.y, at.z));
  }
  find_in_entities(level, &search, uses);
  g_autoptr(CwValue) settings = settings_substitute(level, &search);
  if (settings)
    add_use(uses, g_strdup(_("The level's settings")), 1);
  find_in_definitions(level, &search, uses);
  return uses;
}

bool cw_level_uses(const CwLevel *level, const char *kind, const char *name) {
  g_autoptr(CwValue) uses = cw_level_find_uses(level, kind, name);
  return cw_value_count(uses) > 0;
}
