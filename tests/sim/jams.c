/* Each kind of place in which a swarm could stop for good. */
#include "sim/fixture.h"

#include "sim/npc/swarm_state.h"
#include "world/ray.h"

static const CwNpc *npc_at(const CwSim *sim, int index) {
  return &cw_sim_swarm(sim)->npcs[index];
}

static int count_before(const CwSim *sim, double z) {
  int count = 0;
  for (int i = 0; i < cw_swarm_count(cw_sim_swarm(sim)); i++)
    count += npc_at(sim, i)->spot.at.z < z;
  return count;
}

/* The player is at the origin, and a wall from z = 8 on has a gap of 1.5 m in front of it. */
static CwLevel *gate_new(double depth) {
  CwLevel *level = yard_new(cw_grid(CW_GRID_SQUARE, 0.25), 24);
  add_wall(level, -24, 8, -0.75, 8 + depth);
  add_wall(level, 0.75, 8, 24, 8 + depth);
  return level;
}

static void test_wide_body_stands_aside(void) {
  g_autoptr(CwLevel) level = gate_new(1);
  cw_test_place(level, "{'type': 'spawner', 'at': [0, 0, 11], 'npc': 'brute'}");
  cw_test_place(level, "{'type': 'spawner', 'at': [0, 0, 20], 'count': 10}");
  g_autoptr(CwSim) sim = siege_new(level);
  RUN_UNTIL(sim, count_before(sim, 8) == 10, 40);
  RUN_UNTIL(sim, npc_at(sim, 0)->state == CW_NPC_STUCK, 10);
  g_assert_cmpint(npc_at(sim, 0)->reason, ==, CW_STUCK_CUT_OFF);
}

static CwId add_guard(CwLevel *level, double z) {
  cw_test_define(level, "npc", "guard", "{'base': 'knight', 'sight': 0, 'hearing': 0}");
  g_autofree char *guard = g_strdup_printf(
      "{'type': 'spawner', 'npc': 'guard', 'at': [0, 0, %g], 'radius': 0, 'wait': true}", z);
  return cw_test_place(level, guard);
}

static void test_guard_steps_aside_and_returns(void) {
  g_autoptr(CwLevel) level = gate_new(1);
  add_guard(level, 8.5);
  cw_test_place(level, "{'type': 'spawner', 'at': [0, 0, 20], 'count': 3}");
  g_autoptr(CwSim) sim = siege_new(level);
  RUN_UNTIL(sim, count_npcs(sim, CW_NPC_ATTACKING) == 3, 25);
  RUN_UNTIL(sim, cw_distance_across(npc_at(sim, 0)->spot.at, cw_vec3(0, 0, 8.5)) < 0.3, 10);
}

static void test_guard_is_not_herded(void) {
  g_autoptr(CwLevel) level = gate_new(13);
  CwId guard = add_guard(level, 15);
  cw_test_place(level, "{'type': 'spawner', 'at': [0, 0, 23]}");
  g_autoptr(CwSim) sim = siege_new(level);
  RUN_UNTIL(sim, npc_at(sim, 1)->state == CW_NPC_STUCK, 13);
  g_assert_cmpuint(cw_swarm_npc(cw_sim_swarm(sim), 1).culprit, ==, guard);
  hold_quietly(sim, (CwInput){0}, 20);
  g_assert_cmpfloat(cw_distance_across(npc_at(sim, 0)->spot.at, cw_vec3(0, 0, 15)), <, 3.5);
}

static void test_heavy_prop_sends_them_round(void) {
  g_autoptr(CwLevel) level = gate_new(1);
  cw_test_define(level, "model", "boulder", "{'movable': true}");
  CwId boulder = cw_test_place(level, "{'type': 'prop', 'model': 'boulder', 'at': [0, 0, 8.5]}");
  cw_test_place(level, "{'type': 'spawner', 'at': [0, 0, 16], 'count': 5}");
  g_autoptr(CwSim) plugged = siege_new(level);
  RUN_UNTIL(plugged, count_npcs(plugged, CW_NPC_STUCK) == 5, 15);
  g_assert_cmpuint(cw_swarm_npc(cw_sim_swarm(plugged), 0).culprit, ==, boulder);
  cw_test_apply(level, "{'op': 'carve', 'rect': [16, 8, 19, 9], 'bottom': 0, 'top': 3}");
  g_autoptr(CwSim) sim = siege_new(level);
  RUN_UNTIL(sim, count_npcs(sim, CW_NPC_ATTACKING) == 5, 30);
}

static void test_long_queue_sends_some_round(void) {
  g_autoptr(CwLevel) level = gate_new(1);
  cw_test_apply(level, "{'op': 'set', 'ids': [1], 'at': [0, 0, -20]}");
  cw_test_apply(level, "{'op': 'carve', 'rect': [12, 8, 15, 9], 'bottom': 0, 'top': 3}");
  cw_test_place(level, "{'type': 'spawner', 'at': [-2, 0, 16], 'count': 80, 'radius': 5}");
  g_autoptr(CwSim) sim = siege_new(level);
  bool went_round[80] = {0};
  int count = 0;
  while (count_before(sim, 8) < 80) {
    step_or_fail(sim, 60 * 60 - (int)sim->tick, "all are through");
    for (int i = 0; i < 80; i++) {
      bool is_round = npc_at(sim, i)->spot.at.x > 11;
      count += is_round && !went_round[i];
      went_round[i] |= is_round;
    }
  }
  g_assert_cmpint(count, >=, 10);
  g_assert_cmpint(count, <=, 70);
}

