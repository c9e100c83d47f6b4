/* Paths beside Detour's findPath and findStraightPath, on the same navmesh and one thread. Each run
 * starts from a navmesh that has just been read, so whatever a search prepares counts in its time.
 * Each figure is the best of several runs, taken in turns. Exits with 1 if a target is missed. */
#include "bench/measure.h"
#include "nav/fixture.h"

#include "base/file.h"
#include "base/text.h"
#include "formats/level_file.h"
#include "formats/movingai.h"
#include "formats/navmesh_file.h"
#include "import/import.h"
#include "nav/query/probe.h"

#include <stdio.h>

#define RUNS 9
#define LONG_ROUTE 20.0
#define KEEP_QUERIES 1000

typedef struct {
  CwVec3 from, to;
  double ours, stock; /* their lengths */
} Query;

static double time_ours(const CwTileSet *tiles, GArray *queries) {
  g_autoptr(CwNavmesh) navmesh = cw_navmesh_from_tile_set(tiles, NULL);
  gint64 start = g_get_monotonic_time();
  for (guint i = 0; i < queries->len; i++) {
    Query *query = &g_array_index(queries, Query, i);
    query->ours = cw_test_distance(navmesh, query->from, query->to);
    g_assert_cmpfloat(query->ours, >=, 0);
  }
  return cw_milliseconds_since(start);
}

static double time_stock(GBytes *bytes, const CwAreas *areas, GArray *queries) {
  g_autoptr(CwStockNavmesh) navmesh = cw_stock_navmesh_new(bytes);
  for (int i = 0; i < (int)G_N_ELEMENTS(areas->items); i++)
    cw_stock_navmesh_set_cost(navmesh, i, areas->items[i].cost);
  gint64 start = g_get_monotonic_time();
  for (guint i = 0; i < queries->len; i++) {
    Query *query = &g_array_index(queries, Query, i);
    query->stock = cw_stock_navmesh_path(navmesh, query->from, query->to);
  }
  return cw_milliseconds_since(start);
}

static void race(const char *title, CwNavmesh *navmesh, GArray *queries, double target) {
  g_autoptr(CwTileSet) tiles = cw_navmesh_to_tile_set(navmesh);
  g_autoptr(GBytes) bytes = cw_navmesh_format(navmesh);
  double ours = INFINITY, stock = INFINITY;
  for (int run = 0; run < RUNS; run++) {
    ours = fmin(ours, time_ours(tiles, queries));
    stock = fmin(stock, time_stock(bytes, cw_navmesh_areas(navmesh), queries));
  }
  printf("%s: %zu polygons, %u paths\n", title, cw_navmesh_stats(navmesh).polygons, queries->len);
  printf("  Detour   %8.1f microseconds a path\n", 1000 * stock / queries->len);
  printf("  Causeway %8.1f microseconds a path\n", 1000 * ours / queries->len);
  cw_bench_at_least("times faster", stock / ours, target);
}

static GArray *read_numbers(const char *path) {
  g_autofree char *text = cw_file_read_text(path, NULL, NULL);
  return cw_parse_numbers(g_strdelimit(text, "\r\n", ' '));
}

static CwNavmesh *bake_map(const char *path, const char *agent) {
  g_autoptr(CwLevel) level = cw_movingai_load(path, 1, NULL, NULL);
  cw_test_define(level, "agent", "default", agent);
  return cw_test_bake(level);
}

static void compare_with_shortest(const GArray *queries, const double *shortest) {
  double sums[2] = {0}, worst[2] = {0}, count = 0;
  for (guint i = 0; i < queries->len; i++) {
    const Query *query = &g_array_index(queries, Query, i);
    const double ratios[] = {query->ours / shortest[i], query->stock / shortest[i]};
    for (int side = 0; shortest[i] > LONG_ROUTE && side < 2; side++) {
      sums[side] += ratios[side];
      worst[side] = MAX(worst[side], ratios[side]);
    }
    count += shortest[i] > LONG_ROUTE;
  }
  printf("  Detour's routes are %.2f%% longer than the shortest, and %.2f%% at worst\n",
         100 * (sums[1] / count - 1), 100 * (worst[1] - 1));
  cw_bench_at_most("percent longer than the shortest, mean", 100 * (sums[0] / count - 1), 0.3);
  cw_bench_at_most("percent longer than the shortest, worst", 100 * (worst[0] - 1), 2.5);
}

