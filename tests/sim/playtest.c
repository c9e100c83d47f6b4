/* The editor's play-test and previews, without a window. */
#include "sim/fixture.h"

#include "session/coverage.h"
#include "tools/toolbox.h"

static CwWorkbench *workbench_new(CwLevel *taken) {
  g_autoptr(CwDocument) document = cw_document_new(taken, NULL);
  CwWorkbench *workbench = cw_session_open(document)->workbench;
  cw_workbench_set_camera(workbench, cw_camera_default(800, 600));
  return workbench;
}

static void play_for(CwPlaytest *playtest, double seconds) {
  for (int frame = 0; frame < 30 * seconds; frame++)
    cw_playtest_advance(playtest, 1 / 30.0);
}

static void edit(CwWorkbench *workbench, const char *json) {
  g_autoptr(CwValue) operation = cw_test_value(json);
  g_assert_true(cw_workbench_apply(workbench, NULL, operation));
}

static void test_frames_and_ticks(void) {
  CwWorkbench *workbench = workbench_new(usual_yard_new());
  g_autoptr(CwSession) session = workbench->session;
  CwPlaytest *playtest = session->playtest;
  cw_playtest_play(playtest);
  cw_controller_hold(&playtest->controller, CW_CONTROL_FORWARD, true);
  /* Between ticks the picture moves as evenly as time does. */
  for (int frame = 1; frame <= 144; frame++) {
    cw_playtest_advance(playtest, 1 / 144.0);
    g_assert_cmpfloat_with_epsilon(playtest->frame.feet.z, -5 * MAX(0, frame / 144.0 - 1 / 60.0),
                                   1e-6);
  }
  g_assert_cmpuint(playtest->run->recording->ticks, ==, 60);
  cw_playtest_advance(playtest, 100);
  g_assert_cmpuint(playtest->run->recording->ticks, ==, 75);
  cw_controller_hold(&playtest->controller, CW_CONTROL_BACK, true);
  CwVec3 at = playtest->run->client->player.body.at;
  cw_playtest_set_option(playtest, "speed", cw_value_new_number(0.25));
  play_for(playtest, 1);
  g_assert_cmpuint(playtest->run->recording->ticks, ==, 90);
  g_assert_cmpfloat(cw_distance(playtest->run->client->player.body.at, at), ==, 0);
}

static void test_edit_in_a_pause(void) {
  CwWorkbench *workbench = workbench_new(usual_yard_new());
  g_autoptr(CwSession) session = workbench->session;
  CwPlaytest *playtest = session->playtest;
  cw_playtest_play(playtest);
  cw_controller_hold(&playtest->controller, CW_CONTROL_FORWARD, true);
  cw_controller_hold(&playtest->controller, CW_CONTROL_FIRE, true);
  play_for(playtest, 1);
  cw_playtest_set_paused(playtest, true);
  edit(workbench,
       "{'op': 'fill', 'rect': [-5,-9,5,-8], 'bottom': 0, 'top': 9, 'material': 'metal'}");
  edit(workbench, "{'op': 'define', 'kind': 'weapon', 'name': 'shotgun', 'pellets': 3}");
  g_autoptr(CwLevel) edited = cw_level_copy(cw_document_level(workbench->document));
  g_assert_cmpuint(playtest->last->ticks, ==, 60);
  g_assert_cmpfloat_with_epsilon(playtest->run->client->player.body.at.z, -5, 1e-6);
  g_assert_cmpint(playtest->run->client->player.slots[0].loaded, ==, 6);

  cw_playtest_set_paused(playtest, false);
  cw_controller_hold(&playtest->controller, CW_CONTROL_FORWARD, true);
  cw_controller_hold(&playtest->controller, CW_CONTROL_FIRE, true);
  play_for(playtest, 1);
  const CwLocalRun *run = playtest->run;
  g_assert_cmpfloat_with_epsilon(run->client->player.body.at.z, -7.6, 0.001);
  g_assert_cmpuint(run->shots, >, 0);
  g_assert_cmpuint(
      GPOINTER_TO_SIZE(g_hash_table_lookup(run->impacts, g_intern_string("metal_sparks"))), ==,
      3 * run->shots);

  /* The second recording starts in the middle of things, and still repeats. */
  g_autofree char *text = cw_recording_format(cw_playtest_recording(playtest));
  g_autoptr(CwRecording) read = cw_recording_parse(text, "run", NULL);
  cw_playtest_stop(playtest);
  cw_playtest_replay(playtest, read);
  play_for(playtest, 2);
  g_assert_cmpstr(cw_local_run_recording(playtest->run)->state_hash, ==, read->state_hash);
  cw_playtest_stop(playtest);
  cw_test_assert_same_file(edited, cw_document_level(workbench->document));
}

