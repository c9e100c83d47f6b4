/* Where glTF puts its triangles, and what it refuses. */
#include "import/gltf_files.h"

#define MESH(primitive) "'meshes': [{'primitives': [{" primitive "}]}]"

static void test_quantized(void) {
  static const int16_t positions[] = {-32768, 0, 0,     0, -32767, 0, 32767, 0,
                                      32767,  0, 32767, 0, 32767,  0, 0,     0};
  for (int normalized = 0; normalized < 2; normalized++) {
    CwValue *gltf = cw_test_gltf("{" MESH("'indices': 1, 'attributes': {'POSITION': 3}") "}");
    cw_value_set_bool(cw_test_gltf_add(gltf, "{'type': 'VEC3', 'count': 4, 'componentType': 5122}",
                                       positions, sizeof positions),
                      "normalized", normalized);
    cw_value_set_number((CwValue *)cw_value_item(cw_value_get(gltf, "bufferViews"), 3),
                        "byteStride", 8);
    g_autoptr(CwMesh) mesh = cw_test_gltf_read(gltf);
    double most = normalized ? 1 : 32767;
    cw_test_assert_bounds(mesh, cw_vec3(normalized ? -1 : -32768, 0, 0), cw_vec3(most, 0, most), 0);
  }
}

static void test_strips_and_fans(void) {
  static const uint8_t orders[][4] = {{0, 1, 3, 2}, {0, 1, 2, 3}};
  static const char *const files[] = {
      "{" MESH("'mode': 5, 'indices': 3, 'attributes': {'POSITION': 0}") "}",
      "{" MESH("'mode': 6, 'indices': 3, 'attributes': {'POSITION': 0}") "}"};
  for (int i = 0; i < 2; i++) {
    CwValue *gltf = cw_test_gltf(files[i]);
    cw_test_gltf_add(gltf, "{'type': 'SCALAR', 'count': 4, 'componentType': 5121}", orders[i], 4);
    g_autoptr(CwMesh) mesh = cw_test_gltf_read(gltf);
    g_assert_cmpfloat(cw_test_upward_area(mesh), ==, 1);
  }
}

/* A sparse target lifts one corner by 8 m; the node's weight comes before the mesh's. */
static void test_morph_weights(void) {
  static const char *const nodes[] = {"[{'mesh': 0}]", "[{'mesh': 0, 'weights': [0.25]}]"};
  for (int i = 0; i < 2; i++) {
    CwValue *gltf =
        cw_test_gltf("{'meshes': [{'weights': [0.5], 'primitives': [{'indices': 1,"
                     "'attributes': {'POSITION': 0}, 'targets': [{'POSITION': 4}]}]}]}");
    cw_value_set(gltf, "nodes", cw_test_value(nodes[i]));
    cw_test_gltf_add(gltf, "{'type': 'VEC3', 'count': 1}", (float[]){0, 8, 0}, 12);
    cw_value_append_to(
        gltf, "accessors",
        cw_test_value("{'type': 'VEC3', 'count': 4, 'componentType': 5126, 'sparse': {'count': 1,"
                      "'indices': {'bufferView': 1, 'byteOffset': 1, 'componentType': 5121},"
                      "'values': {'bufferView': 3}}}"));
    g_autoptr(CwMesh) mesh = cw_test_gltf_read(gltf);
    cw_test_assert_bounds(mesh, cw_vec3(0, 0, 0), cw_vec3(1, i ? 2 : 4, 1), 0);
  }
}

/* An instance applies before its node. The mirrored one still faces up. */
static void test_instances(void) {
  CwValue *gltf = cw_test_gltf(
      "{'nodes': [{'mesh': 0, 'scale': [2, 2, 2], 'extensions':"
      "{'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': 3, 'SCALE': 4}}}}]}");
  cw_test_gltf_add(gltf, "{'type': 'VEC3', 'count': 2}", (float[]){10, 0, 0, 20, 1, 0}, 24);
  cw_test_gltf_add(gltf, "{'type': 'VEC3', 'count': 2}", (float[]){-1, 1, 1, 3, 1, 1}, 24);
  g_autoptr(CwMesh) mesh = cw_test_gltf_read(gltf);
  cw_test_assert_bounds(mesh, cw_vec3(18, 0, 0), cw_vec3(46, 2, 2), 0);
  g_assert_cmpfloat(cw_test_upward_area(mesh), ==, 4 + 12);
}

