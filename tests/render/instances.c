/* Props in their numbers, at a distance and in motion. */
#include "import/import.h"
#include "render/offscreen.h"
#include "support/support.h"

static CwRenderer *renderer;

static CwImage *draw(const CwLevel *level, CwCamera camera, double time) {
  CwFrame frame = cw_frame_default(level, camera);
  frame.wait = true;
  frame.show_sky = false;
  frame.time = time;
  return cw_renderer_capture(renderer, &frame, NULL);
}

static CwRenderStatistics statistics_of(const char *lines, double distance) {
  g_autoptr(CwLevel) level = cw_test_kit_level(cw_grid(CW_GRID_SQUARE, 1), &cw_import_loader);
  CwCamera camera = cw_camera_default(256, 256);
  camera.distance = distance;
  cw_test_apply(level, lines);
  cw_image_unref(draw(level, camera, 0));
  return cw_renderer_statistics(renderer);
}

static void test_draw_calls(void) {
  CwRenderStatistics few = statistics_of("{'op':'tile','model':'floor_A','rect':[0,0,4,4]}", 300);
  CwRenderStatistics many =
      statistics_of("{'op':'tile','model':'floor_A','rect':[-60,-60,60,60]}", 300);
  g_assert_cmpuint(many.props, ==, 3600);
  g_assert_cmpuint(many.prop_draws, ==, few.prop_draws);
}

static void test_simpler_at_a_distance(void) {
  const char *place = "{'op':'place','type':'prop','model':'river_E'}";
  CwRenderStatistics near = statistics_of(place, 8), far = statistics_of(place, 120);
  g_assert_cmpuint(far.props, ==, 1);
  g_assert_cmpuint(far.triangles, <, near.triangles * 2 / 3);
}

static bool is_covered(const CwImage *image, const CwCamera *camera, CwVec3 point) {
  double x = 0, y = 0;
  g_assert_true(cw_camera_project(camera, point, &x, &y));
  return image->pixels[4 * ((size_t)y * (size_t)image->width + (size_t)x) + 3] > 128;
}

/* The sails begin on the diagonals, and after a second one is level with the hub. */
static void test_skinning(void) {
  g_autoptr(CwLevel) level = cw_test_kit_level(cw_grid(CW_GRID_SQUARE, 1), &cw_import_loader);
  cw_test_apply(level, "{'op':'place','type':'prop','model':'windmill'}");
  CwCamera camera = cw_camera_default(256, 256);
  camera.yaw = camera.pitch = 0;
  camera.target.y = 3;
  camera.distance = 12;
  const CwVec3 level_sail = {1.8, 3.5, 1.4},
               diagonal_sail = {2.1 / G_SQRT2, 3.8 + 1.5 / G_SQRT2, 1.4};
  for (int second = 0; second < 3; second++) {
    g_autoptr(CwImage) image = draw(level, camera, second);
    g_assert_cmpint(is_covered(image, &camera, level_sail), ==, second == 1);
    g_assert_cmpint(is_covered(image, &camera, diagonal_sail), ==, second != 1);
  }
}

int main(int argc, char **argv) {
  g_setenv("LIBGL_ALWAYS_SOFTWARE", "true", TRUE);
  g_setenv("MESA_SHADER_CACHE_DISABLE", "true", TRUE);
  cw_test_init(&argc, &argv);
  g_autoptr(CwOffscreen) offscreen = cw_offscreen_new(NULL);
  g_assert_nonnull(offscreen);
  renderer = cw_offscreen_renderer(offscreen);
  g_test_add_func("/instances/draw-calls", test_draw_calls);
  g_test_add_func("/instances/simpler-at-a-distance", test_simpler_at_a_distance);
  g_test_add_func("/instances/skinning", test_skinning);
  return g_test_run();
}
