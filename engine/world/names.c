#include "world/names.h"

#include "world/wiring.h"

typedef struct {
  const char *before, *after;
  bool keeps; /* what led to `before` leads to both */
} Renaming;

static CwValue *renamed_wires(const CwValue *wires, Renaming renaming) {
  CwValue *renamed = cw_value_new_list();
  for (size_t i = 0; i < cw_value_count(wires); i++) {
    const CwValue *wire = cw_value_item(wires, i);
    bool follows = g_str_equal(cw_value_get_text(wire, CW_KEY_TO), renaming.before);
    if (!follows || renaming.keeps)
      cw_value_append(renamed, cw_value_ref(wire));
    if (!follows)
      continue;
    CwValue *copy = cw_value_copy(wire);
    cw_value_set_text(copy, CW_KEY_TO, renaming.after);
    cw_value_append(renamed, copy);
  }
  return renamed;
}

/* A name with a comma can't be among a trigger's `targets`, and so gets a wire of its own. */
static void add_target_wire(CwValue *values, const CwPort *action, const char *name) {
  CwValue *wire = cw_value_new_map(),
          *wires = cw_value_get(values, CW_KEY_LOGIC_WIRES)
                       ? cw_value_copy(cw_value_get(values, CW_KEY_LOGIC_WIRES))
                       : cw_value_new_list();
  cw_value_set_text(wire, CW_KEY_ON, cw_trigger_type.events->name);
  cw_value_set_text(wire, CW_KEY_TO, name);
  cw_value_set_text(wire, CW_KEY_DO, action->name);
  cw_value_set_bool(wire, CW_KEY_ONCE, true);
  cw_value_append(wires, wire);
  cw_value_set(values, CW_KEY_LOGIC_WIRES, wires);
}

static void rename_in_field(CwValue *values, const CwField *field, Renaming renaming,
                            const CwPort *usual) {
  g_auto(GStrv) names = cw_field_names(field, cw_value_get(values, field->name));
  if (!g_strv_contains((const char *const *)names, renaming.before))
    return;
  bool is_list = field->kind == CW_FIELD_TARGETS, fits = !is_list || !strchr(renaming.after, ',');
  g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
  for (size_t i = 0; names[i]; i++) {
    bool follows = g_str_equal(names[i], renaming.before);
    if (!follows || renaming.keeps)
      g_strv_builder_add(kept, names[i]);
    if (follows && fits && (is_list || !renaming.keeps))
      g_strv_builder_add(kept, renaming.after);
  }
  g_auto(GStrv) result = g_strv_builder_end(kept);
  g_autofree char *text = g_strjoinv(", ", result);
  cw_value_set(values, field->name, *text ? cw_value_new_text(text) : NULL);
  if (!fits && usual)
    add_target_wire(values, usual, renaming.after);
}

/* A new map. `usual` is the target's usual action, or NULL. */
static CwValue *with_renaming(const CwValue *values, Renaming renaming, const CwPort *usual) {
  CwValue *renamed = cw_value_copy(values);
  const CwValue *wires = cw_value_get(values, CW_KEY_LOGIC_WIRES);
  if (wires)
    cw_value_set(renamed, CW_KEY_LOGIC_WIRES, renamed_wires(wires, renaming));
  const CwEntityType *type = cw_released_entity_type(cw_value_get_text(values, CW_KEY_TYPE));
  for (const CwField *field = type ? type->schema.fields : NULL; field && field->name; field++)
    if (cw_field_names_entities(field))
      rename_in_field(renamed, field, renaming, usual);
  return renamed;
}

static bool is_named(const CwValue *values, const char *name) {
  return g_str_equal(cw_value_get_text(values, CW_KEY_NAME), name);
}

