#include "document/formats.h"

#include "base/file.h"
#include "formats/height_image.h"
#include "formats/level_file.h"
#include "formats/movingai.h"
#include "formats/navmesh_file.h"
#include "formats/obj_export.h"
#include "formats/package.h"
#include "import/import.h"
#include "nav/warnings.h"

static CwLevel *read_level(const char *path, const CwImportOptions *options, GError **error) {
  return cw_level_load(path, &cw_import_loader, error);
}

/* The name of the definition that has this file already, or a new one. */
static char *name_for_asset(const CwLevel *level, const char *kind, const char *field,
                            const char *path) {
  const CwValue *named = cw_catalog_list(level->catalog, kind);
  for (size_t i = 0; i < cw_value_count(named); i++)
    if (g_str_equal(cw_value_get_text(cw_value_item(named, i), field), path))
      return g_strdup(cw_value_key(named, i));
  g_autofree char *stem = cw_path_stem(path);
  g_autofree char *shown = g_filename_display_name(stem);
  return cw_catalog_free_name(level->catalog, kind, shown);
}

CwValue *cw_asset_definition(const CwLevel *level, const char *path, GPtrArray *warnings,
                             GError **error) {
  bool is_image = cw_import_is_image_file(path);
  g_autofree char *absolute = g_canonicalize_filename(path, NULL);
  g_autoptr(CwAsset) asset = cw_assets_get(level->assets, absolute);
  const CwMesh *mesh = is_image ? NULL : cw_asset_mesh(asset);
  if (is_image)
    cw_asset_image(asset);
  if (cw_asset_failure(asset))
    return cw_fail_null(error, CW_ERROR_INVALID, "%s", cw_asset_failure(asset));
  for (size_t i = 0; mesh && warnings && i < mesh->warnings->len; i++)
    g_ptr_array_add(warnings, g_strdup(mesh->warnings->pdata[i]));
  const char *kind = is_image ? "material" : "model";
  const char *field = is_image ? "texture" : "mesh";
  g_autofree char *name = name_for_asset(level, kind, field, absolute);
  CwValue *define = cw_operation_new("define");
  cw_value_set_text(define, "kind", kind);
  cw_value_set_text(define, "name", name);
  cw_value_set_text(define, field, absolute);
  return define;
}

/* A mesh becomes one prop, with its coordinates unchanged. */
static CwLevel *read_mesh(const char *path, const CwImportOptions *options, GError **error) {
  CwGrid grid;
  if (!cw_grid_parse("square", options->cell_size, &grid, error))
    return NULL;
  g_autoptr(CwLevel) level = cw_level_create(grid, &cw_import_loader);
  g_autoptr(CwValue) define = cw_asset_definition(level, path, options->warnings, error);
  g_autoptr(CwValue) place = cw_operation_new("place");
  cw_value_set_text(place, "type", "prop");
  cw_value_set_text(place, "model", cw_value_get_text(define, "name"));
  CwEdit edit = {level};
  return define && cw_edit_apply(&edit, define, error) && cw_edit_apply(&edit, place, error)
             ? g_steal_pointer(&level)
             : NULL;
}

static CwLevel *read_package(const char *path, const CwImportOptions *options, GError **error) {
  g_autoptr(CwPackage) package = cw_package_load(path, &cw_import_loader, error);
  return package ? g_steal_pointer(&package->level) : NULL;
}

static CwLevel *read_movingai(const char *path, const CwImportOptions *options, GError **error) {
  return cw_movingai_load(path, options->cell_size, &cw_import_loader, error);
}

static CwLevel *read_height_image(const char *path, const CwImportOptions *options,
                                  GError **error) {
  double height = options->height > 0 ? options->height : CW_USUAL_IMAGE_HEIGHT;
  return cw_height_image_load(path, options->cell_size, height, &cw_import_loader, error);
}

static bool write_navmesh(const CwLevel *level, const char *path, const CwExportOptions *options,
                          GError **error) {
  CwBakeOptions bake_options = {NULL, options->threads, options->progress};
  g_autoptr(CwNavmesh) navmesh = cw_navmesh_bake(level, options->agent, &bake_options, error);
  if (navmesh && options->warnings)
    cw_navmesh_add_warnings(navmesh, options->warnings);
  return navmesh && cw_navmesh_save(navmesh, path, error);
}

static bool write_package(const CwLevel *level, const char *path, const CwExportOptions *options,
                          GError **error) {
  return cw_package_save(
      level, path, &(CwPackageOptions){options->threads, options->progress, options->warnings},
      error);
}

static bool write_obj(const CwLevel *level, const char *path, const CwExportOptions *options,
                      GError **error) {
  return cw_obj_export(level, path, options->progress, error);
}

#define EXTENSIONS(...) ((const char *const[]){__VA_ARGS__, NULL})

const CwImporter *const cw_importers[] = {
    &(const CwImporter){N_("Levels"), EXTENSIONS(".cwlevel"), read_level},
    &(const CwImporter){N_("Packages"), EXTENSIONS(".cwmap"), read_package},
    &(const CwImporter){N_("Meshes"), EXTENSIONS(".obj", ".gltf", ".glb", ".fbx", ".stl", ".ply"),
                        read_mesh},
    &(const CwImporter){N_("Moving AI maps"), EXTENSIONS(".map"), read_movingai},
    &(const CwImporter){N_("Height images"), EXTENSIONS(".png", ".pgm"), read_height_image},
    NULL,
};

const CwExporter *const cw_exporters[] = {
    &(const CwExporter){N_("Package: all that a game needs"), ".cwmap", write_package},
    &(const CwExporter){N_("Navmesh: for any Detour"), ".navmesh", write_navmesh},
    &(const CwExporter){N_("Collision mesh: all that the bake sees"), ".obj", write_obj},
    NULL,
};

const CwImporter *cw_importer_for(const char *path) {
  for (const CwImporter *const *importer = cw_importers; *importer; importer++)
    for (const char *const *extension = (*importer)->extensions; *extension; extension++)
      if (cw_path_has_extension(path, *extension))
        return *importer;
  return NULL;
}

const CwExporter *cw_exporter_for(const char *path, GError **error) {
  g_autoptr(GString) known = g_string_new(NULL);
  for (const CwExporter *const *exporter = cw_exporters; *exporter; exporter++) {
    if (cw_path_has_extension(path, (*exporter)->extension))
      return *exporter;
    g_string_append_printf(known, "%s%s", known->len ? ", " : "", (*exporter)->extension);
  }
  return cw_fail_null(error, CW_ERROR_INVALID, _("%s: the name must end in one of %s"), path,
                      known->str);
}

CwLevel *cw_level_open(const char *path, const CwImportOptions *options, GError **error) {
  static const CwImportOptions usual = {.cell_size = 1};
  const CwImporter *importer = cw_importer_for(path);
  return (importer ? importer->read : read_level)(path, options ? options : &usual, error);
}
