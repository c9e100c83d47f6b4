#include "schema/definitions.h"

#include "base/path.h"
#include "script/script.h"

#include <pthread.h>

static CwChoice *split_choices(const char *text) {
  g_auto(GStrv) names = g_strsplit(text, ",", -1);
  CwChoice *choices = g_new0(CwChoice, g_strv_length(names) + 1);
  for (size_t i = 0; names[i]; i++)
    choices[i].name = choices[i].label = g_intern_string(g_strstrip(names[i]));
  return choices;
}

/* The caller frees its `choices`. */
static CwField declared_field(const CwValue *declaration) {
  g_autoptr(CwValue) complete = cw_fields_complete(cw_declared_field_fields, declaration);
  const CwValue *initial = cw_value_get(declaration, CW_KEY_DEFAULT);
  CwField field = {
      .name = cw_value_get_text(declaration, CW_KEY_NAME),
      .kind =
          (CwFieldKind)cw_choice_index(cw_declared_kinds, cw_value_get_text(complete, CW_KEY_KIND)),
      .label = cw_value_get_text(declaration, CW_KEY_NAME),
      .help = cw_value_get_text(declaration, CW_KEY_HELP),
      .initial = initial ? cw_value_text(initial) : NULL,
      .low = cw_value_get_number(complete, CW_KEY_MIN),
      .high = cw_value_get_number(complete, CW_KEY_MAX),
      .unit = cw_value_get_text(declaration, CW_KEY_UNIT),
      .refers_to = cw_value_get_text(declaration, CW_KEY_CHOICES),
  };
  if (field.kind == CW_FIELD_CHOICE)
    field.choices = split_choices(field.refers_to);
  return field;
}

static CwPort *declared_ports(const char *list) {
  g_auto(GStrv) names = cw_names_split(list);
  CwPort *ports = names[0] ? g_new0(CwPort, g_strv_length(names) + 1) : NULL;
  for (size_t i = 0; ports && names[i]; i++)
    ports[i].name = g_intern_string(names[i]);
  return ports;
}

CwEntityType *cw_declared_type_new(const char *name, const CwValue *values) {
  const CwValue *declarations = cw_value_get(values, CW_KEY_FIELDS);
  CwField *fields = g_new0(CwField, cw_value_count(declarations) + 1);
  for (size_t i = 0; i < cw_value_count(declarations); i++)
    fields[i] = declared_field(cw_value_item(declarations, i));
  CwEntityType *type = g_new(CwEntityType, 1);
  name = g_intern_string(name);
  *type = (CwEntityType){{name, name, cw_value_get_text(values, CW_KEY_HELP), fields},
                         cw_value_get_text(values, CW_KEY_MARKER),
                         .events = declared_ports(cw_value_get_text(values, CW_KEY_EVENTS)),
                         .actions = declared_ports(cw_value_get_text(values, CW_KEY_ACTIONS)),
                         .declared = true};
  return type;
}

const CwEntityType *cw_script_type_with(const char *events, const char *actions) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  static GHashTable *types;
  g_autofree char *key = g_strdup_printf("%zu %s%s", strlen(events), events, actions);
  pthread_mutex_lock(&lock);
  types = types ? types : g_hash_table_new(g_str_hash, g_str_equal);
  CwEntityType *type = g_hash_table_lookup(types, key);
  if (!type) {
    type = g_memdup2(&cw_script_type, sizeof *type);
    type->events = declared_ports(events);
    type->actions = declared_ports(actions);
    g_hash_table_insert(types, g_steal_pointer(&key), type);
  }
  pthread_mutex_unlock(&lock);
  return type;
}

void cw_declared_type_free(CwEntityType *type) {
  for (const CwField *field = type->schema.fields; field->name; field++)
    g_free((void *)field->choices);
  g_free((void *)type->schema.fields);
  g_free((void *)type->events);
  g_free((void *)type->actions);
  g_free(type);
}

static bool check_declared_field(const CwField *field, GError **error) {
  if (field->name[0] == '\0' || g_str_equal(field->name, "id") ||
      cw_fields_find(cw_entity_fields, field->name))
    return cw_fail(error, CW_ERROR_INVALID, _("\"%s\" can't name a field of your own"),
                   field->name);
  if (field->low > field->high)
    return cw_fail(error, CW_ERROR_INVALID, _("\"%s\" has its min above its max"), field->name);
  if (field->kind == CW_FIELD_CHOICE && !field->choices[0].name)
    return cw_fail(error, CW_ERROR_INVALID, _("\"%s\" needs some choices"), field->name);
  if (field->kind == CW_FIELD_REFERENCE && !cw_definition_kind(field->refers_to, error))
    return false;
  g_autoptr(CwValue) initial = field->initial ? cw_field_parse(field, field->initial, error) : NULL;
  return initial || !field->initial;
}

