#include "formats/level_file.h"

#include "base/file.h"
#include "base/text.h"
#include "formats/git_markers.h"
#include "formats/level_comments.h"
#include "formats/library.h"
#include "formats/xml.h"
#include "gen/building.h"
#include "gen/generator.h"
#include "schema/definitions.h"
#include "schema/versions.h"
#include "world/terrain_text.h"

/* Entities wait until every definition is known, since elements may come in any order. */
typedef struct {
  CwId id;
  CwValue *values;
  int line;
} Waiting;

typedef struct {
  CwPathMap resolve;
  const char *base; /* what `resolve` starts from */
  CwAssets *assets;
  bool sealed;
  int version;
  CwLevel *level;
  CwValue *libraries, *definitions;
  GArray *entities;
  GHashTable *ids;
  CwId highest_id;
  bool in_row;
  CwCell row_start;
  CwCommentReader comments;
} Reader;

static CwValue *read_extra(const CwXmlElement *element, GError **error) {
  static const CwField extra_field = {"extra", CW_FIELD_MAP};
  const CwValue *extra = cw_value_get(element->attributes, CW_KEY_EXTRA);
  return extra ? cw_field_parse(&extra_field, cw_value_text(extra), error) : cw_value_new_map();
}

/* Adds the attributes to `taken`, which may be NULL, leaving out the element's `own` ones. */
static CwValue *add_fields(CwValue *taken, const CwXmlElement *element, const CwField *first,
                           const CwField *second, const char *const *own, GError **error) {
  const CwValue *extra = cw_value_get(element->attributes, CW_KEY_EXTRA);
  g_autoptr(CwValue) values = taken;
  for (size_t i = 0; values && i < cw_value_count(element->attributes); i++) {
    const char *name = cw_value_key(element->attributes, i);
    const CwValue *text = cw_value_item(element->attributes, i);
    if (text == extra || g_strv_contains(own, name))
      continue;
    const CwField *field = cw_fields_find(first, name);
    field = field ? field : cw_fields_find(second, name);
    CwValue *value = field ? cw_field_parse(field, cw_value_text(text), error) : cw_value_ref(text);
    if (!value)
      return NULL;
    /* Migration may have begun the properties. */
    g_autoptr(CwValue) given = value;
    const CwValue *begun = g_str_equal(name, CW_KEY_PROPERTIES) ? cw_value_get(values, name) : NULL;
    cw_value_set(values, name, begun ? cw_value_merge(begun, given) : cw_value_ref(given));
  }
  return values ? cw_fields_check(first, second, values, CW_UNKNOWN_KEEP, error) : NULL;
}

static CwValue *read_fields(const CwXmlElement *element, const CwField *first,
                            const CwField *second, const char *const *own, GError **error) {
  return add_fields(read_extra(element, error), element, first, second, own, error);
}

/* For elements that have no place to keep an unknown attribute. */
static CwValue *read_exactly(const CwXmlElement *element, const CwField *fields, GError **error) {
  g_autoptr(CwValue) values =
      read_fields(element, fields, NULL, (const char *const[]){NULL}, error);
  return values ? cw_fields_check(fields, NULL, values, CW_UNKNOWN_REFUSE, error) : NULL;
}

