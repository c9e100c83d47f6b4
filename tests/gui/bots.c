/* Bots and the timeline, with real keys and a real pointer. */
#include "gui/driver.h"

static CwWindow *show_pit(void) {
  CwGrid grid = cw_grid(CW_GRID_SQUARE, 1);
  CwLevel *level = cw_gui_lawn(&grid, 0);
  cw_test_apply(level,
                "{'op': 'fill', 'rect': [-7,-7,7,7], 'top': 2.5, 'material': 'stone'}\n"
                "{'op': 'carve', 'rect': [-6,-6,6,6], 'bottom': 0}\n"
                "{'op': 'place', 'type': 'player_start', 'at': [-4,0,4], 'loadout': 'shotgun'}\n"
                "{'op': 'place', 'type': 'spawner', 'name': 'Guard', 'at': [3,0,-3], 'count': 5}");
  CwWindow *window = cw_gui_show(level);
  cw_gui_press(window, "Bots");
  cw_gui_look_at(window, cw_vec3(0, 0, 0), 9);
  return window;
}

static void apply(CwWindow *window, const char *json) {
  g_autoptr(CwValue) operation = cw_test_value(json);
  g_assert_true(cw_workbench_apply(window->workbench, NULL, operation));
}

static void test_trials(void) {
  CwWindow *window = show_pit();
  CwTrials *trials = window->session->trials;
  CwPlaytest *playtest = window->session->playtest;
  cw_gui_press(window, "Run Trials");
  CW_GUI_WAIT(cw_gui_find_text(window, "100% (84 to 100%, 20 runs)"));
  CW_GUI_WAIT(cw_gui_find_text(window, "Escapes: 0. Traps: 0. Skips: 0."));

  apply(window, "[{'op': 'define', 'kind': 'npc', 'name': 'knight', 'damage': 200, 'speed': 9, "
                "'attack_time': 0.2, 'health': 9e5},"
                "{'op': 'settings', 'promise_wins_from': 50}]");
  g_assert_cmpuint(cw_bot_results_trial(trials->now, trials->skill)->len, ==, 0);
  CW_GUI_WAIT(cw_gui_find_text(window, "-100 points since the last save"));
  cw_gui_press(window, "Problems");
  CW_GUI_WAIT(cw_gui_find_text(window, "wins 50 to 100% of its runs, but its win rate is 0%"));
  CW_GUI_WAIT(!cw_trials_status(trials));
  cw_gui_settle();
  cw_gui_choose(window, "Bots' heat map", "Deaths");
  g_assert_nonnull(cw_gui_drawn(window, "killed"));
  cw_gui_picture("bots-trials");
  cw_gui_press(window, "Problems");

  const CwTrialRun *death =
      &g_array_index(cw_bot_results_trial(trials->now, trials->skill), CwTrialRun, 0);
  g_autofree char *hash = g_strdup(death->state_hash);
  cw_gui_point(cw_gui_find_text(window, "Died after"));
  cw_gui_xdotool("click 1");
  CW_GUI_WAIT(playtest->mode == CW_PLAY_PAUSED);
  g_assert_cmpstr(cw_playtest_recording(playtest)->state_hash, ==, hash);
  cw_gui_keys("Escape");
  cw_gui_press(window, "Run Trials");
  cw_gui_close(window);
}

