#include "nav/fixture.h"

#include "nav/query/vicinity.h"

static void test_statuses(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 20, 10);
  cw_test_add_wall(level, 9, 0, 11, 10, 5);
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  const struct {
    CwVec3 to;
    CwPathStatus status;
  } cases[] = {
      {{5, 0, 8}, CW_PATH_REACHED},     {{15, 0, 5}, CW_PATH_UNREACHABLE},
      {{-1.3, 0, 5}, CW_PATH_REACHED},  {{-1.5, 0, 5}, CW_PATH_OFF_MESH},
      {{5, 1.7, 5}, CW_PATH_REACHED},   {{5, 1.9, 5}, CW_PATH_OFF_MESH},
      {{5, -1.9, 5}, CW_PATH_OFF_MESH}, {{1e30, 0, 5}, CW_PATH_OFF_MESH},
      {{2, 0, 5}, CW_PATH_REACHED},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(CwPath) path = cw_path_find(navmesh, cw_vec3(2, 0, 5), cases[i].to);
    g_assert_cmpstr(cw_path_status_name(path->status), ==, cw_path_status_name(cases[i].status));
  }
}

static void test_straight_in_plain_sight(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 60, 60);
  cw_test_define(level, "agent", "default", "{'tile': 24}");
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int i = 0; i < 200; i++) {
    /* Half of the ends lie exactly on seams and corners of tiles. */
    CwVec3 ends[2];
    for (int end = 0; end < 2; end++)
      ends[end] =
          i % 2 ? cw_vec3(g_rand_double_range(random, 1, 59), 0, g_rand_double_range(random, 1, 59))
                : cw_vec3(4.8 * g_rand_int_range(random, 1, 12), 0,
                          4.8 * g_rand_int_range(random, 1, 12));
    g_autoptr(CwPath) path = cw_path_find(navmesh, ends[0], ends[1]);
    g_assert_cmpfloat_with_epsilon(path->length, cw_distance(ends[0], ends[1]), 1e-3);
    g_assert_cmpuint(path->points->len, ==, 2);
  }
}

/* The shortest way round a wall's end bends there and nowhere else, however many tiles it crosses.
 */
static void test_taut_round_a_wall(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 80, 60);
  cw_test_add_wall(level, 40, 0, 41, 45, 3);
  cw_test_define(level, "agent", "default", "{'tile': 32}");
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  for (int i = 0; i < 100; i++) {
    CwVec3 from = {g_rand_double_range(random, 1, 35), 0, g_rand_double_range(random, 1, 40)};
    CwVec3 to = {g_rand_double_range(random, 46, 79), 0, g_rand_double_range(random, 1, 40)};
    double touching =
        cw_distance(from, cw_vec3(40, 0, 45)) + 1 + cw_distance(cw_vec3(41, 0, 45), to);
    double clear =
        cw_distance(from, cw_vec3(39.5, 0, 45.5)) + 2 + cw_distance(cw_vec3(41.5, 0, 45.5), to);
    double length = cw_test_distance(navmesh, from, to);
    g_assert_cmpfloat(length, >, touching);
    g_assert_cmpfloat(length, <, clear + 0.02);
  }
}

/* More polygons and corners than any of the buffers that Detour's users pick. */
static void test_long_maze(void) {
  const int lanes = 40;
  g_autoptr(CwLevel) level = cw_test_field(1, 3 * lanes, 120);
  for (int lane = 1; lane < lanes; lane++)
    cw_test_add_wall(level, 3 * lane - 1, lane % 2 ? 0 : 2, 3 * lane, lane % 2 ? 118 : 120, 3);
  cw_test_define(level, "agent", "default",
                 "{'radius': 0, 'voxel': 0.5, 'tile': 8, 'polygon_corners': 3, 'min_region': 1}");
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  double length = cw_test_distance(navmesh, cw_vec3(1, 0, 2), cw_vec3(3 * lanes - 2, 0, 2));
  g_assert_cmpfloat_with_epsilon(length, lanes * 116 + lanes - 1, lanes);
}

static void test_follows_ground(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 10, 8);
  cw_test_add_ramp(level, 10, 0, 18, 8, 0.5);
  cw_test_add_slab(level, 18, 0, 28, 8, -1, 4, "stone");
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  g_autoptr(CwPath) path = cw_path_find(navmesh, cw_vec3(1, 0, 4), cw_vec3(27, 4, 4));
  for (guint i = 1; i < path->points->len; i++) {
    CwVec3 middle = cw_mix(g_array_index(path->points, CwVec3, i - 1),
                           g_array_index(path->points, CwVec3, i), 0.5);
    g_assert_cmpfloat_with_epsilon(middle.y, CLAMP((middle.x - 10) / 2, 0, 4), 0.25);
  }
  g_assert_cmpfloat_with_epsilon(path->length, 18 + hypot(8, 4), 0.1);
}

static void test_costs(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 30, 30);
  cw_test_place(
      level,
      "{'type': 'volume', 'area': 'rough', 'points': [[10,0,0], [20,0,0], [20,0,20], [10,0,20]]}");
  const CwVec3 from = {5, 0, 10}, to = {25, 0, 10};
  const double round_about = 2 * hypot(5, 10) + 10;
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  g_assert_cmpfloat_with_epsilon(cw_test_distance(navmesh, from, to), round_about, 0.3);

  /* Across is now 10 + 20 = 30, which is less. A cost needs no bake. */
  cw_test_define(level, "area", "rough", "{'cost': 2}");
  g_autoptr(CwBake) bake =
      cw_bake_new(level, NULL, &(CwBakeOptions){cw_navmesh_source(navmesh)}, NULL);
  g_assert_cmpuint(bake->baked_count, ==, 0);
  g_assert_true(cw_navmesh_sync(navmesh, bake, NULL));
  g_assert_cmpfloat_with_epsilon(cw_test_distance(navmesh, from, to), 20, 0.3);
}

static void test_probes(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 30, 30);
  cw_test_add_wall(level, 20, 0, 22, 30, 3);
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  CwProbe probe;
  g_assert_true(cw_probe_ray(navmesh, cw_vec3(5, 0, 15), cw_vec3(25, 0, 15), &probe) && probe.hit);
  g_assert_cmpfloat_with_epsilon(probe.end.x, 20 - 0.4, 1e-3);
  g_assert_true(cw_probe_ray(navmesh, cw_vec3(5, 0, 15), cw_vec3(15, 0, 5), &probe) && !probe.hit);
  g_assert_true(cw_probe_wall(navmesh, cw_vec3(16, 0, 15), 10, &probe) && probe.hit);
  g_assert_cmpfloat_with_epsilon(cw_distance(probe.start, probe.end), 3.6, 1e-3);
  g_assert_true(cw_probe_wall(navmesh, cw_vec3(16, 0, 15), 3, &probe) && !probe.hit);
  g_assert_false(cw_probe_wall(navmesh, cw_vec3(-9, 0, 15), 3, &probe));
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/path/statuses", test_statuses);
  g_test_add_func("/path/straight-in-plain-sight", test_straight_in_plain_sight);
  g_test_add_func("/path/taut-round-a-wall", test_taut_round_a_wall);
  g_test_add_func("/path/long-maze", test_long_maze);
  g_test_add_func("/path/follows-ground", test_follows_ground);
  g_test_add_func("/path/costs", test_costs);
  g_test_add_func("/path/probes", test_probes);
  return g_test_run();
}