static bool read_root(Reader *reader, const CwXmlElement *element, GError **error) {
  static const CwField fields[] = {
      {"version", CW_FIELD_INTEGER, .low = 1, .high = INT_MAX, .required = true},
      {"grid", CW_FIELD_TEXT, .required = true},
      {"cell", CW_FIELD_NUMBER, .required = true},
      {NULL},
  };
  if (!g_str_equal(element->name, "level"))
    return cw_fail(error, CW_ERROR_INVALID,
                   _("this is not a Causeway level: it begins with <%s>, not <level>"),
                   element->name);
  double version = 0;
  if (cw_parse_number(cw_value_get_text(element->attributes, CW_KEY_VERSION), &version) &&
      version > CW_LEVEL_VERSION)
    return cw_fail(error, CW_ERROR_VERSION,
                   _("the level is of version %g, from a later Causeway; this one reads up to %d"),
                   version, CW_LEVEL_VERSION);
  g_autoptr(CwValue) values =
      read_fields(element, fields, NULL, (const char *const[]){NULL}, error);
  CwGrid grid;
  if (!values || !cw_grid_parse(cw_value_get_text(values, CW_KEY_GRID),
                                cw_value_get_number(values, CW_KEY_CELL), &grid, error))
    return false;
  reader->version = (int)version;
  reader->level = cw_level_new(grid, cw_library_builtin(), reader->assets);
  /* Attributes of someone else's live on among the settings. */
  for (const CwField *field = fields; field->name; field++)
    cw_value_set(values, field->name, NULL);
  g_autoptr(CwValue) settings =
      cw_fields_check(cw_level_fields, NULL, values, CW_UNKNOWN_KEEP, error);
  if (settings)
    cw_level_set_settings(reader->level, settings);
  return settings != NULL;
}

static bool read_settings(Reader *reader, const CwXmlElement *element, GError **error) {
  CwValue *extra = read_extra(element, error);
  if (extra && reader->version == 1)
    cw_settings_migrate(extra);
  g_autoptr(CwValue) values =
      add_fields(extra, element, cw_level_fields, NULL, (const char *const[]){NULL}, error);
  g_autoptr(CwValue) settings = cw_value_merge(reader->level->settings, values);
  cw_level_set_settings(reader->level, settings);
  cw_comments_anchor(&reader->comments, g_strdup(CW_SETTINGS_ANCHOR));
  return values != NULL;
}

static bool read_library(Reader *reader, const CwXmlElement *element, GError **error) {
  static const CwField fields[] = {{"path", CW_FIELD_FILE, .required = true}, {NULL}};
  if (reader->sealed)
    return cw_fail(error, CW_ERROR_INVALID, _("a level in a package can't refer to a library"));
  g_autoptr(CwValue) values = read_exactly(element, fields, error);
  if (!values)
    return false;
  g_autofree char *path = reader->resolve(reader->base, cw_value_get_text(values, CW_KEY_PATH));
  cw_comments_anchor(&reader->comments, cw_library_anchor(path));
  cw_value_append(reader->libraries, cw_library_link(path));
  return true;
}

static bool read_definition(Reader *reader, const CwXmlElement *element, GError **error) {
  const char *name = cw_value_get_text(element->attributes, CW_KEY_NAME);
  const CwSchema *kind = cw_stored_kind(cw_value_get_text(element->attributes, CW_KEY_KIND), error);
  CwValue *extra = kind ? read_extra(element, error) : NULL;
  if (!extra)
    return false;
  if (reader->version == 1)
    cw_definition_migrate(kind->name, extra);
  g_autoptr(CwValue) values = add_fields(extra, element, cw_definition_fields, kind->fields,
                                         (const char *const[]){"kind", "name", NULL}, error);
  if (!values)
    return false;
  g_autoptr(CwValue) current =
      reader->version == 1 ? cw_members_migrate(values) : cw_value_ref(values);
  g_autoptr(CwValue) checked =
      cw_definition_check(kind->name, name, current, CW_UNKNOWN_KEEP, error);
  if (!checked)
    return false;
  if (!cw_value_get(reader->definitions, kind->name))
    cw_value_set(reader->definitions, kind->name, cw_value_new_map());
  CwValue *named = (CwValue *)cw_value_get(reader->definitions, kind->name);
  if (cw_value_get(named, name))
    return cw_fail(error, CW_ERROR_INVALID, _("%s \"%s\" is defined twice"), kind->name, name);
  cw_comments_anchor(&reader->comments, cw_definition_anchor(kind->name, name));
  cw_value_set(named, name, cw_definition_map_paths(kind, checked, reader->resolve, reader->base));
  return true;
}

