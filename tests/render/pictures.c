/* Draws small scenes without a display and reads the pixels where the camera says things are. */
#include "formats/image_file.h"
#include "import/gltf_files.h"
#include "render/gl.h"
#include "render/offscreen.h"
#include "render/thumbnail.h"
#include "support/support.h"
#include "world/ray.h"

#define SIDE 192

/* Shared, since compiling shaders is most of the cost. */
static CwRenderer *renderer;

/* A white floor of 16 m, with the sun 45 degrees up in +X. */
static CwLevel *stage_on(CwGrid grid) {
  CwLevel *level = cw_level_create(grid, &cw_import_loader);
  cw_test_define(level, "material", "white", "{'color': '#c0c0c0'}");
  cw_test_define(level, "material", "red", "{'color': '#ff0000'}");
  g_autoptr(CwValue) settings =
      cw_test_value("{'sun_yaw': -90, 'sun_height': 45, 'sun_color': '#ffffff'}");
  cw_level_set_settings(level, settings);
  cw_test_add_slab(level, -8, -8, 8, 8, -1, 0, "white");
  return level;
}

static CwLevel *stage(void) {
  return stage_on(cw_grid(CW_GRID_SQUARE, 1));
}

static CwFrame frame_of(const CwLevel *level, CwView view) {
  CwCamera camera = cw_camera_default(SIDE, SIDE);
  camera.distance = 24;
  cw_camera_set_view(&camera, view);
  CwFrame frame = cw_frame_default(level, camera);
  frame.wait = true;
  return frame;
}

static CwImage *draw(const CwFrame *frame) {
  g_autoptr(GError) error = NULL;
  CwImage *image = cw_renderer_capture(renderer, frame, &error);
  g_assert_no_error(error);
  g_assert_cmpuint(glGetError(), ==, GL_NO_ERROR);
  return image;
}

static CwColor pixel_of(const CwImage *image, int x, int y) {
  const uint8_t *pixel = image->pixels + 4 * ((size_t)y * image->width + x);
  return (CwColor){pixel[0] / 255.0F, pixel[1] / 255.0F, pixel[2] / 255.0F, pixel[3] / 255.0F};
}

static CwColor seen_at(const CwFrame *frame, double x, double y, double z) {
  g_autoptr(CwImage) image = draw(frame);
  double column = 0, row = 0;
  g_assert_true(cw_camera_project(&frame->camera, cw_vec3(x, y, z), &column, &row));
  return pixel_of(image, (int)(column * frame->scale), (int)(row * frame->scale));
}

static bool is_red(CwColor color) {
  return color.red > 0.2 && color.red > 2.5 * color.green;
}

/* Every pixel shows the material that a ray through it meets, far from the origin too. */
static void test_agrees_with_rays(const void *grid) {
  g_autoptr(GRand) random = g_rand_new_with_seed(5);
  g_autoptr(CwLevel) level = stage_on(*(const CwGrid *)grid);
  CwCell middle = {320000, -64000};
  cw_test_random_terrain(level, random,
                         (CwCellRange){{middle.x - 5, middle.z - 5}, {middle.x + 5, middle.z + 5}},
                         (const char *const[]){"red", NULL});
  for (CwView view = CW_VIEW_ISOMETRIC; view <= CW_VIEW_FREE; view++) {
    CwFrame frame = frame_of(level, view);
    frame.camera.target = cw_grid_centre(grid, middle);
    frame.camera.distance *= cw_grid_spacing(grid);
    frame.quality = CW_QUALITY_LOW;
    g_autoptr(CwImage) image = draw(&frame);
    int hits = 0, disagreements = 0;
    for (int y = 1; y < SIDE; y += 5) {
      for (int x = 1; x < SIDE; x += 5) {
        CwHit hit;
        bool met = cw_level_cast(level, cw_camera_ray(&frame.camera, x + 0.5, y + 0.5), 1e4,
                                 CW_RAY_SOLID, &hit);
        hits += met;
        disagreements += met != is_red(pixel_of(image, x, y));
        g_assert_cmpfloat(pixel_of(image, x, y).alpha, ==, 1);
      }
    }
    g_assert_cmpint(hits, >, 150);
    g_assert_cmpint(disagreements, <=, 2);
  }
}

