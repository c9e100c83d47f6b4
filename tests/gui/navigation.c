/* The Navigation page and the Problems panel. */
#include "gui/driver.h"

#include "nav/query/path.h"
#include "tools/toolbox.h"

#define HALF 6.0

static CwLevel *lawn(double half) {
  CwGrid grid = cw_grid(CW_GRID_SQUARE, 1);
  return cw_gui_lawn(&grid, half);
}

static CwNavigator *settled(CwWindow *window) {
  CwNavigator *navigator = window->session->navigator;
  cw_gui_settle();
  cw_navigator_wait(navigator);
  cw_gui_settle();
  return navigator;
}

static double area_of(CwWindow *window) {
  return cw_navmesh_stats(cw_navigator_navmesh(settled(window))).area;
}

/* The lawn less the radius, and the voxel that is kept from a ledge, all round. */
static void assert_area_fits(CwWindow *window, double radius, double voxel) {
  g_assert_cmpfloat_with_epsilon(area_of(window), pow(2 * (HALF - radius - voxel), 2), 0.01);
}

static void test_agents(void) {
  CwWindow *window = cw_gui_show(lawn(HALF));
  cw_gui_press(window, "Navigation");
  assert_area_fits(window, 0.4, 0.2);
  g_assert_nonnull(cw_gui_find(window, "Doors from 1.2 m, 1.6 m aslant"));
  g_assert_nonnull(cw_gui_find_text(window, "117 m² in"));
  g_assert_nonnull(cw_gui_find_text(window, "A full bake takes about"));

  cw_gui_press(window, "Add an agent");
  cw_gui_dialog("New Agent");
  cw_gui_type("ogre");
  cw_gui_keys("Return");
  CW_GUI_WAIT(gtk_window_is_active(GTK_WINDOW(window)));
  cw_gui_choose(window, "Preset", "Large creature");
  assert_area_fits(window, 1, 0.5);

  cw_gui_point_at(window, cw_vec3(0, 0, 0)); /* away from the tooltip, which covers the switch */
  cw_gui_press(window, "Live");
  cw_gui_enter(window, "Height", "4");
  settled(window);

  g_assert_nonnull(cw_gui_find(window, "The navmesh is out of date"));
  g_assert_nonnull(cw_gui_find(window, "Custom"));
  cw_gui_keys("ctrl+b");
  CW_GUI_WAIT(!cw_gui_find(window, "The navmesh is out of date"));
  g_assert_cmpfloat(cw_navmesh_agent(cw_navigator_navmesh(settled(window)))->height, ==, 4);

  cw_gui_press(window, "Live");
  cw_gui_press(window, "Remove this agent");
  assert_area_fits(window, 0.4, 0.2);
  cw_gui_choose(window, "View", "Rejected ground");
  g_assert_nonnull(cw_gui_find(window, "Too little headroom"));
  cw_gui_picture("navigation-page");
  cw_gui_keys("n");
  g_assert_null(cw_gui_find(window, "Too little headroom"));
  cw_gui_close(window);
}

static void test_live_under_the_brush(void) {
  CwWindow *window = cw_gui_show(lawn(HALF));
  double whole = area_of(window);
  cw_gui_press(window, "Erase");
  cw_gui_point_at(window, cw_vec3(-2, 0, 0));
  cw_gui_xdotool("mousedown 1");
  cw_gui_point_at(window, cw_vec3(2, 0, 0));
  g_assert_cmpfloat(area_of(window), <, whole - 4);
  cw_gui_keys("Escape");
  cw_gui_xdotool("mouseup 1");
  g_assert_cmpfloat(area_of(window), ==, whole);
  cw_gui_close(window);
}