static const CwField id_field = {"id", CW_FIELD_INTEGER, .low = 1,
                                 .high = CW_MAX_ID - CW_MAX_ENTITIES};

/* An entity that is added by hand needs no id, and is given one. */
static bool read_id(Reader *reader, const CwXmlElement *element, CwId *id, GError **error) {
  const CwValue *text = cw_value_get(element->attributes, CW_KEY_ID);
  g_autoptr(CwValue) number = text ? cw_field_parse(&id_field, cw_value_text(text), error) : NULL;
  *id = (CwId)cw_value_number(number);
  reader->highest_id = MAX(reader->highest_id, *id);
  if (number && !g_hash_table_add(reader->ids, GUINT_TO_POINTER(*id)))
    return cw_fail(error, CW_ERROR_INVALID,
                   _("two entities have the id %u; remove the id from one"), *id);
  return number || !text;
}

/* Stands for an entity's anchor until it has an id. */
static char *unnumbered_anchor(size_t index) {
  return g_strdup_printf("unnumbered %zu", index);
}

static bool read_entity(Reader *reader, const CwXmlElement *element, GError **error) {
  if (reader->entities->len >= CW_MAX_ENTITIES)
    return cw_fail(error, CW_ERROR_LIMIT,
                   _("the level would pass the limit of a million entities"));
  const char *type_name = cw_value_get_text(element->attributes, CW_KEY_TYPE);
  const CwEntityType *type = cw_released_entity_type(type_name);
  Waiting entity = {.line = element->line};
  if (!read_id(reader, element, &entity.id, error))
    return false;
  CwValue *extra = read_extra(element, error);
  if (extra && reader->version == 1)
    cw_entity_migrate(type_name, extra);
  entity.values = add_fields(extra, element, cw_entity_fields, type ? type->schema.fields : NULL,
                             (const char *const[]){"id", NULL}, error);
  cw_comments_anchor(&reader->comments, entity.id ? cw_entity_anchor(entity.id)
                                                  : unnumbered_anchor(reader->entities->len));
  if (entity.values)
    g_array_append_val(reader->entities, entity);
  return entity.values != NULL;
}

static bool begin_row(Reader *reader, const CwXmlElement *element, GError **error) {
  static const CwField fields[] = {
      {"x", CW_FIELD_INTEGER, .low = -2 * CW_MAX_CELL_INDEX, .high = 2 * CW_MAX_CELL_INDEX,
       .required = true},
      {"z", CW_FIELD_INTEGER, .low = -2 * CW_MAX_CELL_INDEX, .high = 2 * CW_MAX_CELL_INDEX,
       .required = true},
      {NULL},
  };
  g_autoptr(CwValue) values = read_exactly(element, fields, error);
  reader->row_start = (CwCell){(int)cw_value_get_number(values, CW_KEY_X),
                               (int)cw_value_get_number(values, CW_KEY_Z)};
  cw_comments_anchor(&reader->comments, cw_row_anchor(reader->row_start));
  reader->in_row = true;
  return values != NULL;
}

static bool open_element(const CwXmlElement *element, void *data, GError **error) {
  static const char *const names[] = {"row", "entity", "define", "library", "settings"};
  static bool (*const readers[])(Reader *, const CwXmlElement *, GError **) = {
      begin_row, read_entity, read_definition, read_library, read_settings};
  if (element->depth == 0) {
    cw_comments_anchor(&((Reader *)data)->comments, g_strdup(CW_ROOT_ANCHOR));
    return read_root(data, element, error);
  }
  for (size_t i = 0; element->depth == 1 && i < G_N_ELEMENTS(names); i++)
    if (g_str_equal(element->name, names[i]))
      return readers[i](data, element, error);
  g_autofree char *hint =
      cw_suggest(element->name, names, element->depth == 1 ? G_N_ELEMENTS(names) : 0);
  return cw_fail(error, CW_ERROR_INVALID, _("<%s> doesn't belong here.%s"), element->name, hint);
}

