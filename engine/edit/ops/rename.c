/* Renaming a definition, and replacing one by another wherever it is used. */
#include "base/file.h"
#include "edit/ops/ops.h"
#include "formats/library.h"
#include "formats/project.h"
#include "formats/renames.h"
#include "schema/definitions.h"
#include "world/usage.h"

#define KIND_FIELD                                                                                 \
  { "kind", CW_FIELD_TEXT, N_("Kind"), N_("Such as material, model or layer"), .required = true }
#define NAME_FIELD                                                                                 \
  { "name", CW_FIELD_TEXT, N_("Name"), N_("What it is known by"), .required = true }

static const CwField rename_fields[] = {
    KIND_FIELD,
    NAME_FIELD,
    {"to", CW_FIELD_TEXT, N_("New name"), N_("One that is not taken"), .required = true},
    {NULL},
};

static const CwField replace_fields[] = {
    KIND_FIELD,
    NAME_FIELD,
    {"with", CW_FIELD_TEXT, N_("With"), N_("The definition that takes its place"),
     .required = true},
    {NULL},
};

typedef struct {
  CwLevel *level;
  CwSubstitution substitution;
  const CwValue *spared; /* a library of the definitions that stay as they are; may be NULL */
  bool is_shared;        /* other levels know the new name, so libraries may hold it */
} Change;

/* `path` is NULL for the level itself. */
static void put(CwLevel *level, const char *path, const char *kind, const char *name,
                const CwValue *values) {
  if (path)
    cw_level_define_in_library(level, path, kind, name, values);
  else
    cw_level_define(level, kind, name, values);
}

static CwValue *substitute(const Change *change, const char *kind, const char *name,
                           const CwValue *values) {
  bool is_spared =
      g_str_equal(kind, change->substitution.kind) && cw_library_get(change->spared, kind, name);
  return is_spared ? NULL
                   : cw_definition_substitute(change->level->catalog, kind, values,
                                              &change->substitution);
}

static void rewrite_library(const Change *change, const char *path, const CwValue *definitions) {
  g_autoptr(CwValue) library = cw_value_ref(definitions);
  for (size_t i = 0; i < cw_value_count(library); i++) {
    const CwValue *named = cw_value_item(library, i);
    for (size_t j = 0; j < cw_value_count(named); j++) {
      g_autoptr(CwValue) changed = substitute(change, cw_value_key(library, i),
                                              cw_value_key(named, j), cw_value_item(named, j));
      if (changed)
        put(change->level, path, cw_value_key(library, i), cw_value_key(named, j), changed);
    }
  }
}

/* For a definition that has the name from a default or from under it. */
static void override(const Change *change, const char *kind, const char *name) {
  CwLevel *level = change->level;
  const CwValue *resolved = cw_catalog_find(level->catalog, kind, name);
  g_autoptr(CwValue) changed = substitute(change, kind, name, resolved);
  if (!changed)
    return;
  g_autofree char *path =
      change->is_shared ? g_strdup(cw_level_library_of(level, kind, name)) : NULL;
  g_autoptr(CwValue) own = cw_value_copy(path ? cw_level_own_definition(level, kind, name)
                                              : cw_library_get(level->definitions, kind, name));
  for (size_t i = 0; i < cw_value_count(changed); i++)
    if (!cw_value_equal(cw_value_item(changed, i),
                        cw_value_get(resolved, cw_value_key(changed, i))))
      cw_value_set(own, cw_value_key(changed, i), cw_value_ref(cw_value_item(changed, i)));
  put(level, path, kind, name, own);
}

static void substitute_everywhere(const Change *change) {
  CwLevel *level = change->level;
  cw_level_substitute(level, &change->substitution);
  g_autoptr(CwValue) links = cw_value_ref(level->libraries);
  for (size_t i = 0; change->is_shared && i < cw_value_count(links); i++)
    rewrite_library(change, cw_value_get_text(cw_value_item(links, i), CW_KEY_PATH),
                    cw_value_get(cw_value_item(links, i), CW_KEY_DEFINITIONS));
  rewrite_library(change, NULL, level->definitions);
  g_autoptr(CwValue) rest =
      cw_level_find_uses(level, change->substitution.kind, change->substitution.name);
  for (size_t i = 0; i < cw_value_count(rest); i++) {
    const CwValue *use = cw_value_item(rest, i);
    if (cw_value_get(use, CW_KEY_KIND))
      override(change, cw_value_get_text(use, CW_KEY_KIND), cw_value_get_text(use, CW_KEY_NAME));
  }
}

/* The last library that has the definition, or NULL. */
static char *library_with(const CwLevel *level, const char *kind, const char *name) {
  for (size_t i = cw_value_count(level->libraries); i-- > 0;) {
    const CwValue *link = cw_value_item(level->libraries, i);
    if (cw_library_get(cw_value_get(link, CW_KEY_DEFINITIONS), kind, name))
      return g_strdup(cw_value_get_text(link, CW_KEY_PATH));
  }
  return NULL;
}

/* A name that nothing defines may still be in use, misspelt. */
static bool require_known(const CwLevel *level, const char *kind, const char *name,
                          GError **error) {
  if (!cw_definition_kind(kind, error))
    return false;
  g_autoptr(CwValue) uses =
      cw_catalog_find(level->catalog, kind, name) ? NULL : cw_level_find_uses(level, kind, name);
  return (*name && cw_value_count(uses) > 0) ||
         cw_catalog_require(level->catalog, kind, name, error);
}

