/* Files that gltfpack and Draco's encoder have compressed must give the shape that went in. */
#include "base/file.h"
#include "import/gltf_files.h"

#define SIDE 12

static void run(const char *command) {
  g_auto(GStrv) words = g_strsplit(command, " ", -1);
  g_autofree char *folder = cw_test_path("");
  g_autoptr(GError) error = NULL;
  int status = 0;
  g_spawn_sync(folder, words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL,
               NULL, NULL, &status, &error);
  g_assert_no_error(error);
  g_assert_cmpint(status, ==, 0);
}

static double height_at(double x, double z) {
  return sin(x / 2) + z / 4;
}

static void write_hills(void) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (int z = 0; z <= SIDE; z++)
    for (int x = 0; x <= SIDE; x++)
      g_string_append_printf(text, "v %d %f %d\n", x, height_at(x, z), z);
  for (int z = 0; z < SIDE; z++)
    for (int x = 0; x < SIDE; x++) {
      int near = z * (SIDE + 1) + x + 1, far = near + SIDE + 1;
      g_string_append_printf(text, "f %d %d %d\nf %d %d %d\n", near, far, far + 1, near, far + 1,
                             near + 1);
    }
  g_free(cw_test_write("hills.obj", text->str));
}

static void assert_is_the_hills(const CwMesh *mesh) {
  g_assert_cmpuint(mesh->warnings->len, ==, 0);
  g_assert_cmpuint(mesh->triangles->len, ==, (guint)(2 * SIDE * SIDE));
  g_assert_cmpfloat_with_epsilon(cw_test_upward_area(mesh), SIDE * SIDE, 0.2);
  for (guint i = 0; i < mesh->vertices->len; i++) {
    const float *at = g_array_index(mesh->vertices, CwVertex, i).position;
    g_assert_cmpfloat_with_epsilon(at[1], height_at(at[0], at[2]), 0.01);
  }
}

static void test_gltfpack(const void *flags) {
  write_hills();
  g_autofree char *command = g_strconcat("gltfpack -i hills.obj -o packed.glb ", flags, NULL);
  run(command);
  g_autofree char *path = cw_test_path("packed.glb");
  g_autoptr(CwMesh) mesh = cw_import_loader.load_mesh(path, NULL);
  assert_is_the_hills(mesh);
}

static CwValue *round_draco(size_t size) {
  g_autofree char *json = g_strdup_printf(
      "{'asset': {'version': '2.0'}, 'extensionsRequired': ['KHR_draco_mesh_compression'],"
      "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, "
      "'indices': 1,"
      "'extensions': {'KHR_draco_mesh_compression': {'bufferView': 0, 'attributes': {'POSITION': "
      "0}}}}]}],"
      "'accessors': [{'type': 'VEC3', 'componentType': 5126, 'count': %d},"
      "{'type': 'SCALAR', 'componentType': 5123, 'count': %d}],"
      "'bufferViews': [{'buffer': 0, 'byteLength': %zu}], 'buffers': [{'uri': 'hills.drc'}]}",
      (SIDE + 1) * (SIDE + 1), 6 * SIDE * SIDE, size);
  return cw_test_value(json);
}

static void test_draco(void) {
  write_hills();
  run("draco_encoder -i hills.obj -o hills.drc -qp 14");
  g_autofree char *path = cw_test_path("hills.drc");
  g_autoptr(GBytes) packed = cw_file_read(path, NULL);
  g_autoptr(CwMesh) mesh = cw_test_gltf_read(round_draco(g_bytes_get_size(packed)));
  assert_is_the_hills(mesh);
  cw_test_gltf_refused(round_draco(g_bytes_get_size(packed) / 2), "the compressed data is damaged");
}

/* Normals, rotations and clips go through meshopt's filters here. */
static void test_packed_character(void) {
  g_autofree char *path = cw_test_data_path("characters/robot.glb");
  if (!path)
    return;
  g_autofree char *copy = cw_test_path("robot.glb"), *packed_path = cw_test_path("packed.glb");
  g_autoptr(GBytes) bytes = cw_file_read(path, NULL);
  g_assert_true(cw_file_write(copy, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL));
  run("gltfpack -i robot.glb -o packed.glb -cc");
  g_autoptr(CwMesh) plain = cw_import_loader.load_mesh(copy, NULL);
  g_autoptr(CwMesh) packed = cw_import_loader.load_mesh(packed_path, NULL);
  cw_test_assert_bounds(packed, plain->bounds.low, plain->bounds.high, 0.01);
  g_assert_cmpuint(packed->skeleton.animations->len, ==, plain->skeleton.animations->len);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_data_func("/gltfpack/floats", "-noq", test_gltfpack);
  g_test_add_data_func("/gltfpack/quantized", "-kn", test_gltfpack);
  g_test_add_data_func("/gltfpack/meshopt", "-c", test_gltfpack);
  g_test_add_data_func("/gltfpack/filters", "-cc", test_gltfpack);
  g_test_add_func("/gltfpack/character", test_packed_character);
  g_test_add_func("/draco", test_draco);
  return g_test_run();
}
