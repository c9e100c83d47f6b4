/* The grids against plain geometry, and the terrain's storage. */
#include "support/support.h"

static void test_points_find_nearest_centre(const void *data) {
  const CwGrid *grid = data;
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  for (int i = 0; i < 5000; i++) {
    CwVec3 point = {g_rand_double_range(random, -500, 500), 0,
                    g_rand_double_range(random, -500, 500)};
    CwCell cell = cw_grid_cell_at(grid, point.x, point.z);
    double distance = cw_distance(point, cw_grid_centre(grid, cell));
    for (int side = 0; side < grid->corners; side++)
      g_assert_cmpfloat(
          distance, <=,
          cw_distance(point, cw_grid_centre(grid, cw_grid_neighbour(grid, cell, side))));
    CwCellRange range = cw_grid_range(grid, (CwBox){point, point});
    g_assert_true(range.low.x <= cell.x && cell.x <= range.high.x && range.low.z <= cell.z &&
                  cell.z <= range.high.z);
    g_assert_true(cw_box_overlaps(cw_grid_range_bounds(grid, range), (CwBox){point, point}));
  }
}

static void test_corners_are_shared(const void *data) {
  const CwGrid *grid = data;
  const CwCell home = {-7, 12};
  for (int first = 0; first < grid->corners; first++) {
    CwVec3 point = cw_grid_corner(grid, home, first);
    CwVec3 fan[3] = {cw_grid_centre(grid, home), point,
                     cw_grid_corner(grid, home, cw_grid_next(grid, first))};
    g_assert_cmpfloat_with_epsilon(cw_distance(fan[1], fan[2]), grid->size, 1e-12);
    g_assert_cmpfloat(cw_triangle_normal(fan).y, >, 0.99);
    CwCell cell = home;
    int steps = 0;
    for (int corner = first; steps == 0 || !cw_cell_equal(cell, home); steps++) {
      cw_grid_step_round_corner(grid, &cell, &corner);
      g_assert_cmpfloat(cw_distance(point, cw_grid_corner(grid, cell, corner)), ==, 0);
    }
    g_assert_cmpint(steps, ==, grid->corners == 4 ? 4 : 3);
  }
}

static void test_mirror(const void *data) {
  const CwGrid *grid = data;
  const CwCell home = {0, 0};
  for (int corner = 0; corner < grid->corners; corner++) {
    CwVec3 offset = cw_subtract(cw_grid_corner(grid, home, corner), cw_grid_centre(grid, home));
    CwVec3 image = cw_subtract(cw_grid_corner(grid, home, cw_grid_mirror_corner(grid, corner)),
                               cw_grid_centre(grid, home));
    g_assert_cmpfloat(cw_distance(cw_vec3(-offset.x, 0, offset.z), image), <, 1e-9);
  }
}

static void record_change(CwCell chunk, CwCellRange cells, void *data) {
  g_string_append_printf(data, "%d,%d: %d,%d to %d,%d;", chunk.x, chunk.z, cells.low.x, cells.low.z,
                         cells.high.x, cells.high.z);
}

static void test_copies_and_revisions(void) {
  g_autoptr(CwLevel) level = cw_level_create(cw_grid(CW_GRID_SQUARE, 1), NULL);
  cw_test_add_slab(level, -64, -64, 64, 64, -1, 0, "grass");
  g_assert_cmpuint(cw_terrain_memory(&level->terrain), <=, 48 * level->terrain.cell_count);

  g_autoptr(CwLevel) before = cw_level_copy(level);
  cw_test_add_slab(level, -3, 4, -1, 7, 2, 3, "stone");
  g_assert_cmpuint(level->terrain.span_count, ==, before->terrain.span_count + 6);
  g_assert_cmpint(cw_terrain_column(&before->terrain, (CwCell){-2, 5}).count, ==, 1);
  const CwCell edited = {-1, 0};
  g_assert_cmpuint(cw_chunk_revision(cw_terrain_chunk(&level->terrain, edited)), >,
                   cw_chunk_revision(cw_terrain_chunk(&before->terrain, edited)));
  g_autoptr(GString) changes = g_string_new(NULL);
  cw_terrain_compare(&before->terrain, &level->terrain, record_change, changes);
  g_assert_cmpstr(changes->str, ==, "-1,0: -3,4 to -2,6;");
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  cw_test_add_grids("/grid/points-find-nearest-centre", test_points_find_nearest_centre);
  cw_test_add_grids("/grid/corners-are-shared", test_corners_are_shared);
  cw_test_add_grids("/grid/mirror", test_mirror);
  g_test_add_func("/terrain/copies-and-revisions", test_copies_and_revisions);
  return g_test_run();
}
