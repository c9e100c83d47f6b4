/* The installed API: an obstacle beside DetourTileCache, and what a query costs. Exits with 1 if a
 * target is missed. */
#include "bench/measure.h"
#include "bench/stock_tile_cache.h"

#include "formats/package.h"
#include "formats/project.h"
#include "import/import.h"
#include "nav/fixture.h"

#include <causeway/causeway.h>
#include <malloc.h>
#include <stdio.h>

#define OBSTACLES 101
#define RADIUS 1.0
#define PAIRS 2000
#define RUNS 7

static CwLevel *keep_new(void) {
  g_autofree char *path = g_build_filename(g_getenv("CW_SOURCE_DIR"), "samples/keep.cwlevel", NULL);
  return cw_level_load_in_project(path, &cw_import_loader, NULL, NULL);
}

static char *export(const CwLevel *level) {
  char *path = cw_test_path("level.cwmap");
  g_assert_true(cw_package_save(level, path, NULL, NULL));
  return path;
}

static CausewayWorld *world_new(const CwLevel *level, int threads) {
  g_autofree char *path = export(level);
  CausewayMap *map = causeway_open_for_navigation(path);
  CausewayWorld *world = causeway_world_new_with_threads(map, threads);
  causeway_close(map);
  return world;
}

static CausewayPoint random_point(CausewayQuery *query, CausewayPoint near_to, uint64_t seed) {
  CausewayPoint start, point;
  g_assert_true(causeway_query_nearest(query, near_to, 30, &start));
  g_assert_true(causeway_query_random(query, start, INFINITY, seed, &point));
  return point;
}

/* From the call that adds a cylinder to the end of a query that sees it. Stock's has the agent's
 * radius added, since it erodes none. */
static void race(const char *title, const CwLevel *level, CausewayPoint middle) {
  CausewayWorld *world = world_new(level, 0);
  CausewayQuery *query = causeway_query_new(world, NULL);
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  g_autoptr(CwStockMesh) triangles = cw_test_triangles(level);
  const CwAgent *agent = cw_navmesh_agent(navmesh);
  CwStockTileCache *stock = cw_stock_tile_cache_new(triangles, agent);
  double ours[OBSTACLES], theirs[OBSTACLES];
  for (int i = 0; i < OBSTACLES; i++) {
    CausewayPoint at = random_point(query, middle, (uint64_t)i), base = {at.x, at.y - 0.5, at.z};
    gint64 start = g_get_monotonic_time();
    uint32_t id = causeway_world_add_cylinder(world, base, RADIUS, 2);
    causeway_world_wait(world);
    g_assert_false(causeway_query_nearest(query, at, 0.3, &(CausewayPoint){0}));
    ours[i] = cw_milliseconds_since(start);
    causeway_world_remove(world, id);
    causeway_world_wait(world);
    start = g_get_monotonic_time();
    cw_stock_tile_cache_add(stock, cw_vec3(base.x, base.y, base.z), RADIUS + agent->radius, 2);
    g_assert_false(cw_stock_tile_cache_is_walkable(stock, cw_vec3(at.x, at.y, at.z)));
    theirs[i] = cw_milliseconds_since(start);
    cw_stock_tile_cache_remove(stock);
  }
  double own = cw_median(ours, OBSTACLES), peer = cw_median(theirs, OBSTACLES);
  printf("An obstacle on %s, one thread, median of %d: %.2f ms; DetourTileCache %.2f ms\n", title,
         OBSTACLES, own, peer);
  cw_bench_at_most("times as long as DetourTileCache", own / peer, 1);
  cw_stock_tile_cache_free(stock);
  causeway_query_free(query);
  causeway_world_free(world);
}

static void bench_obstacles(void) {
  g_autoptr(CwLevel) keep = keep_new();
  race("keep", keep, (CausewayPoint){0, 0, 24});
  g_autoptr(CwLevel) hills = cw_test_hills(cw_grid(CW_GRID_HEX, 0.5), 128);
  race("128 m of hills", hills, (CausewayPoint){64, 0, 64});
}

typedef struct {
  CausewayQuery *queries[2];
  CausewayPoint points[PAIRS + 1];
} Load;

static void ask_all(size_t thread, void *data) {
  Load *load = data;
  for (int i = 0; i < PAIRS; i++)
    g_assert_nonnull(
        causeway_query_path(load->queries[thread], load->points[i], load->points[i + 1]));
}

static double timed(Load *load, int threads) {
  gint64 start = g_get_monotonic_time();
  cw_parallel_for((size_t)threads, threads, ask_all, load);
  return cw_milliseconds_since(start) / threads;
}

static double megabytes_in_use(void) {
  struct mallinfo2 heap = mallinfo2();
  return (double)(heap.uordblks + heap.hblkhd) / 1e6;
}

static void bench_queries(void) {
  g_autoptr(CwLevel) keep = keep_new();
  CausewayWorld *world = world_new(keep, 0);
  g_autofree Load *load = g_new0(Load, 1);
  load->queries[1] = causeway_query_new(world, NULL);
  for (int i = 0; i <= PAIRS; i++)
    load->points[i] = random_point(load->queries[1], (CausewayPoint){0, 0, 24}, (uint64_t)i);
  double before = megabytes_in_use();
  load->queries[0] = causeway_query_new(world, NULL);
  ask_all(0, load);
  printf("A query on keep, after %d random paths\n", PAIRS);
  cw_bench_at_most("megabytes", megabytes_in_use() - before, 1);
  double one = INFINITY, two = INFINITY;
  for (int run = 0; run < RUNS; run++) {
    one = fmin(one, timed(load, 1));
    two = fmin(two, timed(load, 2));
  }
  cw_bench_at_least("times the paths on two threads", one / two, 1.8);
  causeway_query_free(load->queries[0]);
  causeway_query_free(load->queries[1]);
  causeway_world_free(world);
}

static void bench_opening(void) {
  g_autoptr(CwLevel) keep = keep_new();
  g_autofree char *path = export(keep);
  double times[2] = {INFINITY, INFINITY};
  for (int run = 0; run < 2 * RUNS; run++) {
    gint64 start = g_get_monotonic_time();
    CausewayMap *map = run % 2 ? causeway_open_for_navigation(path) : causeway_open(path);
    times[run % 2] = fmin(times[run % 2], cw_milliseconds_since(start));
    g_assert_nonnull(map);
    causeway_close(map);
  }
  printf("Opening keep: %.0f ms, and %.0f ms for navigation alone\n", times[0], times[1]);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/runtime/obstacles", bench_obstacles);
  g_test_add_func("/runtime/queries", bench_queries);
  g_test_add_func("/runtime/opening", bench_opening);
  return g_test_run();
}