static CwValue *skinned_square(void) {
  CwValue *gltf = cw_test_gltf(
      "{'scenes': [{'nodes': [0, 1]}], 'nodes': [{'mesh': 0, 'skin': 0, 'scale': [0.01, 0.01, "
      "0.01]},"
      "{'name': 'hip', 'translation': [0, 4, 0], 'children': [2]}, {'name': 'knee', 'translation': "
      "[0, 8, 0]}],"
      "'skins': [{'joints': [1, 2], 'inverseBindMatrices': 5}],"
      "'animations': [{'name': 'kick', 'samplers': [{'input': 6, 'output': 7, 'interpolation': "
      "'STEP'}],"
      "'channels': [{'sampler': 0, 'target': {'node': 2, 'path': 'translation'}}]}]," MESH(
          "'indices': 1, 'attributes': {'POSITION': 0, 'JOINTS_0': 3, 'WEIGHTS_0': 4}") "}");
  static const uint8_t joints[16] = {0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0};
  static const float weights[16] = {1, 0, 0, 0, 1, 0, 0, 0, 0.75F, 0.25F, 0, 0, 1};
  static const float inverses[32] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1,
                                     1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1};
  cw_test_gltf_add(gltf, "{'type': 'VEC4', 'count': 4, 'componentType': 5121}", joints, 16);
  cw_test_gltf_add(gltf, "{'type': 'VEC4', 'count': 4}", weights, sizeof weights);
  cw_test_gltf_add(gltf, "{'type': 'MAT4', 'count': 2}", inverses, sizeof inverses);
  cw_test_gltf_add(gltf, "{'type': 'SCALAR', 'count': 2}", (float[]){0, 1.5F}, 8);
  cw_test_gltf_add(gltf, "{'type': 'VEC3', 'count': 2}", (float[]){0, 8, 0, 5, 8, 0}, 24);
  return gltf;
}

static void assert_bindings_give_the_vertices(const CwMesh *mesh) {
  const CwSkeleton *skeleton = &mesh->skeleton;
  g_autofree CwTransform *rest = cw_skeleton_rest_transforms(skeleton);
  g_assert_cmpuint(skeleton->bindings->len, ==, mesh->vertices->len);
  for (guint i = 0; i < mesh->vertices->len; i++) {
    const CwBinding *binding = &g_array_index(skeleton->bindings, CwBinding, i);
    const float *from = binding->position,
                *to = g_array_index(mesh->vertices, CwVertex, i).position;
    CwVec3 sum = {0};
    for (int j = 0; j < 4; j++) {
      const CwJoint *joint = &g_array_index(skeleton->joints, CwJoint, binding->joints[j]);
      CwVec3 held = cw_transform_point(&joint->inverse_bind, cw_vec3(from[0], from[1], from[2]));
      sum =
          cw_add(sum, cw_scale(cw_transform_point(&rest[joint->node], held), binding->weights[j]));
    }
    g_assert_cmpfloat(cw_distance(sum, cw_vec3(to[0], to[1], to[2])), <, 1e-4);
  }
}

static void test_skin(void) {
  g_autoptr(CwMesh) mesh = cw_test_gltf_read(skinned_square());
  cw_test_assert_bounds(mesh, cw_vec3(0, 4 - 1, 0), cw_vec3(1, 0.75 * 3 + 0.25 * 11, 1), 0);
  assert_bindings_give_the_vertices(mesh);
  const CwAnimation *kick = &g_array_index(mesh->skeleton.animations, CwAnimation, 0);
  const CwAnimationTrack *track = &g_array_index(kick->tracks, CwAnimationTrack, 0);
  const CwNode *knee = cw_skeleton_node(&mesh->skeleton, track->node);
  g_assert_cmpstr(kick->name, ==, "kick");
  g_assert_cmpfloat(kick->duration, ==, 1.5);
  g_assert_cmpint(track->interpolation, ==, CW_INTERPOLATION_STEP);
  g_assert_cmpfloat(g_array_index(track->values, float, 3), ==, 5);
  g_assert_cmpstr(knee->name, ==, "knee");
  g_assert_cmpstr(cw_skeleton_node(&mesh->skeleton, knee->parent)->name, ==, "hip");
}

static void test_characters(void) {
  static const char *const names[] = {"characters/robot.glb", "characters/character.glb"};
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *path = cw_test_data_path(names[i]);
    if (!path)
      return;
    g_autoptr(CwMesh) mesh = cw_import_loader.load_mesh(path, NULL);
    g_assert_cmpuint(mesh->warnings->len, ==, 0);
    g_assert_cmpuint(mesh->skeleton.animations->len, >, 0);
    assert_bindings_give_the_vertices(mesh);
  }
}

