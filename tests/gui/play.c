/* The play-test and the spread previews, with real keys and a real pointer. */
#include "gui/driver.h"

#include "base/file.h"
#include "tools/toolbox.h"

static CwLevel *gallery(void) {
  CwGrid grid = cw_grid(CW_GRID_SQUARE, 1);
  CwLevel *level = cw_gui_lawn(&grid, 20);
  cw_test_place(level, "{'type': 'player_start'}");
  cw_test_place(level, "{'type': 'dummy', 'at': [0,0,-6], 'health': 1000, 'recovery': 600}");
  return level;
}

static const CwPlayer *player_of(const CwPlaytest *playtest) {
  return cw_first_player(cw_local_run_sim(playtest->run));
}

static void let_ticks_pass(const CwPlaytest *playtest) {
  double until = playtest->time + 0.1;
  CW_GUI_WAIT(playtest->time > until);
}

static void test_play_and_return(void) {
  CwWindow *window = cw_gui_show(gallery());
  CwPlaytest *playtest = window->session->playtest;
  g_autoptr(CwLevel) before = cw_level_copy(cw_gui_level(window));
  cw_gui_keys("b");
  cw_gui_point_at(window, cw_vec3(3, 0, 3));
  CwCamera camera = window->workbench->camera;
  const CwTool *tool = window->workbench->tool;

  cw_gui_keys("F5");
  g_assert_cmpint(playtest->mode, ==, CW_PLAY_RUNNING);
  cw_gui_xdotool("click 1");
  CW_GUI_WAIT(cw_sim_actor(cw_local_run_sim(playtest->run), 1)->health < 1000);
  g_assert_cmpint(player_of(playtest)->slots[0].loaded, ==, 7);
  cw_gui_xdotool("mousemove_relative -- -200 0");
  cw_gui_xdotool("mousemove_relative -- -100 50");
  CW_GUI_WAIT(player_of(playtest)->pitch < 0);
  let_ticks_pass(playtest);
  g_assert_cmpfloat_with_epsilon(player_of(playtest)->yaw, 30, 0.01);
  g_assert_cmpfloat_with_epsilon(player_of(playtest)->pitch, -5, 0.01);

  cw_gui_xdotool("keydown w");
  CW_GUI_WAIT(cw_length(player_of(playtest)->body.at) > 1);
  cw_gui_xdotool("keyup w");
  g_assert_cmpfloat_with_epsilon(cw_yaw_of(player_of(playtest)->body.at), 30, 0.01);
  cw_gui_keys("3 h Delete ctrl+z");
  CW_GUI_WAIT(player_of(playtest)->slot == 2);

  cw_gui_keys("Escape");
  g_assert_cmpint(playtest->mode, ==, CW_PLAY_STOPPED);
  g_assert_true(window->workbench->tool == tool);
  g_assert_true(cw_camera_equal(&window->workbench->camera, &camera));
  g_assert_cmpuint(cw_document_position(window->document), ==, 0);
  cw_test_assert_same_file(before, cw_gui_level(window));
  cw_gui_close(window);
}

static void test_losing_focus(void) {
  CwWindow *window = cw_gui_show(gallery());
  CwPlaytest *playtest = window->session->playtest;
  cw_gui_keys("F5");
  cw_gui_xdotool("keydown s");
  CW_GUI_WAIT(playtest->controller.held != 0);
  GtkWindow *other = GTK_WINDOW(gtk_window_new());
  gtk_window_present(other);
  CW_GUI_WAIT(!gtk_window_is_active(GTK_WINDOW(window)));
  cw_gui_xdotool("keyup s mousemove_relative -- 100 0");
  let_ticks_pass(playtest);
  g_assert_cmpuint(playtest->controller.held, ==, 0);
  g_assert_cmpfloat(player_of(playtest)->yaw, ==, 0);
  gtk_window_destroy(other);
  cw_gui_close(window);
}

static void test_pause_step_and_replay(void) {
  CwWindow *window = cw_gui_show(gallery());
  CwPlaytest *playtest = window->session->playtest;
  cw_gui_press(window, "Play");
  cw_gui_keys("space");
  let_ticks_pass(playtest);
  cw_gui_keys("F7");
  g_assert_cmpint(playtest->mode, ==, CW_PLAY_PAUSED);
  uint32_t ticks = playtest->run->recording->ticks;
  cw_gui_keys("shift+F7 shift+F7");
  g_assert_cmpuint(playtest->run->recording->ticks, ==, ticks + 2);

  g_autofree char *path = cw_test_path("run.cwrun");
  cw_gui_command("Save Recording");
  cw_gui_choose_file("Save Recording", path);
  CW_GUI_WAIT(g_file_test(path, G_FILE_TEST_EXISTS));
  g_autoptr(CwRecording) saved = cw_recording_load(path, NULL);
  cw_gui_keys("ctrl+F5");
  CW_GUI_WAIT(playtest->mode == CW_PLAY_PAUSED && !playtest->replayed);
  g_assert_cmpstr(cw_local_run_recording(playtest->run)->state_hash, ==, saved->state_hash);
  cw_gui_close(window);
}

static void test_weapon_page(void) {
  CwWindow *window = cw_gui_show(gallery());
  cw_gui_keys("F4");
  GtkWindow *page = cw_gui_dialog("Weapons");
  cw_gui_press(page, "Pellets");
  cw_gui_keys("ctrl+a");
  cw_gui_type("3");
  cw_gui_keys("Return");
  const CwValue *shotgun = cw_catalog_find(cw_gui_level(window)->catalog, "weapon", "shotgun");
  g_assert_cmpfloat(cw_value_get_number(shotgun, "pellets"), ==, 3);

  g_autofree char *path = cw_test_path("pellets.csv");
  cw_gui_press(page, "Pellets…");
  cw_gui_choose_file("Export Spread", path);
  CW_GUI_WAIT(g_file_test(path, G_FILE_TEST_EXISTS));
  g_autofree char *table = cw_file_read_text(path, NULL, NULL);
  g_auto(GStrv) rows = g_strsplit(g_strchomp(table), "\n", -1);
  g_assert_cmpuint(g_strv_length(rows), ==, 1 + 256 * 3);
  cw_gui_close(window);
}

int main(int argc, char **argv) {
  cw_gui_init(&argc, &argv);
  g_test_add_func("/play/play-and-return", test_play_and_return);
  g_test_add_func("/play/losing-focus", test_losing_focus);
  g_test_add_func("/play/pause-step-and-replay", test_pause_step_and_replay);
  g_test_add_func("/play/weapon-page", test_weapon_page);
  return cw_gui_run();
}