static bool close_element(int depth, const char *text, void *data, GError **error) {
  Reader *reader = data;
  bool was_row = reader->in_row;
  reader->in_row = false;
  if (depth == 0)
    cw_comments_end(&reader->comments);
  if (was_row)
    return cw_row_parse(text, &reader->level->terrain, reader->row_start, error);
  if (text[strspn(text, " \t\r\n")] != '\0')
    return cw_fail(error, CW_ERROR_INVALID, _("there is text outside a <row>"));
  return true;
}

static void read_comment(const char *markup, bool is_trailing, void *data) {
  Reader *reader = data;
  cw_comments_add(&reader->comments, markup, is_trailing || reader->in_row);
}

/* A declared field that was written as a plain attribute arrives as text. */
static void parse_declared_fields(const CwField *fields, CwValue *values) {
  for (const CwField *field = fields; field && field->name; field++) {
    const CwValue *value = cw_value_get(values, field->name);
    CwValue *parsed = cw_value_kind(value) == CW_VALUE_TEXT
                          ? cw_field_parse(field, cw_value_text(value), NULL)
                          : NULL;
    if (parsed)
      cw_value_set(values, field->name, parsed);
  }
}

/* A library may declare the type, and has the say then. */
static void keep_own_types(Reader *reader) {
  CwLevel *level = reader->level;
  g_autoptr(CwValue) needed = cw_value_new_map();
  cw_value_set(needed, "prefab", cw_value_ref(cw_value_get(reader->definitions, "prefab")));
  cw_library_keep_types(needed);
  for (size_t i = 0; i < reader->entities->len; i++)
    cw_library_keep_type(needed, g_array_index(reader->entities, Waiting, i).values);
  const CwValue *types = cw_value_get(needed, "entity_type");
  for (size_t i = 0; i < cw_value_count(types); i++)
    if (!cw_catalog_find(level->catalog, "entity_type", cw_value_key(types, i)))
      cw_level_define(level, "entity_type", cw_value_key(types, i), cw_value_item(types, i));
}

/* Only now is it known whether a type of a later version is the built-in one. */
static CwValue *complete_entity(const Reader *reader, const Waiting *entity, GError **error) {
  const CwEntityType *type =
      cw_catalog_type(reader->level->catalog, cw_value_get_text(entity->values, CW_KEY_TYPE));
  const CwField *fields = type ? type->schema.fields : NULL;
  g_autoptr(CwValue) values =
      cw_fields_map_paths(fields, entity->values, reader->resolve, reader->base);
  parse_declared_fields(fields, values);
  return type && type->since > 1 ? cw_fields_check(fields, NULL, values, CW_UNKNOWN_KEEP, error)
                                 : g_steal_pointer(&values);
}

/* What is no id there is someone else's, and stays among the settings. */
static void read_last_id(Reader *reader) {
  CwLevel *level = reader->level;
  g_autoptr(CwValue) last =
      cw_field_parse(&id_field, cw_value_get_text(level->settings, CW_LAST_ID_ATTRIBUTE), NULL);
  if (!last)
    return;
  cw_value_set(cw_value_unshare(&level->settings), CW_LAST_ID_ATTRIBUTE, NULL);
  cw_level_retire_ids(level, (CwId)cw_value_number(last));
  reader->highest_id = MAX(reader->highest_id, level->retired_id);
}

