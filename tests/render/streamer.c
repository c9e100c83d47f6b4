#include "render/streamer.h"
#include "gen/making.h"
#include "render/offscreen.h"
#include "world/platter.h"

/* Large cells keep the tiles in sight few. */
static const CwGrid hexes = {CW_GRID_HEX, 4, 6};

static CwCamera camera_at(CwVec3 target) {
  return (CwCamera){CW_VIEW_FREE, target, 30, -40, 10, 200, 150};
}

/* Keeps a key for each tile that is shown. Returns the names of those that it loaded, in order. */
static GArray *settle(CwStreamer *streamer, const CwLevel *level, CwCamera camera, CwTree *shown) {
  GArray *loaded = g_array_new(false, false, sizeof(CwCell));
  cw_streamer_sync(streamer, level, &camera);
  CwCell name;
  for (CwChunkMesh *mesh = NULL; (mesh = cw_streamer_take(streamer, true, &name));
       cw_chunk_mesh_free(mesh))
    g_array_append_val(loaded, name);
  g_autoptr(GArray) news = cw_streamer_arrange(streamer);
  for (guint i = 0; i < news->len; i++) {
    const CwTileNews *item = &g_array_index(news, CwTileNews, i);
    cw_tree_set(shown, cw_cell_key(item->name), item->showing >= CW_SHOWING_PLAIN ? shown : NULL);
  }
  return loaded;
}

static guint loads(CwStreamer *streamer, const CwLevel *level, CwVec3 target, CwTree *shown) {
  g_autoptr(GArray) loaded = settle(streamer, level, camera_at(target), shown);
  return loaded->len;
}

/* The level of the one tile that shows the cell. */
static int level_shown(const CwTree *shown, CwCell cell) {
  int found = -1;
  for (int level = 0; level <= CW_HIGHEST_TILE_LEVEL; level++) {
    CwLodTile tile = {level,
                      {cell.x >> (CW_CHUNK_SHIFT + level), cell.z >> (CW_CHUNK_SHIFT + level)}};
    if (cw_tree_get(shown, cw_cell_key(cw_lod_tile_name(tile)))) {
      g_assert_cmpint(found, ==, -1);
      found = level;
    }
  }
  g_assert_cmpint(found, >=, 0);
  return found;
}

static void test_streaming(void) {
  g_autoptr(CwLevel) level = cw_test_world(&hexes, "'size':100000, 'sea':''");
  g_autoptr(CwStreamer) streamer = cw_streamer_new(CW_STREAMING_BYTES, NULL, NULL);
  CwTree shown = {0};
  g_autoptr(GArray) order = settle(streamer, level, camera_at(cw_vec3(0, 0, 0)), &shown);
  guint place = 0;
  while (!cw_cell_equal(g_array_index(order, CwCell, place), (CwCell){0, 0}))
    place++;
  g_assert_cmpuint(place, <, order->len / 2);
  CW_EACH_CELL (cell, ((CwCellRange){{-12, -12}, {12, 12}}))
    g_assert_cmpint(level_shown(&shown, (CwCell){10 * cell.x, 10 * cell.z}), <=,
                    MAX(abs(cell.x), abs(cell.z)) < 8 ? 0 : 2);

  g_assert_cmpuint(loads(streamer, level, cw_vec3(120, 0, 0), &shown), >, 0);
  for (int i = 0; i < 4; i++)
    g_assert_cmpuint(loads(streamer, level, cw_vec3(i % 2 * 120, 0, 0), &shown), ==, 0);

  cw_test_edit(level, "{'op':'fill', 'rect':[160,160,170,170], 'top':3}");
  g_assert_cmpuint(loads(streamer, level, cw_vec3(120, 0, 0), &shown), ==, 1);
  size_t tiles = cw_streamer_use(streamer).tiles;
  loads(streamer, level, cw_vec3(30000, 0, 0), &shown);
  g_assert_null(cw_tree_get(&shown, cw_cell_key((CwCell){0, 0})));
  g_assert_cmpuint(cw_streamer_use(streamer).tiles, <, tiles * 5 / 4);
  g_assert_cmpfloat(cw_test_ground(level, 165, 165), ==, 3);
  cw_tree_clear(&shown);
}

