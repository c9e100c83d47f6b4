/* A level built to cause each reason. */
#include "nav/fixture.h"

#include "nav/diagnose/crossings.h"
#include "nav/diagnose/gap.h"
#include "nav/draw/overlay.h"

static void assert_says(const CwWhy *why, const char *reason, const char *part) {
  if (strcmp(cw_reasons[why->reason].name, reason) != 0 || !strstr(why->message, part))
    g_error("expected %s with <%s>, but got %s: %s", reason, part, cw_reasons[why->reason].name,
            why->message);
}

static void assert_why(const CwLevel *level, CwVec3 point, const char *reason, const char *part) {
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  g_auto(CwWhy) why = cw_why(navmesh, point);
  assert_says(&why, reason, part);
}

static void test_no_ground(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 10, 10);
  assert_why(level, cw_vec3(5, 1, 5), "walkable", "ground");
  assert_why(level, cw_vec3(15, 0, 5), "no_ground", "no ground under");
  assert_why(level, cw_vec3(5, -4, 5), "no_ground", "no ground under");
  assert_why(level, cw_vec3(5, 7, 5), "no_ground", "7 m below");
  assert_why(level, cw_vec3(9e5, 0, -9e5), "no_ground", "no ground under");
}

static void test_inside_solid(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 12, 12);
  cw_test_add_wall(level, 0, 0, 3, 3, 3);
  cw_test_place(level,
                "{'type': 'prop', 'model': 'crate', 'name': 'Store', 'at': [8,0,8], 'scale': 4}");
  assert_why(level, cw_vec3(1, -0.5, 5), "inside_solid", "0.5 m below");
  assert_why(level, cw_vec3(1, 0, 1), "inside_solid", "3 m below");
  assert_why(level, cw_vec3(8, 0, 8), "inside_solid", "Store");
}

static void test_slope(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 10, 10);
  cw_test_add_ramp(level, 4, 0, 8, 10, 2);
  assert_why(level, cw_vec3(6.5, 5, 5), "slope", "63.5°; default manages 45°");

  cw_test_add_ramp(level, 4, 0, 8, 10, 0.875);
  cw_test_define(level, "agent", "default", "{'climb': 0.3, 'voxel': 0.25, 'voxel_height': 0.1}");
  assert_why(level, cw_vec3(6.5, 2.2, 5), "slope", "Raise its climb to 0.5 m");

  g_autofree char *path = cw_test_write("flipped.obj", "v 20 0 0\nv 30 0 0\nv 20 0 10\nf 1 2 3\n");
  cw_test_add_mesh(level, path, "");
  assert_why(level, cw_vec3(23, 0, 3), "slope", "faces down");
}

static void test_step(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 12, 10);
  cw_test_add_wall(level, 6, 0, 12, 10, 0.75);
  assert_why(level, cw_vec3(5.8, 0, 5), "step", "0.75 m; default climbs 0.5 m. Lower it by 0.25 m");
  assert_why(level, cw_vec3(6.1, 0.75, 5), "step", "0.75 m");
}

static void test_headroom(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 10, 10);
  cw_test_add_slab(level, 2, 2, 8, 8, 1.6, 2, "stone");
  /* Terrain heights are 64ths of a metre. */
  assert_why(level, cw_vec3(5, 0, 5), "headroom",
             "Headroom is 1.59 m; default needs 1.9 m. Raise the ceiling by 0.31 m.");
}

static void test_clearance(void) {
  g_autoptr(CwLevel) level = cw_test_field(0.25, 10, 10);
  cw_test_define(level, "agent", "default", "{'voxel': 0.2}");
  cw_test_add_wall(level, 3, 0, 5, 10, 3);
  cw_test_add_wall(level, 5.75, 0, 7, 10, 3);
  assert_why(level, cw_vec3(2.75, 0, 5), "clearance", "A wall is 0.25 m away; default keeps 0.4 m");
  assert_why(level, cw_vec3(5.3, 0, 5), "clearance",
             "0.75 m wide; default needs 1.2 m. Widen it by 0.45 m");
  assert_why(level, cw_vec3(5.7, 0, 5), "clearance", "0.75 m wide");
  assert_why(level, cw_vec3(0.3, 0, 5), "clearance", "edge of the ground is 0.3 m away");
}

