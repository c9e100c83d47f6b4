#include "schema/versions.h"

#include "schema/definitions.h"

static int fields_version(const CwField *fields, const CwValue *values) {
  int version = 1;
  for (const CwField *field = fields; field && field->name; field++) {
    const CwValue *value =
        field->since || field->choices ? cw_value_get(values, field->name) : NULL;
    int choice = value ? cw_choice_index(field->choices, cw_value_text(value)) : -1;
    if (value)
      version = MAX(version, MAX(field->since, choice < 0 ? 1 : field->choices[choice].since));
  }
  return version;
}

int cw_settings_version(const CwValue *settings) {
  return fields_version(cw_level_fields, settings);
}

int cw_entity_version(const CwEntityType *type, const CwValue *values) {
  int common = fields_version(cw_entity_fields, values);
  int own = type ? fields_version(type->schema.fields, values) : 1;
  return MAX(MAX(common, own), type ? type->since : 1);
}

static int members_version(const CwValue *library, const CwValue *members) {
  int version = 1;
  for (size_t i = 0; i < cw_value_count(members); i++) {
    const char *name = cw_value_get_text(cw_value_item(members, i), CW_KEY_TYPE);
    bool declared = cw_value_get(cw_value_get(library, "entity_type"), name) != NULL;
    int own = cw_entity_version(declared ? NULL : cw_builtin_entity_type(name),
                                cw_value_item(members, i));
    version = MAX(version, own);
  }
  return version;
}

int cw_library_version(const CwValue *library) {
  int version = cw_value_get(library, cw_conflict_schema.name) ? cw_conflict_schema.since : 1;
  for (const CwSchema *const *kind = cw_definition_kinds; *kind; kind++) {
    const CwValue *named = cw_value_get(library, (*kind)->name);
    for (size_t i = 0; i < cw_value_count(named); i++) {
      const CwValue *values = cw_value_item(named, i);
      int common = MAX((*kind)->since, fields_version(cw_definition_fields, values));
      int own = MAX(common, fields_version((*kind)->fields, values));
      int members = members_version(library, cw_value_get(values, CW_KEY_ENTITIES));
      version = MAX(version, MAX(own, members));
    }
  }
  return version;
}

static void move_later_fields(const CwField *common, const CwField *own, CwValue *values) {
  const CwField *tables[] = {common, own};
  for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
    for (const CwField *field = tables[i]; field && field->name; field++) {
      const CwValue *value = field->since > 1 ? cw_value_get(values, field->name) : NULL;
      if (!value)
        continue;
      CwValue *properties = cw_value_unshare_key(values, CW_KEY_PROPERTIES);
      g_autoptr(GString) key = g_string_new(field->name);
      while (cw_value_get(properties, key->str))
        g_string_append_c(key, '_');
      cw_value_set(properties, key->str, cw_value_ref(value));
      cw_value_set(values, field->name, NULL);
    }
}

void cw_entity_migrate(const char *type_name, CwValue *values) {
  const CwEntityType *type = cw_released_entity_type(type_name);
  move_later_fields(cw_entity_fields, type ? type->schema.fields : NULL, values);
}

void cw_settings_migrate(CwValue *settings) {
  move_later_fields(cw_level_fields, NULL, settings);
}

void cw_definition_migrate(const char *kind, CwValue *values) {
  const CwSchema *schema = cw_definition_kind(kind, NULL);
  if (schema)
    move_later_fields(cw_definition_fields, schema->fields, values);
}

CwValue *cw_members_migrate(const CwValue *values) {
  const CwValue *old = cw_value_get(values, CW_KEY_ENTITIES);
  if (cw_value_kind(old) != CW_VALUE_LIST)
    return cw_value_ref(values);
  CwValue *copy = cw_value_copy(values), *members = cw_value_copy(old);
  for (size_t i = 0; i < cw_value_count(members); i++)
    if (cw_value_kind(cw_value_item(old, i)) == CW_VALUE_MAP)
      cw_entity_migrate(cw_value_get_text(cw_value_item(old, i), CW_KEY_TYPE),
                        cw_value_unshare_item(members, i));
  cw_value_set(copy, CW_KEY_ENTITIES, members);
  return copy;
}

void cw_library_keep_type(CwValue *library, const CwValue *entity) {
  const char *name = cw_value_get_text(entity, CW_KEY_TYPE);
  const CwEntityType *type = cw_builtin_entity_type(name);
  if (!type || type->since <= 1 || cw_value_get(cw_value_get(library, "entity_type"), name))
    return;
  g_autoptr(CwValue) blank = cw_value_new_map();
  cw_library_set(library, "entity_type", name, blank);
}

void cw_library_keep_types(CwValue *library) {
  const CwValue *prefabs = cw_value_get(library, "prefab");
  for (size_t i = 0; i < cw_value_count(prefabs); i++) {
    const CwValue *members = cw_value_get(cw_value_item(prefabs, i), CW_KEY_ENTITIES);
    for (size_t j = 0; j < cw_value_count(members); j++)
      cw_library_keep_type(library, cw_value_item(members, j));
  }
}