static bool finish(Reader *reader, const char *name, GError **error) {
  CwLevel *level = reader->level;
  level->defers_prefabs = true;
  read_last_id(reader);
  cw_level_set_libraries(level, reader->libraries);
  cw_level_set_definitions(level, reader->definitions);
  if (reader->version == 1)
    keep_own_types(reader);
  for (size_t i = 0; i < reader->entities->len; i++) {
    const Waiting *entity = &g_array_index(reader->entities, Waiting, i);
    g_autoptr(CwValue) values = complete_entity(reader, entity, error);
    if (!values) {
      g_prefix_error(error, "%s:%d: ", name, entity->line);
      return false;
    }
    cw_level_set_entity(level, entity->id ? entity->id : ++reader->highest_id, values);
    if (!entity->id)
      cw_comments_move(&reader->comments, unnumbered_anchor(i),
                       cw_entity_anchor(reader->highest_id));
  }
  level->comments = cw_value_ref(reader->comments.anchored);
  level->defers_prefabs = false;
  if (!cw_level_expand_prefabs(level, NULL, error)) {
    g_prefix_error(error, "%s: ", name);
    return false;
  }
  cw_world_sync(level, NULL);
  cw_level_build(level);
  return true;
}

static void clear_waiting(void *entity) {
  cw_value_unref(((Waiting *)entity)->values);
}

/* `reader` comes with its paths and assets. */
static CwLevel *parse(GBytes *bytes, const char *name, Reader reader, GError **error) {
  static const CwXmlHandler handler = {open_element, close_element, read_comment};
  g_autoptr(CwValue) libraries = reader.libraries = cw_value_new_list();
  g_autoptr(CwValue) definitions = reader.definitions = cw_value_new_map();
  g_autoptr(GHashTable) ids = reader.ids = g_hash_table_new(NULL, NULL);
  g_autoptr(GArray) entities = reader.entities = g_array_new(false, false, sizeof(Waiting));
  g_array_set_clear_func(entities, clear_waiting);
  if (!cw_xml_read(bytes, name, &handler, &reader, error) || !finish(&reader, name, error))
    g_clear_pointer(&reader.level, cw_level_free);
  cw_comment_reader_clear(&reader.comments);
  return reader.level;
}

CwLevel *cw_level_parse(GBytes *bytes, const char *name, const char *folder,
                        const CwAssetLoader *loader, GError **error) {
  g_autoptr(CwAssets) assets = cw_assets_new(loader);
  return parse(bytes, name, (Reader){cw_path_resolve, folder, assets}, error);
}

CwLevel *cw_level_parse_sealed(GBytes *bytes, const char *name, const char *folder,
                               CwAssets *assets, GError **error) {
  return parse(bytes, name, (Reader){cw_path_resolve, folder, assets, .sealed = true}, error);
}

CwLevel *cw_level_parse_as(GBytes *bytes, const char *name, const char *path, CwAssets *assets,
                           GError **error) {
  return parse(bytes, name, (Reader){cw_path_beside, path, assets}, error);
}

static CwLevel *parse_version(GBytes *text, const char *path, const void *assets, GError **error) {
  return cw_level_parse_as(text, path, path, (CwAssets *)assets, error);
}

CwLevel *cw_level_load_marked(const char *path, const CwAssetLoader *loader, GPtrArray *warnings,
                              GError **error) {
  g_autoptr(GBytes) bytes = cw_file_read(path, error);
  g_autoptr(CwAssets) assets = cw_assets_new(loader);
  CwLevel *level = bytes ? cw_level_parse_as(bytes, path, path, assets, error) : NULL;
  g_autofree char *text = bytes && !level ? cw_text_decode(bytes, path, NULL, NULL) : NULL;
  if (!text || !cw_has_git_markers(text))
    return level;
  g_clear_error(error);
  cw_warn(warnings,
          _("%s has git's conflict markers, so its two versions are merged; saving it "
            "takes the markers out"),
          path);
  return cw_merge_marked(text, path, parse_version, assets, warnings, error);
}

CwLevel *cw_level_load(const char *path, const CwAssetLoader *loader, GError **error) {
  return cw_level_load_marked(path, loader, NULL, error);
}

CwLevel *cw_level_create(CwGrid grid, const CwAssetLoader *loader) {
  g_autoptr(CwAssets) assets = cw_assets_new(loader);
  return cw_level_new(grid, cw_library_builtin(), assets);
}
