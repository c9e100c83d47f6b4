/* Cover points, exposure, and those who shoot from cover. */
#include "sim/fixture.h"

#include "formats/cover_file.h"
#include "nav/diagnose/exposure.h"
#include "sim/npc/swarm_state.h"
#include "world/ray.h"

static CwNavmesh *bake(const CwLevel *level) {
  CwNavmesh *navmesh = cw_navmesh_bake(level, NULL, NULL, NULL);
  g_assert_nonnull(navmesh);
  return navmesh;
}

static void test_points(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  add_wall(level, -6, 4, 6, 5);
  cw_test_add_slab(level, -6, -9, 6, -8, 0, 1, "stone");
  g_autoptr(CwNavmesh) navmesh = bake(level);
  g_autoptr(CwCover) cover = cw_cover_new(navmesh, level, NULL, 0);
  g_autoptr(GArray) points = cw_cover_all(cover, navmesh);
  int counts[2] = {0}, peeks = 0;
  CW_EACH_RECORD (CwCoverPoint, point, points) {
    CwVec3 wall = {CLAMP(point->at.x, -6, 6), 0, point->is_high ? 4.5 : -8.5};
    g_assert_cmpfloat(cw_distance_across(point->at, wall), <, 1.5);
    g_assert_cmpfloat(cw_dot(point->facing, cw_subtract(wall, point->at)), >, 0);
    counts[point->is_high]++;
    if (fabs(point->facing.z) < 0.99)
      continue;
    /* Seen from above with Y up, one who faces +Z has +X on the left. */
    double to_left_end = 6 - point->at.x * point->facing.z, to_right_end = 12 - to_left_end;
    g_assert_true(fabs(to_left_end - 1) < 0.1 || point->peek_left == (to_left_end < 1));
    g_assert_true(fabs(to_right_end - 1) < 0.1 || point->peek_right == (to_right_end < 1));
    peeks += point->peek_left + point->peek_right;
  }
  g_assert_cmpint(MIN(counts[0], counts[1]), >=, (int)(2 * 12 / 1.5));
  g_assert_cmpint(peeks, >=, 8);
  g_autoptr(GArray) near = cw_cover_near(cover, navmesh, cw_vec3(5, 0, 3), 3);
  guint within = 0;
  CW_EACH_RECORD (CwCoverPoint, point, points)
    within += cw_distance(point->at, cw_vec3(5, 0, 3)) <= 3;
  g_assert_cmpuint(near->len, ==, within);
}

static GBytes *text_of(const CwCover *cover, const CwNavmesh *navmesh) {
  g_autoptr(GArray) points = cw_cover_all(cover, navmesh);
  return cw_cover_format(points);
}

static void test_follows_edits(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  g_autoptr(CwLevel) level = usual_yard_new();
  g_autoptr(CwNavmesh) navmesh = bake(level);
  g_autoptr(CwCover) cover = cw_cover_new(navmesh, level, NULL, 0);
  for (int i = 0; i < 40; i++) {
    double x = g_rand_int_range(random, -12, 12), z = g_rand_int_range(random, -12, 12);
    g_autofree char *edit =
        i % 4 == 3
            ? g_strdup_printf(
                  "{'op': 'place', 'type': 'prop', 'model': 'crate', 'at': [%g, 0, %g]}", x, z)
            : g_strdup_printf("{'op': '%s', 'rect': [%g, %g, %g, %g], 'bottom': 0, 'top': %d}",
                              i % 4 ? "fill" : "carve", x, z, x + 5, z + 2, 1 + i % 3);
    cw_test_apply(level, edit);
    g_autoptr(CwBake) next =
        cw_bake_new(level, NULL, &(CwBakeOptions){cw_navmesh_source(navmesh)}, NULL);
    g_assert_true(cw_navmesh_sync(navmesh, next, NULL));
    g_autoptr(CwCover) earlier = cover;
    cover = cw_cover_new(navmesh, level, earlier, 0);
    g_autoptr(CwCover) fresh = cw_cover_new(navmesh, level, NULL, 0);
    g_autoptr(GBytes) got = text_of(cover, navmesh);
    g_autoptr(GBytes) wanted = text_of(fresh, navmesh);
    g_assert_true(g_bytes_equal(got, wanted));
  }
}

