#include "api/api.h"

#include "art/art.h"
#include "world/ray.h"

G_STATIC_ASSERT(sizeof(CausewayPoint) == sizeof(CwVec3));

static GPrivate last_error = G_PRIVATE_INIT(g_free);

void *cw_api_fail(GError *error) {
  g_private_replace(&last_error, g_strdup(error->message));
  g_error_free(error);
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

CausewayMap *causeway_open(const char *path) {
  static const CwAssetLoader built_in = {make_mesh, make_image};
  GError *error = NULL;
  CwPackage *package = cw_package_load(path, &built_in, &error);
  if (!package || !cw_package_scene(package, &error)) {
    cw_package_free(package);
    return cw_api_fail(error);
  }
  CausewayMap *map = g_new(CausewayMap, 1);
  *map = (CausewayMap){
      package,
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref),
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, cw_api_mesh_free)};
  return map;
}

void causeway_close(CausewayMap *map) {
  if (!map)
    return;
  g_clear_pointer(&map->found, cw_path_free);
  g_hash_table_unref(map->entries);
  g_hash_table_unref(map->meshes);
  cw_package_free(map->package);
  g_free(map);
}

const CausewayValue *causeway_scene(const CausewayMap *map) {
  return (const CausewayValue *)cw_package_scene(map->package, NULL);
}

const void *causeway_entry(CausewayMap *map, const char *entry, size_t *size) {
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

static CwVec3 vector_of(CausewayPoint point) {
  return cw_vec3(point.x, point.y, point.z);
}

/* False for NaN too. */
static bool is_in_world(CausewayPoint point) {
  return cw_length(vector_of(point)) <= 2 * CW_MAX_COORDINATE;
}

const CausewayPath *causeway_find_path(CausewayMap *map, const char *agent, CausewayPoint from,
                                       CausewayPoint to) {
  GError *error = NULL;
  CwNavmesh *navmesh = cw_package_navmesh(map->package, agent, &error);
  if (!navmesh)
    return cw_api_fail(error);
  g_clear_pointer(&map->found, cw_path_free);
  map->path = (CausewayPath){sizeof map->path, CAUSEWAY_OFF_MESH};
  if (is_in_world(from) && is_in_world(to)) {
    const CwPath *found = map->found = cw_path_find(navmesh, vector_of(from), vector_of(to));
    map->path = (CausewayPath){sizeof map->path,   (CausewayPathStatus)found->status, found->length,
                               found->points->len, (const void *)found->points->data, found->cost};
  }
  return &map->path;
}

const CausewayHit *causeway_cast(CausewayMap *map, CausewayPoint from, CausewayPoint direction,
                                 double reach) {
  return causeway_cast_at(map, from, direction, reach, CAUSEWAY_MEET_TERRAIN | CAUSEWAY_MEET_PROPS);
}

const CausewayHit *causeway_cast_at(CausewayMap *map, CausewayPoint from, CausewayPoint direction,
                                    double reach, unsigned meets) {
  unsigned mask = (meets & CAUSEWAY_MEET_TERRAIN ? CW_RAY_SOLID : 0) |
                  (meets & CAUSEWAY_MEET_LIQUIDS ? CW_RAY_LIQUID : 0) |
                  (meets & CAUSEWAY_MEET_PROPS ? CW_RAY_SHAPES : 0) |
                  (meets & CAUSEWAY_MEET_DOORS ? CW_RAY_DOORS : 0);
  CwRay ray = {vector_of(from), cw_normalize(vector_of(direction))};
  CwHit hit;
  if (!is_in_world(from) || !(cw_length(ray.direction) > 0.5) || !(reach > 0) ||
      !cw_level_cast(map->package->level, ray, fmin(reach, 4 * CW_MAX_COORDINATE), mask, &hit))
    return NULL;
  map->hit = (CausewayHit){sizeof map->hit,
                           hit.distance,
                           cw_api_point(hit.point),
                           cw_api_point(hit.normal),
                           hit.material ? g_quark_to_string(hit.material) : "",
                           hit.entity};
  return &map->hit;
}
