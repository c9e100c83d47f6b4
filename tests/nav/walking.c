/* The navmesh against the player's real body, on random levels: every path can be walked, and
 * whatever the body walks with room to spare has a path. */
#include "nav/blocks.h"

#include "formats/navmesh_file.h"
#include "nav/diagnose/survey.h"
#include "nav/query/probe.h"
#include "sim/player/body.h"

#define SIDE 36.0
#define PLOT 12.0
#define STRIDE 0.05
/* Room to spare is this much beyond the body's radius and its height, and short of its climb. */
#define SPARE_ACROSS 0.7
#define SPARE_ABOVE 0.3
#define SPARE_CLIMB 0.1
#define SPOKES 12

typedef struct {
  GRand *random;
  CwLevel *level;
  CwNavmesh *navmesh;
  CwBodyRules rules;
} Scene;

static double between(GRand *random, double low, double high) {
  return g_rand_double_range(random, low, high);
}

/* Stairs within the slope limit lead to a deck that others pass beneath, if there is room. */
static void add_deck(CwBlocks *blocks, GRand *random) {
  double rise = between(random, 0.12, 0.39), run = rise / between(random, 0.5, 0.98),
         width = between(random, 1, 3.5);
  int steps = (int)(MIN(between(random, 1.2, 3.2), 4 * rise / run) / rise);
  cw_blocks_add_stairs(blocks, steps, rise, run, width);
  cw_blocks_add_box(
      blocks, (CwBox){{steps * run, steps * rise - 0.2, -1}, {steps * run + 3.5, steps * rise, 4}});
}

/* A humped bridge, which is the ground at its ends and a ceiling in its middle. */
static void add_arch(CwBlocks *blocks, GRand *random) {
  const int pieces = 12;
  double span = 9, height = between(random, 1, 2.8), width = between(random, 1.5, 3.5);
  for (int i = 0; i < pieces; i++) {
    double x[2], y[2];
    for (int end = 0; end < 2; end++) {
      x[end] = span * (i + end) / pieces;
      y[end] = height * sin(G_PI * (i + end) / pieces);
    }
    cw_blocks_add_quad(
        blocks,
        (CwVec3[]){{x[0], y[0], 0}, {x[0], y[0], width}, {x[1], y[1], width}, {x[1], y[1], 0}});
  }
}

static void add_gateway(CwBlocks *blocks, GRand *random) {
  double width = between(random, 0.6, 3), height = between(random, 1.5, 2.6);
  cw_blocks_add_box(blocks, (CwBox){{0, 0, 0}, {2.5, 3, 0.4}});
  cw_blocks_add_box(blocks, (CwBox){{2.5, height, 0}, {2.5 + width, 3, 0.4}});
  cw_blocks_add_box(blocks, (CwBox){{2.5 + width, 0, 0}, {8, 3, 0.4}});
}

static void add_crates(CwBlocks *blocks, GRand *random) {
  for (int i = 0; i < 3; i++) {
    double height = between(random, 0.1, 1.5), depth = between(random, 0.3, 4);
    cw_blocks_add_box(
        blocks, (CwBox){{2.7 * i, 0, 0}, {2.7 * i + between(random, 0.3, 2.7), height, depth}});
  }
}

static Scene random_scene(guint32 seed) {
  static void (*const kinds[])(CwBlocks *, GRand *) = {add_deck, add_arch, add_gateway, add_crates};
  static const char *const agents[] = {"{}", "{'tile': 32}",
                                       "{'tile': 24, 'partition': 'watershed'}"};
  Scene scene = {g_rand_new_with_seed(seed), cw_test_field(1, SIDE, SIDE)};
  CwBlocks blocks = cw_blocks_new();
  for (int row = 0; row < 3; row++)
    for (int column = 0; column < 3; column++) {
      double yaw = g_rand_boolean(scene.random) ? between(scene.random, 0, 360) : 90 * column;
      CwVec3 centre = {(column + between(scene.random, 0.4, 0.6)) * PLOT, 0, (row + 0.5) * PLOT};
      cw_blocks_move(&blocks, centre, yaw);
      cw_blocks_move(&blocks, cw_transform_point(&blocks.place, cw_vec3(-4.5, 0, -1.5)), yaw);
      kinds[g_rand_int_range(scene.random, 0, G_N_ELEMENTS(kinds))](&blocks, scene.random);
    }
  cw_blocks_finish(&blocks, scene.level, "");
  cw_test_define(scene.level, "agent", "default", agents[seed % G_N_ELEMENTS(agents)]);
  cw_test_define(scene.level, "player", "default",
                 "{'radius': 0.4, 'height': 1.8, 'climb': 0.5, 'slope': 45}");
  scene.navmesh = cw_test_bake(scene.level);
  scene.rules = cw_body_rules(scene.level->catalog, "default");
  return scene;
}

