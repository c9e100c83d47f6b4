/* NPC types, spawners, patrols and triggers, and what NPCs make of the navmesh. */
#include "sim/fixture.h"

#include "nav/query/path.h"
#include "sim/npc/heat.h"
#include "sim/npc/swarm_state.h"
#include "world/usage.h"

static const CwNpc *npc_at(const CwSim *sim, int index) {
  return &cw_sim_swarm(sim)->npcs[index];
}

static void test_brute_takes_three_slots(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  cw_test_place(level, "{'type': 'spawner', 'at': [6, 0, 0], 'npc': 'brute'}");
  cw_test_place(level, "{'type': 'spawner', 'at': [-16, 0, 0], 'count': 8}");
  g_autoptr(CwSim) sim = siege_new(level);
  RUN_UNTIL(sim, count_npcs(sim, CW_NPC_ATTACKING) == 6 && count_npcs(sim, CW_NPC_WAITING) == 3,
            20);
  g_assert_cmpint(count_slots(sim, CW_SLOT_HELD), ==, 8);
  g_assert_cmpfloat_with_epsilon(cw_length(npc_at(sim, 0)->spot.at), 0.4 + 0.7 + 0.8, 0.1);
  g_assert_cmpfloat(worst_overlap(sim), <=, 0.1);
}

static void test_brute_is_too_wide(void) {
  g_autoptr(CwLevel) level = yard_new(cw_grid(CW_GRID_SQUARE, 0.5), 16);
  add_wall(level, -16, 6, -0.5, 7);
  add_wall(level, 1, 6, 16, 7);
  cw_test_place(level, "{'type': 'spawner', 'at': [8, 0, 12], 'npc': 'brute'}");
  cw_test_place(level, "{'type': 'spawner', 'at': [0, 0, 12]}");
  g_autoptr(CwSim) sim = siege_new(level);
  RUN_UNTIL(sim, npc_at(sim, 0)->state == CW_NPC_STUCK && npc_at(sim, 1)->state == CW_NPC_ATTACKING,
            15);
  g_assert_cmpint(npc_at(sim, 0)->reason, ==, CW_STUCK_CUT_OFF);
}

/* Even at one whom they can't walk to. */
static void test_archers(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  cw_test_add_slab(level, -1, -1, 1, 1, 0, 1, "stone");
  add_wall(level, 3, -3, 4, 3);
  cw_test_define(level, "player", "default", "{'health': 100000}");
  cw_test_place(level, "{'type': 'spawner', 'at': [18, 0, 0], 'npc': 'archer', 'count': 6}");
  g_autoptr(CwSim) sim = sim_new(level, cw_setup_default());
  RUN_UNTIL(sim, count_npcs(sim, CW_NPC_ATTACKING) == 6, 20);
  for (int i = 0; i < 6; i++) {
    CwVec3 at = npc_at(sim, i)->spot.at;
    g_assert_cmpfloat_with_epsilon(cw_distance_across(at, cw_vec3(0, 0, 0)), 8.8, 0.6);
    g_assert_cmpfloat(fabs(at.z), >, 0.75 * at.x);
  }
  g_autoptr(GArray) events = hold(sim, (CwInput){0}, 10);
  g_assert_cmpint(count_events(events, CW_EVENT_SHOT), ==, 30);
  g_assert_cmpfloat(sum_events(events, CW_EVENT_DAMAGE), >, 8 * 20);
}

/* The first three bar the way to the other slots, and the rest keep the archers from theirs. */
static void test_passage(void) {
  g_autoptr(CwLevel) level = yard_new(cw_grid(CW_GRID_SQUARE, 0.5), 18);
  add_wall(level, -18, -3, 18, -2);
  add_wall(level, -18, 2, 18, 3);
  cw_test_place(level, "{'type': 'spawner', 'at': [8, 0, 0], 'count': 45}");
  cw_test_place(level, "{'type': 'spawner', 'at': [17, 0, 0], 'npc': 'archer', 'count': 2}");
  g_autoptr(CwSim) sim = siege_new(level);
  RUN_UNTIL(sim, count_npcs(sim, CW_NPC_ATTACKING) == 10, 30);
  g_assert_cmpint(count_slots(sim, CW_SLOT_HELD), ==, 8);
  g_assert_cmpfloat(worst_overlap(sim), <=, 0.1);
}

