/* Takes the manual's screenshots: `./dev pictures`. */
#include "gui/driver.h"

#include "tools/navigator.h"

static void keep(void) {
  CwWindow *window = cw_gui_sample("keep");
  cw_gui_press(window, "Library");
  cw_gui_press(window, "Navigation");
  cw_gui_look_at(window, cw_vec3(0, 3, 0), 19);
  cw_navigator_wait(cw_navigator_of(window->workbench));
  cw_gui_press(window, "Path");
  cw_gui_click_at(window, cw_vec3(0, 0, 22));
  cw_gui_click_at(window, cw_vec3(-4, 0, -2));
  cw_gui_picture("keep");
  cw_gui_close(window);
}

static void causeway(void) {
  adw_style_manager_set_color_scheme(adw_style_manager_get_default(), ADW_COLOR_SCHEME_FORCE_DARK);
  CwWindow *window = cw_gui_sample("causeway");
  cw_gui_press(window, "Level");
  cw_gui_keys("h plus");
  cw_gui_point_at(window, window->workbench->camera.target);
  cw_gui_picture("causeway");
  cw_gui_close(window);
}

int main(int argc, char **argv) {
  cw_gui_init(&argc, &argv);
  g_test_add_func("/keep", keep);
  g_test_add_func("/causeway", causeway);
  return cw_gui_run();
}
