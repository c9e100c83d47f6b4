/* glTF's textures and alpha modes, and that they and the nodes' names last through the exports. */
#include "base/file.h"
#include "formats/glb_export.h"
#include "formats/package.h"
#include "import/gltf_files.h"

#include <webp/encode.h>

/* Red, with alphas of 20, 100 and 255. */
static const uint8_t texels[] = {255, 0, 0, 20, 255, 0, 0, 100, 255, 0, 0, 255};

static CwValue *textured(const char *material, const char *reference, const char *sampler) {
  uint8_t *webp = NULL;
  size_t size = WebPEncodeLosslessRGBA(texels, 3, 1, sizeof texels, &webp);
  g_autofree char *path = cw_test_path("red.webp");
  g_assert_true(cw_file_write(path, webp, size, NULL));
  WebPFree(webp);
  g_autofree char *changes = g_strdup_printf(
      "{'materials': [{%s 'pbrMetallicRoughness': {'baseColorTexture': {%s 'index': 0}}}],"
      "'textures': [{'sampler': 0, 'extensions': {'EXT_texture_webp': {'source': 0}}}],"
      "'samplers': [{%s}], 'images': [{'uri': 'red.webp'}], 'extensionsRequired': "
      "['EXT_texture_webp'],"
      "'meshes': [{'primitives': [{'indices': 1, 'material': 0,"
      "'attributes': {'POSITION': 0, 'TEXCOORD_0': 2, 'TEXCOORD_1': 3}}]}]}",
      material, reference, sampler);
  CwValue *gltf = cw_test_gltf(changes);
  cw_test_gltf_add(gltf, "{'type': 'VEC2', 'count': 4, 'componentType': 5123, 'normalized': true}",
                   (uint16_t[]){0, 0, 0, 0, 13107, 26214, 0, 0}, 16);
  return gltf;
}

static const CwSurfaceLook *look_of(const CwMesh *mesh) {
  return &g_array_index(mesh->surfaces, CwSurface, mesh->surfaces->len - 1).look;
}

static void test_texture_coordinates(void) {
  static const struct {
    const char *reference;
    double u,
        v; /* of the corner whose own are (1, 1) in the first set, and (0.2, 0.4) in the next */
  } cases[] = {
      {"", 1, 1},
      {"'texCoord': 1,", 0.2, 0.4},
      {"'extensions': {'KHR_texture_transform': {'scale': [2, 3], 'offset': [0.5, 0]}},", 2.5, 3},
      {"'extensions': {'KHR_texture_transform': {'texCoord': 1, 'rotation': 1.5707963}},", 0.4,
       -0.2},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(CwMesh) mesh = cw_test_gltf_read(textured("", cases[i].reference, ""));
    const float *uv = g_array_index(mesh->vertices, CwVertex, 2).uv;
    g_assert_cmpfloat_with_epsilon(uv[0], cases[i].u, 1e-6);
    g_assert_cmpfloat_with_epsilon(uv[1], cases[i].v, 1e-6);
  }
}

static CwLevel *level_with(const CwValue *gltf, const char *skip_nodes) {
  g_autofree char *path = cw_test_gltf_write(gltf);
  g_autofree char *model = g_strdup_printf("{'mesh': '%s', 'skip_nodes': '%s'}", path, skip_nodes);
  CwLevel *level = cw_level_create(cw_grid(CW_GRID_SQUARE, 1), &cw_import_loader);
  cw_test_define(level, "model", "art", model);
  cw_test_place(level, "{'type': 'prop', 'model': 'art', 'at': [0, 0, 0]}");
  return level;
}

static const CwModel *model_of(const CwLevel *level) {
  return cw_level_entity(level, 1)->parts[0].model;
}

static CwPackage *through_package(const CwLevel *level) {
  g_autofree char *path = cw_test_path("a.cwmap");
  g_assert_true(cw_package_save(level, path, &(CwPackageOptions){0}, NULL));
  return cw_package_load(path, &cw_import_loader, NULL);
}

static CwMesh *through_glb(const CwLevel *level) {
  g_autofree char *path = cw_test_path("out.glb");
  g_assert_true(cw_glb_export(level, path, &(CwGlbOptions){0}, NULL));
  return cw_import_loader.load_mesh(path, NULL);
}

