/* The battle positions, and crowds that must all arrive. */
#include "sim/fixture.h"

#include "base/trigonometry.h"
#include "sim/npc/swarm_state.h"

#define TWENTY_KNIGHTS "{'type': 'spawner', 'at': [12, 0, 12], 'count': 20, 'radius': 3}"

/* Half-metre cells, or hexes of about their area, so that walls stand where they are put. */
static CwLevel *field_new(const void *grid, double half) {
  CwGridKind kind = ((const CwGrid *)grid)->kind;
  return yard_new(cw_grid(kind, kind == CW_GRID_SQUARE ? 0.5 : 0.3), half);
}

static bool is_surrounded(const CwSim *sim) {
  return count_npcs(sim, CW_NPC_ATTACKING) + count_npcs(sim, CW_NPC_WAITING) ==
         cw_sim_swarm(sim)->count;
}

static void assert_at_rest(CwSim *sim) {
  g_autoptr(GArray) before = g_array_copy(sim->actors);
  for (int tick = 0; tick < 120; tick++) {
    cw_sim_step(sim, &(CwInput){0});
    for (guint i = 0; i < before->len; i++) {
      const CwActor *was = &g_array_index(before, CwActor, i), *is = cw_sim_actor(sim, (int)i + 1);
      g_assert_cmpfloat(cw_distance(was->at, is->at), ==, 0);
      g_assert_cmpfloat(was->yaw, ==, is->yaw);
    }
  }
}

static void test_open_ground(const void *grid) {
  g_autoptr(CwLevel) level = field_new(grid, 18);
  cw_test_define(level, "model", "boulder", "{'movable': true}");
  CwId boulder = cw_test_place(level, "{'type': 'prop', 'model': 'boulder', 'at': [6, 0, 6]}");
  cw_test_place(level, TWENTY_KNIGHTS);
  g_autoptr(CwSim) sim = siege_new(level);
  const CwSwarm *swarm = cw_sim_swarm(sim);
  const CwPushable *load = &g_array_index(swarm->roster->pushables, CwPushable, 0);
  CwVec3 start = cw_first_player(sim)->body.at;
  int slots[20], went_round = 0;
  memset(slots, -1, sizeof slots);
  while (swarm->first_contact < 0 || swarm->seconds < swarm->first_contact + 15) {
    step_or_fail(sim, 60 * 30 - (int)sim->tick, "contact");
    g_assert_cmpfloat(worst_overlap(sim), <=, 0.1);
    for (int i = 0; i < 20; i++) {
      const CwNpc *npc = &swarm->npcs[i];
      g_assert_cmpfloat(cw_distance_across(npc->spot.at, load->at), >, load->radius + 0.36);
      /* A slot is kept. */
      g_assert_true(slots[i] < 0 || (npc->ring == CW_RING_MELEE && npc->slot == slots[i]));
      slots[i] = npc->ring == CW_RING_MELEE ? npc->slot : -1;
    }
  }
  g_assert_cmpint(count_npcs(sim, CW_NPC_ATTACKING), ==, 8);
  g_assert_cmpint(count_npcs(sim, CW_NPC_WAITING), ==, 12);
  g_assert_cmpint(count_slots(sim, CW_SLOT_HELD), ==, 8);
  for (const CwNpc *npc = swarm->npcs; npc < swarm->npcs + 20; npc++) {
    double gap = cw_distance_across(npc->spot.at, start) - 0.8;
    if (npc->state == CW_NPC_ATTACKING)
      g_assert_cmpfloat_with_epsilon(gap, 0.6, 0.1);
    else
      g_assert_cmpfloat(gap, >, 2);
    went_round += npc->spot.at.x + npc->spot.at.z < -1;
  }
  g_assert_cmpint(went_round, >=, 6);
  assert_at_rest(sim);
  g_assert_cmpfloat(cw_distance(cw_first_player(sim)->body.at, start), <, 0.01);
  g_assert_cmpfloat(cw_distance(cw_level_entity(sim->arena->level, boulder)->at, cw_vec3(6, 0, 6)),
                    <, 0.01);
  g_autoptr(GArray) events = hold(sim, (CwInput){0}, 12);
  g_assert_cmpint(count_events(events, CW_EVENT_STRIKE), ==, 80);
  g_assert_cmpint(count_events(events, CW_EVENT_CHEER), >, 5);
}