static void clear_scene(Scene *scene) {
  g_rand_free(scene->random);
  cw_navmesh_free(scene->navmesh);
  cw_level_free(scene->level);
}

/* As often above the ground as on it. */
static CwVec3 random_point(const Scene *scene) {
  double height = g_rand_boolean(scene->random) ? 0 : between(scene->random, 0.8, 2.4);
  CwVec3 nearest;
  for (int tries = 0;; tries++) {
    double x = between(scene->random, 0, SIDE);
    CwVec3 point = {x, tries < 200 ? height : 0, between(scene->random, 0, SIDE)};
    if (cw_probe_nearest(scene->navmesh, point, 0.5, &nearest))
      return nearest;
  }
}

static CwBody place_body(const Scene *scene, CwVec3 point) {
  return cw_body_place(&scene->rules, scene->level, cw_add(point, cw_vec3(0, 0.001, 0)));
}

static void stride(const Scene *scene, CwBody *body, CwVec3 way) {
  CwVec3 step = cw_scale(cw_normalize(cw_vec3(way.x, 0, way.z)), STRIDE);
  cw_body_move(body, &scene->rules, scene->level, (CwStride){step, .seconds = STRIDE / 3});
}

/* Where the mesh strays toward the side of a ramp, the body's rim rides up that. */
static void step_off_rim(const Scene *scene, CwBody *body, CwVec3 way) {
  for (int side = -1; side <= 1; side += 2) {
    CwBody trial = *body;
    for (int i = 0; i < 30; i++)
      stride(scene, &trial, cw_scale(cw_cross(way, cw_vec3(0, 1, 0)), i * STRIDE < 0.3 ? side : 0));
    if (trial.at.y < body->at.y - scene->rules.climb)
      *body = trial;
  }
}

static void assert_walkable(const Scene *scene, const CwPath *path) {
  const CwVec3 *points = &g_array_index(path->points, CwVec3, 0);
  CwBody body = place_body(scene, points[0]);
  for (guint i = 1; i < path->points->len; i++) {
    /* The mesh may stray toward a wall by its edge_error, and the body then slides along that. */
    int strides = (int)(2 * cw_distance(body.at, points[i]) / STRIDE) + 20;
    for (; strides > 0 && cw_distance_across(body.at, points[i]) > STRIDE; strides--) {
      stride(scene, &body, cw_subtract(points[i], body.at));
      if (body.grounded && body.at.y > MAX(points[i - 1].y, points[i].y) + 0.4)
        step_off_rim(scene, &body, cw_subtract(points[i], points[i - 1]));
    }
    if (cw_distance_across(body.at, points[i]) > scene->rules.radius ||
        fabs(body.at.y - points[i].y) > 1)
      g_test_fail_printf("from %.2f,%.2f,%.2f toward %.2f,%.2f,%.2f the body got to %.2f,%.2f,%.2f",
                         points[i - 1].x, points[i - 1].y, points[i - 1].z, points[i].x,
                         points[i].y, points[i].z, body.at.x, body.at.y, body.at.z);
  }
}

static bool ground_near(const Scene *scene, CwVec3 point, double reach, CwVec3 *ground) {
  CwHit hit;
  bool found = cw_survey_cast(scene->level, cw_add(point, cw_vec3(0, reach, 0)), cw_vec3(0, -1, 0),
                              2 * reach, &hit);
  *ground = hit.point;
  return found && hit.normal.y > cos(cw_radians(scene->rules.slope));
}

