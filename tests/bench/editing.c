/* An edit must cost what the edit does, not what the level does; and files beside Tiled's. */
#include "bench/measure.h"

#include "base/noise.h"
#include "import/import.h"
#include "render/mesher.h"
#include "tools/toolbox.h"

#include <malloc.h>
#include <stdio.h>

enum {
  DABS = 61,
  MAP_SIDE = 1024,
  FILE_RUNS = 5
};

/* Rolling ground, in which a cell is seldom like the next. */
static CwLevel *hills(int side, bool sloped) {
  static const char *const materials[] = {"grass", "dirt", "stone", "sand"};
  CwGrid grid = cw_grid(CW_GRID_SQUARE, 1);
  CwLevel *level = cw_level_create(grid, &cw_import_loader);
  CW_EACH_CELL (cell, ((CwCellRange){{0, 0}, {side - 1, side - 1}})) {
    const char *material = materials[(int)(2 + 1.99 * cw_noise(2, cell.x / 9.0, cell.z / 9.0))];
    CwSpan span = cw_span_flat(&grid, cw_units(-10), 0, g_quark_from_static_string(material));
    for (int corner = 0; corner < grid.corners; corner++) {
      CwVec3 at = cw_grid_corner(&grid, cell, sloped ? corner : 0);
      span.top[corner] = cw_units(6 * cw_noise(1, at.x / 30, at.z / 30));
    }
    cw_terrain_set_column(&level->terrain, cell, (CwColumn){&span, 1}, NULL);
  }
  return level;
}

typedef struct {
  CwWorkbench *workbench;
  CwMesher *mesher;
  double dabs[DABS], undos[DABS];
} Editor;

static void remesh(Editor *editor) {
  CwCell chunk;
  unsigned count = 0;
  cw_mesher_sync(editor->mesher, cw_document_level(editor->workbench->document),
                 editor->workbench->camera.target);
  for (CwChunkMesh *mesh = NULL; (mesh = cw_mesher_wait(editor->mesher, &chunk)); count++)
    cw_chunk_mesh_free(mesh);
  g_assert_cmpuint(count, >, 0);
}

static Editor editor_on(int side) {
  g_autoptr(CwDocument) document = cw_document_new(hills(side, true), NULL);
  Editor editor = {cw_workbench_new(document, NULL, &cw_sculpt_tool), cw_mesher_new(NULL, NULL)};
  CwCamera camera = cw_camera_default(1000, 800);
  cw_camera_frame(&camera, (CwBox){{60, 0, 60}, {140, 0, 140}});
  cw_workbench_set_camera(editor.workbench, camera);
  cw_workbench_set_tool(editor.workbench, &cw_sculpt_tool);
  remesh(&editor);
  return editor;
}

static void dab_and_undo(Editor *editor, int number) {
  int64_t start = g_get_monotonic_time();
  cw_workbench_move(editor->workbench, 300 + 6 * number, 300 + 37 * (number % 7), 0);
  cw_workbench_press(editor->workbench, 1);
  cw_workbench_release(editor->workbench);
  remesh(editor);
  editor->dabs[number] = cw_milliseconds_since(start);
  start = g_get_monotonic_time();
  cw_document_undo(editor->workbench->document);
  remesh(editor);
  editor->undos[number] = cw_milliseconds_since(start);
}

static void bench_dab(void) {
  Editor editors[] = {editor_on(200), editor_on(2000)};
  double dabs[2];
  double undos[2];
  for (int dab = 0; dab < DABS; dab++)
    for (int i = 0; i < 2; i++)
      dab_and_undo(&editors[i], dab);
  printf("A sculpt dab from the pointer to meshed chunks, and its undo; median of %d\n", DABS);
  for (int i = 0; i < 2; i++) {
    dabs[i] = cw_median(editors[i].dabs, DABS);
    undos[i] = cw_median(editors[i].undos, DABS);
    printf("  %8zu cells %7.2f ms %7.2f ms\n",
           cw_document_level(editors[i].workbench->document)->terrain.cell_count, dabs[i],
           undos[i]);
    cw_mesher_free(editors[i].mesher);
    g_object_unref(editors[i].workbench);
  }
  cw_bench_at_most("the dab, times as long on the larger", dabs[1] / dabs[0], 1.5);
  cw_bench_at_most("its undo", undos[1] / undos[0], 1.5);
}