/* `blocked` has a bit for each slot that must be; slot 0 is toward +X and slot 2 toward +Z. */
static void assert_blocks(CwLevel *level, unsigned blocked, unsigned open) {
  cw_test_place(level, TWENTY_KNIGHTS);
  g_autoptr(CwSim) sim = siege_new(level);
  const CwSwarm *swarm = cw_sim_swarm(sim);
  CwVec3 player = cw_first_player(sim)->body.at;
  for (int tick = 0; tick < 60 * 22; tick++) {
    cw_sim_step(sim, &(CwInput){0});
    for (guint i = 0; i < sim->events->len; i++) {
      const CwEvent *event = &g_array_index(sim->events, CwEvent, i);
      if (event->kind != CW_EVENT_STRIKE)
        continue;
      CwVec3 at = cw_sim_actor(sim, event->actor)->at;
      int bearing = (int)round(cw_arctangent(at.z - player.z, at.x - player.x) / 45 + 8) % 8;
      g_assert_false(blocked >> bearing & 1);
      g_assert_cmpfloat(cw_distance(at, player), <, 1.7);
    }
  }
  for (int slot = 0; slot < 8; slot++) {
    CwSlotState state = cw_swarm_slot(swarm, CW_FIRST_PLAYER, CW_RING_MELEE, slot, NULL);
    g_test_message("slot %d is %d", slot, state);
    g_assert_true(!(blocked >> slot & 1) || state == CW_SLOT_BLOCKED);
    g_assert_true(!(open >> slot & 1) || state == CW_SLOT_HELD);
  }
  RUN_UNTIL(sim, is_surrounded(sim), 0);
  g_assert_cmpint(count_npcs(sim, CW_NPC_ATTACKING), ==, count_slots(sim, CW_SLOT_HELD));
  g_assert_cmpfloat(worst_overlap(sim), <=, 0.1);
  assert_at_rest(sim);
}

/* Thin enough that the slots behind it are on open ground. */
static void test_wall(const void *grid) {
  g_autoptr(CwLevel) level = field_new(grid, 18);
  add_wall(level, -8, -1.1, 8, -0.6);
  assert_blocks(level, 0xe0, 0x0e);
}

static void test_corner(const void *grid) {
  g_autoptr(CwLevel) level = field_new(grid, 18);
  add_wall(level, -2, -2, 8, -0.7);
  add_wall(level, -2, -0.7, -0.7, 8);
  assert_blocks(level, 0xf8, 0x02);
}

static void test_tree(const void *grid) {
  g_autoptr(CwLevel) level = field_new(grid, 18);
  cw_test_place(level, "{'type': 'prop', 'model': 'tree', 'at': [1.4, 0, 0]}");
  assert_blocks(level, 0x01, 0x7c);
}

/* The knights come from below, and get up by steps at the back. */
static void test_ledge(const void *grid) {
  g_autoptr(CwLevel) level = field_new(grid, 18);
  cw_test_add_slab(level, -8, -6, 8, 0.6, 0, 1, "stone");
  cw_test_add_slab(level, 8, -6, 9.5, -2, 0, 0.65, "stone");
  cw_test_add_slab(level, 9.5, -6, 11, -2, 0, 0.3, "stone");
  g_autoptr(CwValue) start = cw_test_value("{'type': 'player_start', 'at': [0, 1, 0]}");
  cw_level_set_entity(level, 1, start);
  assert_blocks(level, 0x0e, 0xe0);
}

