#include "formats/package.h"

#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "formats/archive.h"
#include "formats/image_file.h"
#include "formats/level_file.h"
#include "formats/mesh_file.h"
#include "formats/navmesh_file.h"

typedef struct CwPackageReader {
  char *path;
  CwArchive *archive, *shared;
  CwValue *manifest, *scene;
  GHashTable *images; /* the name of an entry -> CwImage */
  bool is_bare, is_in_memory;
} Reader;

/* How errors name an entry. */
static char *place_of(const Reader *reader, const char *entry) {
  return g_strdup_printf("%s: %s", reader->path, entry);
}

static GBytes *read_checked(CwArchive *archive, const char *path, const char *entry,
                            const CwValue *listed, GError **error) {
  g_autoptr(GBytes) bytes = cw_archive_read(archive, entry, error);
  g_autofree char *digest = bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes) : NULL;
  if (digest && g_ascii_strcasecmp(digest, cw_value_get_text(listed, "sha256")) != 0)
    return cw_fail_null(error, CW_ERROR_INVALID, _("%s: %s: the file doesn't match its checksum"),
                        path, entry);
  return g_steal_pointer(&bytes);
}

/* A bare package checks only the entries that it reads. */
static GBytes *read_entry(const Reader *reader, const char *entry, GError **error) {
  if (!reader->archive)
    return cw_fail_null(error, CW_ERROR_INVALID,
                        _("%s: %s: the package was opened without its art"), reader->path, entry);
  const CwValue *shared = cw_value_get(cw_value_get(reader->manifest, "shared_files"), entry);
  CwArchive *archive = shared && reader->shared ? reader->shared : reader->archive;
  return reader->is_bare && reader->manifest
             ? read_checked(archive, reader->path, entry,
                            shared ? shared
                                   : cw_value_get(cw_value_get(reader->manifest, "files"), entry),
                            error)
             : cw_archive_read(archive, entry, error);
}

static CwArchive *open_archive(const Reader *reader, const char *path, GError **error) {
  g_autoptr(GBytes) bytes = reader->is_bare ? cw_file_map(path, error) : cw_file_read(path, error);
  return bytes ? cw_archive_open(bytes, path, error) : NULL;
}

static CwValue *read_json(const Reader *reader, const char *entry, GError **error) {
  g_autofree char *place = place_of(reader, entry);
  g_autoptr(GBytes) bytes = read_entry(reader, entry, error);
  g_autofree char *text = bytes ? cw_text_decode(bytes, place, NULL, error) : NULL;
  return text ? cw_json_parse(text, place, 1, error) : NULL;
}

static bool check_version(const Reader *reader, GError **error) {
  double version = cw_value_get_number(reader->manifest, "version");
  if (!g_str_equal(cw_value_get_text(reader->manifest, "format"), CW_PACKAGE_FORMAT) || version < 1)
    return cw_fail(error, CW_ERROR_INVALID,
                   _("%s: %s: this is not the manifest of a Causeway package"), reader->path,
                   CW_PACKAGE_MANIFEST);
  if (version > CW_PACKAGE_VERSION)
    return cw_fail(
        error, CW_ERROR_VERSION,
        _("%s: %s: the package is of version %g, from a newer Causeway; this one reads up to %d"),
        reader->path, CW_PACKAGE_MANIFEST, version, CW_PACKAGE_VERSION);
  return true;
}

static bool check_sums(CwArchive *archive, const char *path, const CwValue *files, GError **error) {
  for (size_t i = 0; cw_value_kind(files) == CW_VALUE_MAP && i < cw_value_count(files); i++) {
    g_autoptr(GBytes) bytes =
        read_checked(archive, path, cw_value_key(files, i), cw_value_item(files, i), error);
    if (!bytes)
      return false;
  }
  return true;
}

static bool check_files(const Reader *reader, GError **error) {
  const CwValue *files = cw_value_get(reader->manifest, "files");
  for (size_t i = 0; i < cw_archive_count(reader->archive); i++) {
    const char *entry = cw_archive_name(reader->archive, i);
    if (!cw_value_get(files, entry) && !g_str_equal(entry, CW_PACKAGE_MANIFEST))
      return cw_fail(error, CW_ERROR_INVALID, _("%s: %s: the manifest doesn't list this file"),
                     reader->path, entry);
  }
  return reader->is_bare || check_sums(reader->archive, reader->path, files, error);
}

static bool open_shared(Reader *reader, GError **error) {
  const char *name = cw_value_get_text(reader->manifest, "shared");
  if (!*name)
    return true;
  if (reader->is_in_memory || strpbrk(name, "/\\") ||
      !cw_path_has_extension(name, CW_SHARED_EXTENSION))
    return cw_fail(error, CW_ERROR_INVALID,
                   _("%s: %s: \"shared\" must name a %s file beside the package"), reader->path,
                   CW_PACKAGE_MANIFEST, CW_SHARED_EXTENSION);
  g_autofree char *path = cw_path_beside(reader->path, name);
  reader->shared = open_archive(reader, path, error);
  if (reader->shared &&
      (reader->is_bare ||
       check_sums(reader->shared, path, cw_value_get(reader->manifest, "shared_files"), error)))
    return true;
  g_prefix_error(error, _("%s needs the assets that were exported with it: "), reader->path);
  return false;
}