/* A chasm from z = 1 to 4, with a link over it that lands on the player. */
static CwLevel *chasm_new(double bridge_width) {
  CwLevel *level = usual_yard_new();
  g_autofree char *carve = g_strdup_printf(
      "{'op': 'carve', 'rect': [-24, 1, %g, 4], 'bottom': -2, 'top': 1}", 24 - bridge_width);
  cw_test_apply(level, carve);
  cw_test_place(level, "{'type': 'link', 'at': [0, 0, 5], 'to': [0, 0, 0]}");
  cw_test_place(level, "{'type': 'spawner', 'at': [0, 0, 12], 'count': 12}");
  return level;
}

static void test_taken_landing(void) {
  g_autoptr(CwLevel) bridged = chasm_new(4);
  g_autoptr(CwSim) sim = siege_new(bridged);
  RUN_UNTIL(sim, count_before(sim, 1) == 12, 40);
  g_autoptr(CwLevel) unbridged = chasm_new(0);
  g_autoptr(CwSim) other = siege_new(unbridged);
  for (int tick = 0; tick < 60 * 30; tick++) {
    cw_sim_step(other, &(CwInput){0});
    g_assert_cmpfloat(worst_overlap(other), <=, 0.1);
  }
  int across = count_before(other, 1);
  g_assert_true(count_npcs(other, CW_NPC_ATTACKING) > 0 ||
                (across == 0 && count_npcs(other, CW_NPC_STUCK) == 12));
}

/* The least distance between the two sides of a gap round x = 0. */
static double clear_width(const CwLevel *level) {
  enum {
    SAMPLES = 300
  };
  CwVec3 sides[2][SAMPLES];
  for (int i = 0; i < 2 * SAMPLES; i++) {
    CwRay ray = {{0, 1, 7 + 0.01 * (i % SAMPLES)}, {i < SAMPLES ? 1 : -1, 0, 0}};
    CwHit hit;
    sides[i / SAMPLES][i % SAMPLES] =
        cw_ray_at(ray, cw_level_cast(level, ray, 9, CW_RAY_SOLID, &hit) ? hit.distance : 9);
  }
  double least = INFINITY;
  for (int i = 0; i < SAMPLES * SAMPLES; i++)
    least = MIN(least, cw_distance(sides[0][i / SAMPLES], sides[1][i % SAMPLES]));
  return least;
}

/* NPCs a second. Sets `width` to the clear one. */
static double flow_through(CwGrid grid, double *width) {
  g_autoptr(CwLevel) level = yard_new(grid, 24);
  cw_test_apply(level, "{'op': 'set', 'ids': [1], 'at': [0, 0, -22]}");
  add_wall(level, -25, 8, -*width / 2, 9);
  add_wall(level, *width / 2, 8, 25, 9);
  *width = clear_width(level);
  cw_test_place(level, "{'type': 'spawner', 'at': [0, 0, 17], 'count': 90, 'radius': 6}");
  g_autoptr(CwSim) sim = siege_new(level);
  RUN_UNTIL(sim, count_before(sim, 7) >= 10, 30);
  uint32_t start = sim->tick;
  RUN_UNTIL(sim, count_before(sim, 7) >= 80, 90);
  return 70.0 * 60 / (sim->tick - start);
}

static void test_jagged_gate(void) {
  for (CwGridKind kind = CW_GRID_HEX; kind <= CW_GRID_HEX_FLAT; kind++) {
    double width = 2.35, jagged = flow_through(cw_grid(kind, 0.3), &width);
    g_assert_cmpfloat_with_epsilon(width, 2, 0.45);
    double square = flow_through(cw_grid(CW_GRID_SQUARE, width / 4), &width);
    g_test_message("at %.2f m: %.2f a second on hexes, %.2f on squares", width, jagged, square);
    g_assert_cmpfloat(jagged, >=, 0.8 * square);
  }
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/jams/wide-body-stands-aside", test_wide_body_stands_aside);
  g_test_add_func("/jams/guard-steps-aside-and-returns", test_guard_steps_aside_and_returns);
  g_test_add_func("/jams/guard-is-not-herded", test_guard_is_not_herded);
  g_test_add_func("/jams/heavy-prop-sends-them-round", test_heavy_prop_sends_them_round);
  g_test_add_func("/jams/long-queue-sends-some-round", test_long_queue_sends_some_round);
  g_test_add_func("/jams/taken-landing", test_taken_landing);
  g_test_add_func("/jams/jagged-gate", test_jagged_gate);
  return g_test_run();
}
