/* Conflicts and comparisons, with real keys and a real pointer. */
#include "gui/driver.h"
#include "merge/conflicts.h"
#include "merge/merge.h"

static CwLevel *yard(void) {
  CwGrid grid = cw_grid(CW_GRID_SQUARE, 1);
  CwLevel *level = cw_gui_lawn(&grid, 10);
  cw_test_apply(level, "{'op': 'place', 'type': 'prop', 'model': 'well', 'at': [0, 0, 0]}\n"
                       "{'op': 'place', 'type': 'player_start', 'at': [-8, 0, -6]}\n"
                       "{'op': 'place', 'type': 'goal', 'name': 'Vault', 'at': [8, 0, -6]}\n"
                       "{'op': 'place', 'type': 'prop', 'model': 'stall', 'at': [-5, 0, 6]}");
  return level;
}

static guint count_conflicts(CwWindow *window) {
  g_autoptr(GArray) conflicts = cw_level_conflicts(cw_gui_level(window));
  return conflicts->len;
}

static void test_conflicts(void) {
  g_autoptr(CwLevel) base = yard(), ours = yard(), theirs = yard();
  cw_test_apply(ours, "{'op': 'set', 'ids': [1], 'at': [-3, 0, 0]}\n"
                      "{'op': 'fill', 'rect': [4, 4, 7, 7], 'bottom': 0, 'top': 0.5}");
  cw_test_apply(theirs, "{'op': 'set', 'ids': [1], 'at': [3, 0, -2]}\n"
                        "{'op': 'fill', 'rect': [4, 4, 7, 7], 'bottom': 0, 'top': 2}");
  CwWindow *window = cw_gui_show(cw_level_merge(base, ours, theirs, NULL, NULL));
  cw_gui_press(window, "Problems");
  CW_GUI_WAIT(cw_gui_find_text(window, "Both sides changed 9 cells here"));
  cw_gui_look_at(window, cw_vec3(0, 0, 0), 8);
  g_assert_nonnull(cw_gui_drawn(window, "Theirs"));
  cw_gui_point_at(window, cw_vec3(-5, 0, -3));
  cw_gui_picture("conflicts");
  cw_gui_press(window, "Keep Mine");
  CW_GUI_WAIT(!cw_gui_find_text(window, "cells here"));
  cw_gui_press(window, "Take Theirs");
  CW_GUI_WAIT(count_conflicts(window) == 0);
  g_assert_cmpfloat(cw_level_entity(cw_gui_level(window), 1)->at.x, ==, 3);
  g_assert_cmpfloat(cw_cell_summit(&cw_gui_level(window)->terrain, (CwCell){5, 5}).y, ==, 0.5);
  g_assert_null(cw_gui_drawn(window, "Theirs"));
  cw_gui_keys("ctrl+z");
  g_assert_cmpuint(count_conflicts(window), ==, 1);
  cw_gui_press(window, "Problems");
  cw_gui_close(window);
}

static void run(const char *command) {
  g_autofree char *folder = cw_test_path(".");
  int status = 1;
  g_assert_true(g_spawn_sync(folder, (char *[]){"sh", "-ec", (char *)command, NULL}, NULL,
                             G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, &status, NULL));
  g_assert_cmpint(status, ==, 0);
}

static void test_compare(void) {
  g_autofree char *path = cw_test_path("yard.cwlevel");
  CwWindow *window = cw_gui_show(yard());
  const CwComparison *comparison = window->session->comparison;
  g_assert_true(cw_level_save(cw_gui_level(window), path, NULL));
  cw_document_mark_saved(window->document, cw_gui_level(window), path);
  cw_gui_command("Compare With Last Commit");
  cw_gui_answer("The Levels Can't Be Compared", "Close");
  run("git init -q; git add yard.cwlevel; git -c user.name=A -c user.email=a@example.org commit "
      "-qm yard");
  cw_gui_command("Compare With Last Commit");
  CW_GUI_WAIT(cw_gui_find_text(window, "Nothing has changed"));

  g_autoptr(CwValue) edits = cw_test_value(
      "[{'op': 'fill', 'rect': [3, -10, 4, 4], 'bottom': 0, 'top': 2, 'material': 'stone'}, "
      "{'op': 'delete', 'ids': [4]}, {'op': 'set', 'ids': [1], 'at': [-3, 0, -2]}, "
      "{'op': 'place', 'type': 'prop', 'model': 'tree', 'at': [7, 0, 7]}]");
  g_assert_true(cw_workbench_apply(window->workbench, NULL, edits));
  CW_GUI_WAIT(cw_gui_find_text(window, "m longer"));
  g_assert_cmpuint(comparison->diff->cells->len, ==, 14);
  cw_gui_look_at(window, cw_vec3(0, 0, 0), 8);
  adw_window_title_set_subtitle(window->title, "");
  cw_gui_picture("comparison");
  cw_gui_press(window, "Stop Comparing");
  g_assert_null(comparison->title);

  cw_gui_command("Set Up Git");
  run("git config merge.causeway.driver >/dev/null; grep -q cwlevel .gitattributes");
  cw_gui_command("Compare With File");
  cw_gui_choose_file("Compare With", path);
  CW_GUI_WAIT(cw_gui_find_text(window, "Since yard.cwlevel") && comparison->consequences);
  cw_gui_close(window);
}

int main(int argc, char **argv) {
  cw_gui_init(&argc, &argv);
  g_test_add_func("/conflicts", test_conflicts);
  g_test_add_func("/compare", test_compare);
  return cw_gui_run();
}
