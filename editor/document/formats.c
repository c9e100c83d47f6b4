#include "document/formats.h"

#include "base/file.h"
#include "base/text.h"
#include "document/export_cache.h"
#include "document/mesh_advice.h"
#include "formats/glb_export.h"
#include "formats/height_image.h"
#include "formats/level_file.h"
#include "formats/movingai.h"
#include "formats/navmesh_file.h"
#include "formats/obj_export.h"
#include "formats/package.h"
#include "formats/project.h"
#include "formats/tiled/tiled.h"
#include "import/import.h"
#include "nav/diagnose/warnings.h"
#include "schema/schemas.h"

#define USUAL_IMAGE_HEIGHT 32

const CwField cw_import_fields[] = {
    {"cell", CW_FIELD_NUMBER, N_("Cell size"), N_("A cell's edge; 1 unless the map says"), NULL,
     CW_MIN_CELL_SIZE, CW_MAX_CELL_SIZE, "m"},
    {"height", CW_FIELD_NUMBER, N_("Height of white"),
     N_("Of white in a height image; black is at 0"), G_STRINGIFY(USUAL_IMAGE_HEIGHT), 0.1,
     CW_MAX_HEIGHT - 1, "m"},
    {"layer_height", CW_FIELD_NUMBER, N_("Layer height"),
     N_("From one layer of a Tiled map to the next; 1 unless the map says"), NULL, 0.01, 64, "m"},
    {"scale", CW_FIELD_NUMBER, N_("Scale"), N_("The metres in one of a mesh's units"), "1", 0.0001,
     10000},
    {"up", CW_FIELD_CHOICE, N_("Up axis"), N_("The axis that points up in a mesh"), "y",
     .choices = cw_up_axes},
    {NULL},
};

CwImportOptions cw_import_options(const CwValue *values, GPtrArray *warnings) {
  return (CwImportOptions){cw_value_get_number(values, CW_KEY_CELL),
                           warnings,
                           cw_value_get_number(values, CW_KEY_HEIGHT),
                           cw_value_get_number(values, "layer_height"),
                           cw_value_get_number(values, CW_KEY_SCALE),
                           g_str_equal(cw_value_get_text(values, CW_KEY_UP), "z")};
}

static double cell_size_of(const CwImportOptions *options) {
  return options->cell_size > 0 ? options->cell_size : 1;
}

static CwLevel *read_level(const char *path, const CwImportOptions *options, GError **error) {
  return cw_level_load_in_project(path, &cw_import_loader, options->warnings, error);
}

char *cw_asset_name(const char *path) {
  g_autofree char *stem = cw_path_stem(path);
  /* Converters add their own extension, as in wall.gltf.glb. */
  if (cw_import_is_mesh_file(stem) && stem[0] != '.')
    return cw_asset_name(stem);
  char *name = g_strstrip(g_strdelimit(g_filename_display_name(stem), ",", '_'));
  for (char *letter = name; *letter; letter++)
    *letter = g_ascii_iscntrl(*letter) ? '_' : *letter;
  return name;
}

static CwValue *define_mesh(const CwLevel *level, const char *path, const CwImportOptions *options,
                            GError **error) {
  g_autofree char *absolute = g_canonicalize_filename(path, NULL);
  g_autoptr(CwAsset) asset = cw_assets_get(level->assets, absolute);
  const CwMesh *mesh = cw_asset_mesh(asset);
  if (cw_asset_failure(asset))
    return cw_fail_null(error, CW_ERROR_INVALID, "%s", cw_asset_failure(asset));
  for (size_t i = 0; i < mesh->warnings->len; i++)
    cw_warn(options->warnings, "%s", (const char *)mesh->warnings->pdata[i]);
  g_autofree char *wanted = cw_asset_name(path),
                  *name = cw_catalog_free_name(level->catalog, "model", wanted);
  CwValue *define = cw_operation_new("define");
  cw_value_set_text(define, "kind", "model");
  cw_value_set_text(define, "name", name);
  cw_value_set_text(define, "mesh", absolute);
  double scale = options->scale > 0 ? options->scale : 1;
  cw_value_set(define, "scale", scale != 1 ? cw_value_new_number(scale) : NULL);
  cw_value_set(define, "up", options->z_is_up ? cw_value_new_text("z") : NULL);
  cw_mesh_advise(mesh, path, scale, options->z_is_up, true, options->warnings);
  return define;
}

