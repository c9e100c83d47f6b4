/* Definitions, entities, prefabs and rays at props. */
#include "support/support.h"
#include "world/ray.h"

/* A tree of sorts: a crown 4 m wide, from 2 m up to 3 m, over a thin trunk. */
static CwMesh *load_tree(const char *path, GError **error) {
  CwMesh *mesh = cw_mesh_new();
  cw_mesh_add_box(mesh, (CwBox){{-0.125, 0, -0.125}, {0.125, 2, 0.125}}, cw_color(0xffffffff));
  cw_mesh_add_box(mesh, (CwBox){{-2, 2, -2}, {2, 3, 2}}, cw_color(0xffffffff));
  return mesh;
}

static CwLevel *level_with_tree(void) {
  static const CwAssetLoader loader = {load_tree};
  CwLevel *level = cw_level_create(cw_grid(CW_GRID_SQUARE, 1), &loader);
  cw_test_define(level, "model", "oak",
                 "{'mesh': 'builtin:oak', 'collision': 'cylinder', 'collision_radius': 0.5}");
  return level;
}

static void assert_near(CwVec3 a, CwVec3 b) {
  g_assert_cmpfloat(cw_distance(a, b), <, 1e-5);
}

static void test_definitions_are_layered(void) {
  g_autoptr(CwLevel) level = cw_level_create(cw_grid(CW_GRID_HEX, 1), NULL);
  cw_test_define(level, "material", "water", "{'texture_size': 7}");
  cw_test_define(level, "material", "lava", "{'base': 'water', 'color': '#ff0000'}");
  cw_test_define(level, "material", "loop", "{'base': 'loop'}");
  const CwMaterial *lava = cw_catalog_material(level->catalog, g_quark_from_string("lava"));
  g_assert_true(lava->liquid);
  g_assert_cmpfloat(lava->texture_size, ==, 7);
  g_assert_cmpfloat(lava->color.green, ==, 0);
  g_assert_nonnull(cw_catalog_find(level->catalog, "material", "loop"));
}

static void test_mistakes_are_named(void) {
  static const char *const cases[][2] = {
      {"{'type': 'spawnr'}", "Did you mean \"spawner\"?"},
      {"{'type': 'spawner', 'cuont': 2}", "Did you mean \"count\"?"},
      {"{'type': 'spawner', 'count': 1.5}", "\"count\" must be a whole number from 1"},
      {"{'type': 'prop', 'model': 'oaks'}", "Did you mean \"oak\"?"},
      {"{'type': 'prop'}", "\"model\" is missing"},
      {"{'type': 'point', 'at': [1, 2]}", "\"at\" must be a point"},
      {"{'type': 'point', 'scale': 0}", "\"scale\" must be"},
      {"{'type': 'chest', 'gold': -1}", "\"gold\" must be a whole number from 0"},
  };
  g_autoptr(CwLevel) level = level_with_tree();
  cw_test_define(level, "entity_type", "chest",
                 "{'fields': [{'name': 'gold', 'kind': 'integer', 'min': 0, 'default': 5}]}");
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(CwValue) values = cw_test_value(cases[i][0]);
    GError *error = NULL;
    g_assert_cmpuint(cw_level_add_entity(level, values, &error), ==, 0);
    cw_test_assert_error_says(&error, cases[i][1]);
  }
  const CwEntity *chest = cw_level_entity(level, cw_test_place(level, "{'type': 'chest'}"));
  g_assert_cmpfloat(cw_part_number(&chest->parts[0], "gold"), ==, 5);
}

static void test_rays_meet_shapes(void) {
  g_autoptr(CwLevel) level = level_with_tree();
  CwId id = cw_test_place(level, "{'type': 'prop', 'model': 'oak', 'at': [200, 1, 0], 'scale': 2}");
  CwRay at_trunk = {{0, 2, 0}, {1, 0, 0}};
  CwRay at_crown = {{0, 6, 3}, {1, 0, 0}};
  CwHit hit = {0};
  g_assert_true(cw_level_cast(level, at_trunk, 1000, CW_RAY_SHAPES, &hit));
  assert_near(hit.point, cw_vec3(199, 2, 0));
  g_assert_false(cw_level_cast(level, at_crown, 1000, CW_RAY_SHAPES, &hit));
  g_assert_true(cw_level_cast(level, at_crown, 1000, CW_RAY_PICK, &hit));
  g_assert_cmpuint(hit.entity, ==, id);
  assert_near(hit.point, cw_vec3(196, 6, 3));
  assert_near(hit.normal, cw_vec3(-1, 0, 0));
  cw_test_define(level, "layer", CW_BASE_LAYER, "{'locked': true}");
  g_assert_false(cw_level_cast(level, at_crown, 1000, CW_RAY_PICK, &hit));
}

