/* From the welcome page to an exported map, as a new user would go. */
#include "gui/driver.h"

#include "base/file.h"
#include "document/formats.h"
#include "tools/toolbox.h"

#include <stdio.h>

static void draw_and_bake(CwWindow *window) {
  cw_gui_keys("ctrl+n");
  cw_gui_answer("New Level", "Create");
  CW_GUI_WAIT(window->workbench);
  cw_gui_keys("b");
  cw_gui_choose(window, "Shape", "Rectangle");
  cw_gui_drag(window, cw_vec3(-5.5, 0, -3.5), cw_vec3(5.5, 0, 3.5));
  g_assert_cmpuint(cw_gui_level(window)->terrain.cell_count, ==, 96);

  cw_gui_press(window, "Bake");
  CW_GUI_WAIT(!window->workbench->jobs && cw_navigator_navmesh(window->session->navigator));
  cw_gui_press(window, "Tools: Navigation");
  cw_gui_press(window, "Path");
  cw_gui_click_at(window, cw_vec3(-4, 0, 0));
  cw_gui_click_at(window, cw_vec3(4, 0, 0));
  g_assert_nonnull(cw_gui_drawn(window, " m"));
  g_assert_cmpfloat_with_epsilon(g_ascii_strtod(cw_gui_drawn(window, " m"), NULL), 8, 0.15);
  cw_gui_picture("first-path");
}

static void test_whole_job(void) {
  g_autofree char *path = cw_test_path("first.cwlevel");
  g_autofree char *package = cw_test_path("first.cwmap");
  CwWindow *window = cw_gui_welcome();
  cw_gui_picture("welcome");
  draw_and_bake(window);
  g_autoptr(CwLevel) drawn = cw_level_copy(cw_gui_level(window));

  cw_gui_keys("ctrl+w");
  cw_gui_answer("Save Changes?", "Cancel");
  cw_gui_keys("ctrl+s");
  cw_gui_choose_file("Save Level", path);
  CW_GUI_WAIT(!cw_document_is_modified(window->document));
  cw_gui_close(window);

  window = cw_gui_welcome();
  cw_gui_press(window, "first.cwlevel");
  CW_GUI_WAIT(window->workbench);
  cw_test_assert_same_file(cw_gui_level(window), drawn);
  cw_gui_press(window, "Export");
  CW_GUI_WAIT(cw_gui_find(cw_gui_dialog("Export"), "Navmeshes"));
  cw_gui_picture("export");
  cw_gui_answer("Export", "Export…");
  cw_gui_choose_file("Export To", package);
  CW_GUI_WAIT(!window->workbench->jobs && g_file_test(package, G_FILE_TEST_EXISTS));
  g_assert_cmpint(remove(package), ==, 0);
  cw_gui_keys("ctrl+e");
  CW_GUI_WAIT(!window->workbench->jobs && g_file_test(package, G_FILE_TEST_EXISTS));
  g_autoptr(CwLevel) exported = cw_level_open(package, &(CwImportOptions){1}, NULL);
  g_assert_cmpuint(exported->terrain.cell_count, ==, drawn->terrain.cell_count);
  cw_gui_close(window);
}

static void test_bad_file(void) {
  g_autofree char *path = cw_test_write("cut.cwlevel", "<?xml version=\"1.0\"?>\n<level vers");
  CwWindow *window = cw_gui_welcome();
  cw_gui_keys("ctrl+o");
  cw_gui_choose_file("Open", path);
  g_assert_nonnull(cw_gui_find_text(cw_gui_dialog("The File Can't Be Opened"), "cut.cwlevel:2"));
  cw_gui_answer("The File Can't Be Opened", "Close");
  g_assert_null(window->document);
  cw_gui_close(window);
}

static void test_sample(const void *name) {
  CwWindow *window = cw_gui_sample(name);
  g_assert_null(cw_document_path(window->document));
  g_assert_cmpstr(cw_document_title(window->document), ==, name);
  cw_gui_close(window);
}

/* The web browser is a script that copies the page. */
static void test_manual(void) {
  g_autofree char *copy = cw_test_path("opened.html");
  g_autofree char *command =
      g_strdup_printf("sh -c 'cp \"$0\" %s.part && mv %s.part %s' %%f", copy, copy, copy);
  g_autoptr(GAppInfo) browser =
      g_app_info_create_from_commandline(command, "Browser", G_APP_INFO_CREATE_NONE, NULL);
  g_assert_true(g_app_info_set_as_default_for_type(browser, "x-scheme-handler/file", NULL));
  CwWindow *window = cw_gui_welcome();
  cw_gui_keys("F1");
  CW_GUI_WAIT(g_file_test(copy, G_FILE_TEST_EXISTS));
  g_autofree char *page = cw_file_read_text(copy, NULL, NULL);
  g_assert_nonnull(strstr(page, "href=\"docs/editing.html\""));
  cw_gui_close(window);
}

int main(int argc, char **argv) {
  cw_gui_init(&argc, &argv);
  g_test_add_func("/whole-job", test_whole_job);
  g_test_add_func("/manual", test_manual);
  g_test_add_func("/bad-file", test_bad_file);
  g_test_add_data_func("/sample/keep", "keep", test_sample);
  g_test_add_data_func("/sample/causeway", "causeway", test_sample);
  return cw_gui_run();
}
