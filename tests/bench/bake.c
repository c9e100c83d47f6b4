/* The bake beside stock Recast, on the same triangles and settings. Each figure is the best of
 * several runs, taken in turns. Exits with 1 if a target is missed. */
#include "bench/measure.h"
#include "nav/fixture.h"
#include "nav/query/cover.h"

#include <stdio.h>

#define THREADS 2
#define HILLS_SIDE 256.0
#define HEX_EDGE 0.25
#define DAB_RADIUS 1.5
#define DABS 41

typedef struct {
  const char *regions;
  int threads;
} Way;

/* The first is the work that stock Recast does; the last is what the editor does by default. */
static const Way ways[] = {{"watershed", 1}, {"monotone", 1}, {"monotone", THREADS}};
#define WAYS G_N_ELEMENTS(ways)

typedef struct {
  CwStockResult stock;
  CwNavmeshStats ours[WAYS];
  double milliseconds[WAYS];
} Race;

static CwNavmesh *timed_bake(CwLevel *level, Way way, double *milliseconds) {
  g_autoptr(CwValue) agent = cw_value_copy(cw_catalog_find(level->catalog, "agent", "default"));
  cw_value_set_text(agent, CW_KEY_PARTITION, way.regions);
  cw_level_define(level, "agent", "default", agent);
  gint64 start = g_get_monotonic_time();
  CwNavmesh *navmesh = cw_navmesh_bake(level, NULL, &(CwBakeOptions){.threads = way.threads}, NULL);
  *milliseconds = cw_milliseconds_since(start);
  g_assert_nonnull(navmesh);
  return navmesh;
}

static void print_race(const Race *result) {
  printf("  stock Recast, watershed, 1 thread %8.1f ms  %6zu polygons  %9.1f m2\n",
         result->stock.milliseconds, result->stock.polygons, result->stock.area);
  for (size_t i = 0; i < WAYS; i++)
    printf("  Causeway,     %9s, %d thread %8.1f ms  %6zu polygons  %9.1f m2  %5.2f times faster\n",
           ways[i].regions, ways[i].threads, result->milliseconds[i], result->ours[i].polygons,
           result->ours[i].area, result->stock.milliseconds / result->milliseconds[i]);
}

/* `load` gives a level that no bake has seen, so that no run finds an index already built. */
static Race race(const char *title, CwLevel *(*load)(const void *), const void *source, int runs) {
  Race result = {.stock.milliseconds = INFINITY};
  g_autoptr(CwStockMesh) triangles = NULL;
  for (int run = 0; run < runs; run++) {
    CwAgent agent;
    for (size_t i = 0; i < WAYS; i++) {
      g_autoptr(CwLevel) level = load(source);
      triangles = triangles ? triangles : cw_test_triangles(level);
      double milliseconds = 0;
      g_autoptr(CwNavmesh) navmesh = timed_bake(level, ways[i], &milliseconds);
      result.milliseconds[i] = run == 0 ? milliseconds : MIN(result.milliseconds[i], milliseconds);
      result.ours[i] = cw_navmesh_stats(navmesh);
      agent = *cw_navmesh_agent(navmesh);
    }
    CwStockResult stock = cw_stock_bake(triangles, &agent);
    result.stock = stock.milliseconds < result.stock.milliseconds ? stock : result.stock;
  }
  printf("%s, %zu triangles\n", title, cw_stock_mesh_triangles(triangles));
  print_race(&result);
  return result;
}

static CwLevel *hills(double side) {
  CwLevel *level = cw_test_hills(cw_grid(CW_GRID_HEX, HEX_EDGE), side);
  cw_test_use_demo_agent(level);
  return level;
}

static CwLevel *copy_level(const void *level) {
  return cw_level_copy(level);
}

static CwLevel *load_mesh(const void *path) {
  CwLevel *level = cw_test_field(1, 0, 0);
  cw_test_add_mesh(level, path, "");
  cw_test_use_demo_agent(level);
  return level;
}

static void raise_ground(CwLevel *level, CwVec3 centre, int units) {
  const CwGrid *grid = &level->terrain.grid;
  CW_EACH_CELL (cell, cw_grid_range(grid, cw_box_grow((CwBox){centre, centre}, DAB_RADIUS))) {
    if (cw_distance_across(cw_grid_centre(grid, cell), centre) > DAB_RADIUS)
      continue;
    CwSpan span = cw_terrain_column(&level->terrain, cell).spans[0];
    for (int i = 0; i < grid->corners; i++)
      span.top[i] = (int16_t)(span.top[i] + units);
    cw_terrain_set_column(&level->terrain, cell, (CwColumn){&span, 1}, NULL);
  }
}

