/* Whole files of other programs: glTF, GLB, FBX, STL, PLY and images. */
#include "base/file.h"
#include "formats/image_file.h"
#include "import/import.h"
#include "support/support.h"

/* A triangle that faces +Z: three positions, then three texture coordinates. */
static const float triangle[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0.25F};

static GBytes *small_png(void) {
  g_autoptr(CwImage) image = cw_image_new(2, 1);
  memcpy(image->pixels, "\x10\x20\x30\xff\x40\x50\x60\x00", 8);
  return cw_image_encode(image, NULL);
}

static char *write_bytes(const char *name, const void *data, size_t size) {
  char *path = cw_test_path(name);
  g_assert_true(cw_file_write(path, data, size, NULL));
  return path;
}

/* One node scales by 2 and moves 10 along X; its child mirrors X. */
static char *scene_json(const char *buffer, const char *image, size_t image_size) {
  char *json = g_strdup_printf(
      "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],"
      "'nodes':[{'name':'outer','mesh':0,'translation':[10,0,0],'scale':[2,2,2],'children':[1]},"
      "{'name':'mirrored','mesh':0,'scale':[-1,1,1]}],"
      "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1},'material':0}]}],"
      "'materials':[{'name':'paint','doubleSided':true,'pbrMetallicRoughness':"
      "{'baseColorFactor':[0.2140,1,1,0.5],'baseColorTexture':{'index':0}}}],"
      "'textures':[{'source':0}],'images':[{%s}],"
      "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"
      "{'bufferView':0,'byteOffset':36,'componentType':5126,'count':3,'type':'VEC2'}],"
      "'bufferViews':[{'buffer':0,'byteLength':60},{'buffer':0,'byteOffset':60,'byteLength':%zu}],"
      "'buffers':[{%s'byteLength':%zu}]}",
      image, image_size, buffer, sizeof triangle + image_size);
  return g_strdelimit(json, "'", '"');
}

static void append_chunk(GString *glb, const char *kind, const char *data, size_t size) {
  uint32_t padded = (uint32_t)(size + 3) & ~3U;
  g_string_append_len(glb, (const char *)&padded, 4);
  g_string_append_len(glb, kind, 4);
  g_string_append_len(glb, data, (gssize)size);
  g_string_append_len(glb, "   ", (gssize)(padded - size));
}

static GString *make_glb(void) {
  g_autoptr(GBytes) png = small_png();
  g_autofree char *json =
      scene_json("", "'bufferView':1,'mimeType':'image/png'", g_bytes_get_size(png));
  g_autoptr(GString) buffer = g_string_new_len((const char *)triangle, sizeof triangle);
  g_string_append_len(buffer, g_bytes_get_data(png, NULL), (gssize)g_bytes_get_size(png));
  GString *glb = g_string_new_len("glTF\2\0\0\0size", 12);
  append_chunk(glb, "JSON", json, strlen(json));
  append_chunk(glb, "BIN", buffer->str, buffer->len);
  memcpy(glb->str + 8, &(uint32_t){(uint32_t)glb->len}, 4);
  return glb;
}

