/* What must hold of any camera, in each of the three views. */
#include "present/framing.h"
#include "support/support.h"

#define ROUNDS 300

static CwVec3 random_point(GRand *random, double reach) {
  return cw_vec3(g_rand_double_range(random, -reach, reach),
                 g_rand_double_range(random, -reach, reach),
                 g_rand_double_range(random, -reach, reach));
}

static CwCamera random_camera(GRand *random) {
  CwCamera camera =
      cw_camera_default(g_rand_int_range(random, 200, 2000), g_rand_int_range(random, 200, 2000));
  cw_camera_orbit(&camera, g_rand_double_range(random, -180, 180),
                  g_rand_double_range(random, -50, 0));
  cw_camera_set_view(&camera, (CwView)g_rand_int_range(random, 0, 3));
  camera.target = random_point(random, 300);
  camera.distance = g_rand_double_range(random, 2, 400);
  return camera;
}

static void assert_shown_at(const CwCamera *camera, CwVec3 point, double x, double y) {
  double shown_x = 0, shown_y = 0;
  g_assert_true(cw_camera_project(camera, point, &shown_x, &shown_y));
  g_assert_cmpfloat(hypot(shown_x - x, shown_y - y), <, 1e-5);
}

static void test_pointer_keeps_its_point(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int i = 0; i < ROUNDS; i++) {
    CwCamera camera = random_camera(random);
    double x = g_rand_double(random) * camera.width, y = g_rand_double(random) * camera.height;
    CwRay ray = cw_camera_ray(&camera, x, y);
    CwVec3 ground;
    g_assert_cmpfloat_with_epsilon(cw_length(ray.direction), 1, 1e-12);
    g_assert_true(camera.view == CW_VIEW_FREE || ray.origin.y > CW_MAX_HEIGHT);
    g_assert_true(cw_ray_plane(ray, camera.target, cw_vec3(0, 1, 0), &ground));
    assert_shown_at(&camera, ground, x, y);

    CwVec3 beside = cw_add(ground, cw_scale(cw_camera_lens(&camera).right,
                                            cw_camera_metres_per_pixel(&camera, ground)));
    assert_shown_at(&camera, beside, x + 1, y);
    cw_camera_zoom(&camera, 0.7, ground);
    assert_shown_at(&camera, ground, x, y);
    cw_camera_drag(&camera, ground, 50, 150);
    assert_shown_at(&camera, ground, 50, 150);
    if (camera.view != CW_VIEW_FREE) {
      cw_camera_pan(&camera, 30, -20);
      assert_shown_at(&camera, ground, 80, 130);
    }
  }
}

static void test_framing_and_culling(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  for (int i = 0; i < ROUNDS; i++) {
    CwCamera camera = random_camera(random);
    CwBox box =
        cw_box_add(cw_box_add(cw_box_empty(), random_point(random, 80)), random_point(random, 80));
    cw_camera_frame(&camera, box);
    CwLens lens = cw_camera_lens(&camera);
    double widest = 0;
    for (int corner = 0; corner < 8; corner++) {
      double x = 0, y = 0;
      CwVec3 point = cw_box_corner(box, corner);
      g_assert_true(cw_camera_project(&camera, point, &x, &y));
      g_assert_true(cw_lens_sees(&lens, (CwBox){point, point}));
      widest = fmax(widest, fmax(fabs(2 * x / camera.width - 1), fabs(2 * y / camera.height - 1)));
    }
    g_assert_cmpfloat_with_epsilon(widest, 0.95, 0.04);
    CwVec3 outside = cw_ray_at(cw_camera_ray(&camera, -2, 50), 30);
    g_assert_false(cw_lens_sees(&lens, (CwBox){outside, outside}));
  }
}

static void test_framing_a_level(const void *grid) {
  g_autoptr(CwLevel) level = cw_level_create(*(const CwGrid *)grid, NULL);
  cw_test_add_slab(level, -20, -20, 20, 20, -1, 0, "grass");
  cw_test_add_slab(level, -2, -2, 2, 2, 0, 30, "stone");
  CwCamera close = cw_camera_default(800, 400), loose = close;
  cw_camera_frame_level(&close, level);
  cw_camera_frame(&loose, cw_level_bounds(level));
  g_assert_cmpfloat(close.distance, <, 0.85 * loose.distance);
  CwLens lens = cw_camera_lens(&close);
  const CwVec3 extremes[] = {{-1, 30, -1}, {19, -1, 19}, {-19, 0, 19}, {19, 0, -19}};
  for (size_t i = 0; i < G_N_ELEMENTS(extremes); i++)
    g_assert_true(cw_lens_sees(&lens, (CwBox){extremes[i], extremes[i]}));
}

static void test_views_and_turns(void) {
  CwCamera camera = cw_camera_default(800, 600), start = camera;
  cw_camera_set_view(&camera, CW_VIEW_TOP);
  double pixel = cw_camera_metres_per_pixel(&camera, camera.target);
  assert_shown_at(&camera, cw_vec3(10 * pixel, 5, 20 * pixel), 410, 320);
  cw_camera_set_view(&camera, CW_VIEW_ISOMETRIC);
  g_assert_true(cw_camera_equal(&camera, &start));

  cw_camera_orbit(&camera, 20, 0);
  cw_camera_quarter_turn(&camera, 1);
  g_assert_cmpfloat(camera.yaw, ==, 135);
  cw_camera_quarter_turn(&camera, 3);
  g_assert_true(cw_camera_equal(&camera, &start));

  cw_camera_set_view(&camera, CW_VIEW_FREE);
  CwVec3 eye = cw_camera_lens(&camera).eye;
  cw_camera_look(&camera, -45, 32);
  cw_camera_fly(&camera, 1, 2, 3);
  g_assert_cmpfloat(cw_distance(cw_camera_lens(&camera).eye, cw_add(eye, cw_vec3(2, 3, -1))), <,
                    1e-9);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/camera/pointer-keeps-its-point", test_pointer_keeps_its_point);
  g_test_add_func("/camera/framing-and-culling", test_framing_and_culling);
  cw_test_add_grids("/camera/framing-a-level", test_framing_a_level);
  g_test_add_func("/camera/views-and-turns", test_views_and_turns);
  return g_test_run();
}
