/* Wires, keys, doors, props and endings, in play. The player starts at the origin, facing -Z. */
#include "sim/fixture.h"

#include "nav/query/path.h"
#include "sim/logic/outcome.h"
#include "sim/logic/pushing.h"
#include "sim/logic/signals.h"

#define PLACE(type, z, fields)                                                                     \
  "{'op': 'place', 'type': '" type "', 'at': [0,0," #z "], " fields "}\n"
#define DOOR(z, fields) PLACE("door", z, "'size': [48,3,0.2], 'name': 'Gate', 'open': false" fields)
#define WIRE(from, on, to, action, more)                                                           \
  "{'op': 'wire', 'from': '" from "', 'on': '" on "', 'to': '" to "', 'do': '" action "'" more "}" \
  "\n"

static const CwInput ahead = {.forward = 1}, still = {0};

static CwLevel *yard_with(const char *edits) {
  CwLevel *level = usual_yard_new();
  cw_test_apply(level, edits);
  return level;
}

static CwSim *play(const char *edits) {
  g_autoptr(CwLevel) level = yard_with(edits);
  return sim_new(level, cw_setup_default());
}

static double z_of(const CwSim *sim) {
  return cw_first_player(sim)->body.at.z;
}

static int count_named(const GArray *events, CwEventKind kind, const char *name) {
  int count = 0;
  CW_EACH_RECORD (CwEvent, event, events)
    count += event->kind == (int)kind && g_strcmp0(event->name, name) == 0;
  return count;
}

/* The seconds until that event. */
static double wait_for(CwSim *sim, CwInput input, CwEventKind kind, const char *name) {
  for (int tick = 1; tick < 60 * CW_TICK_RATE; tick++) {
    cw_sim_step(sim, &input);
    if (count_named(sim->events, kind, name) > 0)
      return (double)tick / CW_TICK_RATE;
  }
  g_error("There was no %s", name);
}

static void test_keys(void) {
  for (int fits = 0; fits < 2; fits++) {
    g_autoptr(CwSim) sim = play(
        fits ? PLACE("pickup", -3, "'gives': 'key', 'key': 'red'") DOOR(-8, ", 'key': 'red'")
             : PLACE("pickup", -3, "'gives': 'key', 'key': 'blue'") DOOR(-8, ", 'key': 'red'"));
    hold_quietly(sim, ahead, 3);
    g_assert_cmpfloat_with_epsilon(z_of(sim), fits ? -15 : -7.5, 0.01);
  }
}

static void test_use_and_approach(void) {
  g_autoptr(CwSim) used = play(DOOR(-4, ", 'opens': 'use'")),
                   approached = play(DOOR(-4, ", 'opens': 'approach'")),
                   locked = play(DOOR(-4, ", 'opens': 'approach', 'locked': true"));
  hold_quietly(approached, ahead, 2);
  hold_quietly(locked, (CwInput){.forward = 1, .use = true}, 2);
  hold_quietly(used, ahead, 2);
  g_assert_cmpfloat_with_epsilon(z_of(approached), -10, 0.01);
  g_assert_cmpfloat_with_epsilon(z_of(locked), -3.5, 0.01);
  g_assert_cmpfloat_with_epsilon(z_of(used), -3.5, 0.01);
  /* Holding the key is one use. */
  g_autoptr(GArray) events = hold(used, (CwInput){.use = true}, 1);
  g_assert_cmpint(count_named(events, CW_EVENT_SIGNAL, "opened"), ==, 1);
  g_assert_cmpint(count_named(events, CW_EVENT_SIGNAL, "closed"), ==, 0);
}

