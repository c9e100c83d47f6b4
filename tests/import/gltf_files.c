#include "import/gltf_files.h"

static double append(CwValue *gltf, const char *list, CwValue *item) {
  return (double)cw_value_count(cw_value_append_to(gltf, list, item)) - 1;
}

CwValue *cw_test_gltf_add(CwValue *gltf, const char *fields, const void *data, size_t size) {
  CwValue *buffer = cw_value_new_map(), *view = cw_value_new_map();
  CwValue *accessor = cw_test_value(fields);
  g_autofree char *encoded = g_base64_encode(data, size);
  g_autofree char *uri = g_strconcat("data:application/octet-stream;base64,", encoded, NULL);
  cw_value_set_text(buffer, "uri", uri);
  cw_value_set_number(buffer, "byteLength", (double)size);
  cw_value_set_number(view, "buffer", append(gltf, "buffers", buffer));
  cw_value_set_number(view, "byteLength", (double)size);
  cw_value_set_number(accessor, "bufferView", append(gltf, "bufferViews", view));
  if (!cw_value_get(accessor, "componentType"))
    cw_value_set_number(accessor, "componentType", 5126);
  append(gltf, "accessors", accessor);
  return accessor;
}

CwValue *cw_test_gltf(const char *changes) {
  static const float positions[] = {0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0};
  static const uint8_t indices[] = {0, 1, 2, 0, 2, 3};
  static const float uvs[] = {0, 0, 0, 1, 1, 1, 1, 0};
  g_autoptr(CwValue) usual = cw_test_value(
      "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}],"
      "'materials': [{}], 'meshes': [{'primitives': [{'indices': 1, 'material': 0,"
      "'attributes': {'POSITION': 0, 'TEXCOORD_0': 2}}]}]}");
  g_autoptr(CwValue) changed = cw_test_value(changes);
  CwValue *gltf = cw_value_merge(usual, changed);
  cw_test_gltf_add(gltf, "{'type': 'VEC3', 'count': 4, 'min': [0, 0, 0], 'max': [1, 0, 1]}",
                   positions, sizeof positions);
  cw_test_gltf_add(gltf, "{'type': 'SCALAR', 'count': 6, 'componentType': 5121}", indices,
                   sizeof indices);
  cw_test_gltf_add(gltf, "{'type': 'VEC2', 'count': 4}", uvs, sizeof uvs);
  return gltf;
}

char *cw_test_gltf_write(const CwValue *gltf) {
  g_autofree char *text = cw_json_format(gltf, 0);
  return cw_test_write("a.gltf", text);
}

static CwMesh *write_and_read(CwValue *gltf, GError **error) {
  g_autofree char *path = cw_test_gltf_write(gltf);
  cw_value_unref(gltf);
  return cw_import_loader.load_mesh(path, error);
}

CwMesh *cw_test_gltf_read(CwValue *gltf) {
  g_autoptr(GError) error = NULL;
  CwMesh *mesh = write_and_read(gltf, &error);
  g_assert_no_error(error);
  return mesh;
}

void cw_test_gltf_refused(CwValue *gltf, const char *cause) {
  GError *error = NULL;
  g_assert_null(write_and_read(gltf, &error));
  cw_test_assert_error_says(&error, cause);
}

void cw_test_assert_bounds(const CwMesh *mesh, CwVec3 low, CwVec3 high, double tolerance) {
  g_assert_cmpfloat(cw_distance(mesh->bounds.low, low), <=, tolerance);
  g_assert_cmpfloat(cw_distance(mesh->bounds.high, high), <=, tolerance);
}

double cw_test_upward_area(const CwMesh *mesh) {
  double area = 0;
  for (guint i = 0; i < mesh->triangles->len; i++) {
    CwVec3 corners[3];
    cw_mesh_triangle_corners(mesh, i, corners);
    area +=
        cw_cross(cw_subtract(corners[1], corners[0]), cw_subtract(corners[2], corners[0])).y / 2;
  }
  return area;
}