/* A default may be written as the JSON value that it is, or as text. */
static CwValue *with_default_as_text(const CwValue *declaration) {
  static const CwField point = {.kind = CW_FIELD_POINT};
  const CwValue *initial = cw_value_get(declaration, CW_KEY_DEFAULT);
  if (cw_value_kind(initial) == CW_VALUE_NULL)
    return cw_value_ref(declaration);
  static const CwField other = {.kind = CW_FIELD_TEXT};
  g_autofree char *text =
      cw_field_format(cw_value_kind(initial) == CW_VALUE_LIST ? &point : &other, initial);
  CwValue *copy = cw_value_copy(declaration);
  cw_value_set_text(copy, "default", text);
  return copy;
}

static CwValue *check_declarations(const CwValue *declarations, CwUnknownKeys unknown,
                                   GError **error) {
  g_autoptr(CwValue) checked = cw_value_new_list();
  g_autoptr(CwValue) seen = cw_value_new_map();
  for (size_t i = 0; i < cw_value_count(declarations); i++) {
    g_autoptr(CwValue) given = with_default_as_text(cw_value_item(declarations, i));
    CwValue *declaration = cw_fields_check(cw_declared_field_fields, NULL, given, unknown, error);
    if (!declaration)
      return NULL;
    cw_value_append(checked, declaration);
    CwField field = declared_field(declaration);
    bool sound = check_declared_field(&field, error);
    g_free((void *)field.choices);
    if (!sound)
      return NULL;
    if (cw_value_get(seen, field.name))
      return cw_fail_null(error, CW_ERROR_INVALID, _("\"%s\" is declared twice"), field.name);
    cw_value_set_bool(seen, field.name, true);
  }
  return g_steal_pointer(&checked);
}

/* The fields of a type that a library may declare wait for a catalog. */
static CwValue *check_members(const CwValue *members, GError **error) {
  g_autoptr(CwValue) checked = cw_value_new_list();
  for (size_t i = 0; i < cw_value_count(members); i++) {
    const CwValue *given = cw_value_item(members, i);
    const CwEntityType *type = cw_released_entity_type(cw_value_get_text(given, CW_KEY_TYPE));
    CwValue *member = cw_fields_check(cw_entity_fields, type ? type->schema.fields : NULL, given,
                                      CW_UNKNOWN_KEEP, error);
    if (!member) {
      g_prefix_error(error, _("member %zu: "), i + 1);
      return NULL;
    }
    cw_value_append(checked, member);
  }
  return g_steal_pointer(&checked);
}

static CwValue *check(const char *kind, const char *name, const CwValue *values,
                      CwUnknownKeys unknown, GError **error) {
  static const CwField name_field = {"name", CW_FIELD_TEXT};
  const CwSchema *schema =
      unknown == CW_UNKNOWN_KEEP ? cw_stored_kind(kind, error) : cw_definition_kind(kind, error);
  g_autoptr(CwValue) storable_name = schema ? cw_field_parse(&name_field, name, error) : NULL;
  if (!storable_name)
    return NULL;
  if (name[0] == '\0')
    return cw_fail_null(error, CW_ERROR_INVALID, _("it needs a name"));
  bool is_type = g_str_equal(kind, "entity_type");
  if (is_type && unknown == CW_UNKNOWN_REFUSE && cw_released_entity_type(name))
    return cw_fail_null(error, CW_ERROR_INVALID, _("a built-in type has this name"));
  g_autoptr(CwValue) checked =
      cw_fields_check(schema->fields, cw_definition_fields, values, unknown, error);
  if (schema == &cw_weapon_schema && !cw_weapon_check_lists(checked, error))
    return NULL;
  if (schema == &cw_tileset_schema && !cw_tileset_check_pieces(checked, error))
    return NULL;
  if (schema == &cw_emitter_schema && !cw_emitter_check_lists(checked, error))
    return NULL;
  if (!checked || !cw_world_check_lists(schema, checked, error))
    return NULL;
  const char *list_key = is_type ? "fields" : g_str_equal(kind, "prefab") ? "entities" : NULL;
  const CwValue *list = cw_value_get(checked, list_key);
  if (list) {
    CwValue *usual =
        is_type ? check_declarations(list, unknown, error) : check_members(list, error);
    if (!usual)
      return NULL;
    cw_value_set(checked, list_key, usual);
  }
  return g_steal_pointer(&checked);
}

CwValue *cw_definition_check(const char *kind, const char *name, const CwValue *values,
                             CwUnknownKeys unknown, GError **error) {
  CwValue *checked = check(kind, name, values, unknown, error);
  if (!checked)
    g_prefix_error(error, "%s \"%s\": ", kind, name);
  return checked;
}