static void test_shadows_and_cut(void) {
  g_autoptr(CwLevel) level = stage();
  cw_test_add_slab(level, 0, -2, 2, 2, 0, 4, "red");
  CwFrame frame = frame_of(level, CW_VIEW_TOP);
  float lit = seen_at(&frame, -3.5, 0, 5).green;
  g_assert_cmpfloat(seen_at(&frame, -3.5, 0, 0).green, <, 0.75 * lit);
  g_assert_cmpfloat(seen_at(&frame, -4.5, 0, 0).green, >, 0.9 * lit);
  g_assert_true(is_red(seen_at(&frame, 1, 4, 0)));
  /* In full sun, but in the crease at the wall's foot. */
  CwFrame aslant = frame_of(level, CW_VIEW_ISOMETRIC);
  g_assert_cmpfloat(seen_at(&aslant, 2.15, 0, 0).green, <, 0.93 * seen_at(&aslant, 4, 0, 0).green);

  frame.cut_height = 2;
  g_assert_cmpfloat(seen_at(&frame, -3.5, 0, 0).green, >, 0.9 * lit);
  g_assert_cmpfloat(seen_at(&frame, -1.5, 0, 0).green, <, 0.75 * lit);
  CwColor cap = seen_at(&frame, 1, 2, 0);
  g_assert_true(cap.blue > cap.red && cap.blue < 0.5);
  frame.cut_height = 0;
  g_assert_cmpfloat(seen_at(&frame, -3.5, 0, 0).green, >, 0.9 * lit);
}

static void test_seeing_through(void) {
  g_autoptr(CwLevel) level = stage();
  cw_test_add_slab(level, -8, -8, 8, 0, 0, 1, "red");
  cw_test_add_slab(level, -8, -8, -4, 0, 1, 1.5, "water");
  cw_test_add_slab(level, -4, -8, 0, 0, 1, 9, "water");
  cw_test_add_slab(level, 4, -8, 8, 0, 1, 1.1, "grate");
  CwFrame frame = frame_of(level, CW_VIEW_TOP);
  CwColor shallow = seen_at(&frame, -6, 1, -4), deep = seen_at(&frame, -2, 1, -4);
  g_assert_cmpfloat(shallow.red, >, deep.red + 0.2);
  g_assert_cmpfloat(deep.blue, >, deep.red + 0.2);
  frame.camera.target = cw_vec3(6, 0, -4);
  frame.camera.distance = 2;
  g_assert_true(is_red(seen_at(&frame, 6, 1, -4)));
  g_assert_false(is_red(seen_at(&frame, 6.125, 1, -4)));
}

static void test_entities(void) {
  g_autoptr(CwLevel) level = stage();
  CwFrame frame = frame_of(level, CW_VIEW_TOP);
  float bare = seen_at(&frame, 4, 0, 4).blue;
  cw_test_define(level, "layer", "loot", "{}");
  CwId id = cw_test_place(
      level, "{'type': 'prop', 'model': 'crate', 'at': [4, 0, 4], 'scale': 2, 'layer': 'loot'}");
  g_assert_cmpfloat(seen_at(&frame, 4, 0, 4).blue, <, bare - 0.2);
  g_assert_cmpuint(cw_renderer_statistics(renderer).props, ==, 1);

  frame.selected = &id;
  frame.selected_count = 1;
  CwColor rim = seen_at(&frame, 4.95, 0, 4);
  g_assert_true(rim.red > 0.9 && rim.blue < 0.3);
  cw_test_define(level, "layer", "loot", "{'hidden': true}");
  g_assert_cmpfloat(seen_at(&frame, 4, 0, 4).blue, ==, bare);

  cw_test_place(
      level,
      "{'type': 'light', 'at': [-4, 1, -4], 'color': '#ff0000', 'range': 3, 'intensity': 3}");
  CwColor near = seen_at(&frame, -4, 0, -4);
  g_assert_cmpfloat(near.red, >, near.green + 0.1);
  g_assert_cmpfloat(seen_at(&frame, 4, 0, 4).blue, ==, bare);
  g_assert_cmpuint(cw_renderer_statistics(renderer).props, ==, 0);
  frame.show_markers = true;
  cw_image_unref(draw(&frame));
  g_assert_cmpuint(cw_renderer_statistics(renderer).props, ==, 1);
}

/* A colour's square is its linear form, so a quarter of the light is a quarter of the colour. */
static void test_night_sky(void) {
  g_autoptr(CwLevel) level = stage();
  CwFrame frame = frame_of(level, CW_VIEW_TOP);
  frame.show_sky = true;
  frame.camera.target.x = 1000;
  float blues[2];
  const char *const settings[] = {"{'ambient': 0.25}", "{'ambient': 0.25, 'sun_intensity': 0}"};
  for (int i = 0; i < 2; i++) {
    g_autoptr(CwValue) values = cw_test_value(settings[i]);
    cw_level_set_settings(level, values);
    blues[i] = seen_at(&frame, 1000, 0, 0).blue;
  }
  g_assert_cmpfloat(blues[0], >, 0.8);
  g_assert_cmpfloat_with_epsilon(blues[1], blues[0] / 4, 0.02);
}

