/* A world of 10 km against one of 1 km, and the cost of moving a feature. Each world is measured in
 * a process of its own, so that its peak memory is its own. */
#include "bench/measure.h"

#include "base/json.h"
#include "gen/making.h"
#include "import/import.h"
#include "nav/bake/baker.h"
#include "render/offscreen.h"

#include <sys/resource.h>
#include <time.h>

enum {
  FRAMES = 200,
  RUNS = 3
};

static const char *program;
static const CwGrid hexes = {CW_GRID_HEX, 0.75, 6};

static double processor_milliseconds(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static size_t draw(CwRenderer *renderer, const CwLevel *level, CwCamera camera) {
  CwFrame frame = cw_frame_default(level, camera);
  frame.wait = true;
  frame.quality = CW_QUALITY_LOW;
  g_autoptr(CwImage) image = cw_renderer_capture(renderer, &frame, NULL);
  return cw_renderer_statistics(renderer).triangles;
}

/* Opens the level, then flies from one corner of the small world towards the other, looking ahead.
 * A frame's time is that of every thread: streaming, and drawing in software. */
static int fly(const char *path) {
  g_autoptr(CwOffscreen) offscreen = cw_offscreen_new(NULL);
  CwRenderer *renderer = cw_offscreen_renderer(offscreen);
  CwCamera camera = {CW_VIEW_FREE, {0, 45, 0}, -135, -15, 10, 960, 540};
  double start = processor_milliseconds(CLOCK_PROCESS_CPUTIME_ID), triangles = 0;
  g_autoptr(CwLevel) level = cw_level_load(path, &cw_import_loader, NULL);
  draw(renderer, level, camera);
  double opening = processor_milliseconds(CLOCK_PROCESS_CPUTIME_ID) - start;
  for (int frame = -1; frame < FRAMES; frame++) {
    camera.target.x = camera.target.z = (1000.0 * frame / FRAMES - 500) / G_SQRT2;
    size_t drawn = draw(renderer, level, camera);
    triangles += frame < 0 ? 0 : (double)drawn;
    start = frame < 0 ? processor_milliseconds(CLOCK_PROCESS_CPUTIME_ID) : start;
  }
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  g_print("[%.1f, %.2f, %.0f, %.0f]\n", opening,
          (processor_milliseconds(CLOCK_PROCESS_CPUTIME_ID) - start) / FRAMES, triangles / FRAMES,
          (double)usage.ru_maxrss / 1024);
  return 0;
}

static CwValue *measure_world(int size) {
  g_autofree char *fields = g_strdup_printf("'preset':'canyon', 'size':%d, 'scenery':true", size);
  g_autoptr(CwLevel) level = cw_test_world(&hexes, fields);
  g_autofree char *path = cw_test_path("world.cwlevel"), *output = NULL;
  g_assert_true(cw_level_save(level, path, NULL));
  g_assert_true(g_spawn_sync(NULL, (char *[]){(char *)program, "--fly", path, NULL}, NULL, 0, NULL,
                             NULL, &output, NULL, NULL, NULL));
  g_print("# %d m: ms to open, ms a frame, triangles, MB: %s", size, output);
  return cw_json_parse(output, "figures", 1, NULL);
}

static void bench_size(void) {
  static const char *const names[] = {"Opening, 10 km against 1 km", "A frame's processor time",
                                      "A frame's triangles", "Peak memory"};
  g_autoptr(CwValue) small = measure_world(1000), large = measure_world(10000);
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
    cw_bench_at_most(
        names[i],
        cw_value_number(cw_value_item(large, i)) / cw_value_number(cw_value_item(small, i)), 1.5);
}

/* From the edit to generated chunks and a baked navmesh. */
static double time_move(int size, int region, int radius) {
  g_autofree char *fields =
      g_strdup_printf("'preset':'isles', 'size':%d, 'region':[%d,%d,%d,%d], 'scenery':true", size,
                      -region, -region, region, region);
  g_autoptr(CwLevel) level = cw_test_world(&hexes, fields);
  CwId hill = cw_test_edit(level, "{'op':'place', 'type':'feature', 'pattern':'hill', 'radius':%d}",
                           radius);
  g_autoptr(CwBake) bake = cw_bake_new(level, NULL, NULL, NULL);
  double least = INFINITY;
  for (int run = 0; run < RUNS; run++) {
    g_autoptr(CwBake) before = bake;
    double start = processor_milliseconds(CLOCK_PROCESS_CPUTIME_ID);
    cw_test_edit(level, "{'op':'transform', 'ids':[%u], 'by':[1,0,0]}", hill);
    bake = cw_bake_new(level, NULL, &(CwBakeOptions){before}, NULL);
    least = fmin(least, processor_milliseconds(CLOCK_PROCESS_CPUTIME_ID) - start);
  }
  g_print("# a hill of %d m radius, world %d m, region %d m: %.1f ms, %zu tiles\n", radius, size,
          2 * region, least, bake->baked_count);
  return least;
}

static void bench_move(void) {
  double usual = time_move(1000, 200, 30);
  cw_bench_at_most("Moving a hill: ten times the world, four times the region",
                   time_move(10000, 400, 30) / usual, 1.5);
  cw_bench_at_most("Moving a hill of nine times the footprint", time_move(1000, 200, 90) / usual,
                   9);
}

int main(int argc, char **argv) {
  program = argv[0];
  if (argc == 3 && g_str_equal(argv[1], "--fly"))
    return fly(argv[2]);
  cw_test_init(&argc, &argv);
  g_test_add_func("/worlds/size", bench_size);
  g_test_add_func("/worlds/move", bench_move);
  return g_test_run();
}
