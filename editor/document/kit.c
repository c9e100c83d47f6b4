#include "document/kit.h"

#include "base/file.h"
#include "document/mesh_advice.h"
#include "document/project_jobs.h"
#include "edit/tile_proposal.h"
#include "formats/library.h"
#include "import/import.h"
#include "schema/definitions.h"
#include "world/references.h"

GPtrArray *cw_kit_files(const char *const *sources) {
  GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
  for (; *sources; sources++) {
    g_autofree char *source = g_canonicalize_filename(*sources, NULL);
    g_autoptr(GPtrArray) listed =
        g_file_test(source, G_FILE_TEST_IS_DIR) ? cw_folder_list(source, NULL, NULL) : NULL;
    for (guint i = 0; listed && i < listed->len; i++)
      if (cw_import_is_mesh_file(listed->pdata[i]))
        g_ptr_array_add(files, g_strdup(listed->pdata[i]));
    if (!listed && (cw_import_is_mesh_file(source) || cw_import_is_image_file(source)))
      g_ptr_array_add(files, g_steal_pointer(&source));
  }
  return files;
}

static char *root_of(const char *const *sources) {
  g_autofree char *first = g_canonicalize_filename(sources[0], NULL);
  return !sources[1] && g_file_test(first, G_FILE_TEST_IS_DIR) ? g_steal_pointer(&first)
                                                               : g_path_get_dirname(first);
}

char *cw_kit_name(const char *const *sources) {
  g_autofree char *root = root_of(sources);
  return g_strdelimit(g_filename_display_basename(root), ",", '_');
}

typedef struct {
  const CwKitRequest *request;
  CwLevel *level; /* a copy, which gets the definitions one by one */
  GPtrArray *files;
  char *root, *name;
  GHashTable *known; /* a file -> the name of the definition that has it */
  CwValue *result;
} Kit;

static void read_file(size_t index, void *data) {
  const Kit *kit = data;
  if (!cw_progress_check(kit->request->progress, NULL))
    return;
  g_autoptr(CwAsset) asset = cw_assets_get(kit->level->assets, kit->files->pdata[index]);
  if (cw_import_is_mesh_file(kit->files->pdata[index]))
    cw_asset_mesh(asset);
  else
    cw_asset_image(asset);
  cw_progress_step(kit->request->progress);
}

static const char *file_field(const char *kind) {
  return g_str_equal(kind, "model") ? CW_KEY_MESH : CW_KEY_TEXTURE;
}

/* A model that was split off has the same file, and is not the one meant. */
static void note_known(const Kit *kit, const char *kind) {
  const CwValue *named = cw_catalog_list(kit->level->catalog, kind);
  for (size_t i = 0; i < cw_value_count(named); i++) {
    const CwValue *values = cw_value_item(named, i);
    const char *file = cw_value_get_text(values, file_field(kind));
    bool is_derived =
        *cw_value_get_text(values, CW_KEY_ONLY_NODES) || *cw_value_get_text(values, CW_KEY_BASE);
    if (!is_derived || !g_hash_table_contains(kit->known, file))
      g_hash_table_insert(kit->known, g_strdup(file), g_strdup(cw_value_key(named, i)));
  }
}

/* A kit that has been moved takes its names back. One in a library may also take the name of a
 * built-in model that nothing has a use for yet. */
static bool can_take(const Kit *kit, const char *kind, const char *name) {
  const CwLevel *level = kit->level;
  const CwValue *values = cw_catalog_find(level->catalog, kind, name);
  const char *file = cw_value_get_text(values, file_field(kind));
  if (!values || (g_path_is_absolute(file) && !g_file_test(file, G_FILE_TEST_EXISTS)))
    return true;
  if (!kit->request->library || !g_str_equal(kind, "model") ||
      cw_level_own_definition(level, kind, name))
    return false;
  g_autofree char *folder = cw_path_folder(kit->request->library);
  g_autoptr(CwValue) here = cw_level_find_uses(level, kind, name);
  g_autoptr(CwValue) elsewhere = cw_find_uses_elsewhere(folder, NULL, kind, name, NULL);
  return cw_value_count(here) + cw_value_count(elsewhere) == 0;
}

static char *name_for(const Kit *kit, const char *kind, const char *path) {
  g_autofree char *name = cw_asset_name(path);
  if (can_take(kit, kind, name))
    return g_steal_pointer(&name);
  g_autofree char *folder = g_path_get_dirname(path), *prefix = g_filename_display_basename(folder);
  g_autofree char *longer = g_strdelimit(g_strconcat(prefix, "_", name, NULL), ",", '_');
  return kit->files->len > 1 && can_take(kit, kind, longer)
             ? g_steal_pointer(&longer)
             : cw_catalog_free_name(kit->level->catalog, kind, name);
}

