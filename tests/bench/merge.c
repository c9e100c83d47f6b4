/* A merge, from three files to a fourth, against opening the three. */
#include "merge/merge.h"
#include "base/file.h"
#include "bench/measure.h"
#include "document/revisions.h"
#include "import/import.h"

#include <stdio.h>

#define RUNS 5
#define SIDE 400
#define PROPS 20000

static void edit_side(CwLevel *level, int side) {
  g_autoptr(GString) lines = g_string_new(NULL);
  g_string_printf(lines, "{'op': 'sculpt', 'circle': [%d, 200, 60], 'strength': %d}\n",
                  150 + 100 * side, 1 + side);
  for (int i = 0; i < 1000; i++)
    g_string_append_printf(lines,
                           "{'op': 'place', 'type': 'prop', 'model': 'barrel', 'at': [%d, 9, %d]}\n"
                           "{'op': 'set', 'ids': [%d], 'yaw': 45}\n",
                           i % SIDE, side, 1 + side + 2 * i);
  g_string_append(lines,
                  side ? "{'op': 'paint', 'rect': [0, 0, 50, 50], 'material': 'heath'}"
                       : "{'op': 'rename', 'kind': 'material', 'name': 'heath', 'to': 'moor'}");
  cw_test_apply(level, lines->str);
}

static void save_versions(char *const *paths) {
  g_autoptr(CwLevel) base = cw_level_create(cw_grid(CW_GRID_SQUARE, 1), &cw_import_loader);
  cw_test_apply(base,
                "{'op': 'define', 'kind': 'material', 'name': 'heath'}\n"
                "{'op': 'fill', 'rect': [0, 0, 400, 400], 'bottom': -4, 'top': 0}\n"
                "{'op': 'paint', 'rect': [100, 0, 200, 400], 'material': 'heath'}\n"
                "{'op': 'sculpt', 'rect': [0, 0, 400, 400], 'mode': 'noise', 'sloped': true}");
  for (int i = 0; i < PROPS; i++) {
    g_autofree char *prop =
        g_strdup_printf("{'type': 'prop', 'model': 'crate', 'at': [%d, 0, %d]}", i % SIDE, i / 50);
    cw_test_place(base, prop);
  }
  g_assert_true(cw_level_save(base, paths[0], NULL));
  for (int side = 0; side < 2; side++) {
    g_autoptr(CwLevel) level = cw_level_copy(base);
    edit_side(level, side);
    g_assert_true(cw_level_save(level, paths[1 + side], NULL));
  }
}

static double time_merge(char *const *paths) {
  int64_t start = g_get_monotonic_time();
  g_auto(CwRevisions) revisions = {0};
  g_assert_true(cw_revisions_read(&revisions, (const char *const *)paths, 3, paths[1], NULL));
  g_autoptr(CwLevel) merged =
      cw_level_merge(revisions.levels[0], revisions.levels[1], revisions.levels[2], NULL, NULL);
  g_autoptr(GBytes) bytes = cw_revisions_format(&revisions, merged, paths[3]);
  g_assert_true(
      cw_file_write(paths[3], g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL));
  g_assert_cmpuint(merged->entities.count, ==, PROPS + 2000);
  return cw_milliseconds_since(start);
}

static double time_opening(const char *path) {
  int64_t start = g_get_monotonic_time();
  g_autoptr(CwLevel) level = cw_level_load(path, &cw_import_loader, NULL);
  g_assert_nonnull(level);
  return cw_milliseconds_since(start);
}

static void bench_merge(void) {
  g_autofree char *base = cw_test_path("base"), *ours = cw_test_path("ours"),
                  *theirs = cw_test_path("theirs"), *out = cw_test_path("out");
  char *const paths[] = {base, ours, theirs, out};
  double opening[RUNS], merging[RUNS];
  save_versions(paths);
  for (int run = 0; run < RUNS; run++) {
    opening[run] = time_opening(base) + time_opening(ours) + time_opening(theirs);
    merging[run] = time_merge(paths);
  }
  double open = cw_median(opening, RUNS), merge = cw_median(merging, RUNS);
  printf("%d cells and %d props\n  Opening three files %.0f ms, merging them %.0f ms\n",
         SIDE * SIDE, PROPS, open, merge);
  cw_bench_at_most("times opening", merge / open, 2);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/merge", bench_merge);
  return g_test_run();
}