static bool check_rename(const CwLevel *level, const CwSubstitution *rename, GError **error) {
  static const char *const standard_fields[] = {"height", "roughness", "crumple", "moisture", NULL};
  const char *kind = rename->kind;
  g_autoptr(CwValue) blank = cw_value_new_map();
  g_autoptr(CwValue) named =
      require_known(level, kind, rename->name, error)
          ? cw_definition_check(kind, rename->with, blank, CW_UNKNOWN_REFUSE, error)
          : NULL;
  if (!named)
    return false;
  if (cw_catalog_find(level->catalog, kind, rename->with))
    return cw_fail(
        error, CW_ERROR_INVALID,
        _("there is a %s \"%s\" already; replace one with the other, or choose another name"), kind,
        rename->with);
  g_auto(GStrv) listed = cw_names_split(rename->with);
  if (g_strcmp0(listed[0], rename->with) != 0)
    return cw_fail(error, CW_ERROR_INVALID,
                   _("a name can't have a comma in it, or a space at either end"));
  bool is_fixed = g_str_equal(kind, "world") ||
                  (cw_library_get(level->builtin, kind, rename->name) &&
                   (g_str_equal(kind, "agent") || g_str_equal(kind, "layer"))) ||
                  (g_str_equal(kind, "field") && g_strv_contains(standard_fields, rename->name));
  return !is_fixed ||
         cw_fail(error, CW_ERROR_INVALID,
                 _("the %s \"%s\" is found by its name, which has to stay"), kind, rename->name);
}

/* Copies it to the new name in each place that has it, or removes it from the old. */
static void carry(CwLevel *level, const CwSubstitution *rename, bool removes) {
  g_autoptr(CwValue) links = cw_value_ref(level->libraries);
  for (size_t i = 0; i <= cw_value_count(links); i++) {
    const CwValue *link = cw_value_item(links, i);
    g_autoptr(CwValue) values = cw_value_ref(
        cw_library_get(link ? cw_value_get(link, CW_KEY_DEFINITIONS) : level->definitions,
                       rename->kind, rename->name));
    if (values)
      put(level, link ? cw_value_get_text(link, CW_KEY_PATH) : NULL, rename->kind,
          removes ? rename->name : rename->with, removes ? NULL : values);
  }
}

static bool rename_definition(CwEdit *edit, const CwValue *values, GError **error) {
  CwLevel *level = edit->level;
  const char *kind = cw_value_get_text(values, CW_KEY_KIND),
             *name = cw_value_get_text(values, CW_KEY_NAME);
  CwSubstitution rename = {kind, name, cw_value_get_text(values, CW_KEY_TO)};
  if (!check_rename(level, &rename, error))
    return false;
  g_autofree char *library = library_with(level, kind, name);
  carry(level, &rename, false);
  /* What is built in stays, so the new name gets a copy, under the changes to it. */
  const CwValue *builtin = cw_library_get(level->builtin, kind, name);
  const CwValue *holder =
      library ? cw_value_get(cw_level_find_library(level, library), CW_KEY_DEFINITIONS)
              : level->definitions;
  g_autoptr(CwValue) copy =
      builtin ? cw_value_merge(builtin, cw_library_get(holder, kind, name)) : NULL;
  if (copy)
    put(level, library, kind, rename.with, copy);
  substitute_everywhere(&(Change){level, rename, NULL, library != NULL});
  carry(level, &rename, true);
  if (library) {
    g_autofree char *near =
        edit->folder ? g_canonicalize_filename(edit->folder, NULL) : cw_path_folder(library);
    g_autofree char *project = cw_project_folder_of(near);
    cw_level_note_rename(level, &rename, project ? project : near, library);
  }
  return true;
}

const CwOperation cw_rename_operation = {{"rename", N_("Rename"),
                                          N_("Renames a definition, and all that uses it follows, "
                                             "in other levels too if it is in a library"),
                                          rename_fields},
                                         rename_definition};

static bool is_shared(const CwLevel *level, const char *kind, const char *name) {
  g_autofree char *library = library_with(level, kind, name);
  return library || cw_library_get(level->builtin, kind, name);
}

static bool replace_definition(CwEdit *edit, const CwValue *values, GError **error) {
  CwLevel *level = edit->level;
  const char *kind = cw_value_get_text(values, CW_KEY_KIND),
             *name = cw_value_get_text(values, CW_KEY_NAME);
  CwSubstitution replace = {kind, name, cw_value_get_text(values, CW_KEY_WITH)};
  if (!require_known(level, kind, name, error) ||
      !cw_catalog_require(level->catalog, kind, replace.with, error))
    return false;
  if (g_str_equal(name, replace.with))
    return true;
  /* The replacement would otherwise come to hold itself. */
  g_autoptr(CwValue) spared = cw_definition_needs(level->catalog, kind, replace.with);
  bool reaches_others = is_shared(level, kind, replace.with);
  substitute_everywhere(&(Change){level, replace, spared, reaches_others});
  g_autofree char *project = edit->folder ? cw_project_folder_of(edit->folder) : NULL;
  if (project && reaches_others && is_shared(level, kind, name))
    cw_level_note_rename(level, &replace, project, NULL);
  return true;
}

const CwOperation cw_replace_operation = {
    {"replace", N_("Replace everywhere"),
     N_("Makes all that uses one definition use another, across the project unless either is the "
        "level's own"),
     replace_fields},
    replace_definition};