static void test_small_island(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 12, 12);
  cw_test_add_wall(level, 2, 2, 4, 4, 3);
  cw_test_add_wall(level, 6, 6, 11, 11, 3);
  assert_why(level, cw_vec3(3, 3, 3), "small_island", "2.56 m²");
  cw_test_define(level, "agent", "default", "{'prune': true}");
  cw_test_place(level, "{'type': 'player_start', 'at': [8,0,2]}");
  assert_why(level, cw_vec3(8, 3, 8), "small_island", "pruned");
}

static void test_blocked_area(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 30, 10);
  cw_test_place(level,
                "{'type': 'volume', 'area': 'blocked', 'points': [[2,0,2], [8,0,2], [5,0,8]]}");
  cw_test_place(level, "{'type': 'blocker', 'name': 'Pond', 'at': [15,0,5]}");
  cw_test_place(level, "{'type': 'door', 'name': 'Gate', 'at': [25,0,5], 'open': false}");
  assert_why(level, cw_vec3(5, 0, 4), "blocked_area", "\"blocked\"");
  assert_why(level, cw_vec3(15, 0, 5), "blocked_area", "Pond");
  assert_why(level, cw_vec3(25, 0, 5), "blocked_area", "\"Gate\" is closed");
}

static CwGap assert_gap(const CwLevel *level, double goal_height, const char *reason,
                        const char *part) {
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  CwGap gap;
  g_assert_true(cw_gap_find(navmesh, cw_vec3(3, 0, 3), cw_vec3(18, goal_height, 3), &gap));
  assert_says(&gap.why, reason, part);
  cw_gap_clear(&gap);
  return gap;
}

static void test_gaps(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 8, 20);
  cw_test_add_slab(level, 14, 0, 22, 20, -1, 0, "grass");
  cw_test_add_slab(level, 10, 14, 14, 17, -1, 0, "grass");
  CwGap gap = assert_gap(level, 0, "no_ground", "about 2.");
  g_assert_cmpfloat_with_epsilon(gap.ends[0].z, 15.5, 1.5);
  g_assert_cmpfloat_with_epsilon(cw_distance(gap.ends[0], gap.ends[1]), 2 + 2 * 0.6, 0.1);

  CwId link =
      cw_test_place(level, "{'type': 'link', 'at': [15,0,3], 'to': [7,0,3], 'two_way': false}");
  g_assert_cmpuint(assert_gap(level, 0, "blocked_area", "other way").entity, ==, link);

  g_autoptr(CwLevel) walled = cw_test_field(1, 22, 6);
  CwId door = cw_test_place(
      walled, "{'type': 'door', 'at': [6,0,3], 'yaw': 90, 'size': [6,2,0.2], 'open': false}");
  g_assert_cmpuint(assert_gap(walled, 0, "blocked_area", "closed").entity, ==, door);
  cw_level_set_entity(walled, door, NULL);
  cw_test_add_wall(walled, 10, 0, 11, 6, 4);
  assert_gap(walled, 0, "inside_solid", "A wall");
  cw_test_add_wall(walled, 11, 0, 22, 6, 4);
  assert_gap(walled, 4, "step", "4 m");
}

static void assert_near_miss(const CwLevel *level, const char *reason, const char *part) {
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  g_autoptr(GArray) misses = cw_near_misses(navmesh, NULL);
  g_assert_cmpuint(misses->len, ==, reason ? 1 : 0);
  if (reason)
    assert_says(&g_array_index(misses, CwWhy, 0), reason, part);
}

static CwLevel *rooms_with_door(double width, double height) {
  CwLevel *level = cw_test_field(0.25, 14, 8);
  cw_test_define(level, "agent", "default", "{'voxel': 0.2}");
  cw_test_add_wall(level, 6, 0, 7, 4, 4);
  cw_test_add_wall(level, 6, 4 + width, 7, 8, 4);
  cw_test_add_slab(level, 6, 4, 7, 4 + width, height, 4, "stone");
  return level;
}