static void test_pillar(const void *grid) {
  g_autoptr(CwLevel) level = field_new(grid, 18);
  cw_test_add_slab(level, -0.5, -0.5, 0.5, 0.5, 0, 1, "stone");
  cw_test_place(level, TWENTY_KNIGHTS);
  g_autoptr(CwSim) sim = sim_new(level, cw_setup_default());
  hold_quietly(sim, (CwInput){0}, 15);
  g_assert_cmpfloat(cw_first_player(sim)->body.at.y, ==, 1);
  g_assert_cmpfloat(cw_first_player(sim)->health, ==, 100);
  g_assert_cmpint(count_slots(sim, CW_SLOT_BLOCKED), ==, 8);
  RUN_UNTIL(sim, count_npcs(sim, CW_NPC_STUCK) == 20, 0);
  for (int i = 0; i < 20; i++) {
    g_assert_cmpint(cw_sim_swarm(sim)->npcs[i].reason, ==, CW_STUCK_CUT_OFF);
    g_assert_cmpfloat(cw_length(cw_sim_swarm(sim)->npcs[i].spot.at), <, 7);
  }
}

static double fastest_push(const void *grid, int knights) {
  g_autoptr(CwLevel) level = field_new(grid, 24);
  add_wall(level, 5, -2.5, 16, -1);
  add_wall(level, 5, 1, 16, 2.5);
  add_wall(level, 15, 2.5, 16, 24);
  add_wall(level, 15, -24, 16, -2.5);
  cw_test_place(level, "{'type': 'prop', 'model': 'light_crate', 'at': [14, 0, 0]}");
  g_autofree char *spawner =
      g_strdup_printf("{'type': 'spawner', 'at': [20, 0, 0], 'count': %d}", knights);
  cw_test_place(level, spawner);
  g_autoptr(CwSim) sim = siege_new(level);
  g_assert_cmpint(cw_sim_actor(sim, 1)->kind, ==, CW_ACTOR_PROP);
  double fastest = 0;
  for (int tick = 0; tick < 60 * 8; tick++) {
    CwVec3 before = cw_sim_actor(sim, 1)->at;
    cw_sim_step(sim, &(CwInput){0});
    fastest = MAX(fastest, cw_distance_across(before, cw_sim_actor(sim, 1)->at) * 60);
    g_assert_cmpfloat(worst_overlap(sim), <=, 0.1);
  }
  g_assert_cmpfloat(cw_distance(cw_sim_actor(sim, 1)->at, cw_vec3(14, 0, 0)), >, 0.3);
  return fastest;
}

static void test_crate(const void *grid) {
  double alone = fastest_push(grid, 1);
  g_assert_cmpfloat_with_epsilon(alone, 3.5 * (1 - 20.0 / 60), 0.05);
  g_assert_cmpfloat(fastest_push(grid, 20), <=, alone * 1.02);
}

static void test_slot_is_refilled(const void *grid) {
  g_autoptr(CwLevel) level = field_new(grid, 18);
  cw_test_place(level, TWENTY_KNIGHTS);
  g_autoptr(CwSim) sim = siege_new(level);
  const CwSwarm *swarm = cw_sim_swarm(sim);
  RUN_UNTIL(sim, is_surrounded(sim), 25);
  for (int slot = 0; slot < 8; slot++) {
    const CwNpc *victim = &swarm->npcs[cw_target_at(swarm, 0)->holders[CW_RING_MELEE][slot] - 1];
    cw_sim_damage(sim, victim->actor, CW_FIRST_PLAYER, 1000, NULL);
    cw_sim_step(sim, &(CwInput){0});
    g_assert_cmpint(victim->state, ==, CW_NPC_DEAD);
    RUN_UNTIL(sim, count_npcs(sim, CW_NPC_ATTACKING) == 8, 3);
  }
}

static int count_beyond(const CwSim *sim, double z) {
  const CwSwarm *swarm = cw_sim_swarm(sim);
  int count = 0;
  for (int i = 0; i < swarm->count; i++)
    count += swarm->npcs[i].spot.at.z < z;
  return count;
}

static CwSim *long_run_new(const CwLevel *level) {
  CwSetup setup = cw_setup_default();
  setup.invulnerable = true;
  setup.tick_rate = 30;
  return sim_new(level, setup);
}

