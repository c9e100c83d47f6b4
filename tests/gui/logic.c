/* Builds a small dungeon's logic with the mouse and keyboard alone, and wins it. */
#include "gui/driver.h"

/* Three rooms in a row, going north, and a terrace behind the last. */
static CwLevel *shell_new(void) {
  CwGrid grid = cw_grid(CW_GRID_SQUARE, 1);
  CwLevel *level = cw_gui_lawn(&grid, 0);
  cw_test_apply(level, "{'op': 'fill', 'rect': [-6,-16,6,13], 'top': 1.75}\n{'op': 'fill', 'rect': "
                       "[-6,-16,6,-9], 'top': 3}\n"
                       "{'op': 'carve', 'rect': [-5,6,5,12], 'bottom': 0}\n{'op': 'carve', 'rect': "
                       "[-5,-2,5,5], 'bottom': 0}\n"
                       "{'op': 'carve', 'rect': [-5,-9,5,-3], 'bottom': 0}\n{'op': 'carve', "
                       "'rect': [-1,-3,1,6], 'bottom': 0}\n");
  return level;
}

static void take_up(CwWindow *window, const char *search, const char *item) {
  cw_gui_press(window, "Search the library");
  cw_gui_keys("ctrl+a");
  cw_gui_type(search);
  cw_gui_press(window, item);
}

static void place(CwWindow *window, const char *search, const char *item, CwVec3 at) {
  take_up(window, search, item);
  cw_gui_click_at(window, at);
}

static const CwSolution *solution_of(CwWindow *window) {
  cw_navigator_wait(window->session->navigator);
  return window->session->navigator->review->solution;
}

static void put_doors_in(CwWindow *window) {
  cw_gui_keys("shift+l");
  cw_gui_click_at(window, cw_vec3(-0.3, 0, -2.3));
  /* Beside the door, in its opening: this must not put a second one there. */
  size_t steps = cw_document_position(window->document);
  cw_gui_click_at(window, cw_vec3(0.4, 0, -2.1));
  g_assert_cmpuint(cw_document_position(window->document), ==, steps);
  cw_gui_enter(window, "Key", "red");
  cw_gui_click_at(window, cw_vec3(0.4, 0, 5.7));
  const CwEntity *door = cw_level_entity(cw_gui_level(window), 4);
  g_assert_cmpfloat(cw_distance(door->at, cw_vec3(0, 0, 5.5)), <, 0.06);
  g_assert_cmpfloat(cw_value_get_point(door->values, "size").x, ==, 2);
}

static void wire_up(CwWindow *window) {
  cw_gui_keys("shift+u");
  cw_gui_click_at(window, cw_vec3(1.5, 0.5, 1.5));
  cw_gui_click_at(window, cw_vec3(0, 2.5, -2.5));
  CW_GUI_WAIT(cw_gui_find(window, "Remove Wire"));
  cw_gui_picture("logic-wire");
  cw_gui_press(window, "Only once");
  cw_gui_keys("v");
  cw_gui_click_at(window, cw_vec3(1.5, 0.5, 1.5));
  cw_gui_press(window, "Inspector");
  CW_GUI_WAIT(
      cw_gui_find_text(window, "The first time that switch 6 is switched on, open door 3."));
  cw_gui_press(window, "The first time that switch 6 is switched on, open door 3.");
  cw_gui_choose(window, "Do", "open or close door 3");
  CW_GUI_WAIT(cw_gui_find_text(window, "switched on, open or close door 3."));
  cw_gui_picture("logic-inspector");
  cw_gui_keys("Escape");
}

static void build(CwWindow *window) {
  cw_gui_press(window, "Library");
  place(window, "start", "Entity type: Player start", cw_vec3(0.5, 0, 11.5));
  place(window, "goal", "Entity type: Goal", cw_vec3(0.5, 3, -14.5));
  put_doors_in(window);
  take_up(window, "lift", "Entity type: Lift");
  cw_gui_click_at(window, cw_vec3(0, 0, -7.5));
  cw_gui_click_at(window, cw_vec3(0, 3, -10.5));
  place(window, "switch", "Entity type: Switch", cw_vec3(1.5, 0, 1.5));
  wire_up(window);
  place(window, "key red", "Model: logic_key_red", cw_vec3(-3, 0, 2));
  g_assert_cmpstr(solution_of(window)->verdict.message, ==, "The red key is behind the red door.");
  cw_gui_press(window, "Problems");
  CW_GUI_WAIT(cw_gui_find_text(window, "The red key is behind the red door."));
  cw_gui_picture("logic-problem");
  cw_gui_press(window, "Problems");
  cw_gui_keys("ctrl+z");
  place(window, "key red", "Model: logic_key_red", cw_vec3(0.5, 0, 8.5));
  g_assert_cmpint(solution_of(window)->winnability, ==, CW_WINNABLE);
  cw_gui_keys("v shift+F4");
  CW_GUI_WAIT(cw_gui_drawn(window, "4") && cw_gui_find_text(window, "3. Turn switch 6 on"));
  cw_gui_picture("logic-route");
}

static const CwPlayer *player_of(const CwPlaytest *playtest) {
  return cw_first_player(cw_local_run_sim(playtest->run));
}

/* In taps, so that a slow frame doesn't carry the player too far. */
static void walk_north_to(const CwPlaytest *playtest, double z) {
  for (int taps = 0; player_of(playtest)->body.at.z > z && playtest->mode == CW_PLAY_RUNNING;
       taps++) {
    g_assert_cmpint(taps, <, 500);
    bool is_far = player_of(playtest)->body.at.z > z + 5;
    cw_gui_xdotool(is_far ? "keydown w" : "keydown w keyup w");
  }
  cw_gui_xdotool("keyup w");
}

static void win(CwWindow *window) {
  const CwPlaytest *playtest = window->session->playtest;
  cw_gui_keys("F5");
  walk_north_to(playtest, 2.6);
  cw_gui_picture("logic-play");
  cw_gui_keys("f");
  CW_GUI_WAIT(window->session->log.lines->len == 1);
  cw_gui_keys("F7");
  CW_GUI_WAIT(cw_gui_find_text(window, "s: The first time that"));
  cw_gui_picture("logic-log");
  cw_gui_keys("F7");
  walk_north_to(playtest, -6.8);
  /* One who got on at the platform's very edge arrives 1.4 m short of its middle. */
  CW_GUI_WAIT(player_of(playtest)->body.at.z < -9);
  cw_gui_xdotool("keydown w");
  CW_GUI_WAIT(cw_gui_find_text(window, "You Won"));
  cw_gui_xdotool("keyup w");
  cw_gui_picture("logic-won");
  cw_gui_press(window, "Again");
  CW_GUI_WAIT(playtest->mode == CW_PLAY_RUNNING && player_of(playtest)->body.at.z > 10);
  cw_gui_keys("Escape");
}

static void test_build_and_win(void) {
  CwWindow *window = cw_gui_show(shell_new());
  CwCamera camera = window->workbench->camera;
  camera.pitch = -72;
  camera.yaw = 60;
  cw_workbench_set_camera(window->workbench, camera);
  cw_gui_look_at(window, cw_vec3(0, 0, -2), 11);
  build(window);
  win(window);
  cw_gui_close(window);
}

int main(int argc, char **argv) {
  cw_gui_init(&argc, &argv);
  g_test_add_func("/logic/build-and-win", test_build_and_win);
  return cw_gui_run();
}