static void click(CwPlaytest *playtest, CwVec3 point) {
  double x = 0, y = 0;
  g_assert_true(cw_camera_project(&playtest->frame.camera, point, &x, &y));
  cw_playtest_click(playtest, x, y);
}

static void test_isometric_orders(void) {
  CwLevel *level = usual_yard_new();
  cw_test_add_slab(level, -4, -3, 4, -2, 0, 1.5, "brick");
  cw_test_place(level, "{'type': 'dummy', 'at': [0,0,3], 'recovery': 600}");
  CwWorkbench *workbench = workbench_new(level);
  g_autoptr(CwSession) session = workbench->session;
  CwPlaytest *playtest = session->playtest;
  cw_navigator_wait(session->navigator);
  cw_playtest_set_option(playtest, "view", cw_value_new_text("iso"));
  cw_playtest_play(playtest);
  cw_controller_choose_weapon(&playtest->controller, 4);
  click(playtest, cw_vec3(0, 0, -7));
  play_for(playtest, 5);
  const CwSim *sim = cw_local_run_sim(playtest->run);
  g_assert_cmpfloat(cw_distance(cw_first_player(sim)->body.at, cw_vec3(0, 0, -7)), <, 0.05);
  click(playtest, cw_vec3(0, 1, 3));
  play_for(playtest, 8);
  g_assert_cmpfloat(cw_sim_actor(sim, 1)->health, ==, 0);
  g_assert_cmpuint(playtest->run->shots, ==, 3); /* of 40, at 100 health */
}

/* The main thread, which made it, baked no tile. */
static void assert_baked_ahead(const CwArena *arena, guint grounds) {
  g_assert_cmpuint(arena->roster->meshes->len, ==, grounds);
  for (guint i = 0; i < grounds; i++)
    g_assert_cmpuint(g_array_index(arena->roster->meshes, CwAgentMesh, i).bake->baked_count, ==, 0);
}

static void test_starts_without_baking(void) {
  CwLevel *level = yard_new(cw_grid(CW_GRID_SQUARE, 1), 10);
  cw_test_place(level, "{'type': 'spawner', 'at': [6, 0, 0], 'npc': 'brute'}");
  cw_test_place(level, "{'type': 'spawner', 'at': [0, 0, 6]}");
  CwWorkbench *workbench = workbench_new(level);
  g_autoptr(CwSession) session = workbench->session;
  cw_navigator_wait(session->navigator);
  cw_playtest_play(session->playtest);
  assert_baked_ahead(session->playtest->run->arena, 2);
}

/* Of more tiles than are baked on the spot. */
static CwWorkbench *wide_workbench_new(void) {
  CwLevel *level = yard_new(cw_grid(CW_GRID_SQUARE, 1), 60);
  cw_test_place(level, "{'type': 'spawner', 'at': [6, 0, 0], 'count': 2}");
  return workbench_new(level);
}

static void finish_jobs(const CwWorkbench *workbench) {
  while (workbench->jobs)
    g_main_context_iteration(NULL, true);
}

