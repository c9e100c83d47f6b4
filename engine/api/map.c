#include "api/rays.h"

#include "art/art.h"
#include "base/path.h"

G_STATIC_ASSERT(sizeof(CausewayPoint) == sizeof(CwVec3));

static GPrivate last_error = G_PRIVATE_INIT(g_free);

void *cw_api_fail(GError *error) {
  g_private_replace(&last_error, g_strdup(error->message));
  g_error_free(error);
  return NULL;
}

void *cw_api_refuse(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_private_replace(&last_error, g_strdup_vprintf(format, arguments));
  va_end(arguments);
  return NULL;
}

const char *causeway_error(void) {
  return g_private_get(&last_error) ? g_private_get(&last_error) : "";
}

/* A package asks its loader only for built-in art. */
static CwMesh *make_mesh(const char *path, GError **error) {
  return cw_art_model(path + strlen(CW_BUILTIN_PREFIX), error);
}

static CwImage *make_image(const char *path, GError **error) {
  return cw_art_texture(path + strlen(CW_BUILTIN_PREFIX), error);
}

static CausewayMap *open_map(const char *path, bool is_bare) {
  static const CwAssetLoader built_in = {make_mesh, make_image};
  GError *error = NULL;
  g_autofree char *stamp = cw_file_stamp(path);
  CwPackage *package = (is_bare ? cw_package_load_bare : cw_package_load)(path, &built_in, &error);
  if (!package || !cw_package_scene(package, &error)) {
    cw_package_free(package);
    return cw_api_fail(error);
  }
  CausewayMap *map = g_new(CausewayMap, 1);
  *map = (CausewayMap){
      package, g_canonicalize_filename(path, NULL), g_steal_pointer(&stamp),
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref),
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, cw_api_mesh_free)};
  return map;
}

CausewayMap *causeway_open(const char *path) {
  CW_API_REQUIRE(path, NULL);
  return open_map(path, false);
}

CausewayMap *causeway_open_for_navigation(const char *path) {
  CW_API_REQUIRE(path, NULL);
  return open_map(path, true);
}

bool causeway_is_outdated(const CausewayMap *map) {
  CW_API_REQUIRE(map, false);
  g_autofree char *stamp = cw_file_stamp(map->file);
  return stamp && *stamp && g_strcmp0(stamp, map->stamp) != 0;
}

void causeway_close(CausewayMap *map) {
  if (!map)
    return;
  g_clear_pointer(&map->found, cw_path_free);
  g_hash_table_unref(map->entries);
  g_hash_table_unref(map->meshes);
  cw_package_free(map->package);
  g_free(map->file);
  g_free(map->stamp);
  g_free(map);
}

const CausewayValue *causeway_scene(const CausewayMap *map) {
  CW_API_REQUIRE(map, NULL);
  return (const CausewayValue *)cw_package_scene(map->package, NULL);
}

const void *causeway_entry(CausewayMap *map, const char *entry, size_t *size) {
  CW_API_REQUIRE(map && entry, NULL);
  GError *error = NULL;
  GBytes *bytes = g_hash_table_lookup(map->entries, entry);
  if (!bytes) {
    if (!(bytes = cw_package_entry(map->package, entry, &error)))
      return cw_api_fail(error);
    g_hash_table_insert(map->entries, g_strdup(entry), bytes);
  }
  const void *data = g_bytes_get_data(bytes, size);
  return data ? data : "";
}

const CausewayPath *causeway_find_path(CausewayMap *map, const char *agent, CausewayPoint from,
                                       CausewayPoint to) {
  CW_API_REQUIRE(map, NULL);
  GError *error = NULL;
  CwNavmesh *navmesh = cw_package_navmesh(map->package, agent, &error);
  if (!navmesh)
    return cw_api_fail(error);
  g_clear_pointer(&map->found, cw_path_free);
  map->found = cw_path_find(navmesh, cw_api_vector(from), cw_api_vector(to));
  map->path = cw_api_path(map->found);
  return &map->path;
}

const CausewayHit *causeway_cast(CausewayMap *map, CausewayPoint from, CausewayPoint direction,
                                 double reach) {
  return causeway_cast_at(map, from, direction, reach, CAUSEWAY_MEET_TERRAIN | CAUSEWAY_MEET_PROPS);
}

const CausewayHit *causeway_cast_at(CausewayMap *map, CausewayPoint from, CausewayPoint direction,
                                    double reach, unsigned meets) {
  CW_API_REQUIRE(map, NULL);
  return cw_api_cast(map->package->level, (CwApiRay){from, direction, reach, meets}, &map->hit);
}