static void test_waves(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  cw_test_place(level, "{'type': 'spawner', 'at': [15, 0, 0], 'count': 5, 'waves': 3, 'delay': 2, "
                       "'radius': 4, 'wait': true, 'yaw': -90}");
  g_autoptr(CwSim) sim = siege_new(level);
  for (int wave = 1; wave <= 4; wave++) {
    hold_quietly(sim, (CwInput){0}, wave == 1 ? 1.9 : 2);
    g_assert_cmpint(count_npcs(sim, CW_NPC_IDLE), ==, MIN(5 * wave, 15));
  }
  g_assert_cmpfloat(worst_overlap(sim), <=, 0);
  for (int i = 0; i < 15; i++)
    g_assert_cmpfloat(cw_distance_across(npc_at(sim, i)->spot.at, cw_vec3(15, 0, 0)), <=, 4);
}

static bool is_roused(const char *spawner, bool walled, CwInput input) {
  g_autoptr(CwLevel) level = usual_yard_new();
  if (walled)
    add_wall(level, 4, -8, 5, 8);
  cw_test_place(level, spawner);
  g_autoptr(CwSim) sim = siege_new(level);
  hold_quietly(sim, input, 0.5);
  return count_npcs(sim, CW_NPC_IDLE) == 0;
}

static void test_sight_and_hearing(void) {
  const char *facing = "{'type': 'spawner', 'at': [15, 0, 0], 'yaw': 90, 'wait': true}",
             *away = "{'type': 'spawner', 'at': [15, 0, 0], 'yaw': -90, 'wait': true}",
             *far = "{'type': 'spawner', 'at': [20, 0, 20], 'yaw': 45, 'wait': true}";
  g_assert_true(is_roused(facing, false, (CwInput){0}));
  g_assert_false(is_roused(facing, true, (CwInput){0}));
  g_assert_false(is_roused(away, false, (CwInput){.forward = 1}));
  g_assert_true(is_roused(away, true, (CwInput){.fire = true}));
  g_assert_false(is_roused(far, false, (CwInput){.fire = true}));
}

static void test_trigger_and_door(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  add_wall(level, -24, -12, -2, -11);
  add_wall(level, 2, -12, 24, -11);
  cw_test_place(level, "{'type': 'door', 'name': 'Gate', 'at': [0, 0, -11.5], 'size': [4, 3, 0.2], "
                       "'open': false}");
  cw_test_place(level, "{'type': 'spawner', 'at': [0, 0, -20]}");
  cw_test_place(level, "{'type': 'spawner', 'name': 'Ambush', 'at': [9, 0, -20], 'dormant': true}");
  cw_test_place(level, "{'type': 'trigger', 'at': [0, 0, 5], 'targets': 'Gate, Ambush'}");
  g_autoptr(CwSim) sim = siege_new(level);
  hold_quietly(sim, (CwInput){.forward = 1}, 5);
  g_assert_cmpfloat_with_epsilon(cw_first_player(sim)->body.at.z, -11.4 + 0.4, 0.01);
  hold_quietly(sim, (CwInput){.forward = -1, .fire = true}, 2);
  g_assert_cmpint(cw_sim_swarm(sim)->count, ==, 1);
  RUN_UNTIL(sim, npc_at(sim, 0)->state == CW_NPC_STUCK, 3);
  g_assert_cmpint(npc_at(sim, 0)->reason, ==, CW_STUCK_SHUT_OUT);
  g_assert_cmpfloat(npc_at(sim, 0)->spot.at.z, <, -11.5);
  hold_quietly(sim, (CwInput){.forward = -1}, 1);
  RUN_UNTIL(sim, count_npcs(sim, CW_NPC_ATTACKING) == 2, 15);
}

