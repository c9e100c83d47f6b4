/* Seeded commands, clicks and drags in the real window. A warning from GTK is fatal. */
#include "gui/driver.h"

#include "app/shell/editor.h"
#include "app/widgets/actions.h"
#include "tools/toolbox.h"

/* These end the test's window, or start another program. */
static const char *const left_out[] = {"close", "quit", "manual", NULL};

static void close_dialogs(CwWindow *window) {
  g_autoptr(GList) all = gtk_window_list_toplevels();
  g_list_foreach(all, (GFunc)(void (*)(void))g_object_ref, NULL);
  for (GList *item = all; item; item = item->next) {
    if (item->data != window && gtk_widget_get_visible(item->data))
      gtk_window_close(item->data);
    g_object_unref(item->data);
  }
}

static void run_command(CwWindow *window, GRand *random) {
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  CW_EACH_ACTION (action) {
    if (!g_strv_contains(left_out, action->name) &&
        g_action_group_get_action_enabled(G_ACTION_GROUP(window), action->name))
      g_ptr_array_add(names, (void *)action->name);
  }
  const char *name = names->pdata[g_rand_int_range(random, 0, (int)names->len)];
  g_test_message("%s", name);
  g_action_group_activate_action(G_ACTION_GROUP(window), name, NULL);
  cw_gui_settle();
  close_dialogs(window);
}

static void drag(GRand *random) {
  int at[4];
  for (size_t i = 0; i < G_N_ELEMENTS(at); i++)
    at[i] = i % 2 ? g_rand_int_range(random, 260, 460) : g_rand_int_range(random, 520, 780);
  cw_gui_xdotool("mousemove %d %d mousedown 1", at[0], at[1]);
  cw_gui_xdotool("mousemove %d %d mouseup 1", at[2], at[3]);
}

static void test_random_actions(void) {
  static const char *const panels[] = {"outliner",  "library",    "history", "world",
                                       "inspector", "navigation", "play",    "level"};
  g_autoptr(GRand) random = g_rand_new_with_seed(g_test_slow() ? g_test_rand_int() : 5);
  CwGrid grid = cw_grid(CW_GRID_HEX, 1);
  CwLevel *level = cw_gui_lawn(&grid, 8);
  cw_test_place(level, "{'type':'player_start'}");
  cw_test_place(level, "{'type':'prop', 'model':'crate', 'at':[2,0,2]}");
  CwWindow *window = cw_gui_show(level);
  for (int step = 0; step < (g_test_slow() ? 1500 : 90); step++) {
    int draw = g_rand_int_range(random, 0, 10);
    if (draw < 6)
      run_command(window, random);
    else if (draw < 9)
      drag(random);
    else
      cw_editor_show_panel(window->editor,
                           panels[g_rand_int_range(random, 0, G_N_ELEMENTS(panels))]);
    if (window->session->playtest->mode != CW_PLAY_STOPPED && draw % 3 == 0)
      cw_playtest_stop(window->session->playtest);
  }
  g_assert_cmpuint(cw_document_step_count(window->document), >, 1);
  cw_gui_close(window);
}

/* cw_gui_close() checks that the level is freed. */
static void test_close_while_busy(void) {
  CwWindow *window = cw_gui_sample("isles");
  cw_navigator_bake(window->session->navigator);
  cw_gui_keys("F5");
  g_assert_cmpint(window->session->playtest->mode, ==, CW_PLAY_RUNNING);
  cw_navigator_bake(window->session->navigator);
  g_assert_nonnull(window->workbench->jobs);
  cw_gui_close(window);
}

int main(int argc, char **argv) {
  cw_gui_init(&argc, &argv);
  g_test_add_func("/random-actions", test_random_actions);
  g_test_add_func("/close-while-busy", test_close_while_busy);
  return cw_gui_run();
}