static void assert_is_the_scene(const char *path) {
  g_autoptr(GError) error = NULL;
  g_autoptr(CwMesh) mesh = cw_import_loader.load_mesh(path, &error);
  g_assert_no_error(error);
  g_assert_cmpuint(mesh->warnings->len, ==, 0);
  g_assert_cmpuint(mesh->triangles->len, ==, 2);
  g_assert_cmpfloat(cw_distance(mesh->bounds.low, cw_vec3(8, 0, 0)), ==, 0);
  g_assert_cmpfloat(cw_distance(mesh->bounds.high, cw_vec3(12, 2, 0)), ==, 0);
  for (uint32_t i = 0; i < 2; i++) {
    CwVec3 corners[3];
    cw_mesh_triangle_corners(mesh, i, corners);
    g_assert_cmpfloat(cw_triangle_normal(corners).z, ==, 1);
    const CwVertex *top = &g_array_index(mesh->vertices, CwVertex, 3 * i + 2);
    g_assert_cmpfloat(top->normal[2], ==, 1);
    g_assert_cmpfloat(top->uv[1], ==, 0.25);
  }
  const CwSurface *surface = &g_array_index(mesh->surfaces, CwSurface, 1);
  g_assert_cmpstr(surface->node, ==, "mirrored");
  g_assert_cmpstr(surface->material, ==, "paint");
  g_assert_true(surface->look.double_sided);
  /* The colour is linear in the file, and a material is opaque unless it says otherwise. */
  g_assert_cmpfloat_with_epsilon(surface->look.color.red, 0.5, 1e-3);
  g_assert_cmpfloat(surface->look.color.alpha, ==, 1);
  g_assert_cmpmem(surface->look.texture->pixels, 8, "\x10\x20\x30\xff\x40\x50\x60\xff", 8);
}

static void test_glb(void) {
  g_autoptr(GString) glb = make_glb();
  g_autofree char *path = write_bytes("scène.GLB", glb->str, glb->len);
  assert_is_the_scene(path);
}

static void test_gltf_with_other_files(void) {
  g_autoptr(GBytes) png = small_png();
  g_free(write_bytes("old wall.png", g_bytes_get_data(png, NULL), g_bytes_get_size(png)));
  g_free(write_bytes("scene.bin", triangle, sizeof triangle));
  g_autofree char *json = scene_json("'uri':'scene.bin',", "'uri':'old%20wall.png'", 0);
  g_autofree char *path = cw_test_write("scene.gltf", json);
  assert_is_the_scene(path);
}

#define PLY_ELEMENTS                                                                               \
  "element vertex 3\nproperty float x\nproperty float y\nproperty float z\nelement face 1\n"       \
  "property list uchar int vertex_indices\nend_header\n"
#define FILE_OF(name, bytes, spare)                                                                \
  { name, bytes, sizeof(bytes) - 1, spare }

static void test_stl_and_ply(void) {
  static const struct {
    const char *name, *bytes;
    size_t size, spare; /* how many bytes at the end say nothing */
  } files[] = {
      FILE_OF("a.stl",
              "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\n"
              "vertex 0 3 0\nendloop\nendfacet\nendsolid a\n",
              3),
      FILE_OF("a.ply", "ply\nformat ascii 1.0\n" PLY_ELEMENTS "0 0 0\n2 0 0\n0 3 0\n3 0 1 2\n", 1),
      FILE_OF("b.ply",
              "ply\nformat binary_big_endian 1.0\n" PLY_ELEMENTS
              "\0\0\0\0\0\0\0\0\0\0\0\0\x40\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x40\x40\0\0\0\0\0\0"
              "\3\0\0\0\0\0\0\0\1\0\0\0\2",
              0),
  };
  for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autofree char *path = write_bytes(files[i].name, files[i].bytes, files[i].size);
    g_autoptr(CwMesh) mesh = cw_import_loader.load_mesh(path, NULL);
    g_assert_cmpuint(mesh->triangles->len, ==, 1);
    g_assert_cmpfloat(cw_distance(mesh->bounds.high, cw_vec3(2, 3, 0)), ==, 0);
    for (size_t size = files[i].size - files[i].spare - 1; size > 16; size -= 7) {
      GError *error = NULL;
      g_free(write_bytes(files[i].name, files[i].bytes, size));
      g_assert_null(cw_import_loader.load_mesh(path, &error));
      cw_test_assert_error_says(&error, "the file is cut short");
    }
  }
}

