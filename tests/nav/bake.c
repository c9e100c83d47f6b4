#include "nav/fixture.h"

#include "formats/navmesh_file.h"
#include "nav/diagnose/survey.h"
#include "nav/query/probe.h"
#include "schema/schemas.h"

static const char *const materials[] = {"grass", "stone", "water", NULL};

/* The radius, and one voxel for the ledge. */
#define MARGIN (0.4 + 0.2)

static void test_flat_field(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 40, 30);
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  CwNavmeshStats stats = cw_navmesh_stats(navmesh);
  g_assert_cmpfloat_with_epsilon(stats.area, (40 - 2 * MARGIN) * (30 - 2 * MARGIN), 0.01);
  g_assert_cmpuint(stats.tiles, ==, 12);
  g_assert_cmpuint(stats.islands, ==, 1);
  g_assert_cmpfloat_with_epsilon(stats.bounds.high.y, 0, 1e-6);
}

static void test_empty_level(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 0, 0);
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  g_autoptr(CwPath) path = cw_path_find(navmesh, cw_vec3(0, 0, 0), cw_vec3(1, 0, 1));
  g_assert_cmpuint(cw_navmesh_stats(navmesh).polygons, ==, 0);
  g_assert_cmpint(path->status, ==, CW_PATH_OFF_MESH);
}

static void test_agrees_with_stock(const void *grid) {
  g_autoptr(CwLevel) level = cw_test_hills(*(const CwGrid *)grid, 45);
  cw_test_use_demo_agent(level);
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  g_autoptr(CwStockMesh) triangles = cw_test_triangles(level);
  CwStockResult stock = cw_stock_bake(triangles, cw_navmesh_agent(navmesh));
  g_assert_cmpfloat_with_epsilon(cw_navmesh_stats(navmesh).area / stock.area, 1, 0.02);
}

static CwLevel *random_level(const CwGrid *grid, guint32 seed) {
  CwLevel *level = cw_test_field(1, 0, 0);
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  level->terrain = cw_terrain_new(*grid);
  cw_test_random_terrain(level, random, (CwCellRange){{-8, -8}, {8, 8}}, materials);
  cw_test_define(level, "agent", "default",
                 "{'radius': 0.1, 'height': 0.5, 'voxel': 0.1, 'tile': 48, 'min_region': 0}");
  return level;
}

static void test_threads_agree(const void *grid) {
  g_autoptr(CwLevel) level = random_level(grid, 1);
  g_autoptr(CwNavmesh) one = cw_navmesh_bake(level, NULL, &(CwBakeOptions){.threads = 1}, NULL);
  g_autoptr(CwNavmesh) four = cw_navmesh_bake(level, NULL, &(CwBakeOptions){.threads = 4}, NULL);
  g_assert_cmpuint(cw_navmesh_stats(one).polygons, >, 50);
  cw_test_assert_same_navmesh(one, four);
  /* Detour must be able to trust whatever is baked. */
  g_autoptr(GBytes) bytes = cw_navmesh_format(one);
  g_autoptr(GError) error = NULL;
  g_autoptr(CwNavmesh) read = cw_navmesh_parse(bytes, NULL, "baked", &error);
  g_assert_no_error(error);
}

static void test_none_inside_terrain(const void *grid) {
  g_autoptr(CwLevel) level = random_level(grid, 2);
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  int found = 0;
  for (int i = 0; i < 2000; i++) {
    CwVec3 point = {g_rand_double_range(random, -7, 7), g_rand_double_range(random, -1, 3),
                    g_rand_double_range(random, -7, 7)};
    if (!cw_probe_nearest(navmesh, point, 0.3, &point))
      continue;
    found++;
    /* The mesh cuts across the steps that the agent can climb. */
    g_assert_cmpfloat(cw_survey_depth(level, point), <=, 2 * 0.5);
  }
  g_assert_cmpint(found, >, 100);
}

static void test_stacked_floors(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 10, 10);
  cw_test_add_slab(level, 0, 0, 10, 10, 1.8125, 2, "wood");
  cw_test_add_slab(level, 0, 0, 10, 10, 3.5, 4, "wood");
  /* The middle floor has too little headroom. */
  g_assert_cmpfloat_with_epsilon(cw_test_area(level), 2 * pow(10 - 2 * MARGIN, 2), 0.01);
}

static void test_slope_limit_is_inclusive(void) {
  for (int steeper = 0; steeper < 2; steeper++) {
    g_autoptr(CwLevel) level = cw_test_field(1, 4, 6);
    double gradient = 1 + steeper / 32.0;
    cw_test_add_ramp(level, 4, 0, 8, 6, gradient);
    cw_test_add_slab(level, 8, 0, 12, 6, -1, 4 * gradient, "stone");
    g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
    double length = cw_test_distance(navmesh, cw_vec3(2, 0, 3), cw_vec3(10, 4, 3));
    g_assert_cmpfloat_with_epsilon(length, steeper ? -1 : 4 + 4 * G_SQRT2, 0.2);
  }
}