GHashTable *cw_name_set_new(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static void add_name(GHashTable *names, const CwValue *values) {
  if (*cw_value_get_text(values, CW_KEY_NAME))
    g_hash_table_add(names, g_strdup(cw_value_get_text(values, CW_KEY_NAME)));
}

/* The set of names that a wire can mean. */
static GHashTable *names_in(const CwLevel *level) {
  GHashTable *names = cw_name_set_new();
  g_autoptr(GArray) parts = cw_level_parts_where(level, cw_type_is_wired);
  CW_EACH_PART (ref, parts) {
    add_name(names, ref->part->values);
    add_name(names, ref->entity->values);
  }
  return names;
}

/* A member's name hides any other from the rest of its prefab. */
static CwValue *renamed_members(const CwValue *members, Renaming renaming, const CwPort *usual) {
  for (size_t i = 0; i < cw_value_count(members); i++)
    if (is_named(cw_value_item(members, i), renaming.before))
      return cw_value_ref(members);
  CwValue *renamed = cw_value_new_list();
  for (size_t i = 0; i < cw_value_count(members); i++)
    cw_value_append(renamed, with_renaming(cw_value_item(members, i), renaming, usual));
  return renamed;
}

static void rename_in_prefabs(CwLevel *level, Renaming renaming, const CwPort *usual) {
  g_autoptr(CwValue) prefabs = cw_value_ref(cw_value_get(level->definitions, "prefab"));
  for (size_t i = 0; i < cw_value_count(prefabs); i++) {
    g_autoptr(CwValue) prefab = cw_value_copy(cw_value_item(prefabs, i));
    const CwValue *members = cw_value_get(prefab, CW_KEY_ENTITIES);
    if (members)
      cw_value_set(prefab, CW_KEY_ENTITIES, renamed_members(members, renaming, usual));
    cw_level_define(level, "prefab", cw_value_key(prefabs, i), prefab);
  }
}

void cw_follow_new_name(CwLevel *level, CwId id, const char *before) {
  g_autoptr(CwEntity) entity = cw_entity_ref(cw_level_entity(level, id));
  const char *after = cw_value_get_text(entity->values, CW_KEY_NAME);
  if (!*before || !*after || g_str_equal(before, after) || !cw_type_is_wired(entity->type))
    return;
  g_autoptr(GHashTable) names = names_in(level);
  Renaming renaming = {before, after, g_hash_table_contains(names, before)};
  const CwPort *usual = cw_usual_action(entity->parts);
  g_autoptr(CwLevel) old = cw_level_copy(level);
  g_autoptr(GArray) parts = cw_level_parts_where(old, cw_type_is_wired);
  CW_EACH_PART (ref, parts) {
    g_autoptr(CwValue) renamed = with_renaming(ref->entity->values, renaming, usual);
    if (!cw_value_equal(renamed, ref->entity->values))
      cw_level_set_entity(level, ref->entity->id, renamed);
  }
  rename_in_prefabs(level, renaming, usual);
}

const char *cw_take_free_name(GHashTable *names, const char *wanted) {
  int stem = (int)strlen(wanted);
  const char *suffix = strrchr(wanted, ' ');
  if (suffix && suffix[1] && suffix[1 + strspn(suffix + 1, "0123456789")] == '\0')
    stem = (int)(suffix - wanted);
  char *name = g_strdup(wanted);
  for (int number = 2; g_hash_table_contains(names, name); number++) {
    g_free(name);
    name = g_strdup_printf("%.*s %d", stem, wanted, number);
  }
  g_hash_table_add(names, name);
  return name;
}

char *cw_wire_name_for(const CwLevel *level, const CwEntity *entity) {
  if (*cw_value_get_text(entity->values, CW_KEY_NAME))
    return g_strdup(cw_value_get_text(entity->values, CW_KEY_NAME));
  g_autoptr(GHashTable) names = names_in(level);
  g_autofree char *wanted = g_strdup_printf("%s %u", entity->type_name, entity->id);
  return g_strdup(cw_take_free_name(names, wanted));
}

void cw_add_targets(GHashTable *targets, const CwValue *values) {
  const CwValue *wires = cw_value_get(values, CW_KEY_LOGIC_WIRES);
  for (size_t i = 0; i < cw_value_count(wires); i++)
    g_hash_table_add(targets, g_strdup(cw_value_get_text(cw_value_item(wires, i), CW_KEY_TO)));
  const CwEntityType *type = cw_released_entity_type(cw_value_get_text(values, CW_KEY_TYPE));
  for (const CwField *field = type ? type->schema.fields : NULL; field && field->name; field++) {
    g_auto(GStrv) names = cw_field_names_entities(field)
                              ? cw_field_names(field, cw_value_get(values, field->name))
                              : NULL;
    for (size_t i = 0; names && names[i]; i++)
      g_hash_table_add(targets, g_strdup(names[i]));
  }
}

static void rename_among(CwValue **entities, Renaming renaming) {
  g_autoptr(CwValue) old = *entities;
  *entities = cw_value_new_list();
  for (size_t i = 0; i < cw_value_count(old); i++) {
    CwValue *values = with_renaming(cw_value_item(old, i), renaming, NULL);
    if (is_named(values, renaming.before))
      cw_value_set_text(values, CW_KEY_NAME, renaming.after);
    cw_value_append(*entities, values);
  }
}

CwValue *cw_rename_copies(const CwLevel *level, const CwValue *entities) {
  g_autoptr(GHashTable) targets = cw_name_set_new();
  for (size_t i = 0; i < cw_value_count(entities); i++)
    cw_add_targets(targets, cw_value_item(entities, i));
  CwValue *renamed = cw_value_ref(entities);
  if (g_hash_table_size(targets) == 0)
    return renamed;
  g_autoptr(GHashTable) taken = names_in(level), all = names_in(level);
  for (size_t i = 0; i < cw_value_count(entities); i++)
    add_name(all, cw_value_item(entities, i));
  for (size_t i = 0; i < cw_value_count(entities); i++) {
    const char *name = cw_value_get_text(cw_value_item(entities, i), CW_KEY_NAME);
    if (g_hash_table_contains(taken, name) && g_hash_table_remove(targets, name))
      rename_among(&renamed, (Renaming){name, cw_take_free_name(all, name)});
  }
  return renamed;
}