/* A floor in inches, 2 m to the right, 3 m to the front and 5 m up, in each frame that FBX has. */
static void test_fbx_axes(void) {
  static const int orders[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
  static const double corners[3][3] = {{0, 5, 0}, {0, 5, 3}, {2, 5, 0}};
  static const char *const names[] = {"Coord", "Up", "Front"};
  for (int frame = 0; frame < 6 * 8; frame++) {
    g_autoptr(GString) text = g_string_new(
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
        "GlobalSettings: {\nProperties70: {\nP: 'UnitScaleFactor', 'double', 'Number', '', 2.54\n");
    double stored[9];
    for (int axis = 0; axis < 3; axis++) {
      int sign = frame >> axis & 1 ? -1 : 1, own = orders[frame / 8][axis];
      g_string_append_printf(
          text,
          "P: '%sAxis', 'int', 'Integer', '', %d\nP: '%sAxisSign', 'int', 'Integer', '', %d\n",
          names[axis], own, names[axis], sign);
      for (int corner = 0; corner < 3; corner++)
        stored[3 * corner + own] = sign * corners[corner][axis] / 0.0254;
    }
    g_string_append(text,
                    "}\n}\nObjects: {\nGeometry: 1, 'Geometry::a', 'Mesh' {\nVertices: *9 {\na: ");
    for (int i = 0; i < 9; i++)
      g_string_append_printf(text, "%f%s", stored[i], i < 8 ? "," : "\n}\n");
    g_string_append(text, "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\nModel: 2, 'Model::a', 'Mesh' "
                          "{\nVersion: 232\n}\n}\n"
                          "Connections: {\nC: 'OO',2,0\nC: 'OO',1,2\n}\n");
    g_autofree char *path = cw_test_write("a.fbx", g_strdelimit(text->str, "'", '"'));
    g_autoptr(CwMesh) mesh = cw_import_loader.load_mesh(path, NULL);
    g_assert_cmpfloat(cw_distance(mesh->bounds.low, cw_vec3(0, 5, 0)), <, 1e-5);
    g_assert_cmpfloat(cw_distance(mesh->bounds.high, cw_vec3(2, 5, 3)), <, 1e-5);
  }
}

static void test_bad_meshes(void) {
  g_autoptr(GString) glb = make_glb();
  GError *error = NULL;
  for (size_t size = 0; size < glb->len - 4; size += 61) {
    g_autofree char *path = write_bytes("short.glb", glb->str, size);
    g_assert_null(cw_import_loader.load_mesh(path, &error));
    cw_test_assert_error_says(&error,
                              size ? "the file is cut short" : "short.glb: the file is empty");
  }
  g_assert_null(cw_import_loader.load_mesh("/model.blend", &error));
  cw_test_assert_error_says(&error, "/model.blend: a mesh must be");
}

static void test_bad_images(void) {
  g_autoptr(GBytes) png = small_png();
  GError *error = NULL;
  for (size_t size = 0; size < g_bytes_get_size(png); size++) {
    g_autoptr(GBytes) part = g_bytes_new_from_bytes(png, 0, size);
    g_assert_null(cw_image_decode(part, "short.png", &error));
    cw_test_assert_error_says(&error, "short.png: ");
  }
  g_autofree char *text = cw_test_write("text.png", "This is no picture.");
  g_assert_null(cw_import_loader.load_image(text, &error));
  cw_test_assert_error_says(&error, "text.png: the image can't be read");

  g_autoptr(CwImage) wide = cw_image_new(CW_MAX_IMAGE_SIDE + 1, 1);
  g_autoptr(GBytes) too_wide = cw_image_encode(wide, NULL);
  g_assert_null(cw_image_decode(too_wide, "wide.png", &error));
  cw_test_assert_error_says(&error, "at most 16384 pixels");
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/import/glb", test_glb);
  g_test_add_func("/import/gltf-with-other-files", test_gltf_with_other_files);
  g_test_add_func("/import/stl-and-ply", test_stl_and_ply);
  g_test_add_func("/import/fbx-axes", test_fbx_axes);
  g_test_add_func("/import/bad-meshes", test_bad_meshes);
  g_test_add_func("/import/bad-images", test_bad_images);
  return g_test_run();
}