/* Two patrols meet in a corridor, over and over. */
static void test_oncoming_patrols(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  add_wall(level, -24, 9, 24, 10);
  add_wall(level, -10, 14, 10, 24);
  cw_test_place(level, "{'type': 'patrol', 'name': 'E', 'points': [[18, 0, 13], [-18, 0, 13]]}");
  cw_test_place(level, "{'type': 'patrol', 'name': 'W', 'points': [[-18, 0, 13], [18, 0, 13]]}");
  cw_test_place(level, "{'type': 'spawner', 'at': [-16, 0, 14], 'count': 20, 'patrol': 'E'}");
  cw_test_place(level, "{'type': 'spawner', 'at': [16, 0, 14], 'count': 20, 'patrol': 'W'}");
  g_autoptr(CwSim) sim = siege_new(level);
  for (int tick = 0; tick < 60 * 75; tick++) {
    cw_sim_step(sim, &(CwInput){0});
    RUN_UNTIL(sim, count_npcs(sim, CW_NPC_IDLE) == 40, 0);
    if (tick % 10 == 0)
      g_assert_cmpfloat(worst_overlap(sim), <=, 0.1);
  }
  for (int i = 0; i < 40; i++)
    g_assert_cmpint(npc_at(sim, i)->leg, >=, 2);
}

static void test_area_costs(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  cw_test_define(level, "area", "rough", "{'cost': 20}");
  cw_test_place(level, "{'type': 'volume', 'points': [[8,0,-6], [14,0,-6], [14,0,6], [8,0,6]]}");
  cw_test_place(level, "{'type': 'spawner', 'at': [20, 0, 0]}");
  g_autoptr(CwSim) sim = siege_new(level);
  while (npc_at(sim, 0)->state != CW_NPC_ATTACKING) {
    step_or_fail(sim, 60 * 12 - (int)sim->tick, "arrival");
    CwVec3 at = npc_at(sim, 0)->spot.at;
    g_assert_false(at.x > 8.5 && at.x < 13.5 && fabs(at.z) < 5.5);
  }
}

static void test_links(void) {
  for (int backward = 0; backward < 2; backward++) {
    g_autoptr(CwLevel) level = usual_yard_new();
    cw_test_add_slab(level, 12, -24, 24, 24, 0, 2, "stone");
    cw_test_place(level,
                  backward ? "{'type': 'link', 'at': [11,0,0], 'to': [13,2,0], 'two_way': false}"
                           : "{'type': 'link', 'at': [13,2,0], 'to': [11,0,0], 'two_way': false}");
    cw_test_place(level, "{'type': 'spawner', 'at': [20, 2, 5], 'count': 8}");
    g_autoptr(CwSim) sim = siege_new(level);
    double highest = 0;
    while (count_npcs(sim, backward ? CW_NPC_STUCK : CW_NPC_ATTACKING) < 8) {
      CwVec3 before = cw_sim_actor(sim, 1)->at;
      step_or_fail(sim, 60 * 20 - (int)sim->tick, "all cross, or none");
      g_assert_cmpfloat(cw_distance(before, cw_sim_actor(sim, 1)->at), <, 0.25);
      highest = MAX(highest, cw_sim_actor(sim, 1)->at.y);
    }
    g_assert_cmpint(highest > 2.4, ==, !backward);
  }
}