static void test_overlays(void) {
  g_autoptr(CwLevel) level = stage();
  cw_test_add_slab(level, 0, -8, 8, 8, 0, 3, "white");
  CwFrame frame = frame_of(level, CW_VIEW_TOP);
  frame.scale = 2;
  float covered = seen_at(&frame, 4, 0, 0).green;
  size_t pictures = cw_renderer_statistics(renderer).pictures;
  const float shares_left[] = {
      [CW_DEPTH_HIDDEN] = 1, [CW_DEPTH_FAINT] = 0.72F, [CW_DEPTH_ON_TOP] = 0};
  for (CwDepth depth = CW_DEPTH_HIDDEN; depth <= CW_DEPTH_ON_TOP; depth++) {
    g_autoptr(CwDebugDraw) drawing = cw_debug_draw_new();
    CwPen pen = cw_pen(0xff0000ff, 6, depth);
    cw_draw_line(drawing, pen, cw_vec3(-7, 0, 0), cw_vec3(7, 0, 0));
    cw_draw_triangle(drawing, pen, cw_vec3(-7, 0, 3), cw_vec3(-2, 0, 3), cw_vec3(-7, 0, 7));
    frame.overlays = &drawing;
    frame.overlay_count = 1;
    /* A pixel is 0.1 m. */
    g_assert_true(is_red(seen_at(&frame, -4, 0, 0.22)));
    g_assert_false(is_red(seen_at(&frame, -4, 0, 0.38)));
    g_assert_true(is_red(seen_at(&frame, -6, 0, 4)));
    g_assert_cmpfloat_with_epsilon(seen_at(&frame, 4, 0, 0).green, covered * shares_left[depth],
                                   0.02);
  }
  g_assert_cmpuint(cw_renderer_statistics(renderer).pictures, ==, pictures);
}

static void test_grid_lines(const void *data) {
  const CwGrid *grid = data;
  g_autoptr(CwLevel) level = stage_on(*grid);
  for (int on_plane = 0; on_plane < 2; on_plane++) {
    CwCell cell = {on_plane ? 101 : 1, 2};
    CwFrame frame = frame_of(level, CW_VIEW_TOP);
    frame.show_grid = frame.show_plane = true;
    frame.camera.target = cw_grid_centre(grid, cell);
    frame.camera.distance = 6 * grid->size;
    for (int side = 0; side < grid->corners; side++) {
      CwVec3 edge = cw_mix(cw_grid_corner(grid, cell, side),
                           cw_grid_corner(grid, cell, cw_grid_next(grid, side)), 0.5);
      CwVec3 inside = cw_mix(edge, frame.camera.target, 0.2);
      g_assert_cmpfloat(seen_at(&frame, edge.x, 0, edge.z).green, <,
                        0.97 * seen_at(&frame, inside.x, 0, inside.z).green);
    }
  }
}

static void note_wake(void *woken) {
  *(bool *)woken = true;
}

/* As a window does it: a frame for each wake, until there are no more. */
static void test_settles_by_itself(void) {
  g_autoptr(CwLevel) level = stage();
  CwFrame frame = frame_of(level, CW_VIEW_ISOMETRIC);
  cw_test_add_slab(level, 1, 1, 3, 3, 0, 2, "red");
  frame.wait = false;
  bool woken = true;
  cw_renderer_set_wake(renderer, note_wake, &woken);
  g_autoptr(CwImage) last = NULL;
  for (int frames = 0; woken; frames++) {
    g_assert_cmpint(frames, <, 20);
    woken = false;
    cw_image_unref(last);
    last = draw(&frame);
    bool is_meshing = cw_renderer_statistics(renderer).pending_chunks > 0;
    for (int waits = 0; !woken && (is_meshing || waits < 45); waits++) {
      g_usleep(10000);
      g_main_context_iteration(NULL, FALSE);
    }
  }
  cw_renderer_set_wake(renderer, NULL, NULL);
  size_t pictures = cw_renderer_statistics(renderer).pictures;
  frame.quality = CW_QUALITY_HIGH;
  g_assert_true(is_red(seen_at(&frame, 2, 2, 2)));
  g_assert_cmpuint(cw_renderer_statistics(renderer).pictures, ==, pictures);
}