/* All round, the ground goes on by steps that the body takes with ease, under a high ceiling. */
static bool has_room(const Scene *scene, CwVec3 centre) {
  const double pace = 0.15, climb = scene->rules.climb - SPARE_CLIMB;
  const CwVec3 knee = {0, climb, 0}, head = {0, scene->rules.height + SPARE_ABOVE + climb, 0};
  for (int spoke = 0; spoke < SPOKES; spoke++) {
    CwVec3 at = centre, way = cw_scale(cw_direction(360.0 * spoke / SPOKES, 0), pace);
    for (int i = 0; i * pace < scene->rules.radius + SPARE_ACROSS; i++)
      if (!cw_survey_is_clear(scene->level, cw_add(at, knee), cw_add(cw_add(at, way), knee)) ||
          !ground_near(scene, cw_add(at, way), climb, &at) ||
          !cw_survey_is_clear(scene->level, cw_add(at, cw_vec3(0, 0.01, 0)), cw_add(at, head)))
        return false;
  }
  return true;
}

/* It walks on, and turns where it has no room. Gives the greatest height that it came to. */
static double assert_has_paths(const Scene *scene) {
  CwVec3 start, at;
  while (!ground_near(scene, random_point(scene), 0.5, &start) || !has_room(scene, start))
    continue;
  CwBody body = place_body(scene, start);
  double walked = 0, highest = 0, yaw = between(scene->random, 0, 360);
  for (int i = 0; i < 120; i++) {
    CwBody next = body;
    for (int j = 0; j < 6; j++)
      stride(scene, &next, cw_direction(yaw, 0));
    if (!ground_near(scene, cw_subtract(next.at, cw_vec3(0, 0.3, 0)), 0.5, &at) ||
        !has_room(scene, at)) {
      yaw = between(scene->random, 0, 360);
      continue;
    }
    walked += cw_distance(body.at, next.at);
    highest = MAX(highest, at.y);
    body = next;
    g_autoptr(CwPath) path = cw_path_find(scene->navmesh, start, at);
    if (path->status != CW_PATH_REACHED || path->length > 1.25 * walked + 1.5 ||
        cw_distance(g_array_index(path->points, CwVec3, path->points->len - 1), at) > 0.8) {
      g_test_fail_printf(
          "the body walked %.1f m from %.2f,%.2f,%.2f to %.2f,%.2f,%.2f, but the path "
          "is %s, %.1f m",
          walked, start.x, start.y, start.z, at.x, at.y, at.z, cw_path_status_name(path->status),
          path->length);
      break;
    }
  }
  return highest;
}

static guint32 scene_count(void) {
  return g_test_thorough() ? 500 : 9;
}

static void test_paths_can_be_walked(void) {
  int climbs = 0;
  for (guint32 seed = 0; seed < scene_count(); seed++) {
    Scene scene = random_scene(seed);
    g_autoptr(GBytes) bytes = cw_navmesh_format(scene.navmesh);
    g_autoptr(CwStockNavmesh) stock = cw_stock_navmesh_new(bytes);
    for (int i = 0; i < 16; i++) {
      CwVec3 from = random_point(&scene), to = random_point(&scene);
      g_autoptr(CwPath) path = cw_path_find(scene.navmesh, from, to);
      g_assert_cmpint(cw_stock_navmesh_path(stock, from, to) >= 0, ==,
                      path->status == CW_PATH_REACHED);
      if (path->status != CW_PATH_REACHED)
        continue;
      assert_walkable(&scene, path);
      climbs += fabs(from.y - to.y) > 1;
    }
    clear_scene(&scene);
  }
  g_assert_cmpint(climbs, >, scene_count());
}

static void test_walks_have_paths(void) {
  int climbs = 0;
  for (guint32 seed = 0; seed < scene_count(); seed++) {
    Scene scene = random_scene(seed);
    for (int i = 0; i < 6; i++)
      climbs += assert_has_paths(&scene) > 1;
    clear_scene(&scene);
  }
  g_assert_cmpint(climbs, >, scene_count() / 3);
}

/* Any that the limits allow, at any offset and angle to the voxels. */
static void test_stairs(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  for (guint32 i = 0; i < 8 * scene_count(); i++) {
    g_autoptr(CwLevel) level = cw_test_field(1, 20, 20);
    double rise = i % 4 ? between(random, 0.05, 0.5) : 0.5,
           run = i % 3 ? rise : rise * between(random, 1, 2);
    int steps = (int)(2.5 / run);
    CwBlocks blocks = cw_blocks_new();
    cw_blocks_move(&blocks, cw_vec3(between(random, 9, 11), 0, 10),
                   i % 2 ? between(random, 0, 360) : 45.0 * i);
    cw_blocks_add_stairs(&blocks, steps, rise, run, 2);
    cw_blocks_add_box(&blocks, (CwBox){{steps * run, 0, -1}, {steps * run + 4, steps * rise, 3}});
    CwVec3 foot = cw_transform_point(&blocks.place, cw_vec3(-2, 0, 1)),
           top = cw_transform_point(&blocks.place, cw_vec3(steps * run + 2, steps * rise, 1));
    cw_blocks_finish(&blocks, level, "");
    g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
    if (cw_test_distance(navmesh, foot, top) < 0)
      g_test_fail_printf("stairs %u, of rise %g and run %g, are not walked", i, rise, run);
  }
}