static void test_floors_are_apart(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  cw_test_add_slab(level, 8, -4, 16, 4, 2.5, 3, "stone");
  cw_test_place(level, "{'type': 'spawner', 'at': [22, 0, 0]}");
  cw_test_define(level, "npc", "blind", "{'sight': 0}");
  cw_test_place(level, "{'type': 'spawner', 'at': [12, 3, 0], 'count': 30, 'npc': 'blind', "
                       "'wait': true}");
  g_autoptr(CwSim) sim = siege_new(level);
  g_autoptr(GArray) events = hold(sim, (CwInput){0}, 4);
  g_assert_cmpfloat_with_epsilon(npc_at(sim, 0)->spot.at.x, 22 - 4 * 3.5, 0.6);
  g_assert_cmpfloat_with_epsilon(npc_at(sim, 0)->spot.at.z, 0, 0.01);
  g_assert_cmpint(count_events(events, CW_EVENT_FOOTSTEP), ==, 10);
  for (int i = 1; i <= 30; i++)
    g_assert_cmpfloat(cw_vec2_length(npc_at(sim, i)->velocity), ==, 0);
}

static void test_neighbours_are_nearest(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  cw_test_define(level, "npc", "knight", "{'sight': 0}");
  cw_test_place(level, "{'type': 'spawner', 'at': [12, 0, 12], 'count': 400, 'wait': true}");
  g_autoptr(CwSim) sim = siege_new(level);
  cw_sim_step(sim, &(CwInput){0});
  const CwSwarm *swarm = cw_sim_swarm(sim);
  for (const CwNpc *npc = swarm->npcs; npc < swarm->npcs + 400; npc++) {
    const CwPeer *peers = swarm->peers, *self = &peers[1 + (npc - swarm->npcs)];
    double last = npc->near_count < CW_NEIGHBOURS
                      ? 2
                      : cw_vec2_distance(self->at, peers[npc->near[CW_NEIGHBOURS - 1]].at);
    int nearer = 0;
    for (const CwPeer *peer = peers; peer <= peers + 400; peer++)
      nearer += peer != self && cw_vec2_distance(self->at, peer->at) < last - 1e-4;
    g_assert_cmpint(nearer, <=, MIN(npc->near_count, CW_NEIGHBOURS - 1));
  }
}

/* Among scattered walls, a lone NPC walks about as far as the path tool says. */
static void test_routes_are_short(const void *grid) {
  g_autoptr(CwLevel) level = yard_new(*(const CwGrid *)grid, 30);
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  for (int i = 0; i < 36; i++) {
    int row = i / 6;
    double x = -26 + 9 * (i % 6), z = -26 + 9 * row;
    if (fabs(x + 2) > 5 || fabs(z + 2) > 5)
      add_wall(level, x, z, x + g_rand_double_range(random, 1, 5.5),
               z + g_rand_double_range(random, 1, 5.5));
  }
  g_autoptr(CwNavmesh) navmesh = cw_navmesh_bake(level, NULL, NULL, NULL);
  g_autoptr(CwCrowdMesh) mesh = cw_crowd_mesh_new(navmesh);
  g_autofree bool *shut = g_new0(bool, mesh->polygon_count);
  g_autoptr(CwFlow) flow = cw_flow_new(mesh, shut, NULL);
  cw_flow_aim(flow, cw_crowd_mesh_locate(mesh, cw_vec3(0, 0, 0), 1, 1));
  for (int i = 0; i < 100; i++) {
    CwSpot spot = cw_crowd_mesh_locate(
        mesh, cw_scale(cw_direction(3.6 * i, 0), g_rand_double_range(random, 10, 28)), 6, 1);
    g_autoptr(CwPath) path = cw_path_find(navmesh, spot.at, cw_vec3(0, 0, 0));
    double walked = 0;
    while (cw_length(spot.at) > 0.3) {
      g_assert_true(cw_flow_extend(flow, spot.polygon, INFINITY));
      CwVec2 way = cw_vec2_between(cw_xz(spot.at), cw_flow_route(flow, spot).corner);
      spot = cw_crowd_mesh_slide(mesh, shut, spot, cw_vec2_scale(cw_vec2_unit(way), 0.1));
      walked += 0.1;
      g_assert_cmpfloat(walked, <, 1.08 * path->length);
    }
  }
}

