/* Light in and round rooms, borders between grounds, fog and the sky. */
#include "import/import.h"
#include "render/offscreen.h"
#include "support/support.h"

#define ROOM                                                                                       \
  "{'op':'fill','rect':[-40,-40,40,40],'material':'stone'}\n"                                      \
  "{'op':'place','type':'room','points':[[-3.5,0,-3.5],[4.5,0,-3.5],[4.5,0,4.5],[-3.5,0,4.5]]}\n"
#define NIGHT "{'op':'settings','sun_intensity':0,'ambient':0.2}\n"
#define LAMP "{'op':'place','type':'light','at':[%g,1.5,%g],'range':20,'intensity':4}"

enum {
  SIDE = 160
};

static CwRenderer *renderer;

static CwLevel *level_of(const CwGrid *grid, const char *lines) {
  CwLevel *level = cw_level_create(grid ? *grid : cw_grid(CW_GRID_SQUARE, 1), &cw_import_loader);
  cw_test_apply(level, lines);
  return level;
}

static CwFrame frame_of(const CwLevel *level, CwView view) {
  CwFrame frame = cw_frame_default(level, cw_camera_default(SIDE, SIDE));
  cw_camera_set_view(&frame.camera, view);
  frame.wait = true;
  return frame;
}

static const uint8_t *pixel_at(const CwImage *image, const CwFrame *frame, CwVec3 point) {
  double x = 0, y = 0;
  g_assert_true(cw_camera_project(&frame->camera, point, &x, &y));
  return image->pixels + 4 * ((size_t)y * SIDE + (size_t)x);
}

static int green_at(const CwFrame *frame, CwVec3 point) {
  g_autoptr(CwImage) image = cw_renderer_capture(renderer, frame, NULL);
  return pixel_at(image, frame, point)[1];
}

static void add_lamp(CwLevel *level, double x, double z) {
  g_autofree char *place = g_strdup_printf(LAMP, x, z);
  cw_test_apply(level, place);
}

static void test_closed_room(const void *grid) {
  g_autoptr(CwLevel) dark = level_of(grid, ROOM NIGHT), lit = cw_level_copy(dark);
  add_lamp(lit, 0.5, 0.5);
  add_lamp(lit, 2, -1);
  for (int turn = 0; turn < 4; turn++) {
    CwFrame frame = frame_of(dark, turn % 2 ? CW_VIEW_FREE : CW_VIEW_ISOMETRIC);
    frame.camera.yaw += 90 * turn;
    g_autoptr(CwImage) before = cw_renderer_capture(renderer, &frame, NULL);
    frame.level = lit;
    g_autoptr(CwImage) after = cw_renderer_capture(renderer, &frame, NULL);
    g_assert_cmpint(memcmp(before->pixels, after->pixels, (size_t)4 * SIDE * SIDE), ==, 0);
  }
}

static void test_through_a_doorway(void) {
  g_autoptr(CwLevel) level = level_of(NULL, ROOM NIGHT);
  CwFrame frame = frame_of(level, CW_VIEW_TOP);
  const CwVec3 ahead = {1, 0, 7}, aside = {-4, 0, 7};
  int dark_ahead = green_at(&frame, ahead), dark_aside = green_at(&frame, aside);
  add_lamp(level, 1, 0);
  g_assert_cmpint(green_at(&frame, ahead), ==, dark_ahead);
  cw_test_apply(level, "{'op':'place','type':'doorway','at':[1,0,4.5]}");
  g_assert_cmpint(green_at(&frame, ahead), >, dark_ahead + 20);
  g_assert_cmpint(green_at(&frame, aside), ==, dark_aside);
}

static void test_daylight(void) {
  g_autoptr(CwLevel) level =
      level_of(NULL, ROOM "{'op':'settings','sun_intensity':0}\n"
                          "{'op':'define','kind':'material','name':'white'}\n"
                          "{'op':'set','ids':[1],'floor':'white'}\n"
                          "{'op':'place','type':'doorway','at':[1,0,4.5]}");
  CwFrame frame = frame_of(level, CW_VIEW_TOP);
  frame.cut_height = 2;
  frame.quality = CW_QUALITY_LOW;
  int near = green_at(&frame, cw_vec3(1, 0, 3.4)), far = green_at(&frame, cw_vec3(1, 0, -2));
  cw_test_apply(level, "{'op':'set','ids':[1],'ceiling':false}");
  g_assert_cmpint(far + 8, <, near);
  g_assert_cmpint(near, <, green_at(&frame, cw_vec3(1, 0, 3.4)));
}

static void test_cost_of_a_dab(void) {
  g_autoptr(CwLevel) level =
      level_of(NULL, ROOM NIGHT "{'op':'place','type':'light','at':[2,1,2],'range':4}\n"
                                "{'op':'place','type':'light','at':[14,1,2],'range':4}");
  CwFrame frame = frame_of(level, CW_VIEW_TOP);
  frame.camera.distance = 80;
  cw_image_unref(cw_renderer_capture(renderer, &frame, NULL));
  CwRenderStatistics before = cw_renderer_statistics(renderer);
  cw_test_apply(level, "{'op':'fill','rect':[15,2,16,3],'top':2}");
  cw_image_unref(cw_renderer_capture(renderer, &frame, NULL));
  g_assert_cmpuint(cw_renderer_statistics(renderer).lamp_shadows, ==, before.lamp_shadows + 1);
  g_assert_cmpuint(cw_renderer_statistics(renderer).daylight_tiles, <=, before.daylight_tiles + 4);
}

