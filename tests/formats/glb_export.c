/* What is exported is read back with Assimp, and its navmesh checked by brute force. */
#include "formats/glb_export.h"
#include "base/file.h"
#include "base/json.h"
#include "import/import.h"
#include "nav/fixture.h"
#include "nav/query/welded.h"
#include "world/ray.h"

static CwValue *json_of(const char *path) {
  g_autoptr(GBytes) bytes = cw_file_read(path, NULL);
  const uint32_t *words = g_bytes_get_data(bytes, NULL);
  g_assert_cmpuint(words[2], ==, g_bytes_get_size(bytes));
  g_autofree char *text = g_strndup((const char *)(words + 5), words[3]);
  return cw_json_parse(text, path, 1, NULL);
}

static const CwValue *node_named(const CwValue *gltf, const char *name) {
  const CwValue *nodes = cw_value_get(gltf, "nodes");
  for (size_t i = 0; i < cw_value_count(nodes); i++)
    if (g_str_equal(cw_value_get_text(cw_value_item(nodes, i), "name"), name))
      return cw_value_item(nodes, i);
  return NULL;
}

static void test_scene(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 40, 8);
  cw_test_define(level, "model", "lying",
                 "{'base': 'crate', 'up': 'z', 'scale': 2, 'pivot': [0.2, 0, 0]}");
  cw_test_place(
      level, "{'type': 'prop', 'model': 'lying', 'at': [35, 3, 4], 'yaw': 30, 'scale': [1, 2, 1]}");
  cw_test_place(
      level,
      "{'type': 'point', 'name': 'Tür \\\"1\\\"', 'at': [3, 1, 2], 'properties': {'key': 7}}");
  g_autofree char *path = cw_test_path("a.glb");
  g_assert_true(cw_glb_export(level, path, &(CwGlbOptions){0}, NULL));
  g_autoptr(CwMesh) mesh = cw_import_loader.load_mesh(path, NULL);
  g_assert_nonnull(g_array_index(mesh->surfaces, CwSurface, 0).look.texture);
  int on_prop = 0;
  CW_EACH_CELL (step, ((CwCellRange){{0, 0}, {20, 20}})) {
    CwRay ray = {{30.1 + step.x * 0.45, 20, 0.1 + step.z * 0.37}, {0, -1, 0}};
    CwHit hit;
    double distance = 100;
    uint32_t triangle = 0;
    g_assert_true(cw_level_cast(level, ray, 100, CW_RAY_SOLID | CW_RAY_PICK, &hit));
    g_assert_true(cw_mesh_cast(mesh, ray, 0, &distance, &triangle));
    g_assert_cmpfloat_with_epsilon(distance, hit.distance, 0.001);
    on_prop += hit.entity != 0;
  }
  g_assert_cmpint(on_prop, >, 10);

  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  g_assert_true(cw_glb_export(level, path, &(CwGlbOptions){navmesh, true}, NULL));
  g_autoptr(CwValue) gltf = json_of(path);
  const CwValue *door = node_named(gltf, "Tür \"1\"");
  g_assert_cmpfloat(cw_value_number(cw_value_item(cw_value_get(door, "matrix"), 12)), ==, 3);
  g_assert_cmpfloat(
      cw_value_get_number(cw_value_get(cw_value_get(door, "extras"), "properties"), "key"), ==, 7);
  g_assert_nonnull(cw_value_get(node_named(gltf, "navigation-navmesh"), "mesh"));
  g_assert_nonnull(cw_value_get(node_named(gltf, "chunk_1_0_body-colonly"), "mesh"));
  g_assert_nonnull(cw_value_get(node_named(gltf, "lying_body-colonly"), "mesh"));
}

static uint32_t root_of(uint32_t *parents, uint32_t index) {
  while (parents[index] != index)
    index = parents[index] = parents[parents[index]];
  return index;
}

static void assert_no_vertex_within(const CwMesh *mesh, CwVec3 a, CwVec3 b) {
  CwVec3 along = {b.x - a.x, 0, b.z - a.z};
  for (guint i = 0; i < mesh->vertices->len; i++) {
    const float *at = g_array_index(mesh->vertices, CwVertex, i).position;
    CwVec3 point = {at[0], at[1], at[2]};
    double fraction = cw_dot(cw_subtract(point, a), along) / cw_dot(along, along);
    CwVec3 foot = cw_mix(a, b, fraction);
    g_assert_false(fraction > 1e-6 && fraction < 1 - 1e-6 &&
                   cw_distance_across(foot, point) < 1e-3 && fabs(foot.y - point.y) < 0.9);
  }
}

/* Engines join triangles by the edges that they share. */
static void test_welded_navmesh(const void *grid) {
  g_autoptr(CwLevel) level = cw_test_hills(*(const CwGrid *)grid, 40);
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  CwVec3 origin;
  g_autoptr(CwMesh) mesh = cw_navmesh_welded(navmesh, &origin);
  g_autoptr(GHashTable) edges = g_hash_table_new(NULL, NULL);
  g_autofree uint32_t *parents = g_new(uint32_t, mesh->triangles->len);
  double area = 0;
  size_t islands = mesh->triangles->len;
  for (guint i = 0; i < mesh->triangles->len; i++) {
    const uint32_t *vertices = g_array_index(mesh->triangles, CwTriangle, i).vertices;
    CwVec3 corners[3];
    cw_mesh_triangle_corners(mesh, i, corners);
    area +=
        cw_cross(cw_subtract(corners[1], corners[0]), cw_subtract(corners[2], corners[0])).y / 2;
    parents[i] = i;
    for (int side = 0; side < 3; side++) {
      uint32_t from = vertices[side], to = vertices[(side + 1) % 3];
      assert_no_vertex_within(mesh, corners[side], corners[(side + 1) % 3]);
      g_assert_true(
          g_hash_table_insert(edges, GUINT_TO_POINTER(from << 16 | to), GUINT_TO_POINTER(i + 1)));
      guint other = GPOINTER_TO_UINT(g_hash_table_lookup(edges, GUINT_TO_POINTER(to << 16 | from)));
      if (other && root_of(parents, other - 1) != root_of(parents, i)) {
        parents[root_of(parents, other - 1)] = root_of(parents, i);
        islands--;
      }
    }
  }
  CwNavmeshStats stats = cw_navmesh_stats(navmesh);
  g_assert_cmpuint(stats.tiles, >, 3);
  g_assert_cmpuint(islands, ==, stats.islands);
  g_assert_cmpfloat_with_epsilon(area, stats.area, stats.area * 1e-4);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/glb-export/scene", test_scene);
  cw_test_add_grids("/glb-export/welded-navmesh", test_welded_navmesh);
  return g_test_run();
}
