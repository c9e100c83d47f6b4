/* Teams, NPCs that fight each other, and spawners' orders. */
#include "sim/fixture.h"

#include "sim/logic/outcome.h"
#include "sim/npc/swarm_state.h"

/* The player stands out of reach, on a pillar in a corner. */
static CwLevel *arena_new(void) {
  CwLevel *level = usual_yard_new();
  cw_test_add_slab(level, 22, 22, 24, 24, 0, 9, "stone");
  cw_test_apply(level, "{'op': 'set', 'ids': [1], 'at': [23.5, 9, 23.5]}");
  cw_test_define(level, "npc", "ally", "{'base': 'knight', 'team': 'players'}");
  cw_test_define(level, "npc", "bowman", "{'base': 'archer', 'team': 'players'}");
  cw_test_define(level, "npc", "bandit", "{'base': 'knight', 'team': 'bandits'}");
  return level;
}

static int count_living(const CwSim *sim, const char *team) {
  int count = 0;
  for (int i = 0; i < cw_swarm_count(cw_sim_swarm(sim)); i++) {
    CwNpcInfo npc = cw_swarm_npc(cw_sim_swarm(sim), i);
    count += npc.state != CW_NPC_DEAD && g_str_equal(npc.team, team);
  }
  return count;
}

static int team_of(const CwSim *sim, CwActorId id) {
  return id < 0 ? CW_PLAYERS_TEAM : cw_actor_team(cw_sim_actor(sim, id));
}

static void test_duel(void) {
  g_autoptr(CwLevel) level = arena_new();
  cw_test_define(level, "npc", "ally", "{'base': 'knight', 'team': 'players', 'damage': 10}");
  cw_test_place(level, "{'type': 'spawner', 'at': [-8, 0, 0], 'npc': 'ally'}");
  cw_test_place(level, "{'type': 'spawner', 'at': [8, 0, 3]}");
  g_autoptr(CwSim) sim = siege_new(level);
  RUN_UNTIL(sim, count_npcs(sim, CW_NPC_ATTACKING) == 2, 4);
  g_assert_cmpfloat_with_epsilon(cw_distance(cw_sim_actor(sim, 1)->at, cw_sim_actor(sim, 2)->at),
                                 1.4, 0.3);
  /* Ten blows of ten kill, and as many of five are taken meanwhile. */
  RUN_UNTIL(sim, count_living(sim, "enemies") == 0, 10 * 1.2 + 0.5);
  g_assert_cmpfloat_with_epsilon(cw_sim_actor(sim, 1)->health, 50, 5.1);
  /* The ally needn't die for the level to be won, and the kill is not the player's. */
  hold_quietly(sim, (CwInput){0}, 2);
  g_assert_cmpint(cw_sim_tally(sim)->outcome, ==, CW_OUTCOME_WON);
  g_assert_cmpint(cw_sim_tally(sim)->kills, ==, 0);
  g_assert_cmpint(count_npcs(sim, CW_NPC_IDLE), ==, 1);
}

static void test_battle_positions(void) {
  g_autoptr(CwLevel) level = arena_new();
  cw_test_define(level, "npc", "ally", "{'team': 'players', 'health': 1e6, 'damage': 0}");
  cw_test_place(level, "{'type': 'spawner', 'at': [-8, 0, 0], 'npc': 'ally'}");
  cw_test_place(level, "{'type': 'spawner', 'at': [8, 0, 3], 'count': 20}");
  g_autoptr(CwSim) sim = siege_new(level);
  hold_quietly(sim, (CwInput){0}, 20);

  g_assert_cmpint(count_npcs(sim, CW_NPC_ATTACKING), >=, 1 + 7);
  g_assert_cmpint(count_npcs(sim, CW_NPC_ATTACKING), <=, 1 + 8);
  g_assert_cmpint(count_npcs(sim, CW_NPC_ATTACKING) + count_npcs(sim, CW_NPC_WAITING), ==, 21);
  g_assert_cmpfloat(worst_overlap(sim), <=, 0.1);
}

