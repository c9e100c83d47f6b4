/* Hosting and joining in the real window, with the command line at the other end. */
#include "gui/driver.h"
#include "support/program.h"

#include <signal.h>

static CwLevel *yard_new(const char *material) {
  CwGrid grid = cw_grid(CW_GRID_SQUARE, 2);
  CwLevel *level = cw_gui_lawn(&grid, 0);
  cw_test_add_slab(level, -10, -12, 10, 6, -1, 0, material);
  cw_test_place(level, "{'type': 'player_start', 'at': [0,0,2]}");
  cw_test_place(level, "{'type': 'dummy', 'at': [-4,0,-5]}");
  return level;
}

static const CwActor *other_player(const CwPlaytest *playtest) {
  CW_EACH_RECORD (CwActor, actor, playtest->frame.actors)
    if (actor->kind == CW_ACTOR_PLAYER)
      return actor;
  return NULL;
}

static bool is_drawn(const CwPlaytest *playtest, const CwActor *actor) {
  CW_EACH_RECORD (CwMeshInstance, instance, playtest->frame.instances)
    if (cw_distance(instance->transform.origin, actor->at) < 0.3)
      return true;
  return false;
}

static void show_play_page(CwWindow *window) {
  cw_gui_press(gtk_widget_get_ancestor(cw_gui_find(window, "Bots"), GTK_TYPE_NOTEBOOK), "Play");
}

static void test_hosting(void) {
  CwWindow *window = cw_gui_show(yard_new("grass"));
  CwPlaytest *playtest = window->session->playtest;
  show_play_page(window);
  cw_gui_press(window, "Host…");
  cw_gui_dialog("Host a Game");
  cw_gui_keys("Tab 0");
  cw_gui_picture("together-host");
  cw_gui_answer("Host a Game", "Host");
  CW_GUI_WAIT(playtest->shared);
  cw_test_write_json(
      "moves.jsonl",
      "{'time': 0, 'forward': 1}\n{'time': 0.6, 'turn': 350}\n{'time': 0.8, 'fire': true}");
  g_autofree char *arguments = g_strdup_printf(
      "play --join %s --seconds 600 --timeout 600 --inputs moves.jsonl", playtest->shared->address);
  GSubprocess *guest = cw_test_cli_start(arguments);
  const CwScoreboard *board = playtest->shared->board;
  CW_GUI_WAIT(board->scores->len == 2 && g_array_index(board->scores, CwScore, 1).shots > 0);
  g_assert_true(is_drawn(playtest, other_player(playtest)));
  g_assert_nonnull(cw_gui_drawn(window, "Player 2"));
  g_assert_nonnull(cw_gui_find_text(window, "2 players"));
  cw_gui_picture("together-hosting");

  /* The game goes on in a pause, and an edit doesn't reach it. */
  cw_gui_keys("F7");
  CW_GUI_WAIT(cw_gui_find_text(window, "Player 2: health 100"));
  g_autoptr(CwValue) carve =
      cw_test_value("{'op': 'carve', 'rect': [-10,-12,10,6], 'bottom': -2, 'top': 1}");
  cw_gui_picture("together-paused");
  g_assert_true(cw_workbench_apply(window->workbench, NULL, carve));
  double paused = playtest->time;
  CW_GUI_WAIT(playtest->time > paused + 0.3);
  g_assert_true(playtest->run->client->player.body.grounded);
  cw_gui_keys("Escape");
  g_assert_null(playtest->shared);
  g_autoptr(CwValue) result = cw_test_cli_finish(guest, 0);
  g_assert_cmpuint(cw_value_count(cw_value_get(result, "players")), ==, 2);
  cw_gui_close(window);
}

static CwWindow *window_besides(CwWindow *known) {
  for (GList *item = gtk_application_get_windows(gtk_window_get_application(GTK_WINDOW(known)));
       item; item = item->next)
    if (CW_IS_WINDOW(item->data) && item->data != known)
      return item->data;
  return NULL;
}

static void test_joining(void) {
  g_autoptr(CwLevel) theirs = yard_new("sand");
  g_autofree char *path = cw_test_path("theirs.cwlevel");
  g_assert_true(cw_level_save(theirs, path, NULL));
  GSubprocess *server =
      cw_test_cli_start("serve theirs.cwlevel --port 0 --password secret --timeout 600");
  CwWindow *own = cw_gui_show(yard_new("grass"));
  g_autoptr(CwLevel) before = cw_level_copy(cw_gui_level(own));
  g_autofree char *address = cw_test_cli_address(server);
  show_play_page(own);
  cw_gui_press(own, "Join…");
  cw_gui_dialog("Join a Game");
  cw_gui_type(address);
  cw_gui_keys("Tab");
  cw_gui_type("secret");
  cw_gui_picture("together-join");
  cw_gui_keys("Return");
  CW_GUI_WAIT(window_besides(own) && window_besides(own)->session->playtest->shared);
  CwWindow *window = window_besides(own);
  CwPlaytest *playtest = window->session->playtest;
  CW_GUI_WAIT(gtk_window_is_active(GTK_WINDOW(window)));
  cw_gui_xdotool("keydown w");
  CW_GUI_WAIT(g_array_index(playtest->shared->board->scores, CwScore, 0).at.z < 1.5);
  cw_gui_xdotool("keyup w");
  cw_gui_picture("together-joined");
  g_subprocess_send_signal(server, SIGINT);
  cw_value_unref(cw_test_cli_finish(server, 0));
  CW_GUI_WAIT(cw_gui_find_text(window, "the host ended the game"));
  cw_gui_picture("together-ended");
  g_assert_null(playtest->run);
  g_assert_true(cw_level_same(before, cw_gui_level(own)));
  cw_gui_close(window);
  cw_gui_close(own);
}

int main(int argc, char **argv) {
  cw_gui_init(&argc, &argv);
  g_test_add_func("/together/hosting", test_hosting);
  g_test_add_func("/together/joining", test_joining);
  return cw_gui_run();
}
