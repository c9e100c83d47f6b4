#include "formats/project.h"

#include "base/file.h"
#include "base/json.h"
#include "base/json_comments.h"
#include "base/transaction.h"
#include "formats/level_file.h"
#include "formats/library.h"
#include "gen/building.h"
#include "gen/generator.h"

#define FORMAT_NAME "causeway-project"
enum {
  VERSION = 1
};

static const CwChoice export_formats[] = {{"cwmap", N_("Package")},
                                          {"glb", N_("Scene")},
                                          {"navmesh", N_("Navmesh")},
                                          {"obj", N_("Collision mesh")},
                                          {NULL}};

const CwField cw_project_fields[] = {
    {"name", CW_FIELD_TEXT, N_("Name"), N_("What the project is called, if not by its folder"), ""},
    {"levels", CW_FIELD_TEXT, N_("Levels"),
     N_("Paths from the project's folder, separated by commas; * stands for anything"),
     "*.cwlevel"},
    {"libraries", CW_FIELD_TEXT, N_("Libraries"),
     N_("Those that every level sees, given in the same way"), "*.cwlib"},
    {"export_folder", CW_FIELD_TEXT, N_("Export to"), N_("A folder, from the project's own"),
     "export"},
    {"export_format", CW_FIELD_CHOICE, N_("Export as"), N_("What is written for each level"),
     "cwmap", .choices = export_formats},
    {"share_assets", CW_FIELD_BOOL, N_("Share assets"),
     N_("The packages keep their meshes, textures and sounds in one archive"), "true"},
    {"game_command", CW_FIELD_TEXT, N_("Game command"),
     N_("What Run in Game starts, such as ./game {package} {x} {y} {z} {yaw}"), ""},
    {NULL},
};

static const CwField header_fields[] = {
    {"format", CW_FIELD_TEXT},
    {"version", CW_FIELD_INTEGER, .low = 1, .high = INT_MAX, .required = true},
    {"properties", CW_FIELD_MAP},
    {NULL},
};

static char *file_in(const char *folder) {
  return g_build_filename(folder, CW_PROJECT_FILE, NULL);
}

static bool has_project(const char *folder) {
  g_autofree char *file = file_in(folder);
  return g_file_test(file, G_FILE_TEST_EXISTS);
}

bool cw_path_is_project(const char *path) {
  g_autofree char *name = g_path_get_basename(path);
  return g_str_equal(name, CW_PROJECT_FILE) || g_file_test(path, G_FILE_TEST_IS_DIR);
}

char *cw_project_folder_of(const char *folder) {
  g_autofree char *here = g_canonicalize_filename(folder, NULL);
  if (has_project(here))
    return g_steal_pointer(&here);
  g_autofree char *above = g_path_get_dirname(here);
  return g_str_equal(above, here) ? NULL : cw_project_folder_of(above);
}

static CwValue *check(const CwValue *root, GError **error) {
  double version = cw_value_get_number(root, CW_KEY_VERSION);
  if (!g_str_equal(cw_value_get_text(root, CW_KEY_FORMAT), FORMAT_NAME))
    return cw_fail_null(error, CW_ERROR_INVALID,
                        _("this is not a Causeway project: \"format\" must be \"%s\""),
                        FORMAT_NAME);
  if (version > VERSION)
    return cw_fail_null(error, CW_ERROR_VERSION,
                        _("\"version\" is %g, from a later Causeway; this one reads up to %d"),
                        version, VERSION);
  return cw_fields_check_spelling(cw_project_fields, header_fields, root, error)
             ? cw_fields_check(cw_project_fields, header_fields, root, CW_UNKNOWN_KEEP, error)
             : NULL;
}

static CwValue *load(const char *file, GError **error) {
  g_autoptr(CwValue) root = cw_json_load(file, error);
  CwValue *own = root ? check(root, error) : NULL;
  if (root && !own)
    g_prefix_error(error, "%s: ", file);
  return own;
}

static CwProject *open_project(const char *path, bool is_folder, GError **error) {
  g_autofree char *folder = is_folder ? g_strdup(path) : g_path_get_dirname(path);
  g_autofree char *file = file_in(folder);
  g_autoptr(CwProject) project = g_new0(CwProject, 1);
  project->folder = g_canonicalize_filename(folder, NULL);
  project->has_file = !is_folder || has_project(folder);
  project->own = project->has_file ? load(file, error) : cw_value_new_map();
  if (!project->own)
    return NULL;
  project->values = cw_fields_complete(cw_project_fields, project->own);
  /* Nobody has asked for packages that don't stand alone. */
  if (!project->has_file)
    cw_value_set_bool(project->values, CW_KEY_SHARE_ASSETS, false);
  return g_steal_pointer(&project);
}

CwProject *cw_project_open(const char *path, GError **error) {
  return open_project(path, g_file_test(path, G_FILE_TEST_IS_DIR), error);
}