static void test_long_wall(const void *grid) {
  g_autoptr(CwLevel) level = yard_new(*(const CwGrid *)grid, 42);
  add_wall(level, -35, 20, 35, 22);
  cw_test_place(level, "{'type': 'spawner', 'at': [0, 0, 32], 'count': 200, 'radius': 9}");
  g_autoptr(CwSim) sim = long_run_new(level);
  while (count_beyond(sim, 18) < 200) {
    /* Carried in a circle, since the crowd would stop one who walks. */
    cw_first_player(sim)->body.at = cw_scale(cw_direction(sim->tick * 0.8, 0), 6);
    step_or_fail(sim, 30 * 60 - (int)sim->tick, "all come round");
  }
  g_test_message("%.1f s", sim->tick / 30.0);
}

static void test_gate(const void *grid) {
  g_autoptr(CwLevel) level = field_new(grid, 20);
  g_autoptr(CwValue) start = cw_test_value("{'type': 'player_start', 'at': [0, 0, -17]}");
  cw_level_set_entity(level, 1, start);
  add_wall(level, -20, 4, -1, 5);
  add_wall(level, 1, 4, 20, 5);
  cw_test_place(level, "{'type': 'spawner', 'at': [0, 0, 14], 'count': 200, 'radius': 7}");
  g_autoptr(CwSim) sim = long_run_new(level);
  g_assert_cmpint(count_beyond(sim, 5), ==, 0);
  while (count_beyond(sim, 4) < 200) {
    step_or_fail(sim, 30 * 120 - (int)sim->tick, "all pass");
    g_assert_cmpint(count_npcs(sim, CW_NPC_STUCK), ==, 0);
    if (sim->tick % 30 == 0)
      g_assert_cmpfloat(worst_overlap(sim), <=, 0.1);
  }
  g_test_message("%.1f s", sim->tick / 30.0);
}

/* A corridor that winds to and fro, on tiles so small that each metre is a polygon. */
static void test_maze(const void *grid) {
  g_autoptr(CwLevel) level = field_new(grid, 30);
  cw_test_define(level, "agent", "default", "{'voxel': 0.15, 'tile': 8}");
  cw_test_define(level, "npc", "knight", "{'speed': 8}");
  for (int row = 0; row < 19; row++)
    add_wall(level, row % 2 ? -30 : -27, 3 * row - 27.5, row % 2 ? 27 : 30, 3 * row - 27);
  g_autoptr(CwValue) start = cw_test_value("{'type': 'player_start', 'at': [27, 0, -28.7]}");
  cw_level_set_entity(level, 1, start);
  cw_test_place(level, "{'type': 'spawner', 'at': [27, 0, 28.4], 'radius': 0}");
  g_autoptr(CwSim) sim = long_run_new(level);
  const CwNpc *npc = cw_sim_swarm(sim)->npcs;
  g_autoptr(GHashTable) crossed = g_hash_table_new(NULL, NULL);
  while (npc->state != CW_NPC_ATTACKING) {
    step_or_fail(sim, 30 * 200 - (int)sim->tick, "the end of the maze");
    g_hash_table_add(crossed, GUINT_TO_POINTER(npc->spot.polygon));
  }
  g_assert_cmpuint(g_hash_table_size(crossed), >, 1000);
}

static void add_grids(const char *name, GTestDataFunc test) {
  static CwGrid grids[2];
  static const char *const kinds[] = {"square", "hex"};
#ifdef __SANITIZE_ADDRESS__
  /* The scenarios take the grids in turn. */
  static int turn;
  int first = turn++ % 2, last = first;
#else
  int first = 0, last = 1;
#endif
  for (int i = first; i <= last; i++) {
    g_autofree char *path = g_strdup_printf("/swarm/%s/%s", name, kinds[i]);
    grids[i] = cw_grid(i ? CW_GRID_HEX : CW_GRID_SQUARE, 1);
    g_test_add_data_func(path, &grids[i], test);
  }
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  add_grids("open-ground", test_open_ground);
  add_grids("wall", test_wall);
  add_grids("corner", test_corner);
  add_grids("tree", test_tree);
  add_grids("ledge", test_ledge);
  add_grids("pillar", test_pillar);
  add_grids("crate", test_crate);
  add_grids("slot-is-refilled", test_slot_is_refilled);
  add_grids("long-wall", test_long_wall);
  add_grids("gate", test_gate);
  add_grids("maze", test_maze);
  return g_test_run();
}
