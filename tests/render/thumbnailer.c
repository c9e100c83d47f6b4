/* Which edits draw a thumbnail again, and that the thread draws what a direct call does. */
#include "render/thumbnailer.h"

#include "import/import.h"
#include "render/offscreen.h"
#include "support/support.h"

static const CwThumbnail subjects[] = {{"material", "grass", 32},
                                       {"model", "torch", 32},
                                       {"prefab", "lit_torch", 32},
                                       {"entity_type", "light", 32}};

static void count_call(void *calls) {
  ++*(int *)calls;
}

/* Asks for all, waits, and returns how many had to be drawn. */
static size_t redraw(CwThumbnailer *thumbnailer, const CwLevel *level) {
  for (size_t i = 0; i < G_N_ELEMENTS(subjects); i++)
    cw_thumbnailer_get(thumbnailer, level, &subjects[i], false);
  size_t count = cw_thumbnailer_pending(thumbnailer);
  while (cw_thumbnailer_pending(thumbnailer) > 0)
    g_main_context_iteration(NULL, true);
  return count;
}

static void test_only_what_changed(void) {
  g_autoptr(CwLevel) level = cw_level_create(cw_grid(CW_GRID_SQUARE, 1), &cw_import_loader);
  int calls = 0;
  CwThumbnailer *thumbnailer = cw_thumbnailer_new(count_call, &calls);
  g_assert_cmpuint(redraw(thumbnailer, level), ==, G_N_ELEMENTS(subjects));
  g_assert_cmpint(calls, >, 0);
  cw_test_define(level, "agent", "default", "{'radius': 1}");
  g_assert_cmpuint(redraw(thumbnailer, level), ==, 0);
  cw_test_define(level, "material", "dirt", "{'color': '#ff0000'}"); /* the walls under grass */
  g_assert_cmpuint(redraw(thumbnailer, level), ==, 1);
  cw_test_define(level, "model", "torch", "{'mesh': 'builtin:crate'}"); /* the prefab holds one */
  g_assert_cmpuint(redraw(thumbnailer, level), ==, 2);

  g_autoptr(CwOffscreen) offscreen = cw_offscreen_new(NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(subjects); i++) {
    CwImage *direct =
        cw_thumbnail_draw(cw_offscreen_renderer(offscreen), level, &subjects[i], NULL);
    const CwImage *kept = cw_thumbnailer_get(thumbnailer, level, &subjects[i], false);
    g_assert_cmpmem(kept->pixels, 4 * kept->width * kept->height, direct->pixels,
                    4 * direct->width * direct->height);
    cw_image_unref(direct);
  }

  /* Freeing doesn't wait for what is still queued. */
  cw_test_define(level, "model", "torch", "{'scale': 2}");
  cw_thumbnailer_get(thumbnailer, level, &subjects[1], false);
  cw_thumbnailer_get(thumbnailer, level, &subjects[2], true);
  cw_thumbnailer_free(thumbnailer);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/thumbnailer/only-what-changed", test_only_what_changed);
  return g_test_run();
}