static void bench_frozen_sea(void) {
  g_autofree char *map = cw_test_data_path("movingai/TheFrozenSea.map");
  g_autofree char *queries_path = cw_test_data_path("movingai/TheFrozenSea.queries");
  g_autofree char *shortest_path = cw_test_data_path("movingai/TheFrozenSea.shortest");
  if (!map || !queries_path || !shortest_path)
    return;
  g_autoptr(CwNavmesh) navmesh = bake_map(map, "{'radius': 0.25, 'voxel': 0.25, 'tile': 128}");
  g_autoptr(GArray) numbers = read_numbers(queries_path), shortest = read_numbers(shortest_path);
  g_assert_cmpuint(numbers->len, ==, 6 * (size_t)shortest->len);
  g_autoptr(GArray) queries = g_array_new(FALSE, FALSE, sizeof(Query));
  for (guint i = 0; i < numbers->len; i += 6) {
    const double *row = &g_array_index(numbers, double, i);
    g_array_append_vals(queries, &(Query){{row[0], row[1], row[2]}, {row[3], row[4], row[5]}}, 1);
  }
  race("TheFrozenSea", navmesh, queries, 2);
  compare_with_shortest(queries, &g_array_index(shortest, double, 0));
}

static void bench_berlin(void) {
  g_autofree char *map = cw_test_data_path("movingai/Berlin_0_256.map");
  g_autofree char *scenario = cw_test_data_path("movingai/Berlin_0_256.map.scen");
  if (!map || !scenario)
    return;
  g_autoptr(CwNavmesh) navmesh = bake_map(map, "{'radius': 0.125, 'voxel': 0.125, 'tile': 128}");
  g_autofree char *text = cw_file_read_text(scenario, NULL, NULL);
  g_auto(GStrv) lines = g_strsplit(g_strstrip(text), "\n", -1);
  g_autoptr(GArray) queries = g_array_new(FALSE, FALSE, sizeof(Query));
  for (char **line = lines + 1; *line; line++) {
    g_autoptr(GArray) numbers = cw_parse_numbers(strstr(*line, ".map") + strlen(".map"));
    const double *row = &g_array_index(numbers, double, 2);
    Query query = {{row[0] + 0.5, 0, row[1] + 0.5}, {row[2] + 0.5, 0, row[3] + 0.5}};
    g_array_append_val(queries, query);
  }
  race("Berlin", navmesh, queries, 1);
}

static CwVec3 random_point(CwNavmesh *navmesh, CwBox bounds, GRand *random) {
  CwVec3 point, nearest;
  do {
    point.x = g_rand_double_range(random, bounds.low.x, bounds.high.x);
    point.y = g_rand_double_range(random, bounds.low.y, bounds.high.y);
    point.z = g_rand_double_range(random, bounds.low.z, bounds.high.z);
  } while (!cw_probe_nearest(navmesh, point, 0.5, &nearest));
  return nearest;
}

/* Roads, rough ground, water, doors and links. */
static void bench_keep(void) {
  g_autofree char *path = cw_test_source_path("samples/keep.cwlevel");
  g_autoptr(CwLevel) level = cw_level_load(path, &cw_import_loader, NULL);
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  CwBox bounds = cw_navmesh_stats(navmesh).bounds;
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_autoptr(GArray) queries = g_array_new(FALSE, FALSE, sizeof(Query));
  while (queries->len < KEEP_QUERIES) {
    Query query = {random_point(navmesh, bounds, random)};
    query.to = random_point(navmesh, bounds, random);
    if (cw_test_distance(navmesh, query.from, query.to) >= 0)
      g_array_append_val(queries, query);
  }
  race("keep", navmesh, queries, 1);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/paths/frozen-sea", bench_frozen_sea);
  g_test_add_func("/paths/berlin", bench_berlin);
  g_test_add_func("/paths/keep", bench_keep);
  return g_test_run();
}