/* A wall goes up across their way, and over some of them. */
static void test_carry_on_after_an_edit(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  cw_test_place(level, "{'type': 'spawner', 'at': [20, 0, 0], 'count': 8}");
  g_autoptr(CwSim) sim = siege_new(level);
  hold_quietly(sim, (CwInput){0}, 2);
  cw_sim_damage(sim, 1, CW_FIRST_PLAYER, 30, NULL);
  add_wall(level, 11, -10, 13, 10);
  g_autoptr(CwValue) state = cw_sim_carry_over(sim);
  CwSetup setup = sim->arena->setup;
  setup.state = state;
  g_autoptr(CwSim) afresh = sim_new(level, setup);
  g_autoptr(GPtrArray) bakes = g_ptr_array_new();
  g_ptr_array_add(bakes, g_array_index(sim->arena->roster->meshes, CwAgentMesh, 0).bake);
  setup.bakes = bakes;
  g_autoptr(CwSim) after = sim_new(level, setup);
  g_assert_cmpint(cw_sim_swarm(after)->count, ==, 8);
  g_assert_cmpfloat(cw_sim_actor(after, 1)->health, ==, 70);
  for (int i = 0; i < 8; i++)
    g_assert_cmpfloat(cw_distance(npc_at(sim, i)->spot.at, npc_at(after, i)->spot.at), <, 2);
  RUN_UNTIL(after, count_npcs(after, CW_NPC_ATTACKING) == 8, 20);
  hold_quietly(afresh, (CwInput){0}, after->tick / 60.0);
  g_assert_cmpuint(cw_sim_hash(afresh), ==, cw_sim_hash(after));
}

static void test_shot_over_a_link(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  cw_test_place(level, "{'type': 'spawner', 'at': [0, 0, -20]}");
  g_autoptr(CwLocalRun) run = run_new(level, "rifle");
  for (int tick = 0; tick < 120; tick++)
    cw_local_run_tick(run, (CwInput){.fire = true}, (CwChannelSettings){100, .predict = true});
  g_assert_cmpint(cw_npc_pose(&g_array_index(run->client->actors, CwActor, 0)).state, ==,
                  CW_NPC_DEAD);
  g_assert_cmpuint(run->client->mispredicted_shots, ==, 0);
  g_assert_cmpint(count_slots(cw_local_run_sim(run), CW_SLOT_FREE), ==, 8);
}

static void test_wild_saved_state(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  cw_test_place(level, "{'type': 'spawner', 'at': [9, 0, 0], 'count': 2}");
  cw_test_place(level, "{'type': 'prop', 'model': 'light_crate', 'at': [3, 0, 3]}");
  g_autoptr(CwValue) state = cw_test_value(
      "{'swarm': {'loads': {'3 at 3.000,3.000': [1e300, 0, 0]}, 'spawners': {'2.0': {'waves': 1, "
      "'spawned': 2, 'npcs': [{'at.x': 1e300}, {'at.x': 5, 'yaw': -1e30, 'health': 9, 'slot': "
      "99}]}}}}");
  CwSetup setup = cw_setup_default();
  setup.state = state;
  g_autoptr(CwLocalRun) run = cw_local_run_new(level, &setup, NULL);
  for (int tick = 0; tick < 180; tick++)
    cw_local_run_tick(run, (CwInput){0}, (CwChannelSettings){.predict = true});
  g_assert_cmpint(count_npcs(cw_local_run_sim(run), CW_NPC_ATTACKING), ==, 1);
  g_assert_cmpfloat(cw_sim_actor(cw_local_run_sim(run), 1)->at.x, ==, 3);
}

