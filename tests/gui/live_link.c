/* Export on Save and Run in Game, with real keys. */
#include "gui/driver.h"

#include "base/file.h"

static CwWindow *open_in_project(void) {
  cw_test_write("project.cwproject",
                "{\"format\": \"causeway-project\", \"version\": 1, \"game_command\": "
                "\"sh -c 'echo \\\"$@\\\" >>started' game {package} {x},{y},{z}\"}");
  CwGrid grid = cw_grid(CW_GRID_SQUARE, 1);
  CwLevel *level = cw_gui_lawn(&grid, 8);
  cw_test_place(level, "{'type': 'player_start'}");
  CwWindow *window = cw_gui_show(level);
  g_autofree char *path = cw_test_path("my yard.cwlevel");
  cw_gui_keys("ctrl+s");
  cw_gui_choose_file("Save Level", path);
  CW_GUI_WAIT(cw_document_path(window->document));
  cw_gui_look_at(window, cw_vec3(0, 0, 0), 8);
  return window;
}

static guint count_starts(void) {
  g_autofree char *path = cw_test_path("started"), *text = cw_file_read_text(path, NULL, NULL);
  g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
  return MAX(g_strv_length(lines), 1) - 1;
}

static bool has_stamp(const char *path, const char *stamp) {
  g_autofree char *now = cw_file_stamp(path);
  return g_str_equal(now, stamp);
}

static void test_run_in_game(void) {
  CwWindow *window = open_in_project();
  g_autofree char *package = cw_test_path("export/my yard.cwmap"), *log = cw_test_path("started");
  cw_gui_point_at(window, cw_vec3(3.5, 0, -2.5));
  cw_gui_keys("ctrl+shift+F5");
  g_assert_nonnull(cw_gui_find_text(cw_gui_dialog("Run This Command?"), "my yard.cwmap' 3."));
  cw_gui_picture("run-in-game");
  cw_gui_answer("Run This Command?", "Cancel");
  g_assert_true(has_stamp(package, ""));

  cw_gui_point_at(window, cw_vec3(3.5, 0, -2.5));
  cw_gui_keys("ctrl+shift+F5");
  cw_gui_answer("Run This Command?", "Run");
  CW_GUI_WAIT(count_starts() == 1);
  g_autofree char *told = cw_file_read_text(log, NULL, NULL),
                  *expected = g_strconcat(package, " 3.", NULL);
  g_assert_true(g_str_has_prefix(told, expected));
  cw_gui_point_at(window, cw_vec3(1, 0, 1));
  cw_gui_keys("ctrl+shift+F5");
  CW_GUI_WAIT(count_starts() == 2);

  g_autofree char *stamp = cw_file_stamp(package);
  cw_gui_command("Export on Save");
  g_autoptr(CwValue) operation = cw_test_value("{'op': 'fill', 'rect': [2, 2, 4, 4], 'top': 2}");
  g_assert_true(cw_workbench_apply(window->workbench, NULL, operation));
  cw_gui_keys("ctrl+s");
  CW_GUI_WAIT(!has_stamp(package, stamp));

  cw_test_write("project.cwproject",
                "{\"format\": \"causeway-project\", \"version\": 1, \"game_command\": \"true\"}");
  cw_gui_point_at(window, cw_vec3(-1, 0, 1));
  cw_gui_keys("ctrl+shift+F5");
  cw_gui_answer("Run This Command?", "Cancel");
  cw_gui_close(window);
}

int main(int argc, char **argv) {
  cw_gui_init(&argc, &argv);
  g_test_add_func("/live-link/run-in-game", test_run_in_game);
  return cw_gui_run();
}
