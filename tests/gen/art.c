/* The built-in textures and models, and the library that names them. */
#include "art/art.h"
#include "formats/export_meshes.h"
#include "formats/library.h"
#include "support/support.h"

/* The mean difference between each texel of one line and that of another. */
static double line_contrast(const CwImage *image, int first, int second, bool rows) {
  size_t along = rows ? 4 : 4 * (size_t)image->width, across = rows ? 4 * (size_t)image->width : 4;
  double sum = 0;
  for (size_t i = 0; i < (size_t)image->width; i++)
    for (size_t channel = 0; channel < 4; channel++)
      sum += abs(image->pixels[i * along + first * across + channel] -
                 image->pixels[i * along + second * across + channel]);
  return sum / image->width;
}

static void test_textures_have_no_seam(void) {
  for (size_t i = 0; cw_art_texture_name(i); i++) {
    g_test_message("%s", cw_art_texture_name(i));
    g_autoptr(CwImage) image = cw_art_texture(cw_art_texture_name(i), NULL);
    for (int rows = 0; rows < 2; rows++) {
      double sharpest = 0;
      for (int line = 1; line < image->width; line++)
        sharpest = fmax(sharpest, line_contrast(image, line - 1, line, rows));
      g_assert_cmpfloat(sharpest, >, 0);
      g_assert_cmpfloat(line_contrast(image, image->width - 1, 0, rows), <, 1.3 * sharpest);
    }
  }
}

/* In a closed surface that is wound one way, each edge is run as often forward as backward. */
static void assert_closed(const CwMesh *mesh) {
  g_autoptr(CwMesh) welded = cw_mesh_welded(mesh);
  size_t count = welded->vertices->len;
  g_autofree int8_t *balance = g_new0(int8_t, count * count);
  for (guint i = 0; i < 3 * welded->triangles->len; i++) {
    const uint32_t *corners = g_array_index(welded->triangles, CwTriangle, i / 3).vertices;
    size_t from = corners[i % 3], to = corners[(i + 1) % 3];
    balance[from * count + to]++;
    balance[to * count + from]--;
  }
  size_t open_edges = 0;
  for (size_t i = 0; i < count * count; i++)
    open_edges += balance[i] > 0;
  g_assert_cmpuint(open_edges, ==, 0);
}

static void assert_faces_outward(const CwMesh *mesh, GRand *random) {
  for (int i = 0; i < 100; i++) {
    CwVec3 corners[3];
    cw_mesh_triangle_corners(mesh, g_rand_int_range(random, 0, (int)mesh->triangles->len), corners);
    CwVec3 way =
        cw_direction(g_rand_double_range(random, 0, 360), g_rand_double_range(random, 5, 85));
    CwVec3 aim = cw_scale(cw_add(corners[0], cw_add(corners[1], corners[2])), 1.0 / 3);
    double far = 100;
    uint32_t met = 0;
    g_assert_true(cw_mesh_cast(mesh, (CwRay){cw_add(aim, cw_scale(way, 20)), cw_scale(way, -1)}, 0,
                               &far, &met));
    cw_mesh_triangle_corners(mesh, met, corners);
    g_assert_cmpfloat(cw_dot(cw_triangle_normal(corners), way), >, 0);
  }
}

static void test_models_are_solid(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (size_t i = 0; cw_art_model_name(i); i++) {
    g_test_message("%s", cw_art_model_name(i));
    g_autoptr(CwMesh) mesh = cw_art_model(cw_art_model_name(i), NULL);
    g_autoptr(CwMesh) again = cw_art_model(cw_art_model_name(i), NULL);
    g_assert_cmpmem(mesh->vertices->data, mesh->vertices->len * sizeof(CwVertex),
                    again->vertices->data, again->vertices->len * sizeof(CwVertex));
    assert_closed(mesh);
    assert_faces_outward(mesh, random);
  }
}

static void assert_library_has_all(const char *kind, const char *field,
                                   const char *(*name_at)(size_t)) {
  const CwValue *named = cw_value_get(cw_library_builtin(), kind);
  size_t count = 0;
  for (; name_at(count); count++) {
    g_autofree char *path = g_strconcat(CW_BUILTIN_PREFIX, name_at(count), NULL);
    g_assert_cmpstr(cw_value_get_text(cw_value_get(named, name_at(count)), field), ==, path);
  }
  g_assert_cmpuint(count, ==, cw_value_count(named));
}

static void test_library_matches_the_art(void) {
  assert_library_has_all("material", "texture", cw_art_texture_name);
  assert_library_has_all("model", "mesh", cw_art_model_name);
  g_autoptr(CwLevel) level = cw_level_create(cw_grid(CW_GRID_SQUARE, 1), NULL);
  for (size_t i = 0; i < cw_catalog_type_count(level->catalog); i++) {
    const char *marker = cw_catalog_type_at(level->catalog, i)->marker;
    g_assert_true(!marker || cw_catalog_find(level->catalog, "model", marker));
  }
}

static void test_unknown_name(void) {
  GError *error = NULL;
  g_assert_null(cw_art_model("bolder", &error));
  cw_test_assert_error_says(&error, "Did you mean \"boulder\"?");
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/art/textures-have-no-seam", test_textures_have_no_seam);
  g_test_add_func("/art/models-are-solid", test_models_are_solid);
  g_test_add_func("/art/library-matches", test_library_matches_the_art);
  g_test_add_func("/art/unknown-name", test_unknown_name);
  return g_test_run();
}
