/* Particles and marks, as pixels. */
#include "import/import.h"
#include "render/offscreen.h"
#include "support/support.h"

#define SIDE 96

static CwImage *draw(const CwFrame *frame) {
  g_autoptr(GError) error = NULL;
  CwImage *image = cw_offscreen_draw(frame, &(CwRenderStatistics){0}, &error);
  g_assert_no_error(error);
  return image;
}

static bool is_red(const CwImage *image, const CwCamera *camera, CwVec3 at) {
  double x = 0, y = 0;
  g_assert_true(cw_camera_project(camera, at, &x, &y));
  const uint8_t *pixel = image->pixels + 4 * ((size_t)y * SIDE + (size_t)x);
  return pixel[0] > 2 * MAX(pixel[1], pixel[2]);
}

static void test_hidden_and_clipped(void) {
  g_autoptr(CwLevel) level = cw_level_create(cw_grid(CW_GRID_SQUARE, 1), &cw_import_loader);
  cw_test_add_slab(level, -8, -8, 8, 8, -1, 0, "snow");
  cw_test_add_slab(level, -8, -8, 0, 8, 0, 2, "snow");
  g_autoptr(CwImage) white = cw_image_new(1, 1);
  memset(white->pixels, 255, 4);
  const CwSprite placed[] = {
      {{0, 2, -2}, {0, 1, 0}, 2, 0, {1, 0, 0, 1}, white, CW_SPRITE_MARK},
      {{-2, 1, 2}, {0, 0, 0}, 1, 0, {1, 0, 0, 1}, white, CW_SPRITE_PARTICLE, CW_BLEND_UNLIT},
      {{2, 1, 2}, {0, 0, 0}, 1, 0, {1, 0, 0, 1}, white, CW_SPRITE_PARTICLE, CW_BLEND_UNLIT},
      {{2, 0.5, 2}, {0, 0, 0}, 1, 0, {0, 1, 0, 1}, white, CW_SPRITE_PARTICLE, CW_BLEND_UNLIT}};
  g_autoptr(GArray) sprites = g_array_append_vals(cw_sprites_new(), placed, G_N_ELEMENTS(placed));
  CwFrame frame = cw_frame_default(level, cw_camera_default(SIDE, SIDE));
  cw_camera_set_view(&frame.camera, CW_VIEW_TOP);
  cw_camera_frame(&frame.camera, (CwBox){{-4, 0, -4}, {4, 2, 4}});
  frame.sprites = sprites;
  g_autoptr(CwImage) image = draw(&frame);
  g_assert_true(is_red(image, &frame.camera, cw_vec3(-0.5, 2, -2)));
  g_assert_false(is_red(image, &frame.camera, cw_vec3(0.5, 2, -2)));
  g_assert_false(is_red(image, &frame.camera, placed[1].at));
  g_assert_true(is_red(image, &frame.camera, placed[2].at));
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/sprites/hidden-and-clipped", test_hidden_and_clipped);
  return g_test_run();
}
