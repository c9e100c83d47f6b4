/* The swarm in the edit view and in play, with real keys and a real pointer. */
#include "gui/driver.h"

#include "sim/logic/outcome.h"
#include "sim/npc/swarm_state.h"
#include "tools/toolbox.h"

static CwWindow *show_lawn(const char *const *entities) {
  CwGrid grid = cw_grid(CW_GRID_SQUARE, 1);
  CwLevel *level = cw_gui_lawn(&grid, 12);
  cw_test_place(level, "{'type': 'player_start'}");
  for (; *entities; entities++)
    cw_test_place(level, *entities);
  CwWindow *window = cw_gui_show(level);
  cw_gui_press(gtk_widget_get_ancestor(cw_gui_find(window, "Navigation"), GTK_TYPE_NOTEBOOK),
               "Play");
  cw_gui_look_at(window, cw_vec3(0, 0, 0), 11);
  return window;
}

static void apply(CwWindow *window, const char *json) {
  g_autoptr(CwValue) operation = cw_test_value(json);
  g_assert_true(cw_workbench_apply(window->workbench, NULL, operation));
  cw_navigator_wait(window->session->navigator);
}

static void test_preview(void) {
  CwWindow *window = show_lawn((const char *[]){NULL});
  CwSwarmView *view = window->session->swarm_view;
  g_autoptr(CwLevel) before = cw_level_copy(cw_gui_level(window));
  cw_gui_keys("shift+w");
  cw_gui_click_at(window, cw_vec3(-7, 0, 0));
  cw_gui_drag(window, cw_vec3(0, 0, 5), cw_vec3(5, 0, 0));
  g_assert_cmpfloat(cw_distance(view->preview.target, cw_vec3(5, 0, 0)), <, 0.2);
  cw_gui_press(window, "Pause the Swarm");
  cw_swarm_preview_advance(view, 15 * CW_TICK_RATE);
  CW_GUI_WAIT(cw_gui_find_text(window, "8 attacking · 12 waiting"));
  g_assert_true(cw_level_same(before, cw_gui_level(window)));

  const CwSwarm *swarm = cw_sim_swarm(view->preview.sim);
  CwVec3 head = swarm->npcs[cw_target_at(swarm, 0)->holders[CW_RING_MELEE][1] - 1].spot.at;
  cw_gui_press(window, "Slots");
  cw_gui_click_at(window, cw_add(head, cw_vec3(0, 1.7, 0)));
  g_assert_nonnull(cw_gui_drawn(window, "Attacking: it holds slot 2"));
  cw_gui_picture("swarm-read");

  /* The target goes behind a wall that is raised while they stand there. */
  apply(window, "{'op': 'fill', 'rect': [-4, -12, -3, 12], 'bottom': 0, 'top': 3}");
  cw_gui_click_at(window, cw_vec3(-9, 0, -3));
  cw_swarm_preview_advance(view, 15 * CW_TICK_RATE);
  CW_GUI_WAIT(cw_gui_find_text(window, "20 stuck"));
  cw_gui_press(window, "Remove the Swarm");
  cw_gui_choose(window, "Heat map", "Jams");
  cw_gui_press(window, "Problems");
  CW_GUI_WAIT(cw_gui_find_text(window, "(knight) stuck here: no route"));
  g_assert_nonnull(cw_gui_drawn(window, "s held up"));
  g_assert_nonnull(cw_gui_find_text(window, "First contact after"));
  cw_gui_picture("swarm-heat");
  cw_gui_press(window, "Problems");
  cw_gui_close(window);
}

static void test_battle_and_cover(void) {
  CwWindow *window = show_lawn((const char *[]){NULL});
  apply(window,
        "[{'op': 'define', 'kind': 'npc', 'name': 'ally', 'base': 'knight', 'team': 'players'},"
        "{'op': 'define', 'kind': 'npc', 'name': 'bowman', 'base': 'archer', 'team': 'players'},"
        "{'op': 'fill', 'rect': [-6, -5, -5, -2], 'bottom': 0, 'top': 1},"
        "{'op': 'fill', 'rect': [-5, 3, -4, 6], 'bottom': 0, 'top': 2.5},"
        "{'op': 'set', 'ids': [1], 'at': [-11, 0, 11]},"
        "{'op': 'place', 'type': 'spawner', 'at': [-8, 0, 0], 'npc': 'ally', 'count': 12},"
        "{'op': 'place', 'type': 'spawner', 'at': [-10, 0, -5], 'npc': 'bowman', 'count': 3},"
        "{'op': 'place', 'type': 'spawner', 'at': [9, 0, -2], 'count': 14}]");
  cw_gui_press(window, "Navigation");
  cw_gui_choose(window, "View", "Cover");
  cw_navigator_wait(window->session->navigator);
  g_assert_nonnull(cw_gui_find_text(window, "Low: hides one who crouches"));
  cw_gui_picture("cover");
  cw_gui_choose(window, "View", "Exposure");
  cw_navigator_wait(window->session->navigator);
  CW_GUI_WAIT(cw_gui_drawn(window, " m"));
  g_autofree char *longest = g_strdup(cw_gui_drawn(window, " m"));
  cw_gui_picture("exposure-all");
  cw_gui_click_at(window, cw_vec3(9, 0.5, -2));
  cw_navigator_wait(window->session->navigator);
  CW_GUI_WAIT(g_strcmp0(cw_gui_drawn(window, " m"), longest) != 0);
  cw_gui_picture("exposure");
  cw_navigator_set_shown(window->session->navigator, false);

  CwPlaytest *playtest = window->session->playtest;
  CwCamera camera = window->workbench->camera;
  cw_gui_keys("F5 F7");
  cw_workbench_set_camera(window->workbench, camera);
  for (int second = 2; second <= 32; second *= 2) {
    while (playtest->time < second)
      cw_playtest_step(playtest);
    g_autofree char *name = g_strdup_printf("battle-%02d", second);
    cw_gui_settle();
    cw_gui_picture(name);
  }
  g_assert_cmpint(cw_sim_tally(cw_local_run_sim(playtest->run))->kills, ==, 0);
  int dead = 0;
  const CwSwarm *swarm = cw_sim_swarm(cw_local_run_sim(playtest->run));
  for (int i = 0; i < swarm->count; i++)
    dead += swarm->npcs[i].state == CW_NPC_DEAD;
  g_assert_cmpint(dead, >=, 10);
  cw_gui_close(window);
}

