/* Changing definitions, the level's settings and the libraries that it uses. */
#include "base/file.h"
#include "edit/ops/ops.h"
#include "formats/library.h"
#include "formats/project.h"
#include "schema/definitions.h"
#include "world/usage.h"

static const CwField no_fields[] = {{NULL}};

static const CwField define_fields[] = {
    {"kind", CW_FIELD_TEXT, N_("Kind"), N_("Such as material, model or layer"), .required = true},
    {"name", CW_FIELD_TEXT, N_("Name"), N_("What it is known by"), .required = true},
    {"library", CW_FIELD_FILE, N_("Library"),
     N_("A .cwlib to keep it in, which is written when the level is; otherwise the level keeps "
        "it")},
    {NULL},
};

static bool check_base(const CwCatalog *catalog, const char *kind, const char *name,
                       const char *base, GError **error) {
  for (int depth = 0; base[0]; depth++) {
    if (g_str_equal(base, name) || depth == CW_MAX_NESTING)
      return cw_fail(error, CW_ERROR_INVALID, _("%s \"%s\" can't be based on itself"), kind, name);
    const CwValue *found = cw_catalog_require(catalog, kind, base, error);
    if (!found)
      return false;
    base = cw_value_get_text(found, CW_KEY_BASE);
  }
  return true;
}

/* `old` with the given fields laid over it. Fields of someone else's that it had already may stay.
 */
static CwValue *revise(const CwEdit *edit, const char *kind, const char *name, const CwValue *old,
                       const CwValue *given, GError **error) {
  const CwCatalog *catalog = edit->level->catalog;
  g_autoptr(CwValue) checked = cw_definition_check(kind, name, given, CW_UNKNOWN_REFUSE, error);
  if (!checked)
    return NULL;
  const CwField *fields = cw_definition_kind(kind, NULL)->fields;
  if (!cw_catalog_check_references(catalog, fields, checked, error) ||
      !check_base(catalog, kind, name, cw_value_get_text(checked, CW_KEY_BASE), error))
    return NULL;
  g_autoptr(CwValue) resolved =
      cw_fields_map_paths(fields, given, cw_path_resolve, cw_edit_folder(edit));
  g_autoptr(CwValue) merged = cw_values_changed(old, resolved);
  return cw_definition_check(kind, name, merged, CW_UNKNOWN_KEEP, error);
}

static const CwValue *own_definition(const CwLevel *level, const char *kind, const char *name) {
  return cw_value_get(cw_value_get(level->definitions, kind), name);
}

/* All that the libraries and the level say of a definition. */
static CwValue *stacked(const CwLevel *level, const char *kind, const char *name) {
  CwValue *values = NULL;
  for (size_t i = 0; i <= cw_value_count(level->libraries); i++) {
    const CwValue *link = cw_value_item(level->libraries, i);
    g_autoptr(CwValue) under = values;
    values = cw_value_merge(
        under, cw_library_get(link ? cw_value_get(link, CW_KEY_DEFINITIONS) : level->definitions,
                              kind, name));
  }
  return values;
}

/* A library has to work for other levels too, so the level's own definitions that it needs move
 * there, and those from libraries that the project doesn't share are copied. */
static void bring_needs(CwEdit *edit, const char *path, const char *kind, const char *name) {
  CwLevel *level = edit->level;
  g_autoptr(CwValue) needs = cw_definition_needs(level->catalog, kind, name);
  g_autofree char *folder = cw_path_folder(path), *project = NULL;
  for (size_t i = 0; i < cw_value_count(needs); i++)
    for (size_t j = 0; j < cw_value_count(cw_value_item(needs, i)); j++) {
      const char *its_kind = cw_value_key(needs, i),
                 *its_name = cw_value_key(cw_value_item(needs, i), j);
      const char *from = cw_level_library_of(level, its_kind, its_name);
      const CwValue *there = cw_library_get(
          cw_value_get(cw_level_find_library(level, path), CW_KEY_DEFINITIONS), its_kind, its_name);
      /* The level's changes to a built-in one are its own affair. */
      if (there || cw_library_get(level->builtin, its_kind, its_name))
        continue;
      project = project || !from ? project : cw_project_folder_of(folder);
      if (from && project && g_str_has_prefix(from, project) && from[strlen(project)] == '/')
        continue;
      g_autoptr(CwValue) values = stacked(level, its_kind, its_name);
      cw_level_define_in_library(level, path, its_kind, its_name, values);
      cw_level_define(level, its_kind, its_name, NULL);
    }
}

/* What the level itself held of the definition moves to the library with it. */
static bool define_in_library(CwEdit *edit, const char *kind, const char *name, const char *file,
                              const CwValue *given, GError **error) {
  g_autofree char *path = cw_path_resolve(cw_edit_folder(edit), file);
  const CwValue *link = cw_level_find_library(edit->level, path);
  g_autoptr(CwValue) fresh = link ? NULL : cw_library_link(path);
  link = link ? link : fresh;
  if (cw_value_get(link, "failure") && g_file_test(path, G_FILE_TEST_EXISTS))
    return cw_fail(error, CW_ERROR_INVALID, "%s", cw_value_get_text(link, "failure"));
  const CwValue *shared =
      cw_value_get(cw_value_get(cw_value_get(link, CW_KEY_DEFINITIONS), kind), name);
  g_autoptr(CwValue) old = cw_value_merge(shared, own_definition(edit->level, kind, name));
  g_autoptr(CwValue) definition = revise(edit, kind, name, old, given, error);
  if (!definition)
    return false;
  if (fresh)
    cw_level_put_library(edit->level, path, fresh);
  cw_level_define_in_library(edit->level, path, kind, name, definition);
  cw_level_define(edit->level, kind, name, NULL);
  bring_needs(edit, path, kind, name);
  return true;
}

