/* The simulation as a value: its players, its ids, and its copies. */
#include "sim/fixture.h"

/* With something for each system to do. */
static CwLevel *busy_yard_new(void) {
  CwLevel *level = usual_yard_new();
  add_wall(level, -24, 8, -1, 9);
  add_wall(level, 1, 8, 24, 9);
  cw_test_place(
      level,
      "{'type': 'door', 'name': 'gate', 'open': false, 'at': [0, 0, 8.5], 'size': [2, 3, 1]}");
  cw_test_place(level,
                "{'type': 'trigger', 'at': [0, 0, -6], 'size': [20, 3, 2], 'targets': 'gate'}");
  cw_test_place(level, "{'type': 'spawner', 'at': [0, 0, 14], 'count': 6}");
  cw_test_place(level, "{'type': 'spawner', 'at': [9, 0, -9], 'count': 5, 'npc': 'archer'}");
  cw_test_place(level, "{'type': 'dummy', 'at': [0, 0, -9]}");
  cw_test_place(level, "{'type': 'pickup', 'at': [1, 0, -3]}");
  return level;
}

static void step_at_random(CwSim *sim, uint32_t seed, int ticks) {
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  CwInput inputs[4];
  while (ticks-- > 0) {
    for (guint i = 0; i < sim->players->len; i++)
      inputs[i] = random_input(random);
    cw_sim_step(sim, inputs);
  }
}

static void test_copies_go_on_alike(void) {
  g_autoptr(CwLevel) level = busy_yard_new();
  g_autoptr(CwSim) sim = sim_new(level, cw_setup_default());
  for (uint32_t round = 0; round < 6; round++) {
    if (round == 2)
      cw_sim_add_player(sim);
    g_autoptr(CwSim) copy = cw_sim_copy(sim);
    g_autoptr(GBytes) saved = cw_sim_save(sim);
    g_autoptr(CwArena) arena = cw_arena_new(level, &sim->arena->setup, NULL);
    g_autoptr(CwSim) restored = cw_sim_restore(arena, saved, NULL);
    uint64_t before = cw_sim_hash(sim);
    step_at_random(sim, round, 150);
    g_assert_cmphex(cw_sim_hash(sim), !=, before);
    g_assert_cmphex(cw_sim_hash(copy), ==, before);
    step_at_random(copy, round, 150);
    step_at_random(restored, round, 150);
    g_assert_cmphex(cw_sim_hash(copy), ==, cw_sim_hash(sim));
    g_assert_cmphex(cw_sim_hash(restored), ==, cw_sim_hash(sim));
  }
}

static void assert_refused(const CwArena *arena, const void *data, size_t size) {
  g_autoptr(GBytes) bytes = g_bytes_new(data, size);
  g_autoptr(GError) error = NULL;
  g_assert_null(cw_sim_restore(arena, bytes, &error));
  g_assert_nonnull(error);
}

static void test_damaged_state_is_refused(void) {
  g_autoptr(CwLevel) level = busy_yard_new();
  g_autoptr(CwSim) sim = sim_new(level, cw_setup_default());
  step_at_random(sim, 1, 60);
  size_t size;
  g_autofree uint8_t *data = g_bytes_unref_to_data(cw_sim_save(sim), &size);
  for (size_t i = 0; i < size; i += 1 + i / 8) {
    assert_refused(sim->arena, data, i);
    data[i] ^= 4;
    assert_refused(sim->arena, data, size);
    data[i] ^= 4;
  }
  cw_test_place(level, "{'type': 'dummy', 'at': [3, 0, 3]}");
  g_autoptr(CwArena) other = cw_arena_new(level, &sim->arena->setup, NULL);
  assert_refused(other, data, size);
}

static void test_each_player_has_an_input(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  g_autoptr(CwSim) sim = sim_new(level, cw_setup_default());
  CwActorId second = cw_sim_add_player(sim);
  for (int i = 0; i < 60; i++)
    cw_sim_step(sim, (CwInput[]){{0}, {.forward = 1}});
  g_assert_cmpfloat(cw_sim_player(sim, second)->body.at.z, <, -3);
  double health = cw_sim_player(sim, second)->health;
  cw_sim_step(sim, (CwInput[]){{.fire = true}, {0}});
  for (int i = 0; i < 30; i++)
    cw_sim_step(sim, (CwInput[2]){{0}});
  g_assert_cmpfloat(cw_sim_player(sim, second)->health, <, health);
  g_assert_cmpfloat(cw_first_player(sim)->health, ==, health);
}