static void test_alpha_and_samplers(void) {
  static const struct {
    const char *material;
    CwAlphaMode mode;
    uint8_t alphas[3];
  } cases[] = {
      {"", CW_ALPHA_OPAQUE, {255, 255, 255}},
      {"'alphaMode': 'BLEND',", CW_ALPHA_BLEND, {20, 100, 255}},
      {"'alphaMode': 'MASK',", CW_ALPHA_MASK, {20, 100, 255}},
      {"'alphaMode': 'MASK', 'alphaCutoff': 0.25,", CW_ALPHA_MASK, {20, 128, 255}},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(CwValue) gltf =
        textured(cases[i].material, "", "'wrapS': 33071, 'wrapT': 33648, 'magFilter': 9729");
    g_autoptr(CwLevel) level = level_with(gltf, "");
    g_autoptr(CwMesh) exported = through_glb(level);
    g_autoptr(CwPackage) package = through_package(level);
    const CwMesh *meshes[] = {cw_asset_mesh(model_of(level)->asset), exported,
                              cw_asset_mesh(model_of(package->level)->asset)};
    for (size_t j = 0; j < G_N_ELEMENTS(meshes); j++) {
      const CwSurfaceLook *look = look_of(meshes[j]);
      g_assert_cmpint(look->alpha_mode, ==, cases[i].mode);
      g_assert_cmpint(look->sampler.wrap_u, ==, CW_WRAP_CLAMP);
      g_assert_cmpint(look->sampler.wrap_v, ==, CW_WRAP_MIRROR);
      g_assert_cmpint(look->sampler.filter, ==, CW_FILTER_LINEAR);
      for (int x = 0; x < 3; x++)
        g_assert_cmpuint(look->texture->pixels[4 * x + 3], ==, cases[i].alphas[x]);
    }
  }
}

static void test_missing_texture(void) {
  CwValue *gltf = textured("", "", "");
  cw_value_set(gltf, "images", cw_test_value("[{'uri': 'lost.png'}]"));
  g_autoptr(CwMesh) mesh = cw_test_gltf_read(gltf);
  g_assert_null(look_of(mesh)->texture);
  g_assert_nonnull(strstr(mesh->warnings->pdata[0], "lost.png"));
}

static void test_skipped_nodes(void) {
  g_autoptr(CwValue) gltf =
      cw_test_gltf("{'scenes': [{'nodes': [0, 1]}], 'nodes': [{'name': 'floor', 'mesh': 0},"
                   "{'name': 'Triggers', 'children': [2]}, {'name': 'gate', 'mesh': 0, "
                   "'translation': [5, 0, 0]}]}");
  g_autoptr(CwLevel) level = level_with(gltf, "sky , trigger*");
  g_autoptr(CwPackage) package = through_package(level);
  const CwModel *models[] = {model_of(level), model_of(package->level)};
  for (int i = 0; i < 2; i++) {
    cw_test_assert_bounds(cw_model_collision_mesh(models[i]), cw_vec3(0, 0, 0), cw_vec3(1, 0, 1),
                          0);
    cw_test_assert_bounds(cw_asset_mesh(models[i]->asset), cw_vec3(0, 0, 0), cw_vec3(6, 0, 1), 0);
  }

  /* An earlier release would bake the trigger in, so it must refuse this level, and no other. */
  g_autoptr(GBytes) newer = cw_level_format(level, "/");
  cw_test_define(level, "model", "art", "{'mesh': 'builtin:crate'}");
  g_autoptr(GBytes) older = cw_level_format(level, "/");
  g_assert_nonnull(g_strstr_len(g_bytes_get_data(newer, NULL), 70, "<level version=\"2\""));
  g_assert_nonnull(g_strstr_len(g_bytes_get_data(older, NULL), 70, "<level version=\"1\""));
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/gltf/texture-coordinates", test_texture_coordinates);
  g_test_add_func("/gltf/alpha-and-samplers", test_alpha_and_samplers);
  g_test_add_func("/gltf/missing-texture", test_missing_texture);
  g_test_add_func("/gltf/skipped-nodes", test_skipped_nodes);
  return g_test_run();
}