/* Boxes as OBJ text. Faces run counter-clockwise from outside unless `inward`. */
static void append_box(GString *obj, CwBox box, bool inward) {
  static const int faces[6][4] = {{0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1},
                                  {4, 5, 7, 6}, {0, 4, 6, 2}, {1, 3, 7, 5}};
  for (int i = 0; i < 8; i++) {
    CwVec3 corner = cw_box_corner(box, i);
    g_string_append_printf(obj, "v %g %g %g\n", corner.x, corner.y, corner.z);
  }
  for (int face = 0; face < 6; face++) {
    g_string_append(obj, "f");
    for (int i = 0; i < 4; i++)
      g_string_append_printf(obj, " %d", faces[face][inward ? 3 - i : i] - 8);
    g_string_append(obj, "\n");
  }
}

static bool has_floor_in(const char *name, const GString *obj, const char *fields, CwVec3 point) {
  g_autoptr(CwLevel) level = cw_test_field(1, 0, 0);
  g_autofree char *path = cw_test_write(name, obj->str);
  cw_test_add_mesh(level, path, fields);
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  return cw_probe_nearest(navmesh, point, 0.3, &point);
}

static void test_inside_follows_winding(void) {
  const CwVec3 floor = {10, 0, 10}, roof = {10, 4, 10};
  const CwBox hall = {{4, 0, 4}, {16, 4, 16}}, sunken = {{4, -1, 4}, {16, 4, 16}};
  const char *ground = "v 0 0 0\nv 0 0 20\nv 20 0 20\nv 20 0 0\nf 1 2 3 4\n";
  g_autoptr(GString) obj = g_string_new(ground);
  append_box(obj, sunken, false);
  g_assert_false(has_floor_in("solid.obj", obj, "", floor));
  g_assert_true(has_floor_in("solid.obj", obj, "", roof));
  g_assert_false(has_floor_in("solid.obj", obj, "'navigation': 'obstacle'", roof));

  append_box(obj, cw_box_grow(sunken, -0.5), true);
  g_assert_true(has_floor_in("thick-walled.obj", obj, "", floor));

  g_string_truncate(obj, 0);
  append_box(obj, hall, true);
  g_assert_true(has_floor_in("room.obj", obj, "", floor));
  append_box(obj, (CwBox){{7, 0, 7}, {13, 3, 13}}, false);
  g_assert_false(has_floor_in("crate-in-room.obj", obj, "", floor));
  g_assert_true(has_floor_in("crate-in-room.obj", obj, "", cw_vec3(5.5, 0, 5.5)));
}

/* A wall's triangles must block only the heights that they reach. */
static void test_gable_over_doorway(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 10, 10);
  g_autofree char *path = cw_test_write("gable.obj", "v 0 0 5.1\nv 10 8 5.1\nv 0 8 5.1\nf 1 2 3\n");
  cw_test_add_mesh(level, path, "");
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  g_assert_cmpfloat_with_epsilon(cw_test_distance(navmesh, cw_vec3(7, 0, 2), cw_vec3(7, 0, 8)), 6,
                                 1e-3);
  g_assert_cmpfloat(cw_test_distance(navmesh, cw_vec3(1, 0, 2), cw_vec3(1, 0, 8)), >, 6.5);
}

static void test_far_and_high(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 0, 0);
  cw_test_add_slab(level, 900000, -70010, 900010, -70000, -501, -500, "stone");
  cw_test_add_slab(level, 900000, -70010, 900010, -70000, 499, 500, "stone");
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  for (int y = -500; y <= 500; y += 1000)
    g_assert_cmpfloat_with_epsilon(
        cw_test_distance(navmesh, cw_vec3(900002.01, y, -70005), cw_vec3(900008.03, y, -70005)),
        6.02, 0.002);
}

static void assert_refused(const CwLevel *level, const char *agent, const char *says) {
  g_autoptr(GError) error = NULL;
  g_assert_null(cw_navmesh_bake(level, agent, NULL, &error));
  cw_test_assert_error_says(&error, says);
}

static void test_limits_are_errors(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 4, 4);
  assert_refused(level, "defualt", "default");
  cw_test_define(level, "agent", "wide", "{'radius': 10, 'voxel': 0.05}");
  assert_refused(level, "wide", "Raise its voxel to");
  cw_test_define(level, "agent", "tall", "{'height': 3, 'voxel_height': 0.01}");
  assert_refused(level, "tall", "Raise its voxel_height to");
  for (int i = 1; i < CW_MAX_SPANS; i++)
    cw_test_add_slab(level, 0, 0, 4, 4, 3 * i - 1, 3 * i, "stone");
  assert_refused(level, NULL, "64 floors above one another");

  g_autoptr(CwLevel) vast = cw_test_field(1, 0, 0);
  g_autofree char *path = cw_test_write("vast.obj", "v 0 0 0\nv 0 0 90000\nv 90000 0 0\nf 1 2 3\n");
  cw_test_add_mesh(vast, path, "");
  cw_test_define(vast, "agent", "default", "{'tile': 64}");
  assert_refused(vast, NULL, "check the scale");
}

