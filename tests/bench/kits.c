/* Tiles in their hundred thousands, and a thousand animated NPCs. */
#include "bench/measure.h"

#include "import/import.h"
#include "nav/fixture.h"
#include "present/animator.h"
#include "render/offscreen.h"
#include "render/props.h"
#include "tools/toolbox.h"
#include "world/tile.h"

#include <stdio.h>
#include <time.h>

enum {
  DABS = 41,
  TICK_RATE = 32,
  FRAMES = 20 * TICK_RATE
};

typedef struct {
  CwWorkbench *workbench;
  CwRenderer *renderer;
  CwBake *bake;
  CwNavmesh *navmesh;
  double dabs[DABS], drawing[DABS];
} Editor;

static void draw(const Editor *editor, CwCamera camera) {
  CwFrame frame = cw_frame_default(cw_document_level(editor->workbench->document), camera);
  frame.wait = true;
  frame.quality = CW_QUALITY_LOW;
  cw_image_unref(cw_renderer_capture(editor->renderer, &frame, NULL));
}

static void bake(Editor *editor) {
  g_autoptr(CwBake) before = editor->bake;
  editor->bake = cw_bake_new(cw_document_level(editor->workbench->document), NULL,
                             &(CwBakeOptions){before}, NULL);
  if (!editor->navmesh)
    editor->navmesh = cw_navmesh_new(editor->bake, NULL);
  g_assert_true(cw_navmesh_sync(editor->navmesh, editor->bake, NULL));
}

static void scale_kit(CwLevel *level, double module) {
  g_autoptr(CwValue) pieces = cw_value_ref(
      cw_value_get(cw_catalog_find(level->catalog, "tileset", "kit_ground"), CW_KEY_PIECES));
  g_autoptr(GString) lines = g_string_new(NULL);
  for (size_t i = 0; i < cw_value_count(pieces); i++)
    g_string_append_printf(lines, "{'op':'define','kind':'model','name':'%s','scale':%g}\n",
                           cw_value_get_text(cw_value_item(pieces, i), CW_KEY_MODEL), module / 4);
  g_string_append_printf(lines, "{'op':'define','kind':'tileset','name':'kit_ground','module':%g}",
                         module);
  cw_test_apply(level, lines->str);
}

/* The view is small and lies within the smaller map, so that software drawing hides little. */
static Editor editor_on(int count, double module) {
  CwLevel *level = cw_test_kit_level(cw_grid(CW_GRID_HEX, 1), &cw_import_loader);
  scale_kit(level, module);
  g_autofree char *fill =
      g_strdup_printf("{'op':'tile','tileset':'kit_ground','circle':[0,0,%.0f]}",
                      sqrt(count * sqrt(0.75) / G_PI) * module);
  cw_test_apply(level, fill);
  g_autoptr(CwDocument) document = cw_document_new(level, NULL);
  g_autoptr(CwValue) tileset = cw_definition_thing("tileset", "kit_ground");
  Editor editor = {cw_workbench_new(document, NULL, &cw_tile_tool), cw_renderer_new(NULL)};
  CwCamera camera = cw_camera_default(320, 240);
  cw_camera_frame(&camera, (CwBox){{-4 * module, 0, -4 * module}, {4 * module, 0, 4 * module}});
  cw_workbench_set_camera(editor.workbench, camera);
  cw_workbench_set_thing(editor.workbench, tileset);
  cw_workbench_set_option(editor.workbench, &cw_tile_tool, CW_KEY_DRAW, cw_value_new_text("road"));
  bake(&editor);
  draw(&editor, camera);
  return editor;
}

static void dab(Editor *editor, int number, double module) {
  CwGrid lattice = cw_tile_lattice(CW_GRID_HEX, module);
  double x = 0, y = 0;
  cw_camera_project(&editor->workbench->camera,
                    cw_grid_centre(&lattice, (CwCell){number % 7 - 3, number / 7 - 3}), &x, &y);
  int64_t start = g_get_monotonic_time();
  cw_workbench_move(editor->workbench, x, y, 0);
  cw_workbench_press(editor->workbench, 1);
  cw_workbench_release(editor->workbench);
  bake(editor);
  int64_t baked = g_get_monotonic_time();
  draw(editor, editor->workbench->camera);
  editor->dabs[number] = cw_milliseconds_since(start);
  editor->drawing[number] = cw_milliseconds_since(baked);
  g_assert_cmpuint(cw_document_position(editor->workbench->document), ==, number + 1);
}

