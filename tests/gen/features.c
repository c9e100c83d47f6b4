#include "gen/making.h"

#include "formats/navmesh_file.h"
#include "formats/package.h"
#include "gen/generator.h"
#include "nav/query/path.h"

static const CwGrid squares = {CW_GRID_SQUARE, 1, 4};

static CwId place(CwLevel *level, const char *pattern, const char *fields) {
  return cw_test_edit(level, "{'op':'place', 'type':'feature', 'pattern':'%s', %s}", pattern,
                      fields);
}

static void test_hills_merge(const void *grid) {
  g_autoptr(CwLevel) both = cw_test_world(grid, "'sea':''");
  g_autoptr(CwLevel) left = cw_level_copy(both), right = cw_level_copy(both),
                     added = cw_level_copy(both);
  CwLevel *with_left[] = {left, both, added};
  for (size_t i = 0; i < G_N_ELEMENTS(with_left); i++)
    place(with_left[i], "hill", "'at':[-10,0,0]");
  place(right, "hill", "'at':[10,0,0], 'seed':2");
  place(both, "hill", "'at':[10,0,0], 'seed':2");
  place(added, "hill", "'at':[10,0,0], 'seed':2, 'blend':'add'");
  for (int x = -40; x <= 40; x++) {
    double one = cw_test_ground(left, x, 0), other = cw_test_ground(right, x, 0);
    g_assert_cmpfloat(cw_test_ground(both, x, 0), >=, fmax(one, other) - 0.02);
    g_assert_cmpfloat(cw_test_ground(both, x, 0), <=,
                      fmin(fmax(one, other) + 1.3, one + other + 0.02));
    g_assert_cmpfloat_with_epsilon(cw_test_ground(added, x, 0), one + other, 0.04);
  }
  g_assert_cmpfloat(cw_test_ground(both, 0, 0), >,
                    fmax(cw_test_ground(left, 0, 0), cw_test_ground(right, 0, 0)) + 0.2);
}

static bool is_reached(CwNavmesh *navmesh, CwVec3 from, CwVec3 to) {
  g_autoptr(CwPath) path = cw_path_find(navmesh, from, to);
  return path->status == CW_PATH_REACHED;
}

/* Over cliffs, water and each other, and through a wall and a spire. The desert beside them is
 * blocked.
 */
static void test_roads(const void *grid) {
  g_autoptr(GRand) random = g_rand_new_with_seed(7 + ((const CwGrid *)grid)->kind);
  for (int seed = 0; seed < (g_test_slow() ? 60 : 2); seed++) {
    g_autofree char *fields = g_strdup_printf(
        "'preset':'canyon', 'seed':%d, 'sea_level':6, 'region':[-55,-55,55,55]", seed);
    g_autoptr(CwLevel) level = cw_test_world(grid, fields);
    cw_test_edit(level, "[{'op':'define', 'kind':'material', 'name':'sand', 'area':'blocked'},"
                        "{'op':'define', 'kind':'material', 'name':'clay', 'area':'blocked'}]");
    place(level, "wall", "'at':[-40,0,0], 'points':[[40,0,0]]");
    place(level, "spire", "'at':[0,0,20]");
    CwId roads[2];
    for (int i = 0; i < 2; i++) {
      int at[6];
      for (size_t j = 0; j < G_N_ELEMENTS(at); j++)
        at[j] = g_rand_int_range(random, -38, 38);
      roads[i] =
          cw_test_edit(level,
                       "{'op':'place', 'type':'feature', 'pattern':'%s', 'grade':%d, "
                       "'at':[%d,0,%d], 'points':[[%d,0,%d],[%d,0,%d]]}",
                       i ? "lane" : "road", i ? 20 : 12, at[0], at[1], at[2], at[3], at[4], at[5]);
    }
    g_autoptr(CwNavmesh) navmesh = cw_navmesh_bake(level, NULL, NULL, NULL);
    for (int i = 0; i < 2; i++) {
      const CwCurve *curve =
          ((const CwImprint *)cw_world_imprints(level, roads[i])->pdata[0])->curve;
      for (size_t j = 0; j + 4 < curve->count; j += 4) {
        g_autoptr(CwPath) path = cw_path_find(navmesh, curve->samples[j], curve->samples[j + 4]);
        if (path->status != CW_PATH_REACHED || path->length > 20)
          g_test_fail_printf("seed %d: road %d is broken at %g,%g,%g", seed, i, curve->samples[j].x,
                             curve->samples[j].y, curve->samples[j].z);
      }
    }
  }
}

static void test_no_prefab(const void *grid) {
  g_autoptr(CwLevel) level = cw_test_world(grid, "'sea':''");
  g_autofree char *line = g_strdup_printf("{\"op\":\"prefab\", \"name\":\"kit\", \"ids\":[%u]}",
                                          place(level, "hill", "'at':[0,0,0]"));
  g_autoptr(GError) error = NULL;
  size_t applied = 0;
  g_assert_false(cw_edit_apply_lines(&(CwEdit){level}, line, "line", &applied, &error));
  cw_test_assert_error_says(&error, "save features as a pattern");
}

