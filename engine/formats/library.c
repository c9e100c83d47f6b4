#include "formats/library.h"

#include "base/file.h"
#include "base/json.h"
#include "base/json_comments.h"
#include "formats/git_markers.h"
#include "resources/library_resource.h"
#include "schema/definitions.h"
#include "schema/versions.h"

#include <pthread.h>

#define FORMAT_NAME "causeway-library"
enum {
  VERSION = 2
};

static bool check_header(const CwValue *root, GError **error) {
  double version = cw_value_get_number(root, CW_KEY_VERSION);
  if (!g_str_equal(cw_value_get_text(root, CW_KEY_FORMAT), FORMAT_NAME))
    return cw_fail(error, CW_ERROR_INVALID,
                   _("this is not a Causeway library: \"format\" must be \"%s\""), FORMAT_NAME);
  if (version > VERSION)
    return cw_fail(error, CW_ERROR_VERSION,
                   _("\"version\" is %g, from a later Causeway; this one reads up to %d"), version,
                   VERSION);
  static const CwField header[] = {
      {"format", CW_FIELD_TEXT},
      {"version", CW_FIELD_INTEGER, .low = 1, .high = INT_MAX, .required = true},
      {"definitions", CW_FIELD_MAP, .required = true},
      {NULL},
  };
  g_autoptr(CwValue) checked = cw_fields_check(header, NULL, root, CW_UNKNOWN_REFUSE, error);
  return checked != NULL;
}

static CwValue *check_kind(const char *kind, const CwValue *named, bool migrates, GError **error) {
  if (cw_value_kind(named) != CW_VALUE_MAP)
    return cw_fail_null(error, CW_ERROR_INVALID,
                        _("\"%s\" must be an object with a definition under each name"), kind);
  g_autoptr(CwValue) checked = cw_value_new_map();
  for (size_t i = 0; i < cw_value_count(named); i++) {
    const char *name = cw_value_key(named, i);
    const CwValue *given = cw_value_item(named, i);
    g_autoptr(CwValue) current = migrates ? cw_members_migrate(given) : cw_value_ref(given);
    if (migrates && cw_value_kind(current) == CW_VALUE_MAP)
      cw_definition_migrate(kind, cw_value_unshare(&current));
    CwValue *definition = cw_definition_check(kind, name, current, CW_UNKNOWN_KEEP, error);
    if (!definition)
      return NULL;
    cw_value_set(checked, name, definition);
  }
  return g_steal_pointer(&checked);
}

static CwValue *check_library(const CwValue *root, GError **error) {
  if (!check_header(root, error))
    return NULL;
  const CwValue *kinds = cw_value_get(root, CW_KEY_DEFINITIONS);
  bool migrates = cw_value_get_number(root, CW_KEY_VERSION) == 1;
  g_autoptr(CwValue) library = cw_value_new_map();
  for (size_t i = 0; i < cw_value_count(kinds); i++) {
    CwValue *named = check_kind(cw_value_key(kinds, i), cw_value_item(kinds, i), migrates, error);
    if (!named)
      return NULL;
    cw_value_set(library, cw_value_key(kinds, i), named);
  }
  if (migrates)
    cw_library_keep_types(library);
  return g_steal_pointer(&library);
}

static CwValue *parse(const char *text, const char *name, GError **error) {
  g_autoptr(CwValue) root = cw_json_parse(text, name, 1, error);
  CwValue *library = root ? check_library(root, error) : NULL;
  if (root && !library)
    g_prefix_error(error, "%s: ", name);
  return library;
}

static CwValue *builtin;

static void load_builtin(void) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) bytes = g_resource_lookup_data(cw_library_get_resource(),
                                                   "/causeway/library/default.cwlib", 0, &error);
  builtin = bytes ? parse(g_bytes_get_data(bytes, NULL), "default.cwlib", &error) : NULL;
  g_assert_no_error(error);
}

const CwValue *cw_library_builtin(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load_builtin);
  return builtin;
}

CwLevel *cw_library_parse_level(const char *text, const char *name, const char *path,
                                GError **error) {

  CwGrid grid;
  g_autoptr(CwValue) library = parse(text, name, error);
  if (!library || !cw_grid_parse("square", 1, &grid, error))
    return NULL;
  g_autoptr(CwValue) definitions = cw_library_map_paths(library, cw_path_beside, path);
  g_autoptr(CwAssets) assets = cw_assets_new(NULL);
  CwLevel *level = cw_level_new(grid, cw_library_builtin(), assets);
  cw_level_set_definitions(level, definitions);
  return level;
}

static CwLevel *parse_version(GBytes *text, const char *path, const void *unused, GError **error) {
  return cw_library_parse_level(g_bytes_get_data(text, NULL), path, path, error);
}

CwValue *cw_library_load(const char *path, GError **error) {
  g_autofree char *text = cw_file_read_text(path, NULL, error);
  if (text && cw_has_git_markers(text)) {
    g_autoptr(CwLevel) merged = cw_merge_marked(text, path, parse_version, NULL, NULL, error);
    return merged ? cw_value_ref(merged->definitions) : NULL;
  }
  g_autoptr(CwValue) library = text ? parse(text, path, error) : NULL;
  return library ? cw_library_map_paths(library, cw_path_beside, path) : NULL;
}

char *cw_library_format(const CwValue *library, const char *folder) {
  g_autoptr(CwValue) portable = cw_library_map_paths(library, cw_path_relative, folder);
  g_autofree char *definitions = cw_json_format(portable, 4);
  return g_strdup_printf("{\"format\": \"%s\", \"version\": %d, \"definitions\": %s}\n",
                         FORMAT_NAME, cw_library_version(library), definitions);
}

bool cw_library_save(const CwValue *library, const char *path, GError **error) {
  g_autofree char *folder = cw_path_folder(path), *text = cw_library_format(library, folder);
  g_autofree char *old = cw_file_read_text(path, NULL, NULL);
  g_autofree char *commented = cw_json_carry_comments(old ? old : "", text);
  return cw_file_write(path, commented, strlen(commented), error);
}

const CwValue *cw_level_own_definition(const CwLevel *level, const char *kind, const char *name) {
  const char *library = cw_level_library_of(level, kind, name);
  const CwValue *holder =
      library ? cw_value_get(cw_level_find_library(level, library), CW_KEY_DEFINITIONS)
              : level->definitions;
  return cw_value_get(cw_value_get(holder, kind), name);
}
