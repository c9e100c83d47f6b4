/* A world made and shaped with the mouse and keyboard alone. */
#include "gui/driver.h"

#include "gen/making.h"
#include "nav/query/path.h"
#include "tools/toolbox.h"

static double ground(CwWindow *window, double x, double z) {
  return cw_test_ground(cw_gui_level(window), x, z);
}

static const CwEntity *last_entity(CwWindow *window) {
  const CwLevel *level = cw_gui_level(window);
  return cw_level_entity(level, (CwId)cw_tree_last_key(&level->entities));
}

static void test_shaping(void) {
  CwGrid grid = cw_grid(CW_GRID_SQUARE, 2);
  CwWindow *window = cw_gui_show(cw_gui_lawn(&grid, 0));
  cw_gui_press(window, "World");
  cw_gui_choose(window, "Preset", "Plain");
  cw_gui_press(window, "With a village and woods");
  cw_gui_press(window, "Generate");
  g_assert_cmpfloat(ground(window, 400, 400), ==, 0);
  cw_gui_keys("2 shift+p");
  cw_gui_drag(window, cw_vec3(-30, 0, -30), cw_vec3(30, 0, 20));
  g_assert_cmpfloat_with_epsilon(cw_terrain_playable(&cw_gui_level(window)->terrain).high.z, 20,
                                 1.1);

  cw_gui_press(window, "Paint Field");
  cw_gui_click_at(window, cw_vec3(1, 0, 1));
  g_assert_cmpfloat_with_epsilon(ground(window, 1, 1), 3, 0.2);
  cw_gui_xdotool("keydown ctrl click 1 keyup ctrl");
  g_assert_cmpfloat(ground(window, 1, 1), ==, 0);
  cw_gui_keys("shift+k");
  cw_gui_click_at(window, cw_vec3(-25, 0, 10));
  cw_gui_click_at(window, cw_vec3(25, 0, 10));
  cw_gui_drag(window, cw_vec3(0, 0, 10), cw_vec3(0, 0, -20));
  g_assert_cmpuint(cw_value_count(cw_value_get(last_entity(window)->values, "points")), ==, 2);
  CwColumn bend = cw_terrain_column(&cw_gui_level(window)->terrain, cw_grid_cell_at(&grid, 0, -20));
  g_assert_cmpstr(g_quark_to_string(bend.spans[bend.count - 1].top_material), ==, "cobble");

  cw_gui_press(window, "Library");
  cw_gui_press(window, "Search the library");
  cw_gui_type("mesa");
  cw_gui_press(window, "Pattern: mesa");
  cw_gui_click_at(window, cw_vec3(1, 0, 13));
  cw_gui_enter(window, "Radius", "12");
  cw_gui_enter(window, "Height", "5");
  g_assert_null(cw_gui_find(window, "Steepest"));
  CwNavigator *navigator = window->session->navigator;
  cw_navigator_wait(navigator);
  g_autoptr(CwPath) path =
      cw_path_find(cw_navigator_navmesh(navigator), cw_vec3(-25, 0, 10), cw_vec3(1, 5, 13));
  g_assert_cmpint(path->status, ==, CW_PATH_UNREACHABLE);
  cw_gui_press(window, "Freeze");
  g_assert_cmpuint(cw_level_index(cw_gui_level(window), &cw_feature_type)->count, ==, 1);
  g_assert_cmpfloat(ground(window, 1, 13), ==, 5);

  cw_gui_keys("ctrl+m");
  cw_gui_press(window, "Zoom to platter level 2");
  cw_gui_press(window, "Navmesh");
  cw_gui_choose(window, "Field", "height");
  cw_gui_point(cw_gui_find(window, "Full map"));
  /* A platter of level 2 is 338 m across, and now 84 pixels. */
  CwVec3 before = window->workbench->camera.target;
  cw_gui_xdotool("mousemove_relative 84 0 click 1");
  g_assert_cmpfloat_with_epsilon(window->workbench->camera.target.x - before.x, 338, 12);
  cw_gui_picture("map");
  cw_gui_keys("g Escape");
  g_assert_true(window->workbench->tool == &cw_place_tool);
  g_assert_null(cw_gui_find(window, "Full map"));
  cw_gui_close(window);
}

int main(int argc, char **argv) {
  cw_gui_init(&argc, &argv);
  g_test_add_func("/world/shaping", test_shaping);
  return cw_gui_run();
}
