/* Exporting a package again after one dab, beside the first export, as the editor does both: with
 * the level's checks, and to a file. Exits with 1 if a target is missed. */
#include "bench/measure.h"
#include "nav/fixture.h"

#include "base/file.h"
#include "document/export_cache.h"
#include "document/formats.h"

#include <stdio.h>

#define RUNS 3

static double timed_export(const CwLevel *level, const char *path, CwExportCache *cache) {
  g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
  CwExportOptions options = {.warnings = warnings, .cache = cache};
  gint64 start = g_get_monotonic_time();
  g_assert_true(cw_exporter_for(path, NULL, NULL)->write(level, path, &options, NULL));
  return cw_milliseconds_since(start);
}

static void race(const char *title, const CwLevel *original, const char *dab) {
  g_autofree char *path = cw_test_path("again.cwmap"), *fresh_path = cw_test_path("fresh.cwmap");
  double first = INFINITY, again = INFINITY;
  for (int run = 0; run < RUNS; run++) {
    g_autoptr(CwLevel) level = cw_level_copy(original);
    g_autoptr(CwExportCache) cache = cw_export_cache_new();
    first = fmin(first, timed_export(level, path, cache));
    cw_test_apply(level, dab);
    again = fmin(again, timed_export(level, path, cache));
    timed_export(level, fresh_path, NULL);
    g_autoptr(GBytes) bytes = cw_file_read(path, NULL), fresh = cw_file_read(fresh_path, NULL);
    g_assert_true(g_bytes_equal(bytes, fresh));
  }
  printf("%s: %.0f ms at first, and %.0f ms after a dab\n", title, first, again);
  cw_bench_at_most("percent of the first export", 100 * again / first, 20);
}

static void bench_hills(void) {
  g_autoptr(CwLevel) level = cw_test_hills(cw_grid(CW_GRID_HEX, 0.5), 256);
  race("256 m of 0.5 m hexes", level,
       "{'op': 'sculpt', 'circle': [100, 100, 1.5], 'strength': 0.25}");
}

static void bench_keep(void) {
  g_autofree char *path = cw_test_source_path("samples/keep.cwlevel");
  g_autoptr(CwLevel) level = cw_level_open(path, NULL, NULL);
  race("keep", level, "{'op': 'sculpt', 'circle': [5, 5, 1.5], 'strength': 0.25}");
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/export/hills", bench_hills);
  g_test_add_func("/export/keep", bench_keep);
  return g_test_run();
}