static void test_progress_and_cancel(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 20, 20);
  CwProgress progress = {0};
  g_autoptr(CwBake) bake = cw_bake_new(level, NULL, &(CwBakeOptions){.progress = &progress}, NULL);
  g_assert_cmpfloat(cw_progress_fraction(&progress), ==, 1);
  CwBakeCost cost;
  g_assert_true(cw_bake_estimate(level, NULL, NULL, &cost, NULL));
  g_assert_cmpuint(cost.tiles, ==, progress.total);

  cw_progress_cancel(&progress);
  g_autoptr(GError) error = NULL;
  g_assert_null(cw_bake_new(level, NULL, &(CwBakeOptions){.progress = &progress}, &error));
  g_assert_error(error, CW_ERROR, CW_ERROR_CANCELLED);
}

/* What the limits promise holds wherever a doorway lies on the voxel lattice. */
static void test_effective_limits_hold(void) {
  for (int shift = 0; shift < 8; shift++) {
    g_autoptr(CwLevel) level = cw_test_field(1, 10, 10);
    CwAgent agent;
    g_assert_true(cw_agent_resolve(level, "default", 0, &agent, NULL));
    CwAgentLimits limits = cw_agent_limits(&agent);
    double left = 4 + shift * 0.027, sill = limits.highest_step;
    g_autoptr(GString) obj = g_string_new(NULL);
    append_box(obj, (CwBox){{0, 0, 4}, {left, 5, 6}}, false);
    append_box(obj, (CwBox){{left + limits.narrowest_door, 0, 4}, {10, 5, 6}}, false);
    append_box(obj, (CwBox){{0, sill + limits.lowest_ceiling, 4}, {10, 5, 6}}, false);
    append_box(obj, (CwBox){{0, -1, 3}, {10, sill - shift * 0.011, 7}}, false);
    g_autofree char *path = cw_test_write("doorway.obj", obj->str);
    cw_test_add_mesh(level, path, "");
    g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
    g_assert_cmpfloat(cw_test_distance(navmesh, cw_vec3(5, 0, 1), cw_vec3(5, 0, 9)), >, 0);
  }
}

static void test_one_cell_door(void) {
  for (int x = 2; x < 16; x++) {
    g_autoptr(CwLevel) level = cw_test_field(1, 18, 9);
    cw_test_add_wall(level, 0, 4, x, 5, 3);
    cw_test_add_wall(level, x + 1, 4, 18, 5, 3);
    g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
    g_assert_cmpfloat_with_epsilon(
        cw_test_distance(navmesh, cw_vec3(x + 0.5, 0, 2), cw_vec3(x + 0.5, 0, 7)), 5, 0.05);
  }
}

/* Keeps the part of a polygon that lies at least `limit` along `axis`. */
static int clip(CwVec3 *corners, int count, CwVec3 axis, double limit) {
  CwVec3 kept[8];
  int kept_count = 0;
  for (int i = 0; i < count; i++) {
    CwVec3 a = corners[i], b = corners[(i + 1) % count];
    double from = cw_dot(a, axis) - limit, to = cw_dot(b, axis) - limit;
    if (from >= 0)
      kept[kept_count++] = a;
    if ((from >= 0) != (to >= 0))
      kept[kept_count++] = cw_mix(a, b, from / (from - to));
  }
  memcpy(corners, kept, kept_count * sizeof *kept);
  return kept_count;
}

static CwBox part_in_column(const CwVec3 triangle[3], int x, int z, double margin) {
  CwVec3 corners[8] = {triangle[0], triangle[1], triangle[2]};
  int count = clip(corners, 3, cw_vec3(1, 0, 0), x - margin);
  count = clip(corners, count, cw_vec3(-1, 0, 0), -(x + 1 + margin));
  count = clip(corners, count, cw_vec3(0, 0, 1), z - margin);
  count = clip(corners, count, cw_vec3(0, 0, -1), -(z + 1 + margin));
  CwBox box = cw_box_empty();
  for (int i = 0; i < count; i++)
    box = cw_box_add(box, corners[i]);
  return box;
}