static void test_long_bake_is_a_job(void) {
  CwWorkbench *workbench = wide_workbench_new();
  g_autoptr(CwSession) session = workbench->session;
  CwPlaytest *playtest = session->playtest;
  cw_playtest_play(playtest);
  g_assert_null(playtest->run);
  finish_jobs(workbench);
  g_assert_cmpint(playtest->mode, ==, CW_PLAY_RUNNING);
  assert_baked_ahead(playtest->run->arena, 1);

  play_for(playtest, 1);
  edit(workbench, "{'op': 'place', 'type': 'spawner', 'at': [0, 0, 9], 'npc': 'brute'}");
  double time = playtest->time;
  play_for(playtest, 1);
  g_assert_cmpfloat(playtest->time, ==, time);
  finish_jobs(workbench);
  assert_baked_ahead(playtest->run->arena, 2);
  play_for(playtest, 1);
  g_assert_cmpuint(playtest->last->ticks, ==, 60);
  g_assert_cmpuint(playtest->run->recording->ticks, ==, 60);

  cw_playtest_stop(playtest);
  cw_navigator_set_live(session->navigator, false);
  cw_navigator_wait(session->navigator);
  edit(workbench, "{'op': 'define', 'kind': 'agent', 'name': 'default', 'climb': 0.2}");
  cw_playtest_replay(playtest, playtest->last);
  g_assert_null(playtest->run);
  finish_jobs(workbench);
  g_assert_cmpuint(playtest->replayed->ticks, ==, 60);
}

static void test_stop_in_the_bake(void) {
  CwWorkbench *workbench = wide_workbench_new();
  g_autoptr(CwSession) session = workbench->session;
  CwPlaytest *playtest = session->playtest;
  cw_playtest_play(playtest);
  g_assert_nonnull(playtest->loader.job);
  cw_playtest_stop(playtest);
  finish_jobs(workbench);
  g_assert_cmpint(playtest->mode, ==, CW_PLAY_STOPPED);
}

static void test_drop_waits_for_its_bake(void) {
  CwWorkbench *workbench = wide_workbench_new();
  g_autoptr(CwSession) session = workbench->session;
  cw_navigator_wait(session->navigator);
  CwSwarmView *view = session->swarm_view;
  g_autoptr(CwValue) brutes =
      cw_test_value("{'type': 'spawner', 'at': [0, 0, 9], 'npc': 'brute', 'count': 3}");
  cw_swarm_preview_drop(view, brutes, false);
  cw_swarm_preview_drop(view, brutes, false);
  g_assert_null(view->preview.sim);
  finish_jobs(workbench);
  assert_baked_ahead(view->preview.sim->arena, 1);
  cw_swarm_preview_advance(view, CW_TICK_RATE);
  g_assert_cmpint(cw_swarm_count(cw_sim_swarm(view->preview.sim)), ==, 6);
}

static void test_cover(void) {
  g_autoptr(CwLevel) level = yard_new(cw_grid(CW_GRID_SQUARE, 1), 10);
  cw_test_add_slab(level, -2, -4, 2, -3, 0, 3, "brick");
  g_autoptr(CwSim) sim = sim_new(level, cw_setup_default());
  g_autoptr(CwSpread) spread =
      cw_spread_new(sim->arena->loadout->pdata[0], false, &sim->arena->rules, 0, NULL);
  CwCoverage coverage = cw_coverage_measure(level, spread, cw_vec3(0, 0.9, 0), NULL);
  const CwCoverageSpot *open = cw_coverage_at(&coverage, cw_vec3(0, 0, 7));
  g_assert_cmpfloat(cw_coverage_at(&coverage, cw_vec3(0, 0, -7))->damage, ==, 0);
  g_assert_cmpfloat_with_epsilon(open->damage,
                                 cw_spread_at(spread, cw_length(open->at)).damage.mean, 1e-6);
  cw_coverage_clear(&coverage);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/playtest/frames-and-ticks", test_frames_and_ticks);
  g_test_add_func("/playtest/edit-in-a-pause", test_edit_in_a_pause);
  g_test_add_func("/playtest/isometric-orders", test_isometric_orders);
  g_test_add_func("/playtest/cover", test_cover);
  g_test_add_func("/playtest/starts-without-baking", test_starts_without_baking);
  g_test_add_func("/playtest/long-bake-is-a-job", test_long_bake_is_a_job);
  g_test_add_func("/playtest/stop-in-the-bake", test_stop_in_the_bake);
  g_test_add_func("/playtest/drop-waits-for-its-bake", test_drop_waits_for_its_bake);
  return g_test_run();
}
