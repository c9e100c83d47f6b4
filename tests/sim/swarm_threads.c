/* The swarm gives the same run on any number of threads. */
#include "sim/fixture.h"

static uint64_t hash_on(const CwLevel *level, int threads) {
  CwSetup setup = cw_setup_default();
  setup.threads = threads;
  g_autoptr(CwSim) sim = sim_new(level, setup);
  uint64_t before = cw_sim_hash(sim);
  hold_quietly(sim, (CwInput){.right = 1, .turn = 2, .fire = true}, 2);
  g_assert_cmpuint(cw_sim_hash(sim), !=, before);
  return cw_sim_hash(sim);
}

static void test_same_hash(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  add_wall(level, -10, 4, 10, 5);
  cw_test_place(level, "{'type': 'spawner', 'count': 700, 'radius': 22}");
  cw_test_place(level, "{'type': 'spawner', 'count': 30, 'radius': 15, 'npc': 'archer'}");
  uint64_t alone = hash_on(level, 1);
  g_assert_cmpuint(hash_on(level, 2), ==, alone);
  g_assert_cmpuint(hash_on(level, 3), ==, alone);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/swarm/same-hash-on-any-threads", test_same_hash);
  return g_test_run();
}
