/* OBJ and MTL files as people's tools really write them. */
#include "base/file.h"
#include "formats/image_file.h"
#include "import/import.h"
#include "import/polygon.h"
#include "support/support.h"

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\n"

static CwMesh *load(const char *text, GError **error) {
  g_autofree char *path = cw_test_write("mesh.OBJ", text);
  return cw_import_loader.load_mesh(path, error);
}

static CwMesh *must_load(const char *text) {
  g_autoptr(GError) error = NULL;
  CwMesh *mesh = load(text, &error);
  g_assert_no_error(error);
  return mesh;
}

static const CwSurface *surface_at(const CwMesh *mesh, guint index) {
  g_assert_cmpuint(index, <, mesh->surfaces->len);
  return &g_array_index(mesh->surfaces, CwSurface, index);
}

static void assert_is_the_triangle(const CwMesh *mesh) {
  static const CwVec3 expected[] = {{1, 0.5, 0}, {-0.25, 2, 0}, {100, 0, -3}};
  CwVec3 corners[3];
  g_assert_cmpuint(mesh->triangles->len, ==, 1);
  cw_mesh_triangle_corners(mesh, 0, corners);
  for (int i = 0; i < 3; i++)
    g_assert_cmpfloat(cw_distance(corners[i], expected[i]), ==, 0);
}

static void test_spellings(void) {
  static const char *const files[] = {
      "v 1 .5 0\nv -.25 2. 0\nv 1e2 +0 -3E0\nf 1 2 3",
      "\xef\xbb\xbfv 1 0.5 0\r\nv -0.25 2 0\r\n\r\nv 100 0 -3\r\nf 1 2 3\r\n",
      "v 1 0.5 0\rv -0.25 2 0\rv 100 0 -3\rf 1 2 3\r",
      "  v\t1\t0.5  0 \nv -0.25 2 0 1.0\nv 100 0 -3#note\nf -3 -2 -1 # note\n",
      "v 1 0.5 \\\r\n 0\nv -0.25 2 0\n# C:\\models\\\nv 100 0 -3\nf 1 \\\n2 3\n",
      "# caf\xe9\no caf\xe9\nv 1 0,5 0\nv -0,25 2 0\nv 100 0 -3\ns off\nf 1/1/1 2/1/1 3/1/1\n",
      "# \x8f\xb0\x81\x41\nv 1 0.5 0\ng \x95\x5c\nv -0.25 2 0\nv 100 0 -3\nf 1 2 3\n",
      "V 1 0.5 0\nV -0.25 2 0\nV 100 0 -3\nvt .5\nvn 0 0 1\nF 1//1 2/1 3/-1/-1\n",
  };
  for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autoptr(CwMesh) mesh = must_load(files[i]);
    assert_is_the_triangle(mesh);
    g_assert_cmpuint(mesh->warnings->len, ==, 0);
  }
  gsize size = 0;
  g_autofree char *wide = g_convert(files[0], -1, "UTF-16", "UTF-8", NULL, &size, NULL);
  g_autofree char *path = cw_test_path("wide.obj");
  g_assert_true(cw_file_write(path, wide, size, NULL));
  g_autoptr(CwMesh) mesh = cw_import_loader.load_mesh(path, NULL);
  assert_is_the_triangle(mesh);
}

/* Two names in Shift JIS, and a file whose name has those bytes on disk too. */
static void test_names_are_bytes(void) {
  g_free(cw_test_write("\x8f\xb0.mtl", "newmtl \x8f\xb0\nKd 1 0 0\nnewmtl \x90\xb0\nKd 0 1 0\n"));
  g_autoptr(CwMesh) mesh = must_load("mtllib \x8f\xb0.mtl\n" TRIANGLE
                                     "usemtl \x8f\xb0\nf 1 2 3\nusemtl \x90\xb0\nf 3 2 1\n");
  g_assert_cmpuint(mesh->warnings->len, ==, 0);
  g_assert_cmpfloat(surface_at(mesh, 0)->look.color.green, ==, 0);
  g_assert_cmpfloat(surface_at(mesh, 1)->look.color.green, ==, 1);
  g_assert_true(g_utf8_validate(surface_at(mesh, 0)->material, -1, NULL));
}

