/* A designer edits a weapon's script, fires it, and mends it in another editor. */
#include "base/file.h"
#include "gui/driver.h"

static const CwPlaytest *playtest_of(const CwWindow *window) {
  return window->session->playtest;
}

static guint impacts_of(const CwWindow *window) {
  return GPOINTER_TO_UINT(
      g_hash_table_lookup(playtest_of(window)->run->impacts, g_intern_string("dirt_puff")));
}

static void test_weapon(void) {
  CwGrid grid = cw_grid(CW_GRID_SQUARE, 1);
  CwLevel *level = cw_gui_lawn(&grid, 12);
  g_autofree char *path = cw_test_write("own.lua", "function on_fire(shot) shot:pellet{} end\n"
                                                   "function on_alt_fire() misspelt()"),
                  *fields = g_strdup_printf("{'script': '%s', 'cooldown_time': 0}", path);
  cw_test_define(level, "weapon", "shotgun", fields);
  cw_test_place(level, "{'type': 'player_start'}");
  CwWindow *window = cw_gui_show(level);

  cw_gui_keys("F4");
  GtkWindow *page = cw_gui_dialog("Weapons");
  cw_gui_point(cw_gui_find_text(page, "Script"));
  cw_gui_xdotool("click 1");
  CW_GUI_WAIT(cw_gui_find_text(page, "Line 2: 'end' expected"));
  cw_gui_picture("script-error");
  cw_gui_press(page, "Lua code");
  cw_gui_type(" end");
  CW_GUI_WAIT(cw_gui_find(page, "Second trigger"));
  cw_gui_settle();
  cw_gui_press(page, "Second trigger");
  /* The chart's errors have the file's name, and the editor's don't. */
  CW_GUI_WAIT(cw_gui_find_text(page, "own.lua:2: attempt to call"));
  cw_gui_keys("Escape");
  CW_GUI_WAIT(cw_gui_find_text(window, "1 error"));

  cw_gui_keys("F5");
  CW_GUI_WAIT(playtest_of(window)->mode == CW_PLAY_RUNNING);
  cw_gui_xdotool("click 3");
  CW_GUI_WAIT(window->session->script_log.problems->len == 1);
  cw_playtest_set_paused(window->session->playtest, true);
  const CwCatalog *before = playtest_of(window)->run->arena->level->catalog;
  g_free(cw_test_write("own.lua", "function on_alt_fire(s) s:pellet{pitch = -40} end"));
  CW_GUI_WAIT(playtest_of(window)->run->arena->level->catalog != before);
  cw_playtest_set_paused(window->session->playtest, false);
  cw_gui_xdotool("mousedown 3");
  CW_GUI_WAIT(impacts_of(window) > 0);
  cw_gui_xdotool("mouseup 3");
  cw_gui_close(window);
}

int main(int argc, char **argv) {
  cw_gui_init(&argc, &argv);
  g_test_add_func("/scripts/weapon", test_weapon);
  return cw_gui_run();
}