static void test_door_spares_a_body(void) {
  g_autoptr(CwSim) sim = play(PLACE("door", 0, "'name': 'Gate'")
                                  PLACE("timer", 9, "'name': 'T', 'seconds': 0.5, 'running': true")
                                      WIRE("T", "fired", "Gate", "close", ""));
  g_autoptr(GArray) events = hold(sim, still, 2);
  g_assert_cmpint(count_named(events, CW_EVENT_ACTION, "close"), ==, 1);
  g_assert_cmpint(count_named(events, CW_EVENT_SIGNAL, "closed"), ==, 0);
  g_assert_cmpfloat_with_epsilon(wait_for(sim, ahead, CW_EVENT_SIGNAL, "closed"), 0.5 / 5, 0.04);
}

static void test_timers_counters_and_delays(void) {
  g_autoptr(CwSim) sim =
      play(PLACE("timer", 9, "'name': 'T', 'seconds': 0.5, 'running': true, 'repeats': true")
               PLACE("counter", 9, "'name': 'C', 'count': 3")
                   PLACE("message", 9, "'name': 'M', 'text': 'Hello'")
                       PLACE("light", 9, "'name': 'L'") WIRE("T", "fired", "C", "add", "")
                           WIRE("T", "fired", "L", "off", ", 'once': true")
                               WIRE("C", "reached", "M", "show", ", 'delay': 2"));
  g_assert_cmpfloat_with_epsilon(wait_for(sim, still, CW_EVENT_ACTION, "off"), 0.5, 0.02);
  g_assert_cmpfloat_with_epsilon(wait_for(sim, still, CW_EVENT_ACTION, "show"), 2 * 0.5 + 2, 0.02);
  g_autoptr(GArray) events = hold(sim, still, 5);
  g_assert_cmpint(count_named(events, CW_EVENT_ACTION, "add"), ==, 10);
  g_assert_cmpint(count_named(events, CW_EVENT_ACTION, "off") +
                      count_named(events, CW_EVENT_ACTION, "show"),
                  ==, 0);
  g_autoptr(GArray) lights = cw_level_parts(cw_sim_scene(sim).level, &cw_light_type);
  g_assert_false(cw_part_bool(g_array_index(lights, CwPartRef, 0).part, CW_KEY_ON));
}

static void test_shot_switch(void) {
  g_autoptr(CwSim) sim = play(PLACE("switch", -6, "'name': 'S', 'scale': 2") DOOR(-12, "")
                                  WIRE("S", "on", "Gate", "open", ""));
  cw_sim_step(sim, &(CwInput){.use = true});
  g_assert_cmpint(count_events(sim->events, CW_EVENT_SIGNAL), ==, 0);
  g_assert_cmpfloat(wait_for(sim, (CwInput){.fire = true}, CW_EVENT_SIGNAL, "opened"), <, 0.05);
}

static void test_loop_is_bounded(void) {
  g_autoptr(CwSim) sim =
      play(PLACE("counter", 9, "'name': 'C', 'count': 1") PLACE("trigger", 0, "'name': 'T'")
               WIRE("C", "reached", "C", "reset", "") WIRE("C", "reached", "C", "add", "")
                   WIRE("T", "enter", "C", "add", ""));
  g_autoptr(GArray) events = hold(sim, still, 1);
  g_assert_cmpint(count_events(events, CW_EVENT_LOOP), ==, 2);
  g_assert_cmpint(count_named(events, CW_EVENT_ACTION, "reset"), ==, CW_MOST_FIRINGS);
}

#define AMBUSH                                                                                     \
  PLACE("trigger", -2, "'name': 'T'")                                                              \
  PLACE("spawner", -9,                                                                             \
        "'name': 'Guards', 'count': 1, 'radius': 0, 'waves': 2, 'delay': 3, 'dormant': true")      \
  WIRE("T", "enter", "Guards", "start", "")

static void test_all_dead_wins(void) {
  g_autoptr(CwSim) sim = play(AMBUSH);
  hold_quietly(sim, ahead, 0.3);
  g_autoptr(GArray) events = hold(sim, (CwInput){.fire = true}, 12);
  g_assert_cmpint(count_named(events, CW_EVENT_SIGNAL, "wave_done"), ==, 2);
  g_assert_cmpint(count_named(events, CW_EVENT_SIGNAL, "all_dead"), ==, 1);
  g_assert_cmpint(cw_sim_tally(sim)->outcome, ==, CW_OUTCOME_WON);
  g_assert_cmpint(cw_sim_tally(sim)->kills, ==, 2);
}