static void test_lit_particles(void) {
  g_autoptr(CwLevel) level = level_of(NULL, ROOM NIGHT);
  g_autoptr(CwImage) white = cw_image_new(1, 1);
  memset(white->pixels, 255, 4);
  g_autoptr(GArray) sprites = cw_sprites_new();
  const CwVec3 outside = {9, 1.5, 0};
  g_array_append_vals(sprites,
                      &(CwSprite){outside, .size = 2, .color = {1, 1, 1, 1}, .image = white}, 1);
  CwFrame frame = frame_of(level, CW_VIEW_TOP);
  frame.sprites = sprites;
  int dark = green_at(&frame, outside);
  add_lamp(level, 2, 0);
  g_assert_cmpint(green_at(&frame, outside), ==, dark);
  cw_test_apply(level, "{'op':'place','type':'light','at':[9,3,0]}");
  g_assert_cmpint(green_at(&frame, outside), >, dark + 20);
}

/* How far the border between two rows of hexes strays from a straight line, in metres. */
static double teeth_of(const char *border) {
  CwGrid grid = cw_grid(CW_GRID_HEX, 4);
  g_autofree char *lines = g_strdup_printf(
      "{'op':'define','kind':'material','name':'dark','color':'#000000','footstep':'soft'}\n"
      "{'op':'define','kind':'material','name':'pale','border':'%s'}\n"
      "{'op':'fill','rect':[-40,-40,40,3],'material':'dark'}\n"
      "{'op':'fill','rect':[-40,3,40,40],'material':'pale'}",
      border);
  g_autoptr(CwLevel) level = level_of(&grid, lines);
  CwFrame frame = frame_of(level, CW_VIEW_TOP);
  g_autoptr(CwImage) image = cw_renderer_capture(renderer, &frame, NULL);
  int pale = pixel_at(image, &frame, cw_vec3(0, 0, 8))[1], least = INT_MAX, most = 0;
  for (int x = -40; x < 40; x++) {
    int steps = 0;
    while (pixel_at(image, &frame, cw_vec3(x / 5.0, 0, steps / 20.0))[1] < pale / 2)
      steps++;
    least = MIN(least, steps);
    most = MAX(most, steps);
  }
  return (most - least) / 20.0;
}

static void test_borders(void) {
  g_assert_cmpfloat_with_epsilon(teeth_of("crisp"), 2, 0.3); /* half an edge */
  g_assert_cmpfloat(teeth_of("blended"), <, 1);
}

static void test_fog_and_sky(void) {
  g_autoptr(CwLevel) level =
      level_of(NULL, "{'op':'define','kind':'material','name':'dark','color':'#000000'}\n"
                     "{'op':'fill','rect':[-40,-40,40,40],'material':'dark'}\n"
                     "{'op':'settings','fog':8,'fog_color':'#ffffff'}");
  CwFrame frame = frame_of(level, CW_VIEW_TOP);
  g_assert_cmpfloat_with_epsilon(green_at(&frame, cw_vec3(8, 0, 0)), 255 * sqrt(0.5), 5);
  cw_test_apply(level, "{'op':'erase','rect':[-40,-40,40,40]}\n"
                       "{'op':'define','kind':'material','name':'sky','texture':'builtin:plaster','"
                       "color':'#ff0000'}\n"
                       "{'op':'settings','fog':null,'sky':'sky'}");
  g_autoptr(CwImage) image = cw_renderer_capture(renderer, &frame, NULL);
  g_assert_cmpint(image->pixels[0], >, 100);
  g_assert_cmpint(image->pixels[2], <, 2);
}

static void test_overlays_under_a_cut(void) {
  g_autoptr(CwLevel) level = level_of(NULL, "{'op':'fill','rect':[-9,-9,9,9]}");
  for (CwDepth depth = CW_DEPTH_HIDDEN; depth <= CW_DEPTH_ON_TOP; depth++) {
    g_autoptr(CwDebugDraw) drawing = cw_debug_draw_new();
    for (int floor = 0; floor < 2; floor++)
      cw_draw_line(drawing, cw_pen(0x000000ff, 6, depth), cw_vec3(-5, 3 * floor, 4 * floor),
                   cw_vec3(5, 3 * floor, 4 * floor));
    CwFrame frame = frame_of(level, CW_VIEW_TOP);
    frame.overlays = &drawing;
    frame.overlay_count = 1;
    g_assert_cmpint(green_at(&frame, cw_vec3(0, 3, 4)), ==, 0);
    frame.cut_height = 2;
    g_assert_cmpint(green_at(&frame, cw_vec3(0, 3, 4)), >, 50);
    g_assert_cmpint(green_at(&frame, cw_vec3(0, 0, 0)), ==, 0);
  }
}

int main(int argc, char **argv) {
  g_setenv("LIBGL_ALWAYS_SOFTWARE", "true", TRUE);
  g_setenv("MESA_SHADER_CACHE_DISABLE", "true", TRUE);
  cw_test_init(&argc, &argv);
  g_autoptr(CwOffscreen) offscreen = cw_offscreen_new(NULL);
  g_assert_nonnull(offscreen);
  renderer = cw_offscreen_renderer(offscreen);
  cw_test_add_grids("/interiors/closed-room", test_closed_room);
  g_test_add_func("/interiors/through-a-doorway", test_through_a_doorway);
  g_test_add_func("/interiors/daylight", test_daylight);
  g_test_add_func("/interiors/cost-of-a-dab", test_cost_of_a_dab);
  g_test_add_func("/interiors/lit-particles", test_lit_particles);
  g_test_add_func("/interiors/borders", test_borders);
  g_test_add_func("/interiors/fog-and-sky", test_fog_and_sky);
  g_test_add_func("/interiors/overlays-under-a-cut", test_overlays_under_a_cut);
  return g_test_run();
}