static void test_triangles_fill_what_they_touch(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 0, 0);
  cw_test_define(level, "agent", "default", "{'tile': 64}");
  g_autoptr(CwBake) bake = cw_bake_new(level, NULL, NULL, NULL);
  g_autoptr(GRand) random = g_rand_new_with_seed(4);
  for (int trial = 0; trial < 120; trial++) {
    g_autoptr(CwVoxels) voxels = cw_voxels_new(bake, (CwCell){0, 0});
    double size = (const double[]){1, 6, 100}[trial % 3];
    CwVec3 triangle[3];
    for (int i = 0; i < 3; i++) {
      triangle[i] = cw_vec3(g_rand_double_range(random, -size / 4, size),
                            g_rand_double_range(random, -size, size),
                            g_rand_double_range(random, -size / 4, size));
      /* Every other one has its corners on the lattice, where the ties are. */
      if (trial % 2)
        triangle[i] = cw_vec3(round(triangle[i].x), round(triangle[i].y), round(triangle[i].z));
    }
    cw_voxels_add_triangle(voxels, triangle, CW_OPEN_SKY, 0, CW_VERDICT_WALKABLE);
    for (int column = 0; column < voxels->side * voxels->side; column++) {
      const CwSolid *solid = &voxels->solids[voxels->lowest[column]];
      CwBox inner = part_in_column(triangle, column % voxels->side, column / voxels->side, -0.01);
      g_assert_true(cw_box_is_empty(inner) ||
                    (solid->bottom <= inner.low.y + 0.01 && solid->top >= inner.high.y - 0.01));
      if (!voxels->lowest[column])
        continue;
      CwBox outer = part_in_column(triangle, column % voxels->side, column / voxels->side, 0.01);
      g_assert_true(solid->bottom > outer.low.y - 1.01 && solid->top < outer.high.y + 1.01);
    }
  }
}

/* Recast crashes on some settings that look harmless, such as a detail spacing of 0. */
static void test_every_setting_at_its_ends(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 3, 3);
  cw_test_add_ramp(level, 3, 0, 5, 3, 0.5);
  int baked = 0;
  for (const CwField *field = cw_agent_fields; field->name; field++)
    for (int end = 0; field->high > field->low && end < 2; end++) {
      g_autoptr(CwValue) values = cw_test_value("{'min_region': 0, 'radius': 0.2, 'height': 1.2}");
      cw_value_set_number(values, field->name, end ? field->high : field->low);
      cw_level_define(level, "agent", "default", values);
      g_autoptr(GError) error = NULL;
      g_autoptr(CwNavmesh) navmesh = cw_navmesh_bake(level, NULL, NULL, &error);
      g_assert_true(navmesh || error->code == CW_ERROR_LIMIT);
      baked += navmesh && cw_navmesh_stats(navmesh).area > 0;
    }
  g_assert_cmpint(baked, >=, 24);
}

static void test_partitions_agree(void) {
  g_autoptr(CwLevel) level = cw_test_hills(cw_grid(CW_GRID_HEX, 0.5), 25);
  cw_test_place(level, "{'type': 'volume', 'points': [[2,-9,2], [20,9,2], [9,0,20]]}");
  double area = cw_test_area(level);
  cw_test_define(level, "agent", "default", "{'partition': 'watershed'}");
  g_assert_cmpfloat_with_epsilon(cw_test_area(level) / area, 1, 0.01);
  cw_test_define(level, "agent", "default", "{'partition': 'layers'}");
  g_assert_cmpfloat_with_epsilon(cw_test_area(level) / area, 1, 0.01);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/bake/flat-field", test_flat_field);
  g_test_add_func("/bake/empty-level", test_empty_level);
  cw_test_add_grids("/bake/agrees-with-stock", test_agrees_with_stock);
  cw_test_add_grids("/bake/threads-agree", test_threads_agree);
  cw_test_add_grids("/bake/none-inside-terrain", test_none_inside_terrain);
  g_test_add_func("/bake/stacked-floors", test_stacked_floors);
  g_test_add_func("/bake/slope-limit-is-inclusive", test_slope_limit_is_inclusive);
  g_test_add_func("/bake/inside-follows-winding", test_inside_follows_winding);
  g_test_add_func("/bake/gable-over-doorway", test_gable_over_doorway);
  g_test_add_func("/bake/far-and-high", test_far_and_high);
  g_test_add_func("/bake/limits-are-errors", test_limits_are_errors);
  g_test_add_func("/bake/progress-and-cancel", test_progress_and_cancel);
  g_test_add_func("/bake/effective-limits-hold", test_effective_limits_hold);
  g_test_add_func("/bake/one-cell-door", test_one_cell_door);
  g_test_add_func("/bake/triangles-fill-what-they-touch", test_triangles_fill_what_they_touch);
  g_test_add_func("/bake/every-setting-at-its-ends", test_every_setting_at_its_ends);
  g_test_add_func("/bake/partitions-agree", test_partitions_agree);
  return g_test_run();
}