static void test_timeline(void) {
  CwWindow *window = show_pit();
  CwPlaytest *playtest = window->session->playtest;
  cw_gui_press(window, "Watch a Bot");
  CW_GUI_WAIT(cw_gui_find_text(window, "The bot's step: Defeat Guard"));
  CW_GUI_WAIT(playtest->mode == CW_PLAY_PAUSED);
  uint32_t length = cw_playtest_length(playtest);
  g_autofree char *hash = g_strdup(cw_playtest_recording(playtest)->state_hash);
  g_assert_cmpint(cw_moment_near(playtest->moments, length, 0)->kind, ==, CW_MOMENT_WON);

  cw_gui_press(window, "Timeline");
  CW_GUI_WAIT(playtest->replayed && !playtest->seeker);
  g_assert_cmpfloat_with_epsilon(playtest->run->recording->ticks, length / 2.0, length / 10.0);
  cw_gui_picture("bots-timeline");
  cw_gui_keys("End");
  CW_GUI_WAIT(!playtest->replayed);
  g_assert_cmpstr(cw_playtest_recording(playtest)->state_hash, ==, hash);

  /* From the start again, with the user at the keys, and then past an edit. */
  cw_gui_keys("Home");
  CW_GUI_WAIT(playtest->replayed && !playtest->seeker);
  cw_gui_press(window, "Take Over");
  g_assert_true(!playtest->bot && !playtest->replayed && playtest->mode == CW_PLAY_RUNNING);
  CW_GUI_WAIT(playtest->time > 0.6);
  cw_gui_keys("F7");
  cw_playtest_seek(playtest, 20);
  apply(window, "{'op': 'fill', 'rect': [0,3,1,4], 'bottom': 0, 'top': 1}");
  g_assert_cmpfloat_with_epsilon(playtest->time, 20.0 / CW_TICK_RATE, 1e-6);
  cw_gui_press(window, "Pause");
  CW_GUI_WAIT(playtest->run->recording->ticks > 5);
  g_assert_null(playtest->replayed);
  cw_gui_keys("Escape");

  cw_gui_press(window, "Watch a Bot");
  CW_GUI_WAIT(playtest->bot);
  cw_gui_keys("s");
  g_assert_null(playtest->bot);
  cw_gui_keys("Escape");
  cw_gui_close(window);
}

static void test_exploration(void) {
  CwWindow *window = show_pit();
  CwPlaytest *playtest = window->session->playtest;
  apply(window, "[{'op': 'carve', 'rect': [-6,-5,-3,-2], 'bottom': -0.5}, {'op': 'carve', 'rect': "
                "[-7,2,-6,4], 'bottom': 1},"
                "{'op': 'fill', 'rect': [0,0,3,3], 'bottom': 0, 'top': 1}]");
  cw_gui_press(window, "Out of reach");
  cw_gui_press(window, "Problems");
  CW_GUI_WAIT(cw_gui_find_text(window, "can leave the world"));
  cw_gui_picture("bots-explored");
  cw_gui_press(window, "Show Me");
  CW_GUI_WAIT(playtest->replayed && !playtest->read_ahead);
  uint32_t length = cw_playtest_length(playtest);
  g_assert_cmpint(cw_moment_near(playtest->moments, length, 2)->kind, ==, CW_MOMENT_LOST);
  cw_playtest_seek(playtest, length);
  CW_GUI_WAIT(!playtest->seeker);
  g_assert_cmpfloat(playtest->run->client->player.body.at.y, <, -100);
  cw_gui_keys("Escape");
  cw_gui_press(window, "Problems");
  cw_gui_close(window);
}

static void test_sweep(void) {
  CwWindow *window = show_pit();
  g_autofree char *path = cw_test_path("sweep.png");
  cw_gui_press(window, "Novice");
  cw_gui_enter(window, "To", "40");
  cw_gui_enter(window, "Runs", "5");
  cw_gui_press(window, "Make It 60%");
  cw_gui_press(window, "Use That Value");
  g_assert_cmpfloat(cw_part_number(cw_level_entity(cw_gui_level(window), 2)->parts, CW_KEY_COUNT),
                    >, 8);
  cw_gui_picture("bots-sweep");
  cw_gui_press(window, "Export…");
  cw_gui_choose_file("Export the Sweep", path);
  CW_GUI_WAIT(g_file_test(path, G_FILE_TEST_EXISTS));
  cw_gui_close(window);
}

int main(int argc, char **argv) {
  cw_gui_init(&argc, &argv);
  g_test_add_func("/bots/trials", test_trials);
  g_test_add_func("/bots/timeline", test_timeline);
  g_test_add_func("/bots/exploration", test_exploration);
  g_test_add_func("/bots/sweep", test_sweep);
  return cw_gui_run();
}