static void test_first_outcome_counts(void) {
  g_autoptr(CwSim) won = play(PLACE("goal", -10, "'radius': 2")),
                   lost = play(PLACE("goal", -10, "'enabled': false"));
  hold_quietly(won, ahead, 20);
  hold_quietly(lost, ahead, 20);
  g_assert_cmpint(cw_sim_tally(won)->outcome, ==, CW_OUTCOME_WON);
  g_assert_cmpfloat_with_epsilon(cw_sim_tally(won)->ticks, (10 - 2 - 0.4) / 5 * CW_TICK_RATE, 1);
  g_assert_cmpint(cw_sim_tally(lost)->outcome, ==, CW_OUTCOME_LOST);
}

static void test_broken_prop_lets_npcs_through(void) {
  g_autoptr(CwLevel) level =
      yard_with(PLACE("prop", -4, "'model': 'crate', 'scale': [4,3,1], 'health': 150")
                    PLACE("spawner", -12, "'count': 1, 'radius': 0"));
  add_wall(level, -24, -5, -1, -3);
  add_wall(level, 1, -5, 24, -3);
  g_autoptr(CwNavmesh) navmesh = cw_navmesh_bake(level, NULL, NULL, NULL);
  g_autoptr(CwPath) path = cw_path_find(navmesh, cw_vec3(0, 0, 0), cw_vec3(0, 0, -12));
  g_assert_cmpint(path->status, ==, CW_PATH_UNREACHABLE);
  g_autoptr(CwSim) sim = siege_new(level);
  hold_quietly(sim, ahead, 0.2);
  hold_quietly(sim, still, 6);
  g_assert_cmpint(count_npcs(sim, CW_NPC_ATTACKING), ==, 0);
  wait_for(sim, (CwInput){.fire = true}, CW_EVENT_SIGNAL, "broken");
  RUN_UNTIL(sim, count_npcs(sim, CW_NPC_ATTACKING) == 1, 8);
}

static void test_hidden_prop_is_gone(void) {
  g_autoptr(CwSim) sim = play(PLACE("prop", -3, "'name': 'Block', 'model': 'crate', 'scale': 3")
                                  PLACE("timer", 9, "'name': 'T', 'seconds': 2, 'running': true")
                                      WIRE("T", "fired", "Block", "hide", ""));
  hold_quietly(sim, ahead, 1.9);
  g_assert_cmpfloat(z_of(sim), >, -2);
  hold_quietly(sim, ahead, 1.5);
  g_assert_cmpfloat(z_of(sim), <, -6);
}

static double height_of_prop(const CwSim *sim) {
  CwVec3 at;
  cw_sim_pushable_at(sim, 0, &at);
  return at.y;
}

static void test_pushing(void) {
  g_autoptr(CwSim) sim =
      play("{'op': 'carve', 'rect': [-24,-24,24,-6], 'bottom': -3, 'pit': true}\n" PLACE(
          "prop", -2, "'model': 'light_crate'"));
  RUN_UNTIL(sim, (cw_sim_step(sim, &ahead), height_of_prop(sim) < -0.1), 10);
  hold_quietly(sim, still, 2);
  g_assert_cmpfloat_with_epsilon(height_of_prop(sim), -3, 0.01);
  g_autoptr(CwSim) weak =
      play("{'op': 'define', 'kind': 'player', 'name': 'default', 'strength': 10}\n" PLACE(
          "prop", -2, "'model': 'light_crate'"));
  hold_quietly(weak, ahead, 2);
  g_assert_cmpfloat(z_of(weak), >, -2);
}