void cw_library_set(CwValue *library, const char *kind, const char *name, const CwValue *values) {
  CwValue *named = cw_value_unshare_key(library, kind);
  cw_value_set(named, name, cw_value_ref(values));
  if (cw_value_count(named) == 0)
    cw_value_set(library, kind, NULL);
}

CwValue *cw_values_changed(const CwValue *values, const CwValue *changes) {
  CwValue *merged = cw_value_merge(values, changes);
  const CwValue *given = cw_value_get(changes, CW_KEY_PROPERTIES);
  if (cw_value_kind(given) == CW_VALUE_MAP) {
    g_autoptr(CwValue) properties = cw_value_merge(cw_value_get(values, CW_KEY_PROPERTIES), given);
    cw_value_set(merged, "properties",
                 cw_value_count(properties) ? cw_value_ref(properties) : NULL);
  }
  return merged;
}

static CwValue *map_path(const CwValue *value, CwPathMap map, const char *folder) {
  const char *path = cw_value_text(value);
  if (path[0] == '\0' || g_str_has_prefix(path, CW_BUILTIN_PREFIX))
    return cw_value_ref(value);
  g_autofree char *replacement = map(folder, path);
  return cw_value_new_text(replacement);
}

/* Script entities are the only built-in ones that name a file. The extension tells them from a
 * user's own type of that name. */
static CwValue *map_members_paths(const CwValue *members, CwPathMap map, const char *folder) {
  CwValue *mapped = cw_value_copy(members);
  for (size_t i = 0; i < cw_value_count(members); i++) {
    const CwValue *member = cw_value_item(members, i), *path = cw_value_get(member, CW_KEY_SCRIPT);
    if (cw_has_type(member, &cw_script_type) &&
        cw_path_has_extension(cw_value_text(path), CW_SCRIPT_EXTENSION))
      cw_value_set(cw_value_unshare_item(mapped, i), CW_KEY_SCRIPT, map_path(path, map, folder));
  }
  return mapped;
}

CwValue *cw_fields_map_paths(const CwField *fields, const CwValue *values, CwPathMap map,
                             const char *folder) {
  CwValue *mapped = cw_value_copy(values);
  for (const CwField *field = fields; field && field->name; field++) {
    bool has_paths = field->kind == CW_FIELD_FILE || field->kind == CW_FIELD_FILES;
    const CwValue *value = has_paths ? cw_value_get(values, field->name) : NULL;
    if (cw_value_kind(value) == CW_VALUE_TEXT) {
      cw_value_set(mapped, field->name, map_path(value, map, folder));
    } else if (cw_value_kind(value) == CW_VALUE_LIST) {
      CwValue *paths = cw_value_new_list();
      for (size_t i = 0; i < cw_value_count(value); i++)
        cw_value_append(paths, map_path(cw_value_item(value, i), map, folder));
      cw_value_set(mapped, field->name, paths);
    }
  }
  const CwValue *members = cw_value_get(values, CW_KEY_ENTITIES);
  if (cw_value_kind(members) == CW_VALUE_LIST)
    cw_value_set(mapped, CW_KEY_ENTITIES, map_members_paths(members, map, folder));
  return mapped;
}

CwValue *cw_definition_map_paths(const CwSchema *kind, const CwValue *values, CwPathMap map,
                                 const char *folder) {
  CwValue *mapped = cw_fields_map_paths(kind->fields, values, map, folder);
  const CwValue *paths = kind == &cw_conflict_schema ? cw_value_get(values, CW_KEY_PATHS) : NULL;
  for (size_t i = 0; cw_value_get(values, CW_KEY_THEIRS) && i < cw_value_count(paths); i++) {
    const CwField fields[] = {{cw_value_text(cw_value_item(paths, i)), CW_FIELD_FILE}, {NULL}};
    cw_value_set(mapped, CW_KEY_THEIRS,
                 cw_fields_map_paths(fields, cw_value_get(mapped, CW_KEY_THEIRS), map, folder));
  }
  return mapped;
}

CwValue *cw_library_map_paths(const CwValue *library, CwPathMap map, const char *folder) {
  CwValue *mapped = cw_value_copy(library);
  for (size_t i = 0; i < cw_value_count(library); i++) {
    const CwSchema *kind = cw_stored_kind(cw_value_key(library, i), NULL);
    const CwValue *named = cw_value_item(library, i);
    if (!kind)
      continue;
    CwValue *copy = cw_value_new_map();
    for (size_t j = 0; j < cw_value_count(named); j++)
      cw_value_set(copy, cw_value_key(named, j),
                   cw_definition_map_paths(kind, cw_value_item(named, j), map, folder));
    cw_value_set(mapped, kind->name, copy);
  }
  return mapped;
}