/* A mesh becomes one prop, with its coordinates unchanged. */
static CwLevel *read_mesh(const char *path, const CwImportOptions *options, GError **error) {
  CwGrid grid;
  if (!cw_grid_parse("square", cell_size_of(options), &grid, error))
    return NULL;
  g_autoptr(CwLevel) level = cw_level_create(grid, &cw_import_loader);
  g_autoptr(CwValue) define = define_mesh(level, path, options, error);
  g_autoptr(CwValue) place = cw_operation_new("place");
  cw_set_type(place, &cw_prop_type);
  cw_value_set_text(place, "model", cw_value_get_text(define, CW_KEY_NAME));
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
  return cw_movingai_load(path, cell_size_of(options), &cw_import_loader, error);
}

static CwLevel *read_height_image(const char *path, const CwImportOptions *options,
                                  GError **error) {
  double height = options->height > 0 ? options->height : USUAL_IMAGE_HEIGHT;
  return cw_height_image_load(path, cell_size_of(options), height, &cw_import_loader, error);
}

static CwLevel *read_tiled(const char *path, const CwImportOptions *options, GError **error) {
  return cw_tiled_load(
      path, &(CwTiledOptions){options->cell_size, options->layer_height, options->warnings},
      &cw_import_loader, error);
}

static CwNavmesh *bake(const CwLevel *level, const CwExportOptions *options, GError **error) {
  CwBakeOptions bake_options = {NULL, options->threads, options->progress};
  CwNavmesh *navmesh = cw_navmesh_bake(level, options->agent, &bake_options, error);
  if (navmesh && options->warnings)
    cw_navmesh_add_warnings(navmesh, options->warnings);
  return navmesh;
}

static bool write_navmesh(const CwLevel *level, const char *path, const CwExportOptions *options,
                          GError **error) {
  g_autoptr(CwNavmesh) navmesh = bake(level, options, error);
  return navmesh && cw_navmesh_save(navmesh, path, error);
}

/* A level with errors is still exported, since one that is unfinished is worth trying too. */
static bool warn_of_errors(CwExportCache *cache, const CwLevel *level,
                           const CwExportOptions *options, GError **error) {
  g_autoptr(GPtrArray) problems = cw_export_check(cache, level,
                                                  (CwCheckOptions){.threads = options->threads,
                                                                   .progress = options->progress,
                                                                   .without_advice = true},
                                                  error);
  for (guint i = 0; problems && i < problems->len; i++) {
    const CwProblem *problem = problems->pdata[i];
    if (problem->severity == CW_SEVERITY_ERROR || g_str_equal(problem->kind, "spawner_full"))
      cw_problem_warn(problem, options->warnings);
  }
  return problems != NULL;
}