static void test_wild_saved_player(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  cw_test_place(level, "{'type': 'spawner', 'at': [9, 0, 0]}");
  g_autoptr(CwValue) state =
      cw_test_value("{'player': {'body.at.x': 1e300, 'yaw': 1e30, 'health': 50}}");
  CwSetup setup = cw_setup_default();
  setup.state = state;
  g_autoptr(CwLocalRun) run = cw_local_run_new(level, &setup, NULL);
  cw_local_run_tick(run, (CwInput){0}, (CwChannelSettings){.predict = true});
  g_assert_cmpfloat(run->client->player.health, ==, 50);
}

static void test_heat(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  cw_test_place(level, "{'type': 'spawner', 'at': [15.4, 0, 0]}");
  g_autoptr(CwSim) sim = sim_new(level, cw_setup_default());
  g_autoptr(CwHeat) heat = cw_heat_new();
  while (cw_first_player(sim)->health > 0) {
    step_or_fail(sim, 60 * 40 - (int)sim->tick, "the player's death");
    cw_heat_note(heat, sim);
  }
  g_assert_cmpfloat_with_epsilon(heat->totals[CW_HEAT_TRAFFIC], 14, 0.4);
  g_assert_cmpfloat_with_epsilon(heat->first_contact, 14 / 3.5, 1);
  g_assert_cmpfloat(heat->peaks[CW_HEAT_DAMAGE], ==, 100);
  g_assert_cmpfloat(heat->totals[CW_HEAT_DEATHS], ==, 1);
  g_assert_cmpuint(heat->stuck->len, ==, 0);
}

static void test_refusals_and_usage(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  cw_test_place(level, "{'type': 'spawner', 'npc': 'archer', 'count': 9000}");
  cw_test_place(level, "{'type': 'spawner', 'count': 9000}");
  CwSetup setup = cw_setup_default();
  GError *error = NULL;
  g_assert_null(cw_arena_new(level, &setup, &error));
  cw_test_assert_error_says(&error, "18000 NPCs, and the limit is 16000");
  g_autoptr(CwValue) used = cw_level_used_definitions(level);
  static const char *const needed[][2] = {{"npc", "archer"},   {"npc", "knight"},
                                          {"weapon", "bow"},   {"model", "archer"},
                                          {"sound", "strike"}, {"emitter", "blood"}};
  for (size_t i = 0; i < G_N_ELEMENTS(needed); i++)
    g_assert_nonnull(cw_value_get(cw_value_get(used, needed[i][0]), needed[i][1]));
  g_assert_null(cw_value_get(cw_value_get(used, "npc"), "brute"));
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/npcs/brute-takes-three-slots", test_brute_takes_three_slots);
  g_test_add_func("/npcs/brute-is-too-wide", test_brute_is_too_wide);
  g_test_add_func("/npcs/archers", test_archers);
  g_test_add_func("/npcs/passage", test_passage);
  g_test_add_func("/npcs/waves", test_waves);
  g_test_add_func("/npcs/sight-and-hearing", test_sight_and_hearing);
  g_test_add_func("/npcs/trigger-and-door", test_trigger_and_door);
  g_test_add_func("/npcs/oncoming-patrols", test_oncoming_patrols);
  g_test_add_func("/npcs/area-costs", test_area_costs);
  g_test_add_func("/npcs/links", test_links);
  g_test_add_func("/npcs/floors-are-apart", test_floors_are_apart);
  g_test_add_func("/npcs/neighbours-are-nearest", test_neighbours_are_nearest);
  cw_test_add_grids("/npcs/routes-are-short", test_routes_are_short);
  g_test_add_func("/npcs/carry-on-after-an-edit", test_carry_on_after_an_edit);
  g_test_add_func("/npcs/shot-over-a-link", test_shot_over_a_link);
  g_test_add_func("/npcs/wild-saved-state", test_wild_saved_state);
  g_test_add_func("/npcs/wild-saved-player", test_wild_saved_player);
  g_test_add_func("/npcs/heat", test_heat);
  g_test_add_func("/npcs/refusals-and-usage", test_refusals_and_usage);
  return g_test_run();
}