/* From the edit to a navmesh that can be queried. */
static double timed_dab(CwLevel *level, CwNavmesh *navmesh, int number) {
  const CwBake *before = cw_navmesh_source(navmesh);
  CwVec3 corner = cw_bake_tile_bounds(before, (CwCell){1 + number % 11, 1 + number / 11}).low;
  gint64 start = g_get_monotonic_time();
  raise_ground(level, corner, 16);
  g_autoptr(CwBake) bake = cw_bake_new(level, NULL, &(CwBakeOptions){before, THREADS}, NULL);
  g_assert_true(cw_navmesh_sync(navmesh, bake, NULL));
  double milliseconds = cw_milliseconds_since(start);
  g_assert_cmpuint(bake->baked_count, ==, 4);
  return milliseconds;
}

static double timed_cover(CwCover **cover, const CwNavmesh *navmesh) {
  gint64 start = g_get_monotonic_time();
  g_autoptr(CwCover) earlier = *cover;
  *cover = cw_cover_new(navmesh, cw_navmesh_source(navmesh)->level, earlier, THREADS);
  return cw_milliseconds_since(start);
}

static void measure_dabs(CwLevel *small, double stock_milliseconds) {
  g_autoptr(CwLevel) large = hills(HILLS_SIDE * sqrt(10));
  CwLevel *levels[] = {small, large};
  CwNavmesh *navmeshes[] = {cw_test_bake(small), cw_test_bake(large)};
  double times[2][DABS];
  double medians[2];
  double cover_times[DABS];
  g_autoptr(CwCover) cover = cw_cover_new(navmeshes[0], small, NULL, THREADS);
  for (int dab = 0; dab < DABS; dab++) {
    for (int i = 0; i < 2; i++)
      times[i][dab] = timed_dab(levels[i], navmeshes[i], dab);
    cover_times[dab] = timed_cover(&cover, navmeshes[0]);
  }
  printf("A brush dab on the corner of four tiles, median of %d\n", DABS);
  for (int i = 0; i < 2; i++) {
    medians[i] = cw_median(times[i], DABS);
    printf("  %8zu cells %7.2f ms\n", levels[i]->terrain.cell_count, medians[i]);
    cw_navmesh_free(navmeshes[i]);
  }
  cw_bench_at_most("percent of the stock full bake", 100 * medians[0] / stock_milliseconds, 1);
  cw_bench_at_most("times that, on a level ten times the size", medians[1] / medians[0], 1.5);
  cw_bench_at_most("its cover update, in rebakes", cw_median(cover_times, DABS) / medians[0], 1);
}

static void bench_hills(void) {
  g_autoptr(CwLevel) level = hills(HILLS_SIDE);
  Race result = race("256 m of rolling 0.25 m hexes with pillars", copy_level, level, 5);
  cw_bench_at_least("times faster on the same work",
                    result.stock.milliseconds / result.milliseconds[0], 6);
  for (size_t i = 0; i < 2; i++) {
    cw_bench_at_most("difference in area, percent",
                     100 * fabs(result.ours[i].area / result.stock.area - 1), 1);
    cw_bench_at_most("times the polygons",
                     (double)result.ours[i].polygons / (double)result.stock.polygons, 1.1);
  }
  measure_dabs(level, result.stock.milliseconds);
}

static void bench_meshes(void) {
  static const char *const names[] = {"recast/dungeon.obj", "recast/nav_test.obj",
                                      "scenes/zdm2.glb"};
  double product = 1;
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *path = cw_test_data_path(names[i]);
    if (!path)
      return;
    Race result = race(names[i], load_mesh, path, 15);
    double ratio = result.stock.milliseconds / result.milliseconds[0];
    cw_bench_at_least("times faster on the same work", ratio, 1.4);
    product *= ratio;
  }
  cw_bench_at_least("times faster on meshes, geometric mean", cbrt(product), 1.75);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/bake/hills", bench_hills);
  g_test_add_func("/bake/meshes", bench_meshes);
  return g_test_run();
}