static CwLevel *three_teams_new(void) {
  CwLevel *level = arena_new();
  add_wall(level, -1, -12, 0, 6);
  cw_test_place(level, "{'type': 'spawner', 'at': [-16, 0, 0], 'npc': 'ally', 'count': 20}");
  cw_test_place(level, "{'type': 'spawner', 'at': [-20, 0, 6], 'npc': 'bowman', 'count': 6}");
  cw_test_place(level, "{'type': 'spawner', 'at': [14, 0, 3], 'count': 14}");
  cw_test_place(level, "{'type': 'spawner', 'at': [12, 0, -6], 'npc': 'brute', 'count': 2}");
  cw_test_place(level, "{'type': 'spawner', 'at': [0, 0, -20], 'npc': 'bandit', 'count': 12}");
  return level;
}

static void test_battle_is_fought_out(void) {
  g_autoptr(CwLevel) level = three_teams_new();
  g_autoptr(CwSim) sim = siege_new(level);
  const CwSwarm *swarm = cw_sim_swarm(sim);
  struct {
    int rival, before;
    uint32_t since;
  } choices[54] = {0};
  while (!count_living(sim, "players") + !count_living(sim, "enemies") +
             !count_living(sim, "bandits") <
         2) {
    step_or_fail(sim, 60 * 180 - (int)sim->tick, "one team is left");
    g_assert_cmpfloat(worst_overlap(sim), <=, 0.1);
    CW_EACH_RECORD (CwEvent, event, sim->events)
      if (event->kind == CW_EVENT_DAMAGE)
        g_assert_cmpint(team_of(sim, event->actor), !=, team_of(sim, event->other));
    for (int i = 0; i < swarm->count; i++) {
      int rival = swarm->npcs[i].rival;
      if (rival == choices[i].rival)
        continue;
      /* No one turns back at once to the foe that it left for another who still lives. */
      g_assert_true(!rival || !choices[i].rival || rival != choices[i].before ||
                    sim->tick - choices[i].since > 30 ||
                    swarm->npcs[choices[i].rival - 1].state == CW_NPC_DEAD);
      choices[i].before = choices[i].rival;
      choices[i].rival = rival;
      choices[i].since = sim->tick;
    }
  }
}

static void test_copy_goes_on_alike(void) {
  g_autoptr(CwLevel) level = three_teams_new();
  g_autoptr(CwSim) sim = siege_new(level);
  for (int i = 0; i < 4; i++) {
    hold_quietly(sim, (CwInput){0}, 2.13);
    g_autoptr(CwSim) copy = cw_sim_copy(sim);
    hold_quietly(sim, (CwInput){0}, 2);
    hold_quietly(copy, (CwInput){0}, 2);
    g_assert_cmpuint(cw_sim_hash(copy), ==, cw_sim_hash(sim));
  }
}

static void test_threads_change_nothing(void) {
  g_autoptr(CwLevel) level = three_teams_new();
  cw_test_place(level, "{'type': 'spawner', 'at': [0, 0, 12], 'npc': 'ally', 'count': 260}");
  uint64_t hashes[2];
  for (int i = 0; i < 2; i++) {
    CwSetup setup = cw_setup_default();
    setup.threads = 1 + 2 * i;
    g_autoptr(CwSim) sim = sim_new(level, setup);
    hold_quietly(sim, (CwInput){0}, 6);
    hashes[i] = cw_sim_hash(sim);
  }
  g_assert_cmpuint(hashes[0], ==, hashes[1]);
}

static void test_waiting_npcs_notice_rivals(void) {
  g_autoptr(CwLevel) level = arena_new();
  cw_test_place(
      level, "{'type': 'spawner', 'at': [-20, 0, -20], 'npc': 'bandit', 'wait': true, 'yaw': -90}");
  cw_test_place(level, "{'type': 'spawner', 'at': [-10, 0, -20], 'wait': true, 'yaw': -90}");
  g_autoptr(CwSim) sim = siege_new(level);
  hold_quietly(sim, (CwInput){0}, 1);
  g_assert_cmpint(cw_swarm_npc(cw_sim_swarm(sim), 0).state, ==, CW_NPC_CHASING);
  g_assert_cmpint(cw_swarm_npc(cw_sim_swarm(sim), 1).state, ==, CW_NPC_IDLE);
  RUN_UNTIL(sim, count_npcs(sim, CW_NPC_ATTACKING) == 2, 6);
}

