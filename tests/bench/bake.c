/* The bake beside stock Recast, on the same triangles and settings. Each figure is the best of
 * several runs, taken in turns. Exits with 1 if a target is missed. */
#include "bench/measure.h"
#include "nav/fixture.h"

#include <stdio.h>

#define THREADS 2
#define HILLS_SIDE 256.0
#define HEX_EDGE 0.25
#define DAB_RADIUS 1.5
#define DABS 41

static CwNavmesh *timed_bake(const CwLevel *level, int threads, double *best) {
  gint64 start = g_get_monotonic_time();
  CwNavmesh *navmesh = cw_navmesh_bake(level, NULL, &(CwBakeOptions){.threads = threads}, NULL);
  *best = MIN(*best, cw_milliseconds_since(start));
  g_assert_nonnull(navmesh);
  return navmesh;
}

typedef struct {
  CwStockResult stock;
  CwNavmeshStats ours;
  double milliseconds;
} Race;

/* `load` gives a level that no bake has seen, so that no run finds an index already built. */
static Race race(const char *title, CwLevel *(*load)(const void *), const void *source, int runs) {
  Race result = {.stock.milliseconds = INFINITY, .milliseconds = INFINITY};
  g_autoptr(CwStockMesh) triangles = NULL;
  double on_one = INFINITY;
  for (int run = 0; run < runs; run++) {
    g_autoptr(CwLevel) level = load(source);
    g_autoptr(CwLevel) other = load(source);
    triangles = triangles ? triangles : cw_test_triangles(level);
    cw_navmesh_free(timed_bake(other, 1, &on_one));
    g_autoptr(CwNavmesh) navmesh = timed_bake(level, THREADS, &result.milliseconds);
    CwStockResult stock = cw_stock_bake(triangles, cw_navmesh_agent(navmesh));
    result.stock = stock.milliseconds < result.stock.milliseconds ? stock : result.stock;
    result.ours = cw_navmesh_stats(navmesh);
  }
  printf("%s, %zu triangles\n", title, cw_stock_mesh_triangles(triangles));
  printf("  stock Recast  %8.1f ms  %6zu polygons  %9.1f m2\n", result.stock.milliseconds,
         result.stock.polygons, result.stock.area);
  printf("  Causeway      %8.1f ms  %6zu polygons  %9.1f m2  (%.1f ms on one thread)\n",
         result.milliseconds, result.ours.polygons, result.ours.area, on_one);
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

static void measure_dabs(CwLevel *small, double stock_milliseconds) {
  g_autoptr(CwLevel) large = hills(HILLS_SIDE * sqrt(10));
  CwLevel *levels[] = {small, large};
  CwNavmesh *navmeshes[] = {cw_test_bake(small), cw_test_bake(large)};
  double times[2][DABS];
  double medians[2];
  for (int dab = 0; dab < DABS; dab++)
    for (int i = 0; i < 2; i++)
      times[i][dab] = timed_dab(levels[i], navmeshes[i], dab);
  printf("A brush dab on the corner of four tiles, median of %d\n", DABS);
  for (int i = 0; i < 2; i++) {
    medians[i] = cw_median(times[i], DABS);
    printf("  %8zu cells %7.2f ms\n", levels[i]->terrain.cell_count, medians[i]);
    cw_navmesh_free(navmeshes[i]);
  }
  cw_bench_at_most("percent of the stock full bake", 100 * medians[0] / stock_milliseconds, 1);
  cw_bench_at_most("times that, on a level ten times the size", medians[1] / medians[0], 1.5);
}

static void bench_hills(void) {
  g_autoptr(CwLevel) level = hills(HILLS_SIDE);
  Race result = race("256 m of rolling 0.25 m hexes with pillars", copy_level, level, 5);
  cw_bench_at_least("times faster on 2 threads", result.stock.milliseconds / result.milliseconds,
                    6);
  cw_bench_at_most("difference in area, percent",
                   100 * fabs(result.ours.area / result.stock.area - 1), 1);
  cw_bench_at_most("times the polygons",
                   (double)result.ours.polygons / (double)result.stock.polygons, 1.25);
  measure_dabs(level, result.stock.milliseconds);
}

static void bench_dungeon(void) {
  g_autofree char *path = cw_test_data_path("recast/dungeon.obj");
  if (!path)
    return;
  Race result = race("dungeon.obj", load_mesh, path, 15);
  cw_bench_at_least("times faster on 2 threads", result.stock.milliseconds / result.milliseconds,
                    1.5);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/bake/hills", bench_hills);
  g_test_add_func("/bake/dungeon", bench_dungeon);
  return g_test_run();
}
