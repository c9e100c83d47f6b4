/* Structures built with the mouse and keyboard alone, and then walked through. */
#include "gui/driver.h"

#include "nav/query/path.h"
#include "tools/toolbox.h"

static double walk(CwWindow *window, CwVec3 from, CwVec3 to) {
  CwNavigator *navigator = window->session->navigator;
  cw_navigator_wait(navigator);
  g_autoptr(CwPath) path = cw_path_find(cw_navigator_navmesh(navigator), from, to);
  if (path->status != CW_PATH_REACHED)
    return INFINITY;
  g_assert_cmpfloat_with_epsilon(g_array_index(path->points, CwVec3, path->points->len - 1).y, to.y,
                                 0.3);
  return path->length;
}

static CwColumn column_at(CwWindow *window, double x, double z) {
  const CwTerrain *terrain = &cw_gui_level(window)->terrain;
  return cw_terrain_column(terrain, cw_grid_cell_at(&terrain->grid, x, z));
}

static double top_at(CwWindow *window, double x, double z) {
  CwColumn column = column_at(window, x, z);
  return cw_metres(
      cw_heights_mean(&cw_gui_level(window)->terrain.grid, column.spans[column.count - 1].top));
}

/* Walls stand on x and z = ±4.5. The view is from +x and +z. */
static void test_tower(void) {
  CwGrid grid = cw_grid(CW_GRID_SQUARE, 1);
  CwWindow *window = cw_gui_show(cw_gui_lawn(&grid, 9));
  cw_gui_keys("g");
  cw_gui_choose(window, "Material", "stone");
  cw_gui_choose(window, "Shape", "Rectangle");
  cw_gui_press(window, "Outline");
  cw_gui_enter(window, "Height", "6");
  cw_gui_drag(window, cw_vec3(-4.5, 0, -4.5), cw_vec3(4.5, 0, 4.5));
  g_assert_cmpfloat(top_at(window, 4.5, 0.5), ==, 6);
  g_assert_cmpfloat(top_at(window, 0.5, 0.5), ==, 0);

  cw_gui_keys("c");
  cw_gui_drag(window, cw_vec3(1.5, 1, 5), cw_vec3(2.5, 1, 5));

  /* The upper floor is laid on the working plane, with the walls cut away above it. */
  cw_gui_keys("g Page_Up Page_Up Page_Up z shift+c");
  cw_gui_press(window, "Outline");
  cw_gui_choose(window, "Material", "wood");
  cw_gui_enter(window, "Height", "0.25");
  cw_gui_drag(window, cw_vec3(-3.5, 3, -3.5), cw_vec3(3.5, 3, 3.5));
  g_assert_cmpint(column_at(window, 0.5, 0.5).count, ==, 2);
  const CwVec3 outside = {2, 0, 7};
  const CwVec3 upstairs = {2, 3, 2};
  g_assert_cmpfloat(walk(window, outside, cw_vec3(2, 0, -2)), <, 9.5);
  g_assert_cmpfloat(walk(window, outside, upstairs), ==, INFINITY);

  /* The stair's foot is clicked downstairs, and its head upstairs. */
  cw_gui_keys("z a Page_Down Page_Down Page_Down");
  cw_gui_press(window, "Stairs");
  cw_gui_click_at(window, cw_vec3(-3.5, 0, -2.5));
  cw_gui_keys("Page_Up Page_Up");
  cw_gui_point_at(window, cw_vec3(1.5, 3, -2.5));
  g_assert_nonnull(cw_gui_drawn(window, "5 steps of 0.60 m · the agent climbs 0.5 m"));
  cw_gui_click_at(window, cw_vec3(2.5, 3, -2.5));
  cw_gui_picture("tower");
  g_assert_cmpfloat(walk(window, outside, upstairs), <, 30);
  g_assert_cmpuint(cw_document_position(window->document), ==, 4);
  cw_gui_close(window);
}

static void test_cave(const void *grid) {
  CwWindow *window = cw_gui_show(cw_gui_lawn(grid, 10));
  cw_gui_keys("h");
  cw_gui_enter(window, "Size", "5");
  cw_gui_enter(window, "Strength", "6");
  cw_gui_drag(window, cw_vec3(-9, 0, 0), cw_vec3(9, 0, 0));
  const CwVec3 near_side = {0, 0, 7};
  const CwVec3 far_side = {0, 0, -7};
  for (int x = -9; x <= 9; x++)
    g_assert_cmpfloat(top_at(window, x, 0), >, 5);
  g_assert_cmpfloat(walk(window, near_side, far_side), ==, INFINITY);

  /* The far mouth is behind the hill, and is pointed at through it. */
  cw_gui_keys("u");
  cw_gui_click_at(window, near_side);
  cw_gui_click_at(window, far_side);
  cw_gui_picture("cave");
  g_assert_cmpint(column_at(window, 0, 0).count, ==, 2);
  g_assert_cmpfloat_with_epsilon(walk(window, near_side, far_side), 14, 0.5);
  cw_gui_close(window);
}

static void test_bridge(const void *grid) {
  CwWindow *window = cw_gui_show(cw_gui_lawn(grid, 10));
  cw_gui_keys("c bracketright bracketright");
  cw_gui_enter(window, "Height", "1.5");
  cw_gui_drag(window, cw_vec3(-9.2, 0, 0.2), cw_vec3(9.2, 0, 0.2));
  cw_gui_keys("o");
  cw_gui_click_at(window, cw_vec3(0.2, -1.5, -1));
  g_assert_cmpfloat(top_at(window, -8, 0), ==, -1);
  g_assert_cmpstr(g_quark_to_string(column_at(window, 8, 0).spans[1].top_material), ==, "water");
  const CwVec3 near_bank = {0.2, 0, 5.2};
  const CwVec3 far_bank = {0.2, 0, -4.8};
  g_assert_cmpfloat(walk(window, near_bank, far_bank), ==, INFINITY);

  cw_gui_keys("j");
  cw_gui_choose(window, "Material", "wood");
  cw_gui_drag(window, near_bank, far_bank);
  cw_gui_picture("bridge");
  g_assert_cmpint(column_at(window, 0.2, 0.2).count, ==, 3);
  g_assert_cmpfloat_with_epsilon(walk(window, near_bank, far_bank), 10, 0.5);
  cw_gui_keys("ctrl+z");
  g_assert_cmpfloat(walk(window, near_bank, far_bank), ==, INFINITY);
  cw_gui_close(window);
}

int main(int argc, char **argv) {
  cw_gui_init(&argc, &argv);
  CwGrid pointy = cw_grid(CW_GRID_HEX, 0.6);
  CwGrid flat = cw_grid(CW_GRID_HEX_FLAT, 0.6);
  g_test_add_func("/tower", test_tower);
  g_test_add_data_func("/cave", &pointy, test_cave);
  g_test_add_data_func("/bridge", &flat, test_bridge);
  return cw_gui_run();
}