static void test_instances_follow_their_prefab(void) {
  g_autoptr(CwLevel) level = level_with_tree();
  cw_test_define(level, "prefab", "pair",
                 "{'entities': [{'type': 'prop', 'model': 'oak', 'at': [0, 0, -3]}]}");
  CwId id =
      cw_test_place(level, "{'type': 'prefab', 'prefab': 'pair', 'at': [10, 0, 0], 'yaw': 90}");
  assert_near(cw_level_entity(level, id)->parts[0].transform.origin, cw_vec3(7, 0, 0));
  cw_test_define(
      level, "prefab", "pair",
      "{'entities': [{'type': 'light', 'at': [1, 0, 0]}, {'type': 'prefab', 'prefab': 'pair'}]}");
  const CwEntity *instance = cw_level_entity(level, id);
  g_assert_cmpuint(instance->part_count, ==, 2);
  assert_near(cw_value_point(cw_part_get(&instance->parts[0], "at")), cw_vec3(10, 0, -1));
}

static void test_angles_survive_transforms(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(4);
  for (int i = 0; i < 500; i++) {
    double pitch = i % 10 ? g_rand_double_range(random, -180, 180) : 90;
    CwTransform pose =
        cw_transform_make(cw_vec3(1, 2, 3), g_rand_double_range(random, -180, 180), pitch,
                          g_rand_double_range(random, -180, 180), cw_vec3(1, 2, 3));
    double angles[3];
    cw_transform_angles(&pose, &angles[0], &angles[1], &angles[2]);
    CwTransform again =
        cw_transform_make(pose.origin, angles[0], angles[1], angles[2], cw_vec3(1, 2, 3));
    CwTransform back = cw_transform_invert(&again);
    assert_near(cw_transform_point(&back, cw_transform_point(&pose, cw_vec3(4, 5, 6))),
                cw_vec3(4, 5, 6));
  }
}

static void test_search_agrees_with_brute_force(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(5);
  g_autoptr(CwLevel) level = level_with_tree();
  g_autoptr(CwValue) values = cw_test_value("{'type': 'prop', 'model': 'oak'}");
  for (int i = 0; i < 600; i++) {
    g_autoptr(CwValue) placed = cw_value_copy(values);
    double size = g_rand_double_range(random, 1, 12);
    cw_value_set_point(
        placed, "at",
        cw_vec3(g_rand_double_range(random, -200, 200), 0, g_rand_double_range(random, -200, 200)));
    cw_value_set_point(placed, "scale", cw_vec3(size, 1, size));
    cw_level_set_entity(level, (CwId)g_rand_int_range(random, 1, 400), i % 7 ? placed : NULL);
  }
  g_autoptr(GPtrArray) all = cw_level_entities(level);
  for (int i = 0; i < 200; i++) {
    CwVec3 centre = {g_rand_double_range(random, -220, 220), 1,
                     g_rand_double_range(random, -220, 220)};
    CwBox box = cw_box_grow((CwBox){centre, centre}, i / 4.0);
    g_autoptr(GPtrArray) expected = g_ptr_array_new();
    for (size_t j = 0; j < all->len; j++)
      if (cw_box_overlaps(box, ((const CwEntity *)all->pdata[j])->bounds))
        g_ptr_array_add(expected, all->pdata[j]);
    g_autoptr(GPtrArray) found = cw_level_entities_in(level, box);
    g_assert_cmpmem(found->pdata, found->len * sizeof(void *), expected->pdata,
                    expected->len * sizeof(void *));
  }
}

static void test_index_agrees_with_brute_force(void) {
  static const CwEntityType *const types[] = {&cw_door_type, &cw_light_type, &cw_point_type};
  g_autoptr(GRand) random = g_rand_new_with_seed(5);
  g_autoptr(CwLevel) level = level_with_tree();
  const CwEntityType *truth[20] = {NULL};
  for (int step = 0; step < 300; step++) {
    CwId changed = (CwId)g_rand_int_range(random, 1, G_N_ELEMENTS(truth));
    size_t choice = (size_t)g_rand_int_range(random, 0, G_N_ELEMENTS(types) + 1);
    truth[changed] = choice < G_N_ELEMENTS(types) ? types[choice] : NULL;
    g_autoptr(CwValue) values = truth[changed] ? cw_value_new_map() : NULL;
    if (values)
      cw_set_type(values, truth[changed]);
    cw_level_set_entity(level, changed, values);
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
      g_autoptr(GArray) parts = cw_level_parts(level, types[i]);
      guint found = 0;
      for (CwId id = 1; id < G_N_ELEMENTS(truth); id++)
        if (truth[id] == types[i])
          g_assert_cmpuint(g_array_index(parts, CwPartRef, found++).entity->id, ==, id);
      g_assert_cmpuint(parts->len, ==, found);
    }
  }
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/entities/definitions-are-layered", test_definitions_are_layered);
  g_test_add_func("/entities/mistakes-are-named", test_mistakes_are_named);
  g_test_add_func("/entities/rays-meet-shapes", test_rays_meet_shapes);
  g_test_add_func("/entities/instances-follow-their-prefab", test_instances_follow_their_prefab);
  g_test_add_func("/entities/angles-survive-transforms", test_angles_survive_transforms);
  g_test_add_func("/entities/search-agrees-with-brute-force", test_search_agrees_with_brute_force);
  g_test_add_func("/entities/index-agrees-with-brute-force", test_index_agrees_with_brute_force);
  return g_test_run();
}
