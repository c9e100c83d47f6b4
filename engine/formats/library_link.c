/* The libraries that a level uses. */
#include "base/file.h"
#include "base/journal.h"
#include "base/transaction.h"
#include "formats/library.h"
#include "gen/building.h"
#include "gen/generator.h"
#include "schema/definitions.h"

CwValue *cw_library_link(const char *path) {
  g_autofree char *absolute = g_canonicalize_filename(path, NULL);
  /* Recovery would change the stamp. If it fails, loading says why. */
  cw_journal_recover(absolute, NULL);
  g_autofree char *stamp = cw_file_stamp(absolute);
  g_autoptr(GError) error = NULL;
  CwValue *link = cw_value_new_map();
  cw_value_set_text(link, "path", absolute);
  cw_value_set_text(link, "stamp", stamp);
  cw_value_set(link, "definitions", cw_library_load(absolute, &error));
  if (error)
    cw_value_set_text(link, "failure", error->message);
  return link;
}

static const CwValue *linked_definition(const CwValue *link, const char *kind, const char *name) {
  return cw_value_get(cw_value_get(cw_value_get(link, CW_KEY_DEFINITIONS), kind), name);
}

/* The link must not be shared. */
static void change_link(CwValue *link, const char *kind, const char *name, const CwValue *values) {
  if (cw_value_equal(linked_definition(link, kind, name), values))
    return;
  g_autoptr(CwValue) change = values ? cw_value_ref(values) : cw_value_new_null();
  cw_library_set(cw_value_unshare_key(link, "definitions"), kind, name, values);
  cw_library_set(cw_value_unshare_key(link, "pending"), kind, name, change);
  /* A library that is yet to be written is not missing. */
  if (cw_value_get_text(link, "stamp")[0] == '\0')
    cw_value_set(link, "failure", NULL);
}

void cw_level_define_in_library(CwLevel *level, const char *path, const char *kind,
                                const char *name, const CwValue *values) {
  const CwValue *link = cw_level_find_library(level, path);
  if (cw_value_equal(linked_definition(link, kind, name), values))
    return;
  size_t index = 0;
  while (cw_value_item(level->libraries, index) != link)
    index++;
  change_link(cw_value_unshare_item(cw_value_unshare(&level->libraries), index), kind, name,
              values);
  cw_level_refresh_definition(level, kind, name);
}

/* The file as it is now, under those of the link's changes that it lacks. */
static CwValue *relink(const CwValue *link) {
  CwValue *fresh = cw_library_link(cw_value_get_text(link, CW_KEY_PATH));
  const CwValue *pending = cw_value_get(link, "pending");
  for (size_t i = 0; i < cw_value_count(pending); i++) {
    const CwValue *named = cw_value_item(pending, i);
    for (size_t j = 0; j < cw_value_count(named); j++) {
      const CwValue *change = cw_value_item(named, j);
      change_link(fresh, cw_value_key(pending, i), cw_value_key(named, j),
                  cw_value_kind(change) == CW_VALUE_MAP ? change : NULL);
    }
  }
  return fresh;
}

const CwValue *cw_level_find_library(const CwLevel *level, const char *path) {
  for (size_t i = 0; i < cw_value_count(level->libraries); i++)
    if (g_str_equal(cw_value_get_text(cw_value_item(level->libraries, i), CW_KEY_PATH), path))
      return cw_value_item(level->libraries, i);
  return NULL;
}

void cw_level_put_library(CwLevel *level, const char *path, const CwValue *link) {
  const CwValue *old = cw_level_find_library(level, path);
  g_autoptr(CwValue) links = cw_value_new_list();
  for (size_t i = 0; i < cw_value_count(level->libraries); i++) {
    const CwValue *item = cw_value_item(level->libraries, i);
    if (item != old || link)
      cw_value_append(links, cw_value_ref(item == old ? link : item));
  }
  if (link && !old)
    cw_value_append(links, cw_value_ref(link));
  cw_level_set_libraries(level, links);
}

const char *cw_level_library_of(const CwLevel *level, const char *kind, const char *name) {
  const char *path = NULL;
  for (size_t i = 0; i < cw_value_count(level->libraries); i++) {
    const CwValue *link = cw_value_item(level->libraries, i);
    if (cw_value_get(cw_value_get(cw_value_get(link, CW_KEY_DEFINITIONS), kind), name))
      path = cw_value_get_text(link, CW_KEY_PATH);
  }
  return cw_value_get(cw_value_get(level->definitions, kind), name) ? NULL : path;
}

bool cw_level_save_libraries(const CwLevel *level, GError **error) {
  for (size_t i = 0; i < cw_value_count(level->libraries); i++) {
    const CwValue *link = cw_value_item(level->libraries, i);
    g_autoptr(CwValue) fresh = cw_value_get(link, "pending") ? relink(link) : NULL;
    if (cw_value_get(fresh, "failure"))
      return cw_fail(error, CW_ERROR_INVALID, "%s", cw_value_get_text(fresh, "failure"));
    if (!cw_value_get(fresh, "pending"))
      continue;
    const char *path = cw_value_get_text(fresh, CW_KEY_PATH);
    cw_transaction_update(path, NULL);
    if (!cw_library_save(cw_value_get(fresh, CW_KEY_DEFINITIONS), path, error))
      return false;
  }
  return true;
}

void cw_level_adopt_pending(CwLevel *level) {
  g_autoptr(CwValue) links = cw_value_ref(level->libraries);
  for (size_t i = 0; i < cw_value_count(links); i++) {
    g_autoptr(CwValue) link = cw_value_copy(cw_value_item(links, i));
    const CwValue *pending = cw_value_get(cw_value_item(links, i), "pending");
    if (!pending)
      continue;
    g_autoptr(CwValue) definitions = cw_value_copy(level->definitions);
    for (size_t j = 0; j < cw_value_count(pending); j++) {
      g_autoptr(CwValue) added = cw_value_merge(NULL, cw_value_item(pending, j));
      const char *kind = cw_value_key(pending, j);
      cw_value_set(definitions, kind, cw_value_merge(added, cw_value_get(definitions, kind)));
    }
    cw_level_set_definitions(level, definitions);
    cw_value_set(link, "pending", NULL);
    cw_level_put_library(level, cw_value_get_text(link, CW_KEY_PATH),
                         cw_value_get_text(link, "stamp")[0] ? link : NULL);
  }
}

bool cw_level_reload_changed(CwLevel *level) {
  g_autoptr(CwValue) links = cw_value_new_list();
  for (size_t i = 0; i < cw_value_count(level->libraries); i++) {
    const CwValue *link = cw_value_item(level->libraries, i);
    g_autofree char *stamp = cw_file_stamp(cw_value_get_text(link, CW_KEY_PATH));
    cw_value_append(links, g_str_equal(stamp, cw_value_get_text(link, "stamp")) ? cw_value_ref(link)
                                                                                : relink(link));
  }
  bool changed = !cw_value_equal(links, level->libraries);
  cw_level_set_libraries(level, links);
  if (!cw_assets_forget_changed(level->assets))
    return changed;
  cw_level_refresh(level);
  cw_world_sync(level, NULL);
  cw_level_build(level);
  return true;
}