#define COURSE                                                                                     \
  PLACE("pickup", -2, "'gives': 'key'")                                                            \
  DOOR(-5, ", 'key': 'red'")                                                                       \
  PLACE("switch", -8, "'name': 'S'")                                                               \
  PLACE("message", 9, "'name': 'M', 'text': 'Hello'")                                              \
  PLACE("goal", -20, "'name': 'G', 'enabled': false")                                              \
  PLACE("teleporter", -11, "'to': [0,0,-16]")                                                      \
  WIRE("S", "on", "G", "enable", ", 'delay': 0.5")                                                 \
  WIRE("Gate", "opened", "M", "show", "")

static CwInput on_course(const CwPlayer *player) {
  double z = player->body.at.z;
  return (CwInput){.forward = z > -20 ? 1 : 0, .use = z < -6.5 && z > -8};
}

static void test_under_loss(void) {
  g_autoptr(CwLevel) level = yard_with(COURSE);
  g_autoptr(CwLocalRun) run = run_new(level, NULL);
  g_autoptr(GArray) shown = cw_events_new();
  for (int tick = 0; tick < 8 * CW_TICK_RATE; tick++) {
    cw_local_run_tick(
        run, on_course(&run->client->player),
        (CwChannelSettings){.latency = 200, .jitter = 100, .loss = 0.25, .predict = true});
    g_array_append_vals(shown, run->client->events->data, run->client->events->len);
  }
  static const char *const signals[] = {"taken", "opened", "on", "reached"};
  for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
    g_assert_cmpint(count_named(shown, CW_EVENT_SIGNAL, signals[i]), ==, 1);
  g_assert_cmpint(count_events(shown, CW_EVENT_ACTION), ==, 2);
  g_assert_cmpint(count_events(shown, CW_EVENT_TELEPORT), ==, 1);
  g_assert_cmpint(count_events(shown, CW_EVENT_WON), ==, 1);
  g_assert_cmpfloat(
      cw_distance(run->client->player.body.at, cw_first_player(cw_local_run_sim(run))->body.at), ==,
      0);
  g_assert_true(cw_keys_have(&run->client->player.keys, 0));
}

/* As after an edit in a pause: keys, doors and a delay that is under way all go on. */
static void test_carried_over(void) {
  g_autoptr(CwLevel) level = yard_with(COURSE);
  CwSim *sim = sim_new(level, cw_setup_default());
  for (int tick = 0; tick < 300; tick++) {
    CwInput input = on_course(cw_first_player(sim));
    cw_sim_step(sim, &input);
    if (tick % 20 != 10)
      continue;
    g_autoptr(CwValue) state = cw_sim_carry_over(sim);
    CwSetup setup = cw_setup_default();
    setup.state = state;
    cw_sim_free(sim);
    sim = sim_new(level, setup);
  }
  g_assert_cmpint(cw_sim_tally(sim)->outcome, ==, CW_OUTCOME_WON);
  cw_sim_free(sim);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_set_nonfatal_assertions();
  g_test_add_func("/logic/keys", test_keys);
  g_test_add_func("/logic/use-and-approach", test_use_and_approach);
  g_test_add_func("/logic/door-spares-a-body", test_door_spares_a_body);
  g_test_add_func("/logic/timers-counters-and-delays", test_timers_counters_and_delays);
  g_test_add_func("/logic/shot-switch", test_shot_switch);
  g_test_add_func("/logic/loop-is-bounded", test_loop_is_bounded);
  g_test_add_func("/logic/all-dead-wins", test_all_dead_wins);
  g_test_add_func("/logic/first-outcome-counts", test_first_outcome_counts);
  g_test_add_func("/logic/broken-prop-lets-npcs-through", test_broken_prop_lets_npcs_through);
  g_test_add_func("/logic/hidden-prop-is-gone", test_hidden_prop_is_gone);
  g_test_add_func("/logic/pushing", test_pushing);
  g_test_add_func("/logic/under-loss", test_under_loss);
  g_test_add_func("/logic/carried-over", test_carried_over);
  return g_test_run();
}