static void test_village(const void *grid) {
  g_autoptr(CwLevel) level = cw_test_world(grid, "'preset':'isles', 'region':[-50,-50,50,50]");
  CwId village = place(level, "village", "'at':[0,0,0], 'count':5, 'seed':3");
  const GPtrArray *parts = cw_world_imprints(level, village);
  g_assert_cmpuint(parts->len, ==, 5 + 4);
  g_autoptr(CwNavmesh) navmesh = cw_navmesh_bake(level, NULL, NULL, NULL);
  for (guint i = 0; i < parts->len; i++) {
    const CwImprint *part = parts->pdata[i];
    if (part->shape == &cw_house_shape) {
      g_assert_true(is_reached(navmesh, cw_level_entity(level, village)->at, part->at));
      g_assert_cmpfloat(cw_test_ground(level, part->at.x, part->at.z), >, part->at.y + 3);
    }
  }
}

static void test_solids(const void *grid) {
  g_autoptr(CwLevel) level = cw_test_world(grid, "'sea':'', 'region':[-45,-30,45,30]");
  place(level, "arch", "'at':[-30,0,0]");
  place(level, "mesa", "'at':[0,0,0], 'radius':16");
  place(level, "cave", "'at':[0,0,22], 'points':[[0,0,-22]], 'roughness':0");
  place(level, "mushroom_cap", "'at':[32,0,0]");
  g_autoptr(CwNavmesh) navmesh = cw_navmesh_bake(level, NULL, NULL, NULL);
  static const double ways[][2] = {{-30, 4}, {0, 22}, {36.5, 2}};
  for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
    g_autoptr(CwPath) path = cw_path_find(navmesh, cw_vec3(ways[i][0], 0, ways[i][1]),
                                          cw_vec3(ways[i][0], 0, -ways[i][1]));
    g_assert_cmpint(path->status, ==, CW_PATH_REACHED);
    g_assert_cmpfloat(path->length, <, 2 * ways[i][1] * 1.06);
    g_assert_cmpfloat(cw_test_ground(level, ways[i][0], 0), >, 7);
  }
}

static void test_river_falls(void) {
  g_autoptr(CwLevel) level = cw_test_world(&squares, "'preset':'highlands', 'sea':''");
  CwId river = place(level, "river", "'at':[-60,0,0], 'points':[[0,0,20],[60,0,0]]");
  const CwCurve *curve = ((const CwImprint *)cw_world_imprints(level, river)->pdata[0])->curve;
  double way = copysign(1, curve->samples[0].y - curve->samples[curve->count - 1].y),
         last = way * INFINITY;
  for (size_t i = 0; i < curve->count; i++) {
    CwColumn column = cw_terrain_column(
        &level->terrain, cw_grid_cell_at(&squares, curve->samples[i].x, curve->samples[i].z));
    const CwSpan *water = &column.spans[column.count - 1];
    double surface = cw_metres(cw_heights_mean(&squares, water->top));
    g_assert_cmpstr(g_quark_to_string(water->top_material), ==, "water");
    g_assert_cmpfloat(way * (surface - last), <, 0.1);
    last = surface;
  }
}

static void check_within_reach(CwCell cell, CwColumn column, void *level) {
  const CwTerrain *terrain = &((const CwLevel *)level)->terrain;
  g_assert_cmpfloat(cw_column_bounds(&terrain->grid, cell, column).high.y, <=,
                    terrain->source->reach.high.y);
}

/* What is kept from one state to the next, in the generator and the bake, is never stale. */
static void test_follows_edits(const void *grid) {
  g_autoptr(GRand) random = g_rand_new_with_seed(11 + ((const CwGrid *)grid)->kind);
  g_autoptr(CwLevel) level = cw_test_world(grid, "'preset':'isles', 'region':[-24,-24,24,24]");

  g_autoptr(CwValue) names = cw_value_ref(cw_catalog_list(level->catalog, "pattern"));
  g_autoptr(CwBake) bake = NULL;
  for (size_t step = 0; step < cw_value_count(names) + 6; step++) {
    int x = g_rand_int_range(random, -30, 30), z = g_rand_int_range(random, -30, 30);
    if (step < cw_value_count(names))
      cw_test_edit(
          level,
          "{'op':'place', 'type':'feature', 'pattern':'%s', 'at':[%d,0,%d], 'yaw':%d, 'scale':0.5}",
          cw_value_key(names, step), x, z, 9 * x);
    else if (step % 2)
      cw_test_edit(level, "{'op':'transform', 'ids':[%d], 'by':[%d,0,%d], 'yaw':20}",
                   1 + (x + 30) % (int)cw_value_count(names), x / 2, z / 2);
    else
      cw_test_edit(level,
                   "[{'op':'paint_field', 'points':[[%d,0,%d]], 'amount':3}, {'op':'fill', "
                   "'rect':[%d,%d,%d,%d], 'top':12}]",
                   x, z, z, x, z + 5, x + 5);
    g_autoptr(CwBake) before = bake;
    bake = cw_bake_new(level, NULL, &(CwBakeOptions){before}, NULL);
  }
  g_autoptr(CwLevel) fresh = cw_test_reopen(level);
  g_assert_cmpuint(cw_test_hash_cells(level, cw_test_cells_within(level, 26)), ==,
                   cw_test_hash_cells(fresh, cw_test_cells_within(level, 26)));
  g_autoptr(CwNavmesh) followed = cw_navmesh_new(bake, NULL),
                       full = cw_navmesh_bake(fresh, NULL, NULL, NULL);
  g_autoptr(GBytes) followed_bytes = cw_navmesh_format(followed),
                    full_bytes = cw_navmesh_format(full);
  g_assert_true(g_bytes_equal(followed_bytes, full_bytes));
  g_assert_cmpfloat(cw_navmesh_stats(full).bounds.high.x, <, 26);
  cw_test_edit(fresh, "{'op':'regenerate', 'rect':[-40,-40,40,40]}");
  cw_terrain_each(&fresh->terrain, check_within_reach, fresh);
}