static CwValue *define_new(const Kit *kit, const char *kind, const char *name, const char *path) {
  CwValue *define = cw_operation_new("define");
  const char *library = cw_level_own_definition(kit->level, kind, name)
                            ? cw_level_library_of(kit->level, kind, name)
                            : kit->request->library;
  cw_value_set_text(define, CW_KEY_KIND, kind);
  cw_value_set_text(define, CW_KEY_NAME, name);
  cw_value_set(define, CW_KEY_LIBRARY, library ? cw_value_new_text(library) : NULL);
  if (cw_level_own_definition(kit->level, kind, name))
    return define;
  /* It would be laid over the built-in one of that name. */
  const CwValue *builtin = cw_library_get(kit->level->builtin, kind, name);
  g_autoptr(CwValue) defaults = cw_fields_complete(cw_definition_kind(kind, NULL)->fields, NULL);
  for (size_t i = 0; i < cw_value_count(builtin); i++)
    cw_value_set(define, cw_value_key(builtin, i),
                 cw_value_ref(cw_value_get(defaults, cw_value_key(builtin, i))));
  g_autofree char *folder = g_path_get_dirname(path), *under = cw_path_relative(kit->root, folder);
  g_autofree char *shown = g_filename_display_name(under);
  bool is_inside = g_str_has_prefix(folder, kit->root) && !g_str_equal(folder, kit->root);
  g_autofree char *listed = g_strconcat(kit->name, is_inside ? "/" : NULL, shown, NULL);
  if (kit->files->len > 1)
    cw_value_set_text(define, CW_KEY_FOLDER, listed);
  return define;
}

/* Takes the operation over. */
static bool apply(const Kit *kit, CwValue *operation, GError **error) {
  cw_value_append_to(kit->result, "operations", operation);
  return cw_edit_apply(&(CwEdit){kit->level}, operation, error);
}

static void report_model(const Kit *kit, const char *name, const char *path, const CwMesh *mesh) {
  GPtrArray *warnings = kit->request->options.warnings;
  const CwValue *values = cw_catalog_find(kit->level->catalog, "model", name);
  for (guint i = 0; i < mesh->warnings->len; i++)
    cw_warn(warnings, "%s", (const char *)mesh->warnings->pdata[i]);
  /* One odd piece among many is meant that way. */
  if (kit->files->len == 1)
    cw_mesh_advise(mesh, path, cw_value_get_number(values, CW_KEY_SCALE),
                   g_str_equal(cw_value_get_text(values, CW_KEY_UP), "z"), false, warnings);
  CwValue *model = cw_value_new_map(), *clips = cw_value_new_list();
  for (guint i = 0; i < mesh->skeleton.animations->len; i++)
    cw_value_append(
        clips, cw_value_new_text(g_array_index(mesh->skeleton.animations, CwAnimation, i).name));
  cw_value_set_text(model, CW_KEY_NAME, name);
  cw_value_set_number(model, "triangles", mesh->triangles->len);
  cw_value_set(model, "clips", clips);
  cw_value_append_to(kit->result, CW_KEY_MODELS, model);
}

static bool add_file(const Kit *kit, const char *path, CwAsset *asset, GError **error) {
  const CwImportOptions *options = &kit->request->options;
  bool is_mesh = cw_import_is_mesh_file(path);
  const char *kind = is_mesh ? "model" : "material", *known = g_hash_table_lookup(kit->known, path);
  g_autofree char *name = known ? g_strdup(known) : name_for(kit, kind, path);
  CwValue *define = define_new(kit, kind, name, path);
  cw_value_set_text(define, file_field(kind), path);
  if (is_mesh && options->scale > 0)
    cw_value_set(define, CW_KEY_SCALE,
                 options->scale != 1 ? cw_value_new_number(options->scale) : cw_value_new_null());
  if (is_mesh && options->z_is_up)
    cw_value_set_text(define, CW_KEY_UP, "z");
  g_hash_table_insert(kit->known, g_strdup(path), g_strdup(name));
  if (!apply(kit, define, error))
    return false;
  if (is_mesh)
    report_model(kit, name, path, cw_asset_mesh(asset));
  else
    cw_value_append_to(kit->result, "materials", cw_value_new_text(name));
  return true;
}

/* An image that came along with its meshes is no material. */
static void drop_textures(const Kit *kit) {
  g_autoptr(GHashTable) sources = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < kit->files->len; i++) {
    g_autoptr(CwAsset) asset = cw_assets_get(kit->level->assets, kit->files->pdata[i]);
    const GPtrArray *read =
        cw_import_is_mesh_file(kit->files->pdata[i]) ? cw_asset_mesh(asset)->sources : NULL;
    for (guint j = 0; read && j < read->len; j++)
      g_hash_table_add(sources, read->pdata[j]);
  }
  for (guint i = kit->files->len; i-- > 0;)
    if (!cw_import_is_mesh_file(kit->files->pdata[i]) &&
        g_hash_table_contains(sources, kit->files->pdata[i]))
      g_ptr_array_remove_index(kit->files, i);
}