static void test_budget(void) {
  const size_t budget = 16 << 20;
  g_autoptr(CwLevel) level = cw_test_world(&hexes, "'size':100000, 'sea':''");
  g_autoptr(CwStreamer) streamer = cw_streamer_new(budget, NULL, NULL);
  CwTree shown = {0};
  loads(streamer, level, cw_vec3(100, 0, 100), &shown);
  g_assert_cmpuint(cw_streamer_use(streamer).bytes, <=, budget);
  g_assert_cmpint(level_shown(&shown, cw_grid_cell_at(&hexes, 100, 100)), ==, 0);
  g_assert_cmpint(level_shown(&shown, (CwCell){-80, 0}), >, 0);
  for (int step = 1; step < 8; step++) {
    guint count = loads(streamer, level, cw_vec3(100 + step % 2 * 10, 0, 100), &shown);
    g_assert_cmpuint(cw_streamer_use(streamer).bytes, <=, budget);
    g_assert_true(step < 4 || count == 0);
  }
  cw_tree_clear(&shown);
}

static CwImage *picture_of(CwOffscreen *offscreen, const CwLevel *level, CwCamera camera) {
  CwFrame frame = cw_frame_default(level, camera);
  frame.show_sky = false;
  frame.wait = true;
  frame.quality = CW_QUALITY_LOW;
  return cw_renderer_capture(cw_offscreen_renderer(offscreen), &frame, NULL);
}

static bool is_clear(const CwImage *image, int x, int y) {
  return image->pixels[4 * (y * image->width + x) + 3] < 128;
}

/* Faces are drawn from one side, so the background would show through any crack. And a closed world
 * has the same skyline 100 km on, to the pixel, if floats cost nothing there. */
static void test_pictures(void) {
  g_autoptr(CwOffscreen) offscreen = cw_offscreen_new(NULL);
  g_autoptr(CwLevel) level =
      cw_test_world(&hexes, "'preset':'highlands', 'closed':'small', 'sea':'', 'floor':-60");
  CwCamera camera = {CW_VIEW_FREE, {0, 500, 0}, 30, -45, 10, 640, 400};
  g_autoptr(CwImage) above = picture_of(offscreen, level, camera);
  CW_EACH_CELL (pixel, ((CwCellRange){{0, 0}, {camera.width - 1, camera.height - 1}}))
    g_assert_false(is_clear(above, pixel.x, pixel.z));

  CwCell vectors[2];
  cw_wrap_vectors(2, vectors);
  cw_test_edit(level, "{'op':'fill', 'rect':[-3,-3,3,3], 'bottom':300, 'top':301}");
  camera = (CwCamera){CW_VIEW_FREE, {0, 300.5, 0}, 30, 25, 9, 640, 400};
  g_autoptr(CwImage) near = picture_of(offscreen, level, camera);
  camera.target = cw_add(camera.target, cw_scale(cw_grid_centre(&hexes, vectors[0]), 50));
  g_assert_cmpfloat(cw_length(camera.target), >, 100000);
  g_autoptr(CwImage) far = picture_of(offscreen, level, camera);
  int covered = 0, differing = 0;
  CW_EACH_CELL (pixel, ((CwCellRange){{0, 0}, {camera.width - 1, camera.height * 3 / 4}})) {
    covered += !is_clear(near, pixel.x, pixel.z);
    differing += is_clear(near, pixel.x, pixel.z) != is_clear(far, pixel.x, pixel.z);
  }
  g_assert_cmpint(covered, >, 20000);
  g_assert_cmpint(differing, <, 30);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/streamer/streaming", test_streaming);
  g_test_add_func("/streamer/budget", test_budget);
  g_test_add_func("/streamer/pictures", test_pictures);
  return g_test_run();
}