static void test_thumbnails(void) {
  static const CwThumbnail subjects[] = {{"material", "red", 48},
                                         {"model", "tree", 48, 30, true},
                                         {"prefab", "lit_campfire", 48},
                                         {"entity_type", "spawner", 48}};
  g_autoptr(CwLevel) level = stage();
  for (size_t i = 0; i < G_N_ELEMENTS(subjects); i++) {
    g_autoptr(CwImage) image = cw_thumbnail_draw(renderer, level, &subjects[i], NULL);
    g_assert_cmpfloat(pixel_of(image, 0, 0).alpha, ==, 0);
    g_assert_cmpfloat(pixel_of(image, 24, 22).alpha, ==, 1);
    g_assert_true(i > 0 || is_red(pixel_of(image, 24, 22)));
  }
  GError *error = NULL;
  g_assert_null(cw_thumbnail_draw(renderer, level, &(CwThumbnail){"model", "tre", 48}, &error));
  cw_test_assert_error_says(&error, "Did you mean \"tree\"?");
  g_assert_null(
      cw_thumbnail_draw(renderer, level, &(CwThumbnail){"model", "tree", 100000}, &error));
  cw_test_assert_error_says(&error, "from 1 to 8192 pixels");
}

/* A pane 8 m wide over a red floor. Its texture, from left to right, is solid green and then green
 * with a quarter of its alpha; the pane goes on for as far again past the texture's end. */
static void test_glass_and_clamping(void) {
  g_autoptr(CwImage) image = cw_image_new(2, 1);
  memcpy(image->pixels, "\0\xa0\0\xff\0\xa0\0\x40", 8);
  g_autofree char *image_path = cw_test_path("pane.png");
  g_assert_true(cw_image_save(image, image_path, NULL));
  g_autoptr(CwValue) gltf =
      cw_test_gltf("{'materials': [{'alphaMode': 'BLEND', 'pbrMetallicRoughness': "
                   "{'baseColorTexture': {'index': 0,"
                   "'extensions': {'KHR_texture_transform': {'scale': [2, 1]}}}}}], 'images': "
                   "[{'uri': 'pane.png'}],"
                   "'textures': [{'source': 0, 'sampler': 0}], 'samplers': [{'wrapS': 33071}]}");
  g_autofree char *path = cw_test_gltf_write(gltf);
  g_autofree char *model = g_strdup_printf("{'mesh': '%s', 'scale': 8}", path);
  g_autoptr(CwLevel) level = stage();
  cw_test_add_slab(level, -8, -8, 8, 8, 0, 1, "red");
  cw_test_define(level, "model", "pane", model);
  cw_test_place(level, "{'type': 'prop', 'model': 'pane', 'at': [-4, 1.1, -4]}");
  CwFrame frame = frame_of(level, CW_VIEW_TOP);
  CwColor solid = seen_at(&frame, -3, 1.1, 0), floor = seen_at(&frame, 6, 1, 0);
  g_assert_cmpfloat(solid.red, <, 0.05);
  for (int x = -1; x <= 3; x += 2) {
    CwColor through = seen_at(&frame, x, 1.1, 0);
    g_assert_cmpfloat_with_epsilon(through.green, 0.25 * solid.green + 0.75 * floor.green, 0.05);
    g_assert_cmpfloat_with_epsilon(through.red, 0.75 * floor.red, 0.05);
  }
}

int main(int argc, char **argv) {
  /* The oldest version that the renderer asks for. */
  g_setenv("MESA_GL_VERSION_OVERRIDE", "3.3", TRUE);
  g_setenv("MESA_GLSL_VERSION_OVERRIDE", "330", TRUE);
  g_setenv("MESA_SHADER_CACHE_DISABLE", "true", TRUE);
  g_setenv("LIBGL_ALWAYS_SOFTWARE", "true", TRUE);
  cw_test_init(&argc, &argv);
  g_autoptr(GError) error = NULL;
  g_autoptr(CwOffscreen) offscreen = cw_offscreen_new(&error);
  g_assert_no_error(error);
  renderer = cw_offscreen_renderer(offscreen);
  cw_test_add_grids("/pictures/agree-with-rays", test_agrees_with_rays);
  g_test_add_func("/pictures/shadows-and-cut", test_shadows_and_cut);
  g_test_add_func("/pictures/seeing-through", test_seeing_through);
  g_test_add_func("/pictures/entities", test_entities);
  g_test_add_func("/pictures/glass-and-clamping", test_glass_and_clamping);
  g_test_add_func("/pictures/night-sky", test_night_sky);
  g_test_add_func("/pictures/overlays", test_overlays);
  cw_test_add_grids("/pictures/grid-lines", test_grid_lines);
  g_test_add_func("/pictures/settles-by-itself", test_settles_by_itself);
  g_test_add_func("/pictures/thumbnails", test_thumbnails);
  return g_test_run();
}