static bool write_package(const CwLevel *level, const char *path, const CwExportOptions *options,
                          GError **error) {
  CwPackageOptions packing = {options->threads, options->progress, options->warnings,
                              options->contents, options->shared};
  g_autoptr(CwExportCache) cache =
      options->cache ? cw_export_cache_ref(options->cache) : cw_export_cache_new();
  if (!options->is_checked && !warn_of_errors(cache, level, options, error))
    return false;
  g_autoptr(GBytes) bytes = cw_export_pack(cache, level, packing, error);
  return bytes &&
         cw_file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

static bool write_obj(const CwLevel *level, const char *path, const CwExportOptions *options,
                      GError **error) {
  return cw_obj_export(level, path, options->progress, error);
}

static bool write_navmesh_obj(const CwLevel *level, const char *path,
                              const CwExportOptions *options, GError **error) {
  g_autoptr(CwNavmesh) navmesh = bake(level, options, error);
  return navmesh && cw_obj_export_navmesh(navmesh, path, error);
}

static bool write_any_glb(const CwLevel *level, const char *path, const CwExportOptions *options,
                          bool for_godot, GError **error) {
  g_autoptr(CwNavmesh) navmesh = bake(level, options, error);
  return navmesh &&
         cw_glb_export(level, path,
                       &(CwGlbOptions){navmesh, for_godot, options->progress, options->warnings},
                       error);
}

static bool write_glb(const CwLevel *level, const char *path, const CwExportOptions *options,
                      GError **error) {
  return write_any_glb(level, path, options, false, error);
}

static bool write_godot(const CwLevel *level, const char *path, const CwExportOptions *options,
                        GError **error) {
  return write_any_glb(level, path, options, true, error);
}

static bool write_tiled(const CwLevel *level, const char *path, const CwExportOptions *options,
                        GError **error) {
  return cw_tiled_save(level, path, options->progress, options->warnings, error);
}

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

const CwImporter *const cw_importers[] = {
    &(const CwImporter){N_("Levels"), NAMES(".cwlevel"), read_level},
    &(const CwImporter){N_("Packages"), NAMES(".cwmap"), read_package},
    &(const CwImporter){N_("Meshes"), NAMES(".obj", ".gltf", ".glb", ".fbx", ".stl", ".ply"),
                        read_mesh, NAMES("scale", "up")},
    &(const CwImporter){N_("Tiled maps"), NAMES(".tmx", ".tmj", ".json"), read_tiled,
                        NAMES("cell", "layer_height")},
    &(const CwImporter){N_("Moving AI maps"), NAMES(".map"), read_movingai, NAMES("cell")},
    &(const CwImporter){N_("Height images"), NAMES(".png", ".pgm"), read_height_image,
                        NAMES("cell", "height")},
    NULL,
};

const CwExporter *const cw_exporters[] = {
    &(const CwExporter){N_("Package: all that a game needs"), ".cwmap", write_package},
    &(const CwExporter){N_("Navmesh: for any Detour"), ".navmesh", write_navmesh, true},
    &(const CwExporter){N_("Scene: for Blender, Unity and others"), ".glb", write_glb, true},
    &(const CwExporter){N_("Scene: for Godot"), ".glb", write_godot, true, "godot"},
    &(const CwExporter){N_("Collision mesh: all that the bake sees"), ".obj", write_obj},
    &(const CwExporter){N_("Navmesh: as a plain mesh"), ".obj", write_navmesh_obj, true, "navmesh"},
    &(const CwExporter){N_("Tiled map: XML"), ".tmx", write_tiled},
    &(const CwExporter){N_("Tiled map: JSON"), ".tmj", write_tiled},
    NULL,
};

const CwImporter *cw_importer_for(const char *path) {
  for (const CwImporter *const *importer = cw_importers; *importer; importer++)
    for (const char *const *extension = (*importer)->extensions; *extension; extension++)
      if (cw_path_has_extension(path, *extension))
        return *importer;
  return NULL;
}

const CwExporter *cw_exporter_for(const char *path, const char *preset, GError **error) {
  g_autoptr(GString) known = g_string_new(NULL);
  for (const CwExporter *const *exporter = cw_exporters; *exporter; exporter++) {
    if (g_strcmp0((*exporter)->preset, preset) != 0)
      continue;
    if (cw_path_has_extension(path, (*exporter)->extension))
      return *exporter;
    g_string_append_printf(known, "%s%s", known->len ? ", " : "", (*exporter)->extension);
  }
  return cw_fail_null(error, CW_ERROR_INVALID, _("%s: the name must end in one of %s"), path,
                      known->str);
}

CwLevel *cw_level_open(const char *path, const CwImportOptions *options, GError **error) {
  static const CwImportOptions usual;
  const CwImporter *importer = cw_importer_for(path);
  return (importer ? importer->read : read_level)(path, options ? options : &usual, error);
}
