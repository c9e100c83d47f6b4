/* However a level is edited, and however the edits and the bakes interleave, the live navmesh ends
 * as a full bake would. */
#include "nav/fixture.h"

#include "nav/bake/live.h"

#define SIDE 12

static const char *const materials[] = {"grass", "water", NULL};

static void place_at_random(CwLevel *level, GRand *random) {
  static const char *const kinds[] = {
      "'type': 'prop', 'model': 'crate', 'scale': 2",
      "'type': 'prop', 'model': 'tree'",
      "'type': 'blocker', 'yaw': 30",
      "'type': 'door', 'open': false",
      "'type': 'player_start'",
      "'type': 'link', 'to': [1,0,1]",
      "'type': 'link', 'to': [-3,0,2], 'two_way': false",
      "'type': 'volume', 'points': [[-4,0,-4], [5,0,-2], [0,0,6]]",
  };
  g_autofree char *json = g_strdup_printf(
      "{%s, 'at': [%d, 0, %d]}", kinds[g_rand_int_range(random, 0, G_N_ELEMENTS(kinds))],
      g_rand_int_range(random, -SIDE, SIDE) / 2, g_rand_int_range(random, -SIDE, SIDE) / 2);
  cw_test_place(level, json);
}

static void change_settings(CwLevel *level, GRand *random) {
  static const char *const changes[][3] = {
      {"agent", "default", "{'voxel': 0.25, 'tile': 16, 'prune': true}"},
      {"agent", "default", "{'voxel': 0.25, 'tile': 16}"},
      {"agent", "default", "{'voxel': 0.3, 'tile': 24}"},
      {"area", "rough", "{'flags': 32}"},
      {"area", "rough", "{'walkable': false}"},
      {"material", "grass", "{'area': 'road'}"},
      {"model", "crate", "{'navigation': 'obstacle'}"},
  };
  const char *const *change = changes[g_rand_int_range(random, 0, G_N_ELEMENTS(changes))];
  cw_test_define(level, change[0], change[1], change[2]);
}

static void edit_at_random(CwLevel *level, GRand *random) {
  int kind = g_rand_int_range(random, 0, 10);
  CwCell cell = {g_rand_int_range(random, -SIDE, SIDE), g_rand_int_range(random, -SIDE, SIDE)};
  if (kind < 4)
    cw_test_random_terrain(level, random, (CwCellRange){cell, {cell.x + 1, cell.z + 1}}, materials);
  else if (kind < 7)
    place_at_random(level, random);
  else if (kind < 9)
    cw_level_set_entity(level, (CwId)g_rand_int_range(random, 1, (int)level->next_id + 1), NULL);
  else
    change_settings(level, random);
}

static CwLevel *starting_level(const CwGrid *grid) {
  CwLevel *level = cw_test_field(1, 0, 0);
  level->terrain = cw_terrain_new(*grid);
  cw_test_add_slab(level, -8, -8, 8, 8, -1, 0, "grass");
  cw_test_define(level, "agent", "default", "{'voxel': 0.25, 'tile': 16}");
  return level;
}

static void test_each_step_equals_full_bake(const void *grid) {
  g_autoptr(CwLevel) level = starting_level(grid);
  g_autoptr(GRand) random = g_rand_new_with_seed(((const CwGrid *)grid)->kind);
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  for (int step = 0; step < 40; step++) {
    edit_at_random(level, random);
    g_autoptr(CwBake) bake =
        cw_bake_new(level, NULL, &(CwBakeOptions){cw_navmesh_source(navmesh)}, NULL);
    g_assert_true(cw_navmesh_sync(navmesh, bake, NULL));
    g_autoptr(CwNavmesh) full = cw_test_bake(level);
    cw_test_assert_same_navmesh(navmesh, full);
    g_assert_cmpuint(cw_navmesh_stats(navmesh).islands, ==, cw_navmesh_stats(full).islands);
  }
}

typedef struct {
  CwNavmesh *navmesh;
  int settled;
} Syncer;

static void follow(const CwBake *bake, const GError *error, void *data) {
  Syncer *syncer = data;
  g_assert_true(!error || error->code == CW_ERROR_CANCELLED);
  if (bake)
    g_assert_true(cw_navmesh_sync(syncer->navmesh, bake, NULL));
}

static void count_settling(CwProgress *progress, void *data) {
  ((Syncer *)data)->settled++;
}

static void test_worker_ends_equal_to_full_bake(const void *grid) {
  CwLevel *level = starting_level(grid), *saved = cw_level_copy(level);
  g_autoptr(GRand) random = g_rand_new_with_seed(10 + ((const CwGrid *)grid)->kind);
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  Syncer syncer = {navmesh};
  g_autoptr(CwLiveBaker) baker =
      cw_live_baker_new(&(CwLiveListener){follow, count_settling, &syncer}, 3);
  for (int round = 1; round <= 4; round++) {
    for (int step = 0; step < 25; step++) {
      int event = g_rand_int_range(random, 0, 16);
      if (event == 0)
        cw_live_baker_cancel(baker);
      /* As undo and redo do. */
      CwLevel *other = event == 1 ? saved : level;
      saved = event == 1 ? level : saved;
      level = other;
      edit_at_random(level, random);
      cw_live_baker_submit(baker, level, NULL, event == 2);
      g_usleep(g_rand_int_range(random, 0, 2000));
    }
    cw_live_baker_wait(baker);
    g_assert_cmpfloat(cw_live_baker_progress(baker), <, 0);
    g_assert_cmpint(syncer.settled, >=, round);
    g_autoptr(CwNavmesh) full = cw_test_bake(level);
    cw_test_assert_same_navmesh(navmesh, full);
  }
  /* Closing a level mustn't wait for its bake, or trip over it. */
  cw_live_baker_submit(baker, level, NULL, true);
  cw_level_free(level);
  cw_level_free(saved);
}

static void test_only_touched_tiles(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 60, 60);
  g_autoptr(CwBake) first = cw_bake_new(level, NULL, NULL, NULL);
  cw_test_add_wall(level, 19, 19, 20, 20, 2);
  g_autoptr(CwBake) second = cw_bake_new(level, NULL, &(CwBakeOptions){first}, NULL);
  g_assert_cmpuint(second->baked_count, ==, 1);
  cw_test_add_wall(level, 25, 25, 26, 26, 2);
  cw_test_place(level, "{'type': 'light', 'at': [50, 2, 50]}");
  g_autoptr(CwBake) third = cw_bake_new(level, NULL, &(CwBakeOptions){second}, NULL);
  g_assert_cmpuint(third->baked_count, ==, 4);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  cw_test_add_grids("/live/each-step-equals-full-bake", test_each_step_equals_full_bake);
  cw_test_add_grids("/live/worker-ends-equal-to-full-bake", test_worker_ends_equal_to_full_bake);
  g_test_add_func("/live/only-touched-tiles", test_only_touched_tiles);
  return g_test_run();
}