static const CwImage *read_image(const char *entry, void *data, GError **error) {
  const Reader *reader = data;
  CwImage *image = g_hash_table_lookup(reader->images, entry);
  if (image)
    return image;
  g_autofree char *place = place_of(reader, entry);
  g_autoptr(GBytes) bytes = read_entry(reader, entry, error);
  image = bytes ? cw_image_decode(bytes, place, error) : NULL;
  if (image)
    g_hash_table_insert(reader->images, g_strdup(entry), image);
  return image;
}

static GBytes *read_skeleton(const char *entry, void *reader, GError **error) {
  return read_entry(reader, entry, error);
}

static CwMesh *read_mesh(Reader *reader, const char *entry, GError **error) {
  g_autofree char *place = place_of(reader, entry);
  g_autoptr(GBytes) bytes = read_entry(reader, entry, error);
  CwMeshFiles files = {read_image, read_skeleton, reader};
  return bytes ? cw_mesh_parse(bytes, place, reader->is_bare ? &(CwMeshFiles){0} : &files, error)
               : NULL;
}

static bool collides(const Reader *reader, const char *entry) {
  const CwValue *models = cw_value_get(reader->scene, "models");
  for (size_t i = 0; i < cw_value_count(models); i++)
    if (cw_value_get(cw_value_item(models, i), "collision_mesh") &&
        g_str_equal(cw_value_get_text(cw_value_item(models, i), "mesh"), entry))
      return true;
  return false;
}

/* The package stands in for the level's folder. */
static bool provide_assets(Reader *reader, CwAssets *assets, bool meshes, GError **error) {
  const CwValue *table = cw_value_get(reader->manifest, meshes ? "meshes" : "images");
  for (size_t i = 0; cw_value_kind(table) == CW_VALUE_MAP && i < cw_value_count(table); i++) {
    const char *written = cw_value_key(table, i), *entry = cw_value_text(cw_value_item(table, i));
    if (reader->is_bare && !(meshes && collides(reader, entry)))
      continue;
    g_autoptr(CwMesh) mesh = meshes ? read_mesh(reader, entry, error) : NULL;
    const CwImage *image = meshes ? NULL : read_image(entry, reader, error);
    if (!mesh && !image)
      return false;
    g_autofree char *path = g_str_has_prefix(written, CW_BUILTIN_PREFIX)
                                ? g_strdup(written)
                                : cw_path_resolve(reader->path, written);
    cw_assets_provide(assets, path, mesh, image);
  }
  return true;
}

static bool provide_files(const Reader *reader, CwAssets *assets, const char *key, GError **error) {
  const CwValue *table = cw_value_get(reader->manifest, key);
  for (size_t i = 0; cw_value_kind(table) == CW_VALUE_MAP && i < cw_value_count(table); i++) {
    if (g_str_has_prefix(cw_value_key(table, i), CW_BUILTIN_PREFIX))
      continue;
    g_autoptr(GBytes) bytes = read_entry(reader, cw_value_text(cw_value_item(table, i)), error);
    if (!bytes)
      return false;
    g_autofree char *path = cw_path_resolve(reader->path, cw_value_key(table, i));
    cw_assets_provide_bytes(assets, path, bytes);
  }
  return true;
}

static CwLevel *read_level(Reader *reader, const CwAssetLoader *loader, GError **error) {
  const char *entry = cw_value_get_text(reader->manifest, "level");
  g_autofree char *place = place_of(reader, entry);
  g_autoptr(CwAssets) assets = cw_assets_new_sealed(loader);
  g_autoptr(GBytes) bytes = read_entry(reader, entry, error);
  if (!bytes || !provide_assets(reader, assets, false, error) ||
      !provide_assets(reader, assets, true, error) ||
      (!reader->is_bare && !provide_files(reader, assets, "clips", error)) ||
      !provide_files(reader, assets, "scripts", error))
    return NULL;
  return cw_level_parse_sealed(bytes, place, reader->path, assets, error);
}

static CwNavmesh *read_navmesh(const Reader *reader, const CwValue *description, GError **error) {
  const char *entry = cw_value_get_text(description, "file");
  g_autofree char *place = place_of(reader, entry);
  g_autoptr(CwValue) sidecar = read_json(reader, cw_value_get_text(description, "sidecar"), error);
  g_autoptr(GBytes) bytes = sidecar ? read_entry(reader, entry, error) : NULL;
  return bytes ? cw_navmesh_parse(bytes, sidecar, place, error) : NULL;
}