static void test_what_is_left_out(void) {
  static const char *const files[][2] = {
      {"{'extensionsRequired': ['KHR_lights_punctual'], 'cameras': [{'type': 7}], 'extensions':"
       "{'KHR_lights_punctual': {'lights': [{'name': 'a'}, {'name': 'a', 'range': 'far'}]}}}",
       NULL},
      {"{'scenes': null}", NULL},
      {"{'extensionsUsed': ['ACME_displacement']}", "ACME_displacement is not supported"},
      {"{'scenes': [{'nodes': [0]}, {}]}", "of its 2 scenes"},
      {"{'animations': [{'channels': [{'sampler': 3}]}]}", "a clip is left out"},
      {"{'meshes': [{'primitives': [{'indices': 1, 'attributes': {'POSITION': 0}},"
       "{'mode': 1, 'attributes': {'POSITION': 0}}]}]}",
       "points and lines are left out"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autoptr(CwMesh) mesh = cw_test_gltf_read(cw_test_gltf(files[i][0]));
    g_assert_cmpfloat(cw_test_upward_area(mesh), ==, 1);
    g_assert_cmpuint(mesh->warnings->len, ==, files[i][1] != NULL);
    if (files[i][1])
      g_assert_nonnull(strstr(mesh->warnings->pdata[0], files[i][1]));
  }
}

static void test_refusals(void) {
  static const char *const files[][2] = {
      {"{'extensionsRequired': ['ACME_splines']}",
       "a.gltf: extensionsRequired: ACME_splines is not"},
      {"{'asset': {'version': '1.0'}}", "asset.version: only glTF 2"},
      {"{'nodes': [{'mesh': 0, 'scale': [1, '2', 1]}]}", "nodes[0].scale[1]: it must be a number"},
      {"{'nodes': [{'mesh': 0, 'scale': [1, null, 1]}]}", "nodes[0].scale[1]: it must be a number"},
      {"{'nodes': [{'mesh': 0, 'translation': [1, 2]}]}", "translation: it must be 3 numbers"},
      {"{'nodes': [{'mesh': 0.5}]}", "nodes[0].mesh: it must be a whole number"},
      {"{'nodes': [{'mesh': 1}]}", "there is no meshes[1]"},
      {"{'nodes': [{'mesh': 0, 'children': [0]}]}", "nodes[0]: it is in the tree twice"},
      {"{'nodes': [{'mesh': 0, 'translation': [2e6, 0, 0]}]}", "is not within 1000000"},
      {"{" MESH("'attributes': {'POSITION': 0}") "}", "4 corners make no whole triangles"},
      {"{" MESH("'attributes': {'POSITION': 2}") "}", "VEC2 doesn't suit POSITION"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
    cw_test_gltf_refused(cw_test_gltf(files[i][0]), files[i][1]);

  static const char *const accessors[][2] = {
      {"{'type': 'VEC3', 'count': 4}", "accessors[3]: element 3 is not a finite number"},
      {"{'type': 'VEC3', 'count': 3}", "accessors[1]: element 5 is 3, but there are only 3"},
      {"{'type': 'VEC3', 'count': 5}", "accessors[3]: it ends at byte 60"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(accessors); i++) {
    CwValue *gltf = cw_test_gltf("{" MESH("'indices': 1, 'attributes': {'POSITION': 3}") "}");
    cw_test_gltf_add(gltf, accessors[i][0], (float[12]){[10] = NAN}, 48);
    cw_test_gltf_refused(gltf, accessors[i][1]);
  }

  CwValue *gltf = cw_test_gltf("{'nodes': [{'mesh': 0, 'extensions':"
                               "{'EXT_mesh_gpu_instancing': {'attributes': {'SCALE': 3}}}}]}");
  cw_value_append_to(gltf, "accessors",
                     cw_test_value("{'type': 'VEC3', 'count': 10000001, 'componentType': 5126}"));
  cw_test_gltf_refused(gltf, "at most 20000000 triangles");
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/gltf/quantized", test_quantized);
  g_test_add_func("/gltf/strips-and-fans", test_strips_and_fans);
  g_test_add_func("/gltf/morph-weights", test_morph_weights);
  g_test_add_func("/gltf/instances", test_instances);
  g_test_add_func("/gltf/skin", test_skin);
  g_test_add_func("/gltf/characters", test_characters);
  g_test_add_func("/gltf/what-is-left-out", test_what_is_left_out);
  g_test_add_func("/gltf/refusals", test_refusals);
  return g_test_run();
}