static void bench_tiles(const void *data) {
  double module = GPOINTER_TO_INT(data);
  g_autoptr(CwOffscreen) offscreen = cw_offscreen_new(NULL);
  Editor editors[] = {editor_on(1000, module), editor_on(100000, module)};
  double dabs[2], draws[2];
  for (int i = 0; i < 2 * DABS; i++)
    dab(&editors[i % 2], i / 2, module);
  printf("A dab of road on hexes of %g m, from the pointer to baked and drawn; median of %d\n",
         module, DABS);
  for (int i = 0; i < 2; i++) {
    CwCamera far = cw_camera_default(1280, 720);
    cw_camera_frame(&far,
                    (CwBox){{-100 * module, 0, -100 * module}, {100 * module, 0, 100 * module}});
    draw(&editors[i], far);
    CwRenderStatistics seen = cw_renderer_statistics(editors[i].renderer);
    dabs[i] = cw_median(editors[i].dabs, DABS);
    draws[i] = (double)seen.prop_draws;
    printf("  %6zu tiles %6.2f ms, of which %.2f to draw; from afar, %zu in %zu draw calls\n",
           cw_document_level(editors[i].workbench->document)->entities.count, dabs[i],
           cw_median(editors[i].drawing, DABS), seen.props, seen.prop_draws);
    cw_navmesh_free(editors[i].navmesh);
    cw_bake_unref(editors[i].bake);
    cw_renderer_free(editors[i].renderer);
    g_object_unref(editors[i].workbench);
  }
  cw_bench_at_most("the dab, times as long on the larger", dabs[1] / dabs[0], 1.5);
  cw_bench_at_most("draw calls, times as many", draws[1] / draws[0], 1);
}

static double processor_milliseconds(void) {
  return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

/* A frame's work is to choose and fade clips, pose the figures, and pack them for the driver. */
static void bench_figures(void) {
  g_autoptr(CwOffscreen) offscreen = cw_offscreen_new(NULL);
  g_autoptr(CwLevel) kit = cw_test_kit_level(cw_grid(CW_GRID_HEX, 1), &cw_import_loader);
  g_autoptr(CwLevel) level = cw_test_hills(cw_grid(CW_GRID_HEX, 0.25), 96);
  cw_level_set_definitions(level, kit->definitions);
  cw_test_apply(
      level, "{'op':'place','type':'spawner','npc':'warden','at':[48,0,48],'count':1000,'radius':"
             "44}\n{'op':'place','type':'player_start','at':[48,9,48]}\n{'op':'drop','ids':[1,2]}");
  g_autoptr(CwArena) arena = cw_arena_new(
      level, &(CwSetup){.invulnerable = true, .tick_rate = TICK_RATE, .threads = 1}, NULL);
  g_autoptr(CwSim) sim = cw_sim_new(arena);
  g_autoptr(GArray) instances = g_array_new(false, false, sizeof(CwMeshInstance));
  g_autoptr(CwDebugDraw) drawing = cw_debug_draw_new();
  CwAnimator *animator = cw_animator_new();
  CwProps *props = cw_props_new();
  CwFrame frame = cw_frame_default(level, cw_camera_default(3840, 2160));
  cw_camera_frame(&frame.camera, (CwBox){{0, -4, 0}, {96, 8, 96}});
  double ticking = 0, showing = 0;
  for (int i = 0; i < FRAMES; i++) {
    double start = processor_milliseconds();
    cw_sim_step(sim, &(CwInput){0});
    double ticked = processor_milliseconds();
    cw_animator_show(animator,
                     &(CwAnimatorFrame){arena, sim->actors, &frame.camera, (double)i / TICK_RATE,
                                        g_array_set_size(instances, 0), drawing});
    frame.instances = &g_array_index(instances, CwMeshInstance, 0);
    frame.instance_count = instances->len;
    g_assert_true(cw_props_set_instances(props, &frame, true));
    showing += (processor_milliseconds() - ticked) / FRAMES;
    ticking += (ticked - start) / FRAMES;
    g_assert_cmpuint(instances->len, ==, 1000);
  }
  cw_props_free(props);
  cw_animator_free(animator);
  printf("1,000 animated NPCs, all in view\n  a tick %.3f ms, a frame %.3f ms\n", ticking, showing);
  cw_bench_at_most("the frame, in ticks", showing / ticking, 1);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/kits/figures", bench_figures);
  g_test_add_data_func("/kits/tiles/small", GINT_TO_POINTER(2), bench_tiles);
  g_test_add_data_func("/kits/tiles/large", GINT_TO_POINTER(4), bench_tiles);
  return g_test_run();
}
