#include "gui/driver.h"

static void test_old_driver(void) {
  CwWindow *window = cw_gui_sample("keep");
  g_assert_nonnull(cw_gui_find(window, "No OpenGL 3.3"));
  cw_gui_picture("no-opengl");
  cw_gui_press(window, "Bake");
  CW_GUI_WAIT(cw_gui_find_text(window, "Baked"));
  cw_gui_close(window);
}

int main(int argc, char **argv) {
  g_setenv("MESA_GL_VERSION_OVERRIDE", "2.1", true);
  g_setenv("MESA_GLES_VERSION_OVERRIDE", "2.0", true);
  cw_gui_init(&argc, &argv);
  g_test_add_func("/old-driver", test_old_driver);
  return cw_gui_run();
}