static double farthest_from(const CwSim *sim, CwVec3 point, int count) {
  double farthest = 0;
  for (int i = 1; i <= count; i++)
    farthest = MAX(farthest, cw_distance(cw_sim_actor(sim, i)->at, point));
  return farthest;
}

static void test_hold(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  cw_test_place(level, "{'type': 'spawner', 'at': [20, 0, 20], 'count': 6, 'order': 'hold', "
                       "'post': [0, 0, -18], 'leash': 8}");
  g_autoptr(CwSim) sim = siege_new(level);
  const CwVec3 post = {0, 0, -18};
  hold_quietly(sim, (CwInput){0}, 20);
  g_assert_cmpint(count_npcs(sim, CW_NPC_IDLE), ==, 6);
  g_assert_cmpfloat(farthest_from(sim, post, 6), <, 3);
  cw_first_player(sim)->body.at = cw_vec3(0, 0, -11);
  RUN_UNTIL(sim, count_npcs(sim, CW_NPC_ATTACKING) == 6, 8);
  cw_first_player(sim)->body.at = cw_vec3(0, 0, 0);
  hold_quietly(sim, (CwInput){0}, 8);
  g_assert_cmpfloat(farthest_from(sim, post, 6), <, 3);
}

static void test_escort(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  cw_test_define(level, "npc", "ally", "{'team': 'players', 'speed': 5}");
  cw_test_place(level, "{'type': 'spawner', 'at': [10, 0, 10], 'count': 4, 'npc': 'ally', 'order': "
                       "'escort', 'leash': 6}");
  cw_test_place(level, "{'type': 'spawner', 'at': [0, 0, -22], 'order': 'hold', 'leash': 8}");
  g_autoptr(CwSim) sim = siege_new(level);
  hold_quietly(sim, (CwInput){0}, 8);
  g_assert_cmpint(count_npcs(sim, CW_NPC_IDLE), ==, 5);
  g_assert_cmpfloat(farthest_from(sim, cw_first_player(sim)->body.at, 4), <, 4.5);
  hold_quietly(sim, (CwInput){.forward = 1}, 3.2);
  RUN_UNTIL(sim, count_living(sim, "enemies") == 0, 20);
  hold_quietly(sim, (CwInput){.forward = -1}, 5);
  hold_quietly(sim, (CwInput){0}, 6);

  g_assert_cmpfloat(cw_first_player(sim)->body.at.z, >, 0);
  g_assert_cmpfloat(farthest_from(sim, cw_first_player(sim)->body.at, 4), <, 4.5);
}

static void test_shots_pass_allies(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  cw_test_define(level, "npc", "ally", "{'team': 'players', 'speed': 0}");
  cw_test_define(level, "npc", "knight", "{'speed': 0}");
  cw_test_place(level, "{'type': 'spawner', 'at': [0, 0, -2], 'npc': 'ally'}");
  cw_test_place(level, "{'type': 'spawner', 'at': [0, 0, -6]}");
  g_autoptr(CwSim) sim = siege_new(level);
  hold_quietly(sim, (CwInput){.fire = true}, 1);
  g_assert_cmpfloat(cw_sim_actor(sim, 1)->health, ==, 100);
  g_assert_cmpfloat(cw_sim_actor(sim, 2)->health, <, 100);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/teams/duel", test_duel);
  g_test_add_func("/teams/battle-positions", test_battle_positions);
  g_test_add_func("/teams/battle-is-fought-out", test_battle_is_fought_out);
  g_test_add_func("/teams/copy-goes-on-alike", test_copy_goes_on_alike);
  g_test_add_func("/teams/waiting-npcs-notice-rivals", test_waiting_npcs_notice_rivals);
  g_test_add_func("/teams/threads-change-nothing", test_threads_change_nothing);
  g_test_add_func("/teams/hold", test_hold);
  g_test_add_func("/teams/escort", test_escort);
  g_test_add_func("/teams/shots-pass-allies", test_shots_pass_allies);
  return g_test_run();
}