static void test_doors_promises_and_problems(void) {
  CwLevel *level = lawn(HALF);
  cw_test_add_slab(level, 0, -HALF, 1, -2, 0, 1, "stone");
  cw_test_add_slab(level, 0, 2, 1, HALF, 0, 1, "stone");
  CwId door = cw_test_place(level, "{'type': 'door', 'at': [0.5, 0, 0], 'size': [0.2, 1, 4]}");
  CwWindow *window = cw_gui_show(level);
  settled(window);
  cw_gui_press(window, "Problems");
  g_assert_nonnull(cw_gui_find_text(window, "There is no player start"));
  cw_gui_press(window, "Add One");
  settled(window);
  g_assert_null(cw_gui_find_text(window, "There is no player start"));

  cw_gui_look_at(window, cw_vec3(0, 0, 0), HALF);
  cw_gui_press(window, "Tools: Navigation");
  cw_gui_press(window, "Path");
  cw_gui_click_at(window, cw_vec3(-3, 0, 0));
  cw_gui_click_at(window, cw_vec3(4, 0, 0));
  cw_gui_keys("Return shift+l");
  g_assert_cmpuint(cw_document_selection(window->document)->ids->len, ==, 1);
  CwId promise = g_array_index(cw_document_selection(window->document)->ids, CwId, 0);
  cw_gui_click_at(window, cw_vec3(0.5, 0.5, 0));
  g_assert_false(
      cw_value_bool(cw_part_get(cw_level_entity(cw_gui_level(window), door)->parts, "open")));
  CwNavigator *navigator = settled(window);
  g_assert_cmpuint(navigator->picture->bake->baked_count, ==, 0);
  g_assert_nonnull(cw_gui_find_text(window, "1 error"));

  const CwProblem *problem = navigator->review->problems->pdata[0];
  CwVec3 place = problem->at;
  g_assert_cmpstr(problem->kind, ==, "broken_promise");
  cw_document_select(window->document, NULL, CW_SELECT_REPLACE);
  cw_gui_look_at(window, cw_vec3(100, 0, 100), HALF);
  cw_gui_press(window, problem->message);
  CW_GUI_WAIT(cw_distance(window->workbench->camera.target, place) < 1e-6);
  g_assert_true(cw_selection_has(cw_document_selection(window->document), promise));
  cw_gui_picture("problems");

  cw_gui_keys("shift+o");
  settled(window);
  g_assert_nonnull(cw_gui_find_text(window, "Problems appear here"));
  cw_gui_keys("ctrl+shift+m");
  g_assert_null(cw_gui_find_text(window, "Problems appear here"));
  cw_gui_close(window);
}

static void test_links_and_costs(void) {
  CwLevel *level = lawn(HALF);
  cw_test_add_slab(level, 0, -HALF, HALF, HALF, 0, 1, "stone");
  CwWindow *window = cw_gui_show(level);
  CwVec3 low = {-3, 0, 0};
  CwVec3 high = {3, 1, 0};
  g_autoptr(CwPath) before = cw_path_find(cw_navigator_navmesh(settled(window)), low, high);
  g_assert_cmpint(before->status, ==, CW_PATH_UNREACHABLE);
  cw_gui_press(window, "Navigation");
  cw_gui_press(window, "Propose Links");
  CW_GUI_WAIT(cw_gui_level(window)->entities.count > 0);
  g_autoptr(CwPath) after = cw_path_find(cw_navigator_navmesh(settled(window)), low, high);
  g_assert_cmpint(after->status, ==, CW_PATH_REACHED);

  cw_gui_press(window, "Areas and Costs");
  cw_gui_enter(window, "Cost of rough", "7");
  const CwAreas *areas = cw_navmesh_areas(cw_navigator_navmesh(settled(window)));
  g_assert_cmpfloat(areas->items[cw_areas_find(areas, g_quark_from_string("rough"))].cost, ==, 7);
  cw_gui_picture("areas");
  cw_gui_close(window);
}

static void test_long_bake_waits(void) {
  CwWindow *window = cw_gui_show(lawn(100));
  cw_gui_press(window, "Navigation");
  settled(window);
  cw_gui_press(window, "Voxels");
  cw_gui_enter(window, "Voxel width", "0.01");
  CwNavigator *navigator = settled(window);
  g_assert_cmpfloat(navigator->picture->bake->agent.voxel, ==, 0.2);
  g_assert_cmpfloat(navigator->review->cost.agent.voxel, ==, 0.01);
  g_assert_nonnull(cw_gui_find(window, "The navmesh is out of date"));
  cw_gui_picture("long-bake");
  cw_gui_keys("ctrl+z");
  g_assert_true(cw_navigator_follows_edits(settled(window)));
  g_assert_false(cw_navigator_is_stale(navigator));
  cw_gui_close(window);
}

int main(int argc, char **argv) {
  cw_gui_init(&argc, &argv);
  g_test_add_func("/agents", test_agents);
  g_test_add_func("/live-under-the-brush", test_live_under_the_brush);
  g_test_add_func("/doors-promises-and-problems", test_doors_promises_and_problems);
  g_test_add_func("/links-and-costs", test_links_and_costs);
  g_test_add_func("/long-bake-waits", test_long_bake_waits);
  return cw_gui_run();
}