static void test_same_terrain(void) {
  static const char *const operations[] = {"{'op':'freeze', 'ids':[1,2,3]}",
                                           "{'op':'unpack', 'ids':[1]}",
                                           "{'op':'pattern', 'ids':[1,2,3], 'name':'hamlet'}"};
  g_autoptr(CwLevel) level = cw_test_world(&squares, "'preset':'isles', 'region':[-20,-20,20,20]");
  place(level, "village", "'at':[0,0,0], 'count':2, 'radius':15");
  place(level, "mesa", "'at':[-25,0,20], 'radius':10, 'yaw':30");
  CwId grove = place(level, "grove", "'at':[20,0,-20], 'radius':12");
  size_t plants = cw_value_count(cw_level_entity(level, grove)->plants);
  g_assert_cmpuint(plants, >, 3);
  uint64_t shape = cw_test_hash_cells(level, cw_test_cells_within(level, 40));
  for (size_t i = 0; i < G_N_ELEMENTS(operations); i++) {
    g_autoptr(CwLevel) changed = cw_level_copy(level);
    cw_test_edit(changed, "%s", operations[i]);
    g_autoptr(CwLevel) again = cw_test_reopen(changed);
    g_assert_cmpuint(cw_test_hash_cells(again, cw_test_cells_within(level, 40)), ==, shape);
    g_assert_cmpuint(again->entities.count, ==, ((size_t[]){plants, 5, 1})[i]);
  }
  g_autofree char *path = cw_test_path("world.cwmap");
  g_assert_true(cw_package_save(level, path, &(CwPackageOptions){0}, NULL));
  g_autoptr(CwPackage) package = cw_package_load(path, NULL, NULL);
  g_assert_cmpuint(cw_test_hash_cells(package->level, cw_test_cells_within(level, 40)), ==, shape);
}

static void test_plants_follow_the_ground(void) {
  g_autoptr(CwLevel) level = cw_test_world(&squares, "'sea':''");
  CwId grove = place(level, "grove", "'at':[0,0,0]");
  cw_test_edit(
      level,
      "[{'op':'fill', 'rect':[0,-20,20,20], 'top':3}, {'op':'erase', 'rect':[-20,-20,0,0]}]");
  const CwEntity *entity = cw_level_entity(level, grove);
  g_assert_cmpuint(entity->part_count, >, 10);
  for (size_t i = 1; i < entity->part_count; i++) {
    CwVec3 at = entity->parts[i].transform.origin;
    g_assert_cmpfloat_with_epsilon(at.y, cw_test_ground(level, at.x, at.z), 0.1);
  }
}

static void test_pattern_in_itself(void) {
  g_autoptr(CwLevel) level = cw_test_world(&squares, "'sea':''");
  cw_test_edit(level,
               "[{'op':'define', 'kind':'pattern', 'name':'loop', 'shape':'village', 'count':200},"
               "{'op':'define', 'kind':'pattern', 'name':'loop', 'member':'loop'}]");
  g_assert_cmpuint(cw_world_imprints(level, place(level, "loop", "'seed':1"))->len, ==, 0);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  cw_test_add_grids("/features/hills-merge", test_hills_merge);
  cw_test_add_grids("/features/roads", test_roads);
  cw_test_add_grids("/features/village", test_village);
  cw_test_add_grids("/features/no-prefab", test_no_prefab);
  cw_test_add_grids("/features/solids", test_solids);
  cw_test_add_grids("/features/follows-edits", test_follows_edits);
  g_test_add_func("/features/river-falls", test_river_falls);
  g_test_add_func("/features/same-terrain", test_same_terrain);
  g_test_add_func("/features/plants-follow-the-ground", test_plants_follow_the_ground);
  g_test_add_func("/features/pattern-in-itself", test_pattern_in_itself);
  return g_test_run();
}