static bool read_navmeshes(CwPackage *package, const char *key, GError **error) {
  const CwValue *descriptions = cw_value_get(package->reader->manifest, key);
  for (size_t i = 0; i < cw_value_count(descriptions); i++) {
    CwNavmesh *navmesh = read_navmesh(package->reader, cw_value_item(descriptions, i), error);
    if (!navmesh)
      return false;
    g_ptr_array_add(package->navmeshes, navmesh);
  }
  return true;
}

static bool read_contents(CwPackage *package, const CwAssetLoader *loader, GError **error) {
  if (package->reader->is_bare && !cw_package_scene(package, error))
    return false;
  package->level = read_level(package->reader, loader, error);
  if (!package->level || !read_navmeshes(package, "navmeshes", error))
    return false;
  package->agent_count = package->navmeshes->len;
  return read_navmeshes(package, "npc_navmeshes", error);
}

/* `bytes` may be NULL, to read the file. */
static CwPackage *load(const char *path, GBytes *bytes, const CwAssetLoader *loader, bool is_bare,
                       GError **error) {
  Reader *reader = g_new(Reader, 1);
  *reader = (Reader){g_strdup(path), .is_bare = is_bare, .is_in_memory = bytes != NULL,
                     .images = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                     (GDestroyNotify)cw_image_unref)};
  g_autoptr(CwPackage) package = g_new(CwPackage, 1);
  *package = (CwPackage){NULL, g_ptr_array_new_with_free_func((GDestroyNotify)cw_navmesh_free),
                         .reader = reader};
  reader->archive = bytes ? cw_archive_open(bytes, path, error) : open_archive(reader, path, error);
  reader->manifest = reader->archive ? read_json(reader, CW_PACKAGE_MANIFEST, error) : NULL;
  return reader->manifest && check_version(reader, error) && check_files(reader, error) &&
                 open_shared(reader, error) && read_contents(package, loader, error)
             ? g_steal_pointer(&package)
             : NULL;
}

CwPackage *cw_package_load(const char *path, const CwAssetLoader *loader, GError **error) {
  return load(path, NULL, loader, false, error);
}

CwPackage *cw_package_parse(GBytes *bytes, const char *name, const CwAssetLoader *loader,
                            GError **error) {
  return load(name, bytes, loader, false, error);
}

CwPackage *cw_package_load_bare(const char *path, const CwAssetLoader *loader, GError **error) {
  CwPackage *package = load(path, NULL, loader, true, error);
  /* The files are mapped, and may be written over. */
  if (package) {
    g_clear_pointer(&package->reader->archive, cw_archive_free);
    g_clear_pointer(&package->reader->shared, cw_archive_free);
  }
  return package;
}

void cw_package_free(CwPackage *package) {
  if (!package)
    return;
  Reader *reader = package->reader;
  cw_archive_free(reader->archive);
  cw_archive_free(reader->shared);
  cw_value_unref(reader->manifest);
  cw_value_unref(reader->scene);
  g_hash_table_unref(reader->images);
  g_free(reader->path);
  g_free(reader);
  cw_level_free(package->level);
  g_ptr_array_unref(package->navmeshes);
  g_free(package);
}

const CwValue *cw_package_scene(CwPackage *package, GError **error) {
  Reader *reader = package->reader;
  if (!reader->scene)
    reader->scene = read_json(reader, cw_value_get_text(reader->manifest, "scene"), error);
  return reader->scene;
}

GBytes *cw_package_entry(CwPackage *package, const char *entry, GError **error) {
  return read_entry(package->reader, entry, error);
}

CwMesh *cw_package_mesh(CwPackage *package, const char *entry, GError **error) {
  return read_mesh(package->reader, entry, error);
}

CwNavmesh *cw_package_navmesh(const CwPackage *package, const char *agent, GError **error) {
  agent = agent ? agent : CW_DEFAULT_AGENT;
  g_autofree const char **names = g_new(const char *, package->agent_count);
  for (guint i = 0; i < package->agent_count; i++) {
    names[i] = cw_navmesh_agent(package->navmeshes->pdata[i])->name;
    if (g_str_equal(names[i], agent))
      return package->navmeshes->pdata[i];
  }
  g_autofree char *hint = cw_suggest(agent, names, package->agent_count);
  return cw_fail_null(error, CW_ERROR_INVALID,
                      _("the package has no navmesh for an agent \"%s\".%s"), agent, hint);
}

CwNavmesh *cw_package_take_navmesh(CwPackage *package, const char *agent, GError **error) {
  guint index = 0;
  if (!g_ptr_array_find(package->navmeshes, cw_package_navmesh(package, agent, error), &index))
    return NULL;
  package->agent_count--;
  return g_ptr_array_steal_index(package->navmeshes, index);
}