/* As the allocator counts it, with its own overhead. */
static void bench_memory(void) {
  cw_level_free(hills(1, true));
  struct mallinfo2 before = mallinfo2();
  g_autoptr(CwLevel) level = hills(MAP_SIDE, true);
  struct mallinfo2 after = mallinfo2();
  double bytes = (double)(after.uordblks + after.hblkhd - before.uordblks - before.hblkhd);
  cw_bench_at_most("bytes for a cell with one span", bytes / (double)level->terrain.cell_count, 48);
}

static double time_tiled(int side) {
  g_autoptr(GString) map = g_string_new(NULL);
  g_string_printf(
      map,
      "<map version='1.8' orientation='orthogonal' width='%d' height='%d' tilewidth='16' "
      "tileheight='16'><tileset firstgid='1' name='t' tilewidth='16' tileheight='16' "
      "tilecount='256' columns='0'>",
      side, side);
  for (int tile = 0; tile < 256; tile++)
    g_string_append_printf(map, "<tile id='%d'/>", tile);
  g_string_append_printf(
      map, "</tileset><layer name='l' width='%d' height='%d'><data encoding='csv'>", side, side);
  for (int i = 0; i < side * side; i++)
    g_string_append_printf(map, "%s%d", i ? "," : "", 1 + (int)(255 * cw_random_at(1, i, 0)));
  g_autofree char *in = cw_test_write("in.tmx", g_string_append(map, "</data></layer></map>")->str);
  g_autofree char *out = cw_test_path("out.tmx");
  const char *command[] = {"tiled", "--export-map", "tmx", in, out, NULL};
  int status = 0;
  int64_t start = g_get_monotonic_time();
  g_assert_true(g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                             NULL, &status, NULL));
  g_assert_cmpint(status, ==, 0);
  return cw_milliseconds_since(start);
}

static double time_causeway(const char *path) {
  g_autofree char *out = cw_test_path("out.cwlevel");
  int64_t start = g_get_monotonic_time();
  g_autoptr(CwLevel) level = cw_level_load(path, &cw_import_loader, NULL);
  g_assert_true(level && cw_level_save(level, out, NULL));
  return cw_milliseconds_since(start);
}

static void bench_files(void) {
  g_autofree char *stepped = cw_test_path("stepped.cwlevel");
  g_autofree char *sloped = cw_test_path("sloped.cwlevel");
  for (int i = 0; i < 2; i++) {
    g_autoptr(CwLevel) level = hills(MAP_SIDE, i);
    g_assert_true(cw_level_save(level, i ? sloped : stepped, NULL));
  }
  double best[4] = {INFINITY, INFINITY, INFINITY, INFINITY};
  for (int run = 0; run < FILE_RUNS; run++) {
    double times[4] = {time_tiled(1), time_tiled(MAP_SIDE), time_causeway(stepped),
                       time_causeway(sloped)};
    for (int i = 0; i < 4; i++)
      best[i] = fmin(best[i], times[i]);
  }
  double tiled = best[1] - best[0];
  printf("Opening and saving %d x %d cells\n  Tiled %.0f ms, less %.0f ms to start; Causeway %.0f "
         "ms stepped, %.0f ms sloped\n",
         MAP_SIDE, MAP_SIDE, best[1], best[0], best[2], best[3]);
  cw_bench_at_most("stepped, times as long as Tiled", best[2] / tiled, 3);
  cw_bench_at_most("sloped", best[3] / tiled, 3);
}

int main(int argc, char **argv) {
  g_setenv("QT_QPA_PLATFORM", "offscreen", true);
  cw_test_init(&argc, &argv);
  g_test_add_func("/editing/memory", bench_memory);
  g_test_add_func("/editing/dab", bench_dab);
  g_test_add_func("/editing/files", bench_files);
  return g_test_run();
}