static void test_npcs_take_the_nearer_player(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  cw_test_place(level, "{'type': 'spawner', 'at': [-16, 0, 0], 'count': 3}");
  cw_test_place(level, "{'type': 'spawner', 'at': [22, 0, 0], 'count': 4}");
  g_autoptr(CwSim) sim = siege_new(level);
  CwActorId second = cw_sim_add_player(sim);
  cw_sim_player(sim, second)->body.at.x = 14;
  for (int i = 0; i < 600; i++)
    cw_sim_step(sim, (CwInput[2]){{0}});
  g_assert_cmpint(count_npcs(sim, CW_NPC_ATTACKING), ==, 7);
  for (int i = 0; i < 7; i++)
    g_assert_cmpint(cw_swarm_npc(cw_sim_swarm(sim), i).target, ==,
                    i < 3 ? CW_FIRST_PLAYER : second);
  cw_sim_remove_player(sim, second);
  for (int i = 0; i < 600; i++)
    cw_sim_step(sim, (CwInput[2]){{0}});
  for (int i = 0; i < 7; i++)
    g_assert_cmpfloat(cw_length(cw_sim_actor(sim, cw_swarm_npc(cw_sim_swarm(sim), i).actor)->at), <,
                      4);
}

static void test_old_ids_name_nobody(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  g_autoptr(CwSim) sim = sim_new(level, cw_setup_default());
  CwActor body = {.kind = CW_ACTOR_DUMMY, .health = 50, .radius = 1};
  CwActorId old = cw_sim_add_actor(sim, body), young = cw_sim_replace_actor(sim, old, body);
  g_assert_null(cw_actor_in(sim->actors, old));
  cw_sim_damage(sim, old, CW_NOBODY, 20, NULL);
  g_assert_cmpfloat(cw_actor_in(sim->actors, young)->health, ==, 50);

  CwActorId left = cw_sim_add_player(sim);
  cw_sim_remove_player(sim, left);
  CwActorId joined = cw_sim_add_player(sim);
  g_assert_cmpint(cw_actor_number(joined), ==, cw_actor_number(left));
  cw_sim_damage(sim, left, CW_NOBODY, 20, NULL);
  g_assert_cmpfloat(cw_sim_player(sim, joined)->health, ==, cw_first_player(sim)->health);
}

static void test_navigation_is_swapped(void) {
  g_autoptr(CwLevel) open = usual_yard_new();
  cw_test_place(open, "{'type': 'spawner', 'at': [0, 0, 16], 'count': 4}");
  g_autoptr(CwLevel) walled = cw_level_copy(open);
  add_wall(walled, -24, 6, 24, 7);
  g_autoptr(CwSim) sim = siege_new(walled);
  RUN_UNTIL(sim, count_npcs(sim, CW_NPC_STUCK) == 4, 15);
  uint32_t tick = sim->tick;
  g_autoptr(CwArena) arena = cw_arena_new(open, &sim->arena->setup, NULL);
  g_assert_true(cw_sim_swap_arena(sim, arena));
  g_assert_cmpuint(sim->tick, ==, tick);
  RUN_UNTIL(sim, count_npcs(sim, CW_NPC_ATTACKING) == 4, 10);

  cw_test_place(open, "{'type': 'dummy'}");
  g_autoptr(CwArena) other = cw_arena_new(open, &sim->arena->setup, NULL);
  g_assert_false(cw_sim_swap_arena(sim, other));
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/state/copies-go-on-alike", test_copies_go_on_alike);
  g_test_add_func("/state/damaged-state-is-refused", test_damaged_state_is_refused);
  g_test_add_func("/state/each-player-has-an-input", test_each_player_has_an_input);
  g_test_add_func("/state/npcs-take-the-nearer-player", test_npcs_take_the_nearer_player);
  g_test_add_func("/state/old-ids-name-nobody", test_old_ids_name_nobody);
  g_test_add_func("/state/navigation-is-swapped", test_navigation_is_swapped);
  return g_test_run();
}
