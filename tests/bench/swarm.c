/* The simulation's whole tick beside stock DetourCrowd: the same navmesh, starting places and
 * moving target, on one thread each, in processor time. Exits with 1 if a target is missed. */
#include "bench/measure.h"
#include "bench/stock_crowd.h"
#include "formats/navmesh_file.h"
#include "nav/fixture.h"
#include "sim/npc/swarm_state.h"

#include <stdio.h>
#include <time.h>

#define SIDE 256.0
#define TICK_RATE 32
#define RACE_SECONDS 20
#define WHOLE_SECONDS 100
#define TARGET_SPEED 2.0

static double processor_milliseconds(void) {
  return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

/* The target's place in each tick, as it walks round a square about the middle. */
static GArray *plan_walk(CwNavmesh *navmesh) {
  GArray *walk = g_array_new(FALSE, FALSE, sizeof(CwVec3));
  g_autoptr(CwCrowdMesh) mesh = cw_crowd_mesh_new(navmesh);
  for (int leg = 0; walk->len < WHOLE_SECONDS * TICK_RATE; leg++) {
    CwVec3 ends[2];
    for (int end = 0; end < 2; end++) {
      CwVec3 corner =
          cw_add(cw_vec3(SIDE / 2, 0, SIDE / 2), cw_scale(cw_direction(90 * (leg + end), 0), 30));
      ends[end] = cw_crowd_mesh_locate(mesh, corner, 4, 20).at;
    }
    g_autoptr(CwPath) path = cw_path_find(navmesh, ends[0], ends[1]);
    g_assert_cmpint(path->status, ==, CW_PATH_REACHED);
    const CwVec3 *points = &g_array_index(path->points, CwVec3, 0);
    for (guint i = 1; i < path->points->len; i++) {
      int steps = (int)ceil(cw_distance(points[i - 1], points[i]) * TICK_RATE / TARGET_SPEED);
      for (int step = 0; step < steps; step++)
        g_array_append_vals(walk, (CwVec3[]){cw_mix(points[i - 1], points[i], 1.0 * step / steps)},
                            1);
    }
  }
  return walk;
}

static CwSim *sim_new(const CwLevel *hills, const GArray *walk, int count) {
  g_autoptr(CwLevel) level = cw_level_copy(hills);
  CwVec3 start = g_array_index(walk, CwVec3, 0);
  g_autofree char *spawner =
      g_strdup_printf("{'type': 'spawner', 'at': [%.0f, %.0f, %.0f], 'count': %d, 'radius': 150}",
                      start.x, start.y, start.z, count);
  cw_test_place(level, spawner);
  CwSetup setup = {
      .elsewhere = true, start, .invulnerable = true, .tick_rate = TICK_RATE, .threads = 1};
  g_autoptr(CwArena) arena = cw_arena_new(level, &setup, NULL);
  CwSim *sim = cw_sim_new(arena);
  g_assert_cmpint(cw_sim_swarm(sim)->count, ==, count);
  return sim;
}

typedef struct {
  double racing, packed; /* milliseconds a tick, at the start and at the end */
  int most_without_path;
  double arrived; /* the fraction that has attacked, or waited in the crowd round the target */
} Run;

static Run run(CwSim *sim, const GArray *walk, int seconds) {
  const CwSwarm *swarm = cw_sim_swarm(sim);
  g_autofree bool *arrived = g_new0(bool, swarm->count);
  /* They would fill a circle of this radius, at a square metre each. */
  double crowd = swarm->crowd_edge + sqrt(swarm->count / G_PI);
  Run result = {0};
  for (int tick = 0; tick < seconds * TICK_RATE; tick++) {
    /* The target is carried, since the crowd would stop one who walks. */
    cw_first_player(sim)->body = (CwBody){g_array_index(walk, CwVec3, tick), .grounded = true};
    cw_first_player(sim)->body.foothold = cw_first_player(sim)->body.summit =
        cw_first_player(sim)->body.at.y;
    double start = processor_milliseconds();
    cw_sim_step(sim, &(CwInput){0});
    double fraction = (processor_milliseconds() - start) / (RACE_SECONDS * TICK_RATE);
    result.racing += tick < RACE_SECONDS * TICK_RATE ? fraction : 0;
    result.packed += tick >= (seconds - RACE_SECONDS) * TICK_RATE ? fraction : 0;
    int without_path = 0;
    for (int i = 0; i < swarm->count; i++) {
      const CwNpc *npc = &swarm->npcs[i];
      without_path += !npc->route.found || npc->hopeless;
      bool there = cw_distance(npc->spot.at, cw_target_at(swarm, 0)->at) < crowd ||
                   (npc->state == CW_NPC_WAITING && npc->remaining < 2 * crowd);
      result.arrived += there && !arrived[i] ? 1.0 / swarm->count : 0;
      arrived[i] |= there;
    }
    result.most_without_path = MAX(result.most_without_path, without_path);
  }
  return result;
}

static double run_stock(const CwNavmesh *navmesh, const CwSwarm *swarm, const GArray *walk) {
  g_autoptr(GBytes) bytes = cw_navmesh_format(navmesh);
  g_autoptr(CwStockNavmesh) mesh = cw_stock_navmesh_new(bytes);
  g_autofree CwVec3 *places = g_new(CwVec3, swarm->count);
  for (int i = 0; i < swarm->count; i++)
    places[i] = swarm->npcs[i].spot.at;
  CwStockCrowd *crowd = cw_stock_crowd_new(mesh, places, swarm->count);
  double start = processor_milliseconds();
  for (int tick = 0; tick < RACE_SECONDS * TICK_RATE; tick++)
    cw_stock_crowd_step(crowd, g_array_index(walk, CwVec3, tick), tick, TICK_RATE);
  double milliseconds = (processor_milliseconds() - start) / (RACE_SECONDS * TICK_RATE);
  printf("  DetourCrowd,  1,000  %7.3f ms a tick, %d waiting for a path at the end\n", milliseconds,
         cw_stock_crowd_waiting_for_paths(crowd));
  cw_stock_crowd_free(crowd);
  return milliseconds;
}

/* Two armies, mixed over the whole level, so that each soon has a foe of its own. The mean is over
 * the time that the chase is measured for, and no one dies in it. */
static double battle(const CwLevel *hills, CwVec3 start) {
  g_autoptr(CwLevel) level = cw_level_copy(hills);
  cw_test_define(level, "npc", "red", "{'base': 'knight', 'team': 'red', 'health': 1e6}");
  cw_test_define(level, "npc", "blue", "{'base': 'knight', 'team': 'players', 'health': 1e6}");
  for (int side = 0; side < 2; side++) {
    g_autofree char *spawner = g_strdup_printf(
        "{'type': 'spawner', 'npc': '%s', 'at': [%.0f, %.0f, %.0f], 'count': 500, 'radius': 150}",
        side ? "red" : "blue", start.x, start.y, start.z);
    cw_test_place(level, spawner);
  }
  CwSetup setup = {
      .elsewhere = true, start, .invulnerable = true, .tick_rate = TICK_RATE, .threads = 1};
  g_autoptr(CwArena) arena = cw_arena_new(level, &setup, NULL);
  g_autoptr(CwSim) sim = cw_sim_new(arena);
  const CwSwarm *swarm = cw_sim_swarm(sim);
  g_assert_cmpint(swarm->count, ==, 1000);
  double began = processor_milliseconds();
  for (int tick = 0; tick < RACE_SECONDS * TICK_RATE; tick++)
    cw_sim_step(sim, &(CwInput){0});
  double milliseconds = (processor_milliseconds() - began) / (RACE_SECONDS * TICK_RATE);
  int attacking = 0;
  for (int i = 0; i < swarm->count; i++)
    attacking += swarm->npcs[i].state == CW_NPC_ATTACKING;
  printf("  Causeway, 500 v 500  %7.3f ms a tick; %d attacking at the end\n", milliseconds,
         attacking);
  g_assert_cmpint(attacking, >, 900);
  return milliseconds;
}

static void chase(void) {
  g_autoptr(CwLevel) level = cw_test_hills(cw_grid(CW_GRID_HEX, 0.25), SIDE);
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  g_autoptr(GArray) walk = plan_walk(navmesh);
  printf("A chase over %g m of hills, %zu polygons\n", SIDE, cw_navmesh_stats(navmesh).polygons);
  g_autoptr(CwSim) thousand = sim_new(level, walk, 1000);
  double stock = run_stock(navmesh, cw_sim_swarm(thousand), walk);
  Run few = run(thousand, walk, WHOLE_SECONDS);
  printf("  Causeway,     1,000  %7.3f ms a tick; %.3f once packed round the target\n", few.racing,
         few.packed);
  g_autoptr(CwSim) host = sim_new(level, walk, 10000);
  Run many = run(host, walk, RACE_SECONDS);
  printf("  Causeway,    10,000  %7.3f ms a tick\n", many.racing);
  double fighting = battle(level, g_array_index(walk, CwVec3, 0));
  cw_bench_at_least("times faster with 1,000", stock / few.racing, 8.5);
  cw_bench_at_least("times faster with 500 against 500", stock / fighting, 4);
  cw_bench_at_most("10,000, in ticks of stock's 1,000", many.racing / stock, 2);
  cw_bench_at_most("most without a path in any tick",
                   few.most_without_path + many.most_without_path, 0);
  cw_bench_at_least("fraction that reaches the crowd", few.arrived, 0.99);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/swarm/chase", chase);
  return g_test_run();
}
