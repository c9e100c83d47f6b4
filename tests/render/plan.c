/* The minimap's picture. */
#include "render/plan.h"
#include "import/import.h"
#include "support/support.h"

#define SIDE 64

static const uint8_t *pixel_at(const CwPlan *plan, double x, double z) {
  double scale = SIDE / (plan->extent.high.x - plan->extent.low.x);
  size_t column = (size_t)((x - plan->extent.low.x) * scale),
         row = (size_t)((z - plan->extent.low.z) * scale);
  return plan->image->pixels + 4 * (row * SIDE + column);
}

static void test_shows_what_is_on_top(void) {
  g_autoptr(CwLevel) level = cw_level_create(cw_grid(CW_GRID_SQUARE, 1), &cw_import_loader);
  g_autoptr(CwPlan) plan = cw_plan_new(SIDE);
  cw_plan_sync(plan, level, INFINITY);
  g_assert_true(cw_box_is_empty(plan->extent));
  cw_test_define(level, "material", "red", "{'color': '#ff0000'}");
  cw_test_define(level, "material", "blue", "{'color': '#0000ff'}");
  cw_test_add_slab(level, 0, 0, 30, 10, -1, 0, "red");
  cw_test_add_slab(level, 0, 0, 10, 10, 3, 4, "blue");
  cw_test_place(level, "{'type': 'prop', 'model': 'pine', 'at': [20, 0, 5], 'scale': 2}");
  g_assert_true(cw_plan_sync(plan, level, INFINITY));
  g_assert_false(cw_plan_sync(plan, level, INFINITY));
  g_assert_cmpmem(pixel_at(plan, 5, 5), 4, "\0\0\xff\xff", 4);
  g_assert_cmpmem(pixel_at(plan, 27, 5), 4, "\xff\0\0\xff", 4);
  g_assert_cmpmem(pixel_at(plan, 15, 14), 4, "\0\0\0\0", 4);
  g_assert_cmpint(pixel_at(plan, 20, 5)[1], >, pixel_at(plan, 20, 5)[0]);
  g_assert_true(cw_plan_sync(plan, level, 2));
  g_assert_cmpmem(pixel_at(plan, 5, 5), 4, "\xff\0\0\xff", 4);
}

static void test_follows_edits(const void *grid) {
  g_autoptr(GRand) random = g_rand_new_with_seed(7);
  g_autoptr(CwLevel) level = cw_level_create(*(const CwGrid *)grid, &cw_import_loader);
  g_autoptr(CwPlan) plan = cw_plan_new(SIDE);
  cw_test_define(level, "material", "red", "{'color': '#ff0000'}");
  cw_test_define(level, "material", "blue", "{'color': '#0000ff'}");
  cw_test_add_slab(level, -20, -20, 20, 20, -1, 0, "red");
  cw_plan_sync(plan, level, INFINITY);
  for (int edit = 0; edit < 12; edit++) {
    CwCell cell = {g_rand_int_range(random, -8, 8), g_rand_int_range(random, -8, 8)};
    cw_test_random_terrain(level, random, (CwCellRange){cell, {cell.x + 1, cell.z + 1}},
                           (const char *const[]){"red", "blue", NULL});
    g_autoptr(CwValue) boulder = cw_test_value("{'type': 'prop', 'model': 'boulder', 'scale': 2}");
    cw_value_set_point(boulder, "at", cw_vec3(cell.z, 1, cell.x));
    cw_level_set_entity(level, 1, boulder);
    cw_plan_sync(plan, level, INFINITY);
    g_assert_cmpuint(plan->painted, <, SIDE * SIDE / 10);
    g_autoptr(CwPlan) fresh = cw_plan_new(SIDE);
    cw_plan_sync(fresh, level, INFINITY);
    g_assert_cmpmem(plan->image->pixels, 4 * SIDE * SIDE, fresh->image->pixels, 4 * SIDE * SIDE);
  }
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/plan/shows-what-is-on-top", test_shows_what_is_on_top);
  cw_test_add_grids("/plan/follows-edits", test_follows_edits);
  return g_test_run();
}