static const char *text_of(CwWindow *window, CwId id, const char *field) {
  return cw_value_get_text(cw_level_entity(cw_gui_level(window), id)->values, field);
}

static void test_wiring_and_play_from_the_pointer(void) {
  CwWindow *window = show_lawn((const char *[]){
      "{'type': 'spawner', 'at': [-8, 0, 0], 'count': 3}", "{'type': 'trigger', 'at': [6, 0, 0]}",
      "{'type': 'pickup', 'at': [0, 0, 6], 'gives': 'ammunition'}", NULL});
  g_assert_cmpstr(g_quark_to_string(cw_level_entity(cw_gui_level(window), 4)->parts->model->name),
                  ==, "pickup_ammunition");
  cw_gui_keys("shift+r");
  cw_gui_click_at(window, cw_vec3(-6, 0, 6));
  cw_gui_click_at(window, cw_vec3(-2, 0, -6));
  cw_gui_keys("Return shift+u");
  cw_gui_click_at(window, cw_vec3(6, 0.7, 0));
  cw_gui_click_at(window, cw_vec3(-8, 1.2, 0));
  cw_gui_drag(window, cw_vec3(-8, 1.2, 0), cw_vec3(-6, 0.7, 6));
  g_assert_cmpstr(text_of(window, 3, "targets"), ==, "spawner 2");
  g_assert_cmpstr(text_of(window, 2, "patrol"), ==, "patrol 5");
  cw_gui_picture("swarm-wiring");

  const CwPlaytest *playtest = window->session->playtest;
  cw_gui_point_at(window, cw_vec3(7, 0, 1));
  cw_gui_keys("shift+F5");
  CW_GUI_WAIT(playtest->time > 0.1);
  const CwSim *sim = cw_local_run_sim(playtest->run);
  g_assert_cmpfloat(cw_distance(cw_first_player(sim)->body.at, cw_vec3(7, 0, 1)), <, 0.2);
  g_assert_cmpint(cw_sim_swarm(sim)->count, ==, 3);
  cw_gui_keys("Escape");

  apply(window, "{'op': 'set', 'ids': [2], 'name': 'Camp'}");
  g_assert_cmpstr(text_of(window, 3, "targets"), ==, "Camp");
  apply(window, "{'op': 'set', 'ids': [3], 'targets': 'Cam'}");
  const GPtrArray *problems = window->session->navigator->review->problems;
  g_assert_cmpuint(problems->len, ==, 3);
  g_assert_cmpstr(((const CwProblem *)problems->pdata[0])->kind, ==, "wiring");
  g_assert_cmpstr(((const CwProblem *)problems->pdata[2])->kind, ==, "unwinnable");
  cw_gui_close(window);
}

static bool route_is(CwWindow *window, const char *json) {
  g_autoptr(CwValue) wanted = cw_test_value(json);
  return cw_value_equal(cw_value_get(cw_level_entity(cw_gui_level(window), 2)->values, "points"),
                        wanted);
}

static void test_route_points_in_the_inspector(void) {
  CwWindow *window = show_lawn((const char *[]){
      "{'type': 'patrol', 'at': [-6, 0, 0], 'points': [[-6, 0, 0], [2, 0, 4], [6, 0, 0]]}", NULL});
  cw_gui_click_at(window, cw_vec3(-6, 0.7, 0));
  cw_gui_press(window, "Inspector");
  cw_gui_press(window, "3 points");
  cw_gui_press(window, "Add a point after point 1");
  CW_GUI_WAIT(route_is(window, "[[-6, 0, 0], [-2, 0, 2], [2, 0, 4], [6, 0, 0]]"));
  cw_gui_press(window, "Add a point after point 4");
  cw_gui_press(window, "Point 5 Z");
  cw_gui_picture("swarm-points");
  cw_gui_press(window, "Remove point 3");
  CW_GUI_WAIT(route_is(window, "[[-6, 0, 0], [-2, 0, 2], [6, 0, 0], [10, 0, -4]]"));
  cw_gui_press(window, "Remove point 4");
  cw_gui_enter(window, "Point 2 Z", "-3.5");
  CW_GUI_WAIT(route_is(window, "[[-6, 0, 0], [-2, 0, -3.5], [6, 0, 0]]"));
  cw_gui_keys("ctrl+z");
  CW_GUI_WAIT(route_is(window, "[[-6, 0, 0], [-2, 0, 2], [6, 0, 0]]"));
  cw_gui_close(window);
}

int main(int argc, char **argv) {
  cw_gui_init(&argc, &argv);
  g_test_add_func("/swarm/rehearsal", test_preview);
  g_test_add_func("/swarm/battle-and-cover", test_battle_and_cover);
  g_test_add_func("/swarm/wiring-and-play-from-the-pointer", test_wiring_and_play_from_the_pointer);
  g_test_add_func("/swarm/route-points-in-the-inspector", test_route_points_in_the_inspector);
  return cw_gui_run();
}
