/* What is exported is read back with the importer, and met by the same rays as the level. */
#include "formats/obj_export.h"
#include "import/import.h"
#include "support/support.h"
#include "world/ray.h"

static CwMesh *export_and_read(const CwLevel *level) {
  g_autoptr(GError) error = NULL;
  g_autofree char *path = cw_test_path("level.obj");
  cw_obj_export(level, path, NULL, &error);
  g_assert_no_error(error);
  CwMesh *mesh = cw_import_loader.load_mesh(path, &error);
  g_assert_no_error(error);
  g_assert_cmpuint(mesh->warnings->len, ==, 0);
  g_assert_true(level->terrain.cell_count == 0 ||
                g_array_index(mesh->surfaces, CwSurface, 0).look.texture);
  return mesh;
}

static void test_same_shapes(const void *grid) {
  g_autoptr(GRand) random = g_rand_new_with_seed(6);
  g_autoptr(CwLevel) level = cw_level_create(*(const CwGrid *)grid, &cw_import_loader);
  cw_test_random_terrain(level, random, (CwCellRange){{-6, -6}, {6, 6}},
                         (const char *const[]){"stone", "grass", "water", NULL});
  cw_test_place(level, "{'type': 'prop', 'model': 'tree', 'at': [1, 9, 2], 'scale': 2}");
  cw_test_place(level,
                "{'type': 'prop', 'model': 'boulder', 'at': [-2, 12, 0], 'yaw': 30, 'roll': 10}");
  cw_test_place(level, "{'type': 'player_start', 'at': [0, 14, 0]}");
  g_autoptr(CwMesh) mesh = export_and_read(level);
  int hits = 0;
  for (int i = 0; i < 300; i++) {
    CwRay ray = {
        {g_rand_double_range(random, -4, 4), 40, g_rand_double_range(random, -4, 4)},
        cw_direction(g_rand_double_range(random, 0, 360), g_rand_double_range(random, -90, -85))};
    CwHit hit;
    double distance = 100;
    uint32_t triangle = 0;
    bool met = cw_level_cast(level, ray, distance, CW_RAY_SOLID | CW_RAY_SHAPES, &hit);
    g_assert_cmpint(cw_mesh_cast(mesh, ray, 0, &distance, &triangle), ==, met);
    g_assert_cmpfloat_with_epsilon(distance, met ? hit.distance : 100, 0.03);
    hits += met;
  }
  g_assert_cmpint(hits, >, 50);
}

static void test_names_and_what_is_not_baked(void) {
  g_autoptr(CwLevel) level = cw_level_create(cw_grid(CW_GRID_SQUARE, 1), &cw_import_loader);
  cw_test_define(level, "model", "loose", "{'base': 'crate', 'movable': true}");
  cw_test_place(level, "{'type': 'prop', 'model': 'loose'}");
  cw_test_place(level, "{'type': 'prop', 'model': 'bush'}");
  cw_test_place(level, "{'type': 'prop', 'model': 'crate', 'name': 'a\\nv 9 9 9\\nf 1 2 3 #\\\\'}");
  g_autoptr(CwMesh) mesh = export_and_read(level);
  g_assert_cmpuint(mesh->triangles->len, ==, 12);
  g_assert_cmpfloat(mesh->bounds.high.x, <, 1);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  cw_test_add_grids("/obj-export/same-shapes", test_same_shapes);
  g_test_add_func("/obj-export/names-and-what-is-not-baked", test_names_and_what_is_not_baked);
  return g_test_run();
}