static bool define_in_level(CwEdit *edit, const char *kind, const char *name, const CwValue *given,
                            GError **error) {
  g_autoptr(CwValue) definition =
      revise(edit, kind, name, own_definition(edit->level, kind, name), given, error);
  if (definition)
    cw_level_define(edit->level, kind, name, definition);
  return definition != NULL;
}

static bool define(CwEdit *edit, const CwValue *values, GError **error) {
  const char *kind = cw_value_get_text(values, CW_KEY_KIND);
  const char *name = cw_value_get_text(values, CW_KEY_NAME);
  g_autoptr(CwValue) given = cw_edit_rest(values, define_fields);
  if (cw_value_get(values, CW_KEY_LIBRARY))
    return define_in_library(edit, kind, name, cw_value_get_text(values, CW_KEY_LIBRARY), given,
                             error);
  return define_in_level(edit, kind, name, given, error);
}

const CwOperation cw_define_operation = {
    {"define", N_("Define"),
     N_("Makes a definition or changes its fields; null takes one back to its default"),
     define_fields},
    define,
    .open_ended = true,
    .reads = cw_reads_fields};

static bool undefine(CwEdit *edit, const CwValue *values, GError **error) {
  const char *kind = cw_value_get_text(values, CW_KEY_KIND);
  const char *name = cw_value_get_text(values, CW_KEY_NAME);
  if (!cw_value_get(values, CW_KEY_LIBRARY)) {
    if (!own_definition(edit->level, kind, name))
      return cw_fail(error, CW_ERROR_INVALID, _("the level has no %s \"%s\" of its own"), kind,
                     name);
    cw_level_define(edit->level, kind, name, NULL);
    return true;
  }
  g_autofree char *path =
      cw_path_resolve(cw_edit_folder(edit), cw_value_get_text(values, CW_KEY_LIBRARY));
  const CwValue *link = cw_level_find_library(edit->level, path);
  if (!cw_value_get(cw_value_get(cw_value_get(link, CW_KEY_DEFINITIONS), kind), name))
    return cw_fail(error, CW_ERROR_INVALID, _("%s: the level has no %s \"%s\" from there"), path,
                   kind, name);
  cw_level_define_in_library(edit->level, path, kind, name, NULL);
  return true;
}

const CwOperation cw_undefine_operation = {
    {"undefine", N_("Remove definition"),
     N_("Removes a definition; what refers to it keeps the name"), define_fields},
    undefine};

static const CwField agent_fields[] = {
    {"name", CW_FIELD_TEXT, N_("Name"), N_("Which agent"), "default"},
    {NULL},
};

static bool define_agent(CwEdit *edit, const CwValue *values, GError **error) {
  g_autoptr(CwValue) given = cw_edit_rest(values, agent_fields);
  return define_in_level(edit, "agent", cw_value_get_text(values, CW_KEY_NAME), given, error);
}

const CwOperation cw_agent_operation = {
    {"agent", N_("Change agent"), N_("Makes an agent or changes its fields"), agent_fields},
    define_agent,
    .open_ended = true,
    .reads = cw_reads_fields};

static bool change_settings(CwEdit *edit, const CwValue *values, GError **error) {
  g_autoptr(CwValue) checked =
      cw_fields_check(cw_level_fields, NULL, values, CW_UNKNOWN_REFUSE, error);
  if (!checked)
    return false;
  g_autoptr(CwValue) merged = cw_values_changed(edit->level->settings, values);
  g_autoptr(CwValue) settings =
      cw_fields_check(cw_level_fields, NULL, merged, CW_UNKNOWN_KEEP, error);
  if (settings)
    cw_level_set_settings(edit->level, settings);
  return settings != NULL;
}

const CwOperation cw_settings_operation = {
    {"settings", N_("Change level settings"), N_("Sets the level's title, sun and sky"), no_fields},
    change_settings,
    .open_ended = true,
    .reads = cw_reads_fields};

static const CwField library_fields[] = {
    {"path", CW_FIELD_FILE, N_("Library"), N_("A .cwlib"), .required = true},
    {"remove", CW_FIELD_BOOL, N_("Remove"), N_("Stops using it"), "false"},
    {NULL},
};

static bool link_library(CwEdit *edit, const CwValue *values, GError **error) {
  g_autofree char *path =
      cw_path_resolve(cw_edit_folder(edit), cw_value_get_text(values, CW_KEY_PATH));
  bool remove = cw_value_get_bool(values, CW_KEY_REMOVE);
  bool linked = cw_level_find_library(edit->level, path) != NULL;
  if (remove && !linked)
    return cw_fail(error, CW_ERROR_INVALID, _("%s: the level doesn't use this library"), path);
  g_autoptr(CwValue) link = remove ? NULL : cw_library_link(path);
  if (cw_value_get(link, "failure"))
    return cw_fail(error, CW_ERROR_INVALID, "%s", cw_value_get_text(link, "failure"));
  if (remove || !linked)
    cw_level_put_library(edit->level, path, link);
  return true;
}

const CwOperation cw_library_operation = {{"library", N_("Link library"),
                                           N_("Lays a library's definitions under the level's own"),
                                           library_fields},
                                          link_library};