static void test_near_misses(void) {
  g_autoptr(CwLevel) narrow = rooms_with_door(0.75, 3);
  g_autoptr(CwLevel) low = rooms_with_door(2, 1.75);
  g_autoptr(CwLevel) drain = rooms_with_door(2, 0.75);
  assert_near_miss(narrow, "clearance", "0.75 m wide");
  assert_near_miss(low, "headroom", "1.75 m");
  assert_near_miss(drain, NULL, NULL);

  g_autoptr(CwLevel) ramp = cw_test_field(1, 8, 8);
  cw_test_add_ramp(ramp, 8, 2, 11, 6, 1.125);
  cw_test_add_slab(ramp, 11, 0, 16, 8, -1, 3.375, "stone");
  assert_near_miss(ramp, "slope", "48.4°");
}

static double area_in_color(const GPtrArray *drawings, uint32_t rgba) {
  double area = 0;
  CwColor color = cw_color(rgba);
  for (guint i = 0; i < drawings->len; i++) {
    const GArray *triangles = ((const CwDebugDraw *)drawings->pdata[i])->triangles;
    for (guint j = 0; j < triangles->len; j++) {
      const CwDebugTriangle *triangle = &g_array_index(triangles, CwDebugTriangle, j);
      const CwVec3 *corners = triangle->corners;
      if (triangle->pen.color.red == color.red && triangle->pen.color.green == color.green)
        area +=
            fabs(cw_cross(cw_subtract(corners[1], corners[0]), cw_subtract(corners[2], corners[0]))
                     .y) /
            2;
    }
  }
  return area;
}

static void test_overlay(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 30, 10);
  cw_test_add_slab(level, 2, 2, 8, 7, 1, 3, "stone");
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  g_autoptr(CwNavOverlay) overlay = cw_nav_overlay_new();
  for (CwNavView view = 0; cw_nav_views[view].name; view++) {
    g_autoptr(GPtrArray) drawings = cw_nav_overlay_draw(overlay, navmesh, view, cw_vec3(0, 0, 0));
    const CwDebugDraw *last = drawings->pdata[drawings->len - 1];
    g_assert_cmpuint(last->lines->len + last->triangles->len, >, 0);
    if (view == CW_NAV_VIEW_REJECTED)
      g_assert_cmpfloat_with_epsilon(area_in_color(drawings, cw_reasons[CW_REASON_HEADROOM].color),
                                     6 * 5, 1e-6);
  }

  /* An edit leaves the other tiles' drawings as they are. */
  g_autoptr(GPtrArray) before =
      cw_nav_overlay_draw(overlay, navmesh, CW_NAV_VIEW_AREAS, cw_vec3(0, 0, 0));
  g_assert_cmpfloat_with_epsilon(area_in_color(before, cw_reasons[CW_REASON_NONE].color),
                                 cw_navmesh_stats(navmesh).area, 0.01);
  cw_test_add_wall(level, 18, 4, 19, 5, 2);
  g_autoptr(CwBake) bake =
      cw_bake_new(level, NULL, &(CwBakeOptions){cw_navmesh_source(navmesh)}, NULL);
  g_assert_true(cw_navmesh_sync(navmesh, bake, NULL));
  g_autoptr(GPtrArray) after =
      cw_nav_overlay_draw(overlay, navmesh, CW_NAV_VIEW_AREAS, cw_vec3(0, 0, 0));
  guint changed = 0;
  for (guint i = 0; i < after->len; i++)
    changed += before->pdata[i] != after->pdata[i];
  g_assert_cmpuint(changed, ==, 1);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/why/no-ground", test_no_ground);
  g_test_add_func("/why/inside-solid", test_inside_solid);
  g_test_add_func("/why/slope", test_slope);
  g_test_add_func("/why/step", test_step);
  g_test_add_func("/why/headroom", test_headroom);
  g_test_add_func("/why/clearance", test_clearance);
  g_test_add_func("/why/small-island", test_small_island);
  g_test_add_func("/why/blocked-area", test_blocked_area);
  g_test_add_func("/why/gaps", test_gaps);
  g_test_add_func("/why/near-misses", test_near_misses);
  g_test_add_func("/why/overlay", test_overlay);
  return g_test_run();
}
