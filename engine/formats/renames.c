#include "formats/renames.h"

#include "base/file.h"
#include "base/transaction.h"
#include "formats/level_file.h"
#include "formats/library.h"
#include "formats/project.h"
#include "gen/building.h"
#include "gen/generator.h"
#include "schema/definitions.h"

void cw_level_note_rename(CwLevel *level, const CwSubstitution *substitution, const char *folder,
                          const char *library) {
  CwValue *rename = cw_value_new_map();
  cw_value_set_text(rename, CW_KEY_KIND, substitution->kind);
  cw_value_set_text(rename, CW_KEY_NAME, substitution->name);
  cw_value_set_text(rename, CW_KEY_WITH, substitution->with);
  cw_value_set_text(rename, CW_KEY_FOLDER, folder);
  cw_value_set(rename, CW_KEY_LIBRARY, library ? cw_value_new_text(library) : NULL);
  if (!level->renames)
    level->renames = cw_value_new_list();
  cw_value_append(cw_value_unshare(&level->renames), rename);
}

static CwSubstitution substitution_of(const CwValue *rename) {
  return (CwSubstitution){cw_value_get_text(rename, CW_KEY_KIND),
                          cw_value_get_text(rename, CW_KEY_NAME),
                          cw_value_get_text(rename, CW_KEY_WITH)};
}

void cw_level_follow_rename(CwLevel *level, const CwValue *rename) {
  CwSubstitution substitution = substitution_of(rename);
  cw_level_rename(level, &substitution, cw_value_get(rename, CW_KEY_LIBRARY) != NULL);
  cw_world_sync(level, NULL);
  cw_level_build(level);
}

/* Gives the other level the libraries as they are about to be written. */
static void share_libraries(CwLevel *other, const CwLevel *level, bool links_all) {
  for (size_t i = 0; i < cw_value_count(level->libraries); i++) {
    const CwValue *link = cw_value_item(level->libraries, i);
    const char *path = cw_value_get_text(link, CW_KEY_PATH);
    if (cw_level_find_library(other, path) || (links_all && !*cw_value_get_text(link, "stamp")))
      cw_level_put_library(other, path, link);
  }
}

static bool follow(CwLevel *other, const CwValue *rename, const char *path, GError **error) {
  CwSubstitution substitution = substitution_of(rename);
  const char *library = cw_value_get_text(rename, CW_KEY_LIBRARY);
  if (*library && !cw_level_find_library(other, library))
    return true;
  if (*library && cw_library_get(other->definitions, substitution.kind, substitution.with))
    return cw_fail(
        error, CW_ERROR_INVALID,
        _("%s: \"%s\" can't become \"%s\" there, since that level has a %s of this name"), path,
        substitution.name, substitution.with, substitution.kind);
  cw_level_follow_rename(other, rename);
  return true;
}

/* A level that can't be read holds up the save only if it may be concerned. */
static bool check_unread(const CwValue *renames, const char *path, const GError *failure,
                         GError **error) {
  g_autofree char *text = cw_file_read_text(path, NULL, NULL);
  for (size_t i = 0; text && i < cw_value_count(renames); i++) {
    const char *name = cw_value_get_text(cw_value_item(renames, i), CW_KEY_NAME);
    g_autofree char *escaped = g_markup_escape_text(name, -1);
    if (strstr(text, name) || strstr(text, escaped))
      return cw_fail(error, CW_ERROR_INVALID,
                     _("another level may use \"%s\", and can't be changed: %s"), name,
                     failure->message);
  }
  return true;
}

static bool rewrite(const CwLevel *level, const CwProject *project, const char *path,
                    GError **error) {
  g_autoptr(GError) failure = NULL;
  g_autoptr(CwLevel) other =
      cw_level_load_in_project(path, cw_assets_loader(level->assets), NULL, &failure);
  if (!other)
    return check_unread(level->renames, path, failure, error);
  share_libraries(other, level, project->has_file);
  g_autoptr(CwLevel) before = cw_level_copy(other);
  /* Types go first, since an entity's fields are known only by its type's latest name. */
  for (int types = 1; types >= 0; types--)
    for (size_t i = 0; i < cw_value_count(level->renames); i++) {
      const CwValue *rename = cw_value_item(level->renames, i);
      if (g_str_equal(cw_value_get_text(rename, CW_KEY_KIND), "entity_type") == types &&
          !follow(other, rename, path, error))
        return false;
    }
  if (cw_level_same(before, other))
    return true;
  g_autofree char *folder = cw_path_folder(path);
  g_autoptr(GBytes) bytes = cw_level_format(other, folder);
  cw_transaction_update(path, NULL);
  return cw_file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

static bool save_others(const CwLevel *level, const char *path, GError **error) {
  g_autoptr(GHashTable) done = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_hash_table_add(done, cw_file_identity(path));
  for (size_t i = 0; i < cw_value_count(level->renames); i++) {
    const char *folder = cw_value_get_text(cw_value_item(level->renames, i), CW_KEY_FOLDER);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR) ||
        !g_hash_table_add(done, cw_file_identity(folder)))
      continue;
    g_autoptr(CwProject) project = cw_project_open(folder, error);
    if (!project)
      return false;
    g_autoptr(GPtrArray) levels = cw_project_levels(project);
    for (guint j = 0; j < levels->len; j++)
      if (g_hash_table_add(done, cw_file_identity(levels->pdata[j])) &&
          !rewrite(level, project, levels->pdata[j], error))
        return false;
  }
  return true;
}

bool cw_level_save_in_project(const CwLevel *level, const char *path, GError **error) {
  g_autoptr(CwTransaction) transaction = cw_transaction_begin();
  return save_others(level, path, error) && cw_level_save(level, path, error) &&
         cw_transaction_commit(transaction, error);
}

void cw_level_settle_renames(CwLevel *level, const CwValue *saved, CwValue *missed) {
  size_t common = 0;
  while (common < cw_value_count(saved) &&
         cw_value_equal(cw_value_item(saved, common), cw_value_item(level->renames, common)))
    common++;
  for (size_t i = common; missed && i < cw_value_count(saved); i++)
    if (cw_value_get(cw_value_item(saved, i), CW_KEY_LIBRARY))
      cw_value_append(missed, cw_value_ref(cw_value_item(saved, i)));
  g_autoptr(CwValue) all = g_steal_pointer(&level->renames);
  level->renames = common < cw_value_count(all) ? cw_value_new_list() : NULL;
  for (size_t i = common; i < cw_value_count(all); i++)
    cw_value_append(level->renames, cw_value_ref(cw_value_item(all, i)));
}
