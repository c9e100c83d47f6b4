/* Follows docs/first-level.md step by step, and takes its screenshots. */
#include "gui/driver.h"

#include "nav/query/path.h"
#include "tools/toolbox.h"

static const CwVec3 outside = {0, 0, 9}, inside = {0, 0, -3};

static CwPathStatus way_in(CwWindow *window) {
  CwNavigator *navigator = window->session->navigator;
  cw_navigator_wait(navigator);
  g_autoptr(CwPath) path = cw_path_find(cw_navigator_navmesh(navigator), outside, inside);
  return path->status;
}

static void lay_ground_and_walls(CwWindow *window) {
  cw_gui_keys("ctrl+n");
  cw_gui_answer("New Level", "Create");
  CW_GUI_WAIT(window->workbench);
  cw_gui_settle();
  cw_gui_look_at(window, cw_vec3(0, 0, 1), 11.5);
  cw_gui_choose(window, "Shape", "Rectangle");
  cw_gui_drag(window, cw_vec3(-10.5, 0, -9.5), cw_vec3(10.5, 0, 11.5));
  cw_gui_keys("g");
  cw_gui_choose(window, "Material", "stone");
  cw_gui_choose(window, "Shape", "Rectangle");
  cw_gui_press(window, "Outline");
  cw_gui_enter(window, "Height", "3");
  cw_gui_drag(window, cw_vec3(-6.5, 0, -7.5), cw_vec3(6.5, 0, 3.5));
  cw_gui_picture("first-walls");
}

static void make_a_gate(CwWindow *window) {
  g_assert_cmpint(way_in(window), ==, CW_PATH_UNREACHABLE);
  cw_gui_keys("d");
  cw_gui_click_at(window, outside);
  cw_gui_click_at(window, inside);
  CW_GUI_WAIT(cw_gui_drawn(window, "wall"));
  cw_gui_picture("first-why");
  cw_gui_keys("c");
  cw_gui_drag(window, cw_vec3(0.5, 1, 4), cw_vec3(-1.5, 1, 4));
  g_assert_cmpint(way_in(window), ==, CW_PATH_REACHED);
}

static void place(CwWindow *window, const char *search, const char *item, CwVec3 at) {
  cw_gui_press(window, "Search the library");
  cw_gui_keys("ctrl+a");
  cw_gui_type(search);
  cw_gui_press(window, item);
  cw_gui_click_at(window, at);
}

static void win(CwWindow *window) {
  cw_gui_xdotool("key F5 keydown w");
  CW_GUI_WAIT(cw_gui_find_text(window, "You Won"));
  cw_gui_xdotool("keyup w");
  cw_gui_picture("first-play");
  cw_gui_keys("Escape");
}

static void ask_the_bots(CwWindow *window) {
  cw_gui_press(window, "Bots");
  cw_gui_press(window, "Run Trials");
  CW_GUI_WAIT(cw_gui_find_text(window, "100% (84 to 100%, 20 runs)"));
  cw_gui_press(window, "Problems");
  CW_GUI_WAIT(cw_gui_find(window, "Show Me"));
  cw_gui_point_at(window, outside);
  cw_gui_picture("first-verdict");
  cw_gui_press(window, "Problems");
  cw_gui_press(window, "Run Trials");
}

static void test_first_level(void) {
  g_autofree char *path = cw_test_path("yard.cwlevel"), *package = cw_test_path("yard.cwmap");
  CwWindow *window = cw_gui_welcome();
  lay_ground_and_walls(window);
  make_a_gate(window);
  cw_gui_press(window, "Library");
  place(window, "tree", "Model: tree", cw_vec3(8.5, 0, 7.5));
  place(window, "start", "Entity type: Player start", cw_vec3(-0.5, 0, 8.5));
  place(window, "goal", "Entity type: Goal", cw_vec3(-0.5, 0, -4.5));
  place(window, "spawner", "Entity type: Spawner", cw_vec3(9.5, 0, -7.5));
  cw_gui_enter(window, "Count", "6");
  g_assert_cmpuint(cw_gui_level(window)->entities.count, ==, 4);
  cw_gui_keys("v n");
  cw_gui_point_at(window, outside);
  cw_gui_picture("first-placed");

  win(window);
  ask_the_bots(window);
  cw_gui_keys("ctrl+s");
  cw_gui_choose_file("Save Level", path);
  CW_GUI_WAIT(!cw_document_is_modified(window->document));
  cw_gui_press(window, "Export");
  cw_gui_answer("Export", "Export…");
  cw_gui_choose_file("Export To", package);
  CW_GUI_WAIT(!window->workbench->jobs && g_file_test(package, G_FILE_TEST_EXISTS));
  cw_gui_close(window);
}

int main(int argc, char **argv) {
  cw_gui_init(&argc, &argv);
  g_test_add_func("/first-level", test_first_level);
  return cw_gui_run();
}