/* The narrowest that the limits allow, through the corner of four tiles. */
static void test_slanted_passages(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(6);
  for (guint32 i = 0; i < 8 * scene_count(); i++) {
    g_autoptr(CwLevel) level = cw_test_field(1, 0, 0);
    cw_test_define(level, "agent", "default",
                   i % 2 ? "{'voxel': 0.2}" : "{'voxel': 0.2, 'partition': 'watershed'}");
    CwAgent agent;
    g_assert_true(cw_agent_resolve(level, "default", 0, &agent, NULL));
    double half = cw_agent_limits(&agent).narrowest_slanted / 2, x = between(random, -0.2, 0.2);
    CwBlocks blocks = cw_blocks_new();
    cw_blocks_move(&blocks, cw_vec3(x, 0, 0), between(random, 0, 180));
    cw_blocks_add_box(&blocks, (CwBox){{-6, -1, -3}, {6, 0, 3}});
    cw_blocks_add_box(&blocks, (CwBox){{-2, 0, -3}, {2, 3, -half}});
    cw_blocks_add_box(&blocks, (CwBox){{-2, 0, half}, {2, 3, 3}});
    CwVec3 end = cw_transform_vector(&blocks.place, cw_vec3(4, 0, 0));
    cw_blocks_finish(&blocks, level, "");
    g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
    g_assert_cmpfloat(cw_test_distance(navmesh, cw_scale(end, -1), end), >, 0);
  }
}

/* A bridge that spans a tile's seam from the ground to the ground, with a way beneath. */
static void test_floors_stay_apart_at_seams(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(4);
  for (guint32 i = 0; i < 4 * scene_count(); i++) {
    g_autoptr(CwLevel) level = cw_test_field(1, 24, 24);
    g_autofree char *agent =
        g_strdup_printf("{'climb': %g, 'height': %g, 'voxel': 0.2, 'tile': 64}",
                        between(random, 0.4, 1.3), between(random, 1.5, 2));
    cw_test_define(level, "agent", "default", agent);
    CwBlocks blocks = cw_blocks_new();
    const double x[] = {0, 3, 9, 12}, y[] = {0, 2.4, 2.4, 0};
    cw_blocks_move(&blocks, cw_vec3(between(random, 0, 6), 0, 12.8 - between(random, 1, 3)), 0);
    for (int j = 0; j < 3; j++)
      cw_blocks_add_quad(&blocks, (CwVec3[]){{x[j], y[j], 0},
                                             {x[j], y[j], 4},
                                             {x[j + 1], y[j + 1], 4},
                                             {x[j + 1], y[j + 1], 0}});
    CwVec3 beneath = cw_transform_point(&blocks.place, cw_vec3(6, 0, 0.5)),
           above = cw_transform_point(&blocks.place, cw_vec3(6, 2.4, 3.2));
    cw_blocks_finish(&blocks, level, "");
    g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
    g_autoptr(GBytes) bytes = cw_navmesh_format(navmesh);
    g_autoptr(CwStockNavmesh) stock = cw_stock_navmesh_new(bytes);
    /* Out to where a ramp is low enough to step onto, and back. */
    g_assert_cmpfloat(cw_test_distance(navmesh, beneath, above), >, 8);
    g_assert_cmpfloat(cw_stock_navmesh_path(stock, beneath, above), >, 8);
  }
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_set_nonfatal_assertions();
  g_test_add_func("/walking/paths-can-be-walked", test_paths_can_be_walked);
  g_test_add_func("/walking/walks-have-paths", test_walks_have_paths);
  g_test_add_func("/walking/stairs", test_stairs);
  g_test_add_func("/walking/slanted-passages", test_slanted_passages);
  g_test_add_func("/walking/floors-stay-apart-at-seams", test_floors_stay_apart_at_seams);
  return g_test_run();
}