/* From the origin, a wall from x = -4 to 4 at z = 8 hides the wedge |x| < z / 2 behind it. */
static void test_exposure(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  add_wall(level, -4, 8, 4, 9);
  g_autoptr(CwNavmesh) navmesh = bake(level);
  g_autoptr(GArray) viewers =
      g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(CwVec3)), &(CwVec3){0}, 1);
  g_autoptr(CwExposure) exposure = cw_exposure_new(navmesh, viewers);
  CW_EACH_RECORD (CwExposedPiece, piece, exposure->pieces) {
    CwVec3 at = piece->corners[0];
    if (at.y < 1 && fabs(fabs(at.x) - at.z / 2) > 2)
      g_assert_cmpfloat(piece->exposure, ==, at.z > 8 && fabs(at.x) < at.z / 2 ? 0 : 1);
  }
  const CwVec3 *ends = g_array_index(exposure->sight_lines, CwSightLine, 0).ends;
  g_assert_cmpfloat_with_epsilon(cw_distance(ends[0], ends[1]), 23.3 * G_SQRT2, 1);

  /* A wall right across leaves each side in sight of its own part of the yard. */
  add_wall(level, -24, 8, -4, 9);
  add_wall(level, 4, 8, 24, 9);
  g_autoptr(CwNavmesh) halved = bake(level);
  g_autoptr(CwExposure) overall = cw_exposure_new(halved, NULL);
  CW_EACH_RECORD (CwExposedPiece, piece, overall->pieces)
    if (piece->corners[0].y < 1)
      g_assert_cmpfloat_with_epsilon(piece->exposure,
                                     piece->corners[0].z < 8 ? 31.0 / 45 : 14.0 / 45, 0.04);
}

static bool has_legs_hidden(const CwSim *sim, CwVec3 feet, CwVec3 foe) {
  return !cw_sim_sees(sim, cw_add(foe, cw_vec3(0, 0.6, 0)), cw_add(feet, cw_vec3(0, 0.6, 0)));
}

static void test_archers_use_cover_and_flank(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  cw_test_add_slab(level, 6, -2, 7, 2, 0, 1, "stone");
  cw_test_add_slab(level, -7, -2, -6, 2, 0, 1, "stone");
  cw_test_place(level, "{'type': 'spawner', 'at': [0, 0, 16], 'npc': 'archer', 'count': 2}");
  g_autoptr(CwSim) sim = siege_new(level);
  hold_quietly(sim, (CwInput){0}, 15);
  g_assert_cmpint(count_npcs(sim, CW_NPC_ATTACKING), ==, 2);
  for (CwActorId id = 1; id <= 2; id++)
    g_assert_true(has_legs_hidden(sim, cw_sim_actor(sim, id)->at, cw_vec3(0, 0, 0)));
  g_assert_cmpfloat(cw_sim_actor(sim, 1)->at.x * cw_sim_actor(sim, 2)->at.x, <, 0);
}

static void test_cover_in_a_duel(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  cw_test_define(level, "npc", "bowman", "{'base': 'archer', 'team': 'players'}");
  cw_test_define(level, "npc", "knight", "{'speed': 0, 'health': 1e6}");
  cw_test_add_slab(level, 10, 14, 14, 15, 0, 1, "stone");
  cw_test_place(level, "{'type': 'spawner', 'at': [4, 0, 20], 'npc': 'bowman'}");
  cw_test_place(level, "{'type': 'spawner', 'at': [14, 0, 10]}");
  g_autoptr(CwSim) sim = siege_new(level);
  hold_quietly(sim, (CwInput){0}, 12);
  g_assert_cmpint(cw_swarm_npc(cw_sim_swarm(sim), 0).state, ==, CW_NPC_ATTACKING);
  g_assert_true(has_legs_hidden(sim, cw_sim_actor(sim, 1)->at, cw_sim_actor(sim, 2)->at));
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/cover/points", test_points);
  g_test_add_func("/cover/follows-edits", test_follows_edits);
  g_test_add_func("/cover/exposure", test_exposure);
  g_test_add_func("/cover/archers-use-cover-and-flank", test_archers_use_cover_and_flank);
  g_test_add_func("/cover/in-a-duel", test_cover_in_a_duel);
  return g_test_run();
}