static bool add_files(const Kit *kit, GError **error) {
  g_autofree char *failure = NULL;
  drop_textures(kit);
  for (guint i = 0; i < kit->files->len; i++) {
    g_autoptr(CwAsset) asset = cw_assets_get(kit->level->assets, kit->files->pdata[i]);
    if (!cw_asset_failure(asset) && !add_file(kit, kit->files->pdata[i], asset, error))
      return false;
    if (cw_asset_failure(asset) && kit->files->len > 1)
      cw_warn(kit->request->options.warnings, _("a file is left out: %s"), cw_asset_failure(asset));
    failure = failure ? failure : g_strdup(cw_asset_failure(asset));
  }
  return cw_value_count(cw_value_get(kit->result, "operations")) > 0 ||
         cw_fail(error, CW_ERROR_INVALID, "%s", failure);
}

static bool is_in_a_tileset(const CwCatalog *catalog, const char *model) {
  const CwValue *named = cw_catalog_list(catalog, "tileset");
  for (size_t i = 0; i < cw_value_count(named); i++) {
    g_autoptr(CwValue) user = cw_definition_substitute(catalog, "tileset", cw_value_item(named, i),
                                                       &(CwSubstitution){"model", model, model});
    if (user)
      return true;
  }
  return false;
}

/* A tileset that is there already may have been corrected, and stays as it is. */
static bool add_tileset(const Kit *kit, CwPieceSlot slot, const char *suffix, GError **error) {
  const CwValue *models = cw_value_get(kit->result, CW_KEY_MODELS);
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (size_t i = 0; i < cw_value_count(models); i++)
    g_ptr_array_add(names, (char *)cw_value_get_text(cw_value_item(models, i), CW_KEY_NAME));
  g_autoptr(CwValue) fields = cw_tileset_propose(kit->level->catalog, names, slot, false);
  const CwValue *pieces = cw_value_get(fields, CW_KEY_PIECES);
  for (size_t i = 0; i < cw_value_count(pieces); i++)
    if (is_in_a_tileset(kit->level->catalog,
                        cw_value_get_text(cw_value_item(pieces, i), CW_KEY_MODEL)))
      return true;
  if (!fields)
    return true;
  g_autofree char *wanted = g_strconcat(kit->name, suffix, NULL);
  g_autofree char *name = cw_catalog_free_name(kit->level->catalog, "tileset", wanted);
  g_autoptr(CwValue) define = define_new(kit, "tileset", name, kit->root);
  cw_value_append_to(kit->result, "tilesets", cw_value_new_text(name));
  return apply(kit, cw_value_merge(define, fields), error);
}

static void warn_of_missing(const Kit *kit) {
  const CwValue *named = cw_catalog_list(kit->level->catalog, "model");
  for (size_t i = 0; kit->files->len > 1 && i < cw_value_count(named); i++) {
    const char *file = cw_value_get_text(cw_value_item(named, i), CW_KEY_MESH);
    if (g_str_has_prefix(file, kit->root) && !g_file_test(file, G_FILE_TEST_EXISTS))
      cw_warn(kit->request->options.warnings, _("%s is gone; its model \"%s\" is kept"), file,
              cw_value_key(named, i));
  }
}

CwValue *cw_kit_read(const CwLevel *level, const CwKitRequest *request, GError **error) {
  g_autoptr(CwLevel) copy = cw_level_copy(level);
  g_autoptr(GPtrArray) files = cw_kit_files(request->sources);
  g_autofree char *root = root_of(request->sources), *name = cw_kit_name(request->sources);
  g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr(CwValue) result = cw_value_new_map();
  Kit kit = {request, copy, files, root, name, known, result};
  if (files->len == 0)
    return cw_fail_null(error, CW_ERROR_INVALID,
                        _("%s: there is no OBJ, glTF, GLB, FBX, STL or PLY file here"),
                        request->sources[0]);
  cw_value_set(result, CW_KEY_MODELS, cw_value_new_list());
  cw_value_set(result, "materials", cw_value_new_list());
  cw_value_set(result, "tilesets", cw_value_new_list());
  cw_progress_add_work(request->progress, (int)files->len);
  cw_parallel_for(files->len, 0, read_file, &kit);
  note_known(&kit, "model");
  note_known(&kit, "material");
  if (!cw_progress_check(request->progress, error) || !add_files(&kit, error) ||
      !add_tileset(&kit, CW_SLOT_GROUND, "_ground", error) ||
      !add_tileset(&kit, CW_SLOT_EDGE, "_walls", error))
    return NULL;
  warn_of_missing(&kit);
  return g_steal_pointer(&result);
}