static void test_mistakes(void) {
  static const char *const cases[][2] = {
      {"", "mesh.OBJ: the file has no faces"},
      {TRIANGLE, "mesh.OBJ: the file has no faces"},
      {"v 0 0 0\r\n\r\nv 1 0", "mesh.OBJ:3: the line has 2 of the 3 numbers"},
      {"v 0 zero 0\n", "mesh.OBJ:1: \"zero\" is not a number"},
      {"v 0 nan 0\n", "mesh.OBJ:1: \"nan\" is not a number"},
      {"v 0 1e9 0\n", "mesh.OBJ:1: a vertex can be at most"},
      {TRIANGLE "f 1 2", "mesh.OBJ:4: a face needs three corners"},
      {TRIANGLE "f 1 2 4\n", "mesh.OBJ:4: the face refers to \"v\" line number 4, but 3"},
      {TRIANGLE "f 0 1 2\n", "line number 0"},
      {TRIANGLE "f -4 1 2\n", "line number -4"},
      {TRIANGLE "vt 0 0\nf 1/1 2/2 3/1\n", "mesh.OBJ:5: the face refers to \"vt\""},
      {TRIANGLE "f 1 2 3x\n", "\"3x\" is not a corner"},
      {"<?xml version=\"1.0\"?>\n", "mesh.OBJ:1: a line of an OBJ file begins with a keyword"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    GError *error = NULL;
    g_assert_null(load(cases[i][0], &error));
    cw_test_assert_error_says(&error, cases[i][1]);
  }
}

/* A star with random points is concave, and its area is that of the slices from its centre. */
static void test_concave_polygons(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  for (int round = 0; round < 200; round++) {
    size_t count = (size_t)g_rand_int_range(random, 4, 24);
    CwTransform tilt =
        cw_transform_make(cw_vec3(3, 4, 5), 37 * round, 53 * round, 0, cw_vec3(1, 1, 1));
    CwVec3 corners[24];
    uint32_t vertices[24];
    g_autoptr(CwMesh) mesh = cw_mesh_new();
    for (size_t i = 0; i < count; i++) {
      CwVec3 flat = cw_scale(cw_direction(360.0 * i / count, 0), g_rand_int_range(random, 1, 5));
      corners[i] = cw_transform_point(&tilt, flat);
      vertices[i] =
          cw_mesh_add_vertex(mesh, &(CwVertex){{corners[i].x, corners[i].y, corners[i].z}});
    }
    cw_polygon_add(mesh, corners, vertices, count);
    g_assert_cmpuint(mesh->triangles->len, ==, count - 2);
    double expected = 0, covered = 0;
    for (size_t i = 0; i < count; i++)
      expected += cw_length(cw_cross(cw_subtract(corners[i], tilt.origin),
                                     cw_subtract(corners[(i + 1) % count], tilt.origin)));
    for (guint i = 0; i < mesh->triangles->len; i++) {
      CwVec3 t[3];
      cw_mesh_triangle_corners(mesh, i, t);
      CwVec3 area = cw_cross(cw_subtract(t[1], t[0]), cw_subtract(t[2], t[0]));
      g_assert_cmpfloat(cw_dot(area, tilt.y), >, -1e-4);
      covered += cw_length(area);
    }
    g_assert_cmpfloat_with_epsilon(covered, expected, 1e-3);
  }
}

static void test_vertex_attributes(void) {
  g_autoptr(CwMesh) mesh =
      must_load("v 0 0 0 1 0 0.2\nv 1 0 0 0 128 255\nv 1 1 0\nv 0 1 0\nvt 0.25 0.75\n"
                "f 1/1 2/1 3/1\nf 1/1 3/1 4/1\n");
  const CwVertex *vertices = (const CwVertex *)mesh->vertices->data;
  g_assert_cmpuint(mesh->vertices->len, ==, 4);
  g_assert_cmpmem(vertices[0].color, 4, "\xff\x00\x33\xff", 4);
  g_assert_cmpmem(vertices[1].color, 4, "\x00\x80\xff\xff", 4);
  g_assert_cmpfloat(vertices[0].normal[2], ==, 1);
  g_assert_cmpfloat(vertices[0].uv[0], ==, 0.25);
  g_assert_cmpfloat(vertices[0].uv[1], ==, 0.25);
}

static void test_materials(void) {
  g_autofree char *folder = cw_test_path("my art"), *png = cw_test_path("my art/old wall.png");
  g_autoptr(CwImage) image = cw_image_new(3, 2);
  g_mkdir_with_parents(folder, 0700);
  g_assert_true(cw_image_save(image, png, NULL));
  g_free(
      cw_test_write("my art/Two words.mtl",
                    "newmtl Material #25\r\n\tKd 1 .5 0\r\n\td 0.25\r\n"
                    "newmtl wall\nKd 0 0 0\nmap_Kd -s 1 1 1 -clamp on C:\\Users\\me\\OLD WALL.PNG\n"
                    "newmtl lost\nKe 1 1 0\nmap_Kd gone.png\n"));
  g_autoptr(CwMesh) mesh = must_load(
      "mtllib my art\\Two words.mtl\n" TRIANGLE "o Left door\nusemtl Material #25\nf 1 2 3\n"
      "usemtl wall\nf 1 2 3\nusemtl lost\nf 1 2 3\nusemtl other\nf 1 2 3\n");
  g_assert_cmpstr(surface_at(mesh, 0)->node, ==, "Left door");
  g_assert_cmpfloat(surface_at(mesh, 0)->look.color.green, ==, 0.5);
  g_assert_cmpfloat(surface_at(mesh, 0)->look.color.alpha, ==, 0.25);
  g_assert_cmpint(surface_at(mesh, 1)->look.texture->width, ==, 3);
  g_assert_cmpfloat(surface_at(mesh, 1)->look.color.red, ==, 1);
  g_assert_true(surface_at(mesh, 2)->look.glows);
  g_assert_cmpuint(mesh->warnings->len, ==, 2);
  g_assert_nonnull(strstr(mesh->warnings->pdata[0], "gone.png"));
  g_assert_nonnull(strstr(mesh->warnings->pdata[1], "\"other\""));
  g_assert_true(g_ptr_array_find_with_equal_func(mesh->sources, png, g_str_equal, NULL));
}

static void test_what_is_left_out_is_told(void) {
  g_autoptr(CwMesh) mesh =
      must_load("mtllib gone.mtl\n" TRIANGLE "l 1 2\nl 2 3\nusemtl a\nf 1 2 3\n");
  g_assert_cmpuint(mesh->warnings->len, ==, 2);
  g_assert_nonnull(strstr(mesh->warnings->pdata[0], "\"l\""));
  g_assert_nonnull(strstr(mesh->warnings->pdata[1], "gone.mtl"));
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/obj/spellings", test_spellings);
  g_test_add_func("/obj/names-are-bytes", test_names_are_bytes);
  g_test_add_func("/obj/mistakes", test_mistakes);
  g_test_add_func("/obj/concave-polygons", test_concave_polygons);
  g_test_add_func("/obj/vertex-attributes", test_vertex_attributes);
  g_test_add_func("/obj/materials", test_materials);
  g_test_add_func("/obj/what-is-left-out-is-told", test_what_is_left_out_is_told);
  return g_test_run();
}