CwProject *cw_project_open_or_begin(const char *path, GError **error) {
  if (cw_path_is_project(path))
    return cw_project_open(path, error);
  return g_file_test(path, G_FILE_TEST_EXISTS)
             ? cw_fail_null(error, CW_ERROR_INVALID,
                            _("%s: this is a file, and a project is a folder"), path)
             : open_project(path, true, error);
}

void cw_project_free(CwProject *project) {
  if (!project)
    return;
  g_free(project->folder);
  cw_value_unref(project->own);
  cw_value_unref(project->values);
  g_free(project);
}

bool cw_project_save(CwProject *project, const CwValue *changes, GError **error) {
  g_autoptr(CwValue) own = cw_value_merge(project->own, changes);
  cw_value_set_text(own, CW_KEY_FORMAT, FORMAT_NAME);
  cw_value_set_number(own, CW_KEY_VERSION, VERSION);
  g_autofree char *file = file_in(project->folder), *json = cw_json_format(own, 1);
  g_autofree char *text = g_strconcat(json, "\n", NULL), *old = cw_file_read_text(file, NULL, NULL);
  g_autofree char *commented = cw_json_carry_comments(old ? old : "", text);
  g_autoptr(CwTransaction) transaction = cw_transaction_begin();
  cw_transaction_make_folder(project->folder);
  cw_transaction_update(file, old ? NULL : "");
  if (!cw_file_write(file, commented, strlen(commented), error) ||
      !cw_transaction_commit(transaction, error))
    return false;
  cw_value_unref(project->own);
  cw_value_unref(project->values);
  project->own = cw_value_ref(own);
  project->values = cw_fields_complete(cw_project_fields, own);
  project->has_file = true;
  return true;
}

char *cw_project_title(const CwProject *project) {
  const char *name = cw_value_get_text(project->values, CW_KEY_NAME);
  return *name ? g_strdup(name) : g_filename_display_basename(project->folder);
}

static bool is_searched(const char *folder, const void *project) {
  return ((const CwProject *)project)->has_file && !has_project(folder);
}

static GPtrArray *list_files(const CwProject *project, const char *field) {
  g_auto(GStrv) patterns = cw_names_split(cw_value_get_text(project->values, field));
  g_autoptr(GPtrArray) all = cw_folder_list(project->folder, is_searched, project);
  GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < all->len; i++) {
    g_autofree char *relative = cw_path_relative(project->folder, all->pdata[i]);
    bool matches = false;
    for (size_t j = 0; patterns[j]; j++)
      matches |= g_pattern_match_simple(patterns[j], relative);
    if (matches)
      g_ptr_array_add(files, g_strdup(all->pdata[i]));
  }
  /* One that is named outright may be elsewhere, and is missed if it is gone. */
  for (size_t i = 0; patterns[i]; i++) {
    g_autofree char *path =
        strpbrk(patterns[i], "*?") ? NULL : cw_path_resolve(project->folder, patterns[i]);
    if (path && !g_ptr_array_find_with_equal_func(files, path, g_str_equal, NULL))
      g_ptr_array_add(files, g_steal_pointer(&path));
  }
  return files;
}

GPtrArray *cw_project_levels(const CwProject *project) {
  return list_files(project, CW_KEY_LEVELS);
}

GPtrArray *cw_project_libraries(const CwProject *project) {
  return project->has_file ? list_files(project, CW_KEY_LIBRARIES) : g_ptr_array_new();
}

void cw_level_join_project(CwLevel *level, const char *path, GPtrArray *warnings) {
  g_autofree char *own_folder = cw_path_folder(path), *folder = cw_project_folder_of(own_folder);
  g_autoptr(GError) error = NULL;
  g_autoptr(CwProject) project = folder ? cw_project_open(folder, &error) : NULL;
  if (error)
    cw_warn(warnings, _("the project's libraries are left out: %s"), error->message);
  if (!project)
    return;
  g_autoptr(GPtrArray) libraries = cw_project_libraries(project);
  g_autoptr(CwValue) links = cw_value_new_list();
  for (guint i = 0; i < libraries->len; i++)
    if (!cw_level_find_library(level, libraries->pdata[i]))
      cw_value_append(links, cw_library_link(libraries->pdata[i]));
  for (size_t i = 0; i < cw_value_count(level->libraries); i++)
    cw_value_append(links, cw_value_ref(cw_value_item(level->libraries, i)));
  cw_level_set_libraries(level, links);
}

CwLevel *cw_level_load_in_project(const char *path, const CwAssetLoader *loader,
                                  GPtrArray *warnings, GError **error) {
  CwLevel *level = cw_level_load_marked(path, loader, warnings, error);
  if (level) {
    cw_level_join_project(level, path, warnings);
    cw_world_sync(level, NULL);
    cw_level_build(level);
  }
  return level;
}
