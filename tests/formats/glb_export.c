/* What is exported is read back, and its navmesh checked by brute force. */
#include "formats/glb_export.h"
#include "base/file.h"
#include "base/json.h"
#include "import/import.h"
#include "nav/fixture.h"
#include "nav/query/welded.h"
#include "world/ray.h"

static CwValue *json_of(const char *path) {
  g_autoptr(GBytes) bytes = cw_file_read(path, NULL);
  const uint32_t *words = g_bytes_get_data(bytes, NULL);
  g_assert_cmpuint(words[2], ==, g_bytes_get_size(bytes));
  g_autofree char *text = g_strndup((const char *)(words + 5), words[3]);
  return cw_json_parse(text, path, 1, NULL);
}

static const CwValue *node_named(const CwValue *gltf, const char *name) {
  const CwValue *nodes = cw_value_get(gltf, "nodes");
  for (size_t i = 0; i < cw_value_count(nodes); i++)
    if (g_str_equal(cw_value_get_text(cw_value_item(nodes, i), "name"), name))
      return cw_value_item(nodes, i);
  return NULL;
}

static void test_scene(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 40, 8);
  cw_test_define(level, "model", "lying",
                 "{'base': 'crate', 'up': 'z', 'scale': 2, 'pivot': [0.2, 0, 0]}");
  cw_test_place(
      level, "{'type': 'prop', 'model': 'lying', 'at': [35, 3, 4], 'yaw': 30, 'scale': [1, 2, 1]}");
  cw_test_place(
      level,
      "{'type': 'point', 'name': 'Tür \\\"1\\\"', 'at': [3, 1, 2], 'properties': {'key': 7}}");
  g_autofree char *path = cw_test_path("a.glb");
  g_assert_true(cw_glb_export(level, path, &(CwGlbOptions){0}, NULL));
  g_autoptr(CwMesh) mesh = cw_import_loader.load_mesh(path, NULL);
  g_assert_nonnull(g_array_index(mesh->surfaces, CwSurface, 0).look.texture);
  int on_prop = 0;
  CW_EACH_CELL (step, ((CwCellRange){{0, 0}, {20, 20}})) {
    CwRay ray = {{30.1 + step.x * 0.45, 20, 0.1 + step.z * 0.37}, {0, -1, 0}};
    CwHit hit;
    double distance = 100;
    uint32_t triangle = 0;
    g_assert_true(cw_level_cast(level, ray, 100, CW_RAY_SOLID | CW_RAY_PICK, &hit));
    g_assert_true(cw_mesh_cast(mesh, ray, 0, &distance, &triangle));
    g_assert_cmpfloat_with_epsilon(distance, hit.distance, 0.001);
    on_prop += hit.entity != 0;
  }
  g_assert_cmpint(on_prop, >, 10);

  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  g_assert_true(cw_glb_export(level, path, &(CwGlbOptions){navmesh, true}, NULL));
  g_autoptr(CwValue) gltf = json_of(path);
  const CwValue *door = node_named(gltf, "Tür \"1\"");
  g_assert_cmpfloat(cw_value_number(cw_value_item(cw_value_get(door, "matrix"), 12)), ==, 3);
  g_assert_cmpfloat(
      cw_value_get_number(cw_value_get(cw_value_get(door, "extras"), "properties"), "key"), ==, 7);
  g_assert_nonnull(cw_value_get(node_named(gltf, "navigation-navmesh"), "mesh"));
  g_assert_nonnull(cw_value_get(node_named(gltf, "chunk_1_0_body-colonly"), "mesh"));
  g_assert_nonnull(cw_value_get(node_named(gltf, "lying_body-colonly"), "mesh"));
}

static uint32_t root_of(uint32_t *parents, uint32_t index) {
  while (parents[index] != index)
    index = parents[index] = parents[parents[index]];
  return index;
}

static void assert_no_vertex_within(const CwMesh *mesh, CwVec3 a, CwVec3 b) {
  CwVec3 along = {b.x - a.x, 0, b.z - a.z};
  for (guint i = 0; i < mesh->vertices->len; i++) {
    const float *at = g_array_index(mesh->vertices, CwVertex, i).position;
    CwVec3 point = {at[0], at[1], at[2]};
    double fraction = cw_dot(cw_subtract(point, a), along) / cw_dot(along, along);
    CwVec3 foot = cw_mix(a, b, fraction);
    g_assert_false(fraction > 1e-6 && fraction < 1 - 1e-6 &&
                   cw_distance_across(foot, point) < 1e-3 && fabs(foot.y - point.y) < 0.9);
  }
}

/* Engines join triangles by the edges that they share. */
static void test_welded_navmesh(const void *grid) {
  g_autoptr(CwLevel) level = cw_test_hills(*(const CwGrid *)grid, 40);
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  CwVec3 origin;
  g_autoptr(CwMesh) mesh = cw_navmesh_welded(navmesh, &origin);
  g_autoptr(GHashTable) edges = g_hash_table_new(NULL, NULL);
  g_autofree uint32_t *parents = g_new(uint32_t, mesh->triangles->len);
  double area = 0;
  size_t islands = mesh->triangles->len;
  for (guint i = 0; i < mesh->triangles->len; i++) {
    const uint32_t *vertices = g_array_index(mesh->triangles, CwTriangle, i).vertices;
    CwVec3 corners[3];
    cw_mesh_triangle_corners(mesh, i, corners);
    area +=
        cw_cross(cw_subtract(corners[1], corners[0]), cw_subtract(corners[2], corners[0])).y / 2;
    parents[i] = i;
    for (int side = 0; side < 3; side++) {
      uint32_t from = vertices[side], to = vertices[(side + 1) % 3];
      assert_no_vertex_within(mesh, corners[side], corners[(side + 1) % 3]);
      g_assert_true(
          g_hash_table_insert(edges, GUINT_TO_POINTER(from << 16 | to), GUINT_TO_POINTER(i + 1)));
      guint other = GPOINTER_TO_UINT(g_hash_table_lookup(edges, GUINT_TO_POINTER(to << 16 | from)));
      if (other && root_of(parents, other - 1) != root_of(parents, i)) {
        parents[root_of(parents, other - 1)] = root_of(parents, i);
        islands--;
      }
    }
  }
  CwNavmeshStats stats = cw_navmesh_stats(navmesh);
  g_assert_cmpuint(stats.tiles, >, 3);
  g_assert_cmpuint(islands, ==, stats.islands);
  g_assert_cmpfloat_with_epsilon(area, stats.area, stats.area * 1e-4);
}

static CwLevel *empty_level(void) {
  CwGrid grid;
  g_assert_true(cw_grid_parse("square", 1, &grid, NULL));
  return cw_level_create(grid, &cw_import_loader);
}

static CwValue *export(const CwLevel *level, const CwGlbOptions *options) {
  g_autofree char *path = cw_test_path("a.glb");
  g_assert_true(cw_glb_export(level, path, options, NULL));
  return json_of(path);
}

static const CwValue *item_of(const CwValue *holder, const char *list, const CwValue *index) {
  g_assert_nonnull(index);
  return cw_value_item(cw_value_get(holder, list), (size_t)cw_value_number(index));
}

static const CwValue *lights_of(const CwValue *holder) {
  return cw_value_get(cw_value_get(holder, "extensions"), "KHR_lights_punctual");
}

static void test_gameplay(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 20, 20);
  cw_test_add_wall(level, 8, 8, 12, 9, 1.2);
  cw_test_apply(
      level,
      "{'op': 'area', 'rect': [0, 0, 4, 20], 'area': 'rough'}\n"
      "{'op': 'define', 'kind': 'prefab', 'name': 'lamp', 'entities': [{'type': 'prop', 'model': "
      "'crate'}, "
      "{'type': 'light', 'name': 'bulb', 'at': [0, 2, 0], 'range': 9, 'color': '#ff0000'}]}\n"
      "{'op': 'place', 'type': 'prefab', 'prefab': 'lamp', 'at': [15, 0, 15]}\n"
      "{'op': 'place', 'type': 'door', 'name': 'Gate', 'at': [15, 0, 3]}\n"
      "{'op': 'place', 'type': 'link', 'name': 'Leap', 'at': [10, 0, 6], 'to': [10, 0, 11]}\n"
      "{'op': 'place', 'type': 'emitter'}\n"
      "{'op': 'place', 'type': 'switch', 'name': 'Lever', 'logic_wires': [{'on': 'on', 'to': "
      "'Gate', 'do': 'open'}]}");
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(CwValue) gltf = export(level, &(CwGlbOptions){navmesh, true, NULL, warnings});
  g_assert_cmpuint(warnings->len, ==, 1);
  g_assert_nonnull(strstr(warnings->pdata[0], "particles"));

  const CwValue *bulb = node_named(gltf, "bulb");
  const CwValue *light = item_of(lights_of(gltf), "lights", cw_value_get(lights_of(bulb), "light"));
  g_assert_cmpfloat(cw_value_get_number(light, "range"), ==, 9);
  g_assert_cmpfloat(cw_distance(cw_value_get_point(light, "color"), cw_vec3(1, 0, 0)), ==, 0);
  g_assert_cmpfloat(cw_value_number(cw_value_item(cw_value_get(bulb, "matrix"), 13)), ==, 2);
  /* It shines along -Z, so +Z points to the sun. */
  g_assert_cmpfloat_with_epsilon(
      cw_value_number(cw_value_item(cw_value_get(node_named(gltf, "sun"), "matrix"), 9)),
      sin(42 * G_PI / 180), 1e-6);

  const CwValue *wire =
      cw_value_item(cw_value_get(cw_value_get(node_named(gltf, "Lever"), "extras"), "wired_to"), 0);
  g_assert_true(item_of(gltf, "nodes", cw_value_get(wire, "node")) == node_named(gltf, "Gate"));
  g_assert_cmpuint(cw_value_count(cw_value_get(node_named(gltf, "leaf"), "children")), ==, 2);
  g_assert_nonnull(cw_value_get(node_named(gltf, "door_body-colonly"), "mesh"));
  g_assert_cmpfloat(
      cw_value_number(cw_value_item(cw_value_get(node_named(gltf, "to"), "matrix"), 14)), ==, 5);
  g_assert_cmpfloat(
      cw_value_get_number(cw_value_get(node_named(gltf, "rough"), "extras"), "triangles"), >, 0);
  g_assert_cmpstr(cw_value_get_text(cw_value_get(node_named(gltf, "cover_1"), "extras"), "height"),
                  ==, "low");
}

/* Each corner of the part's mesh in the world, as `pose` and its own clip have it, is in the
 * file's. */
static void assert_poses_alike(const CwMesh *own, int own_clip, CwTransform pose, const char *clip,
                               double time) {
  g_autofree char *path = cw_test_path("a.glb");
  g_autoptr(CwMesh) read = cw_import_loader.load_mesh(path, NULL);
  int index = cw_skeleton_find_clip(&read->skeleton, clip);
  g_assert_cmpint(index, >=, 0);
  g_autofree CwTransform *joints = cw_skeleton_pose_joints(&read->skeleton, index, time);
  g_autofree CwTransform *own_joints =
      own_clip < 0 ? NULL : cw_skeleton_pose_joints(&own->skeleton, own_clip, time);
  for (guint i = 0; i < own->vertices->len; i += 7) {
    const float *at = g_array_index(own->vertices, CwVertex, i).position;
    CwVec3 expected = cw_transform_point(
        &pose, own_joints ? cw_binding_point(&g_array_index(own->skeleton.bindings, CwBinding, i),
                                             own_joints)
                          : cw_vec3(at[0], at[1], at[2]));
    double nearest = INFINITY;
    for (guint j = 0; j < read->vertices->len; j++)
      nearest = fmin(
          nearest, cw_distance(expected,
                               cw_binding_point(
                                   &g_array_index(read->skeleton.bindings, CwBinding, j), joints)));
    g_assert_cmpfloat(nearest, <, 1e-3);
  }
}

static void test_clips(const void *file) {
  g_autofree char *path =
      g_str_has_prefix(file, "samples") ? cw_test_source_path(file) : cw_test_data_path(file);
  if (!path)
    return;
  g_autoptr(CwLevel) level = empty_level();
  CwId id = cw_test_add_mesh(level, path, "'scale': 1.5");
  g_autofree char *turn =
      g_strdup_printf("{'op': 'set', 'ids': [%u], 'name': 'A', 'at': [3, 1, 2], 'yaw': 40}", id);
  cw_test_apply(level, turn);
  cw_value_unref(export(level, &(CwGlbOptions){0}));
  const CwPart *part = cw_level_entity(level, id)->parts;
  const CwMesh *mesh = cw_model_mesh(part->model);
  g_assert_cmpuint(mesh->skeleton.animations->len, >, 0);
  for (guint i = 0; i < MIN(3, mesh->skeleton.animations->len); i++) {
    const CwAnimation *clip = cw_skeleton_clip(&mesh->skeleton, (int)i);
    g_autofree char *name = g_strconcat("A ", clip->name, NULL);
    assert_poses_alike(mesh, (int)i, part->mesh_transform, name, 0.4 * clip->duration);
  }
}

static void test_door_opens(const void *motion) {
  g_autoptr(CwLevel) level = empty_level();
  g_autofree char *door = g_strdup_printf("{'type': 'door', 'name': 'Gate', 'model': 'crate', "
                                          "'motion': '%s', 'at': [3, 1, 2], 'yaw': 40}",
                                          (const char *)motion);
  const CwPart *part = cw_level_entity(level, cw_test_place(level, door))->parts;
  cw_value_unref(export(level, &(CwGlbOptions){0}));
  assert_poses_alike(cw_model_mesh(part->model), -1, cw_door_pose(part, part->model, 0.75),
                     "Gate open", 0.75);
}

/* Godot 4's rule, as its scene importer has it. */
static bool is_command(const char *name) {
  static const char *const commands[] = {"noimp", "col",     "convcol", "colonly", "convcolonly",
                                         "occ",   "occonly", "navmesh", "vehicle", "wheel",
                                         "rigid", "alpha",   "vcol"};
  g_autofree char *text = g_strdelimit(g_ascii_strdown(name, -1), ".:@/\"%", '_');
  for (size_t end = strlen(text); end > 0 && strchr("0123456789 _", text[end - 1]); end--)
    text[end - 1] = '\0';
  for (size_t i = 0; i < 3 * G_N_ELEMENTS(commands); i++) {
    g_autofree char *word = g_strdup_printf("%c%s", "$-_"[i % 3], commands[i / 3]);
    if (i % 3 == 0 ? strstr(text, word) != NULL : g_str_has_suffix(text, word))
      return true;
  }
  return false;
}

static void test_godot_names(void) {
  static const char *const names[] = {"cart_wheel", "Old-Vehicle",  "a.col 12",
                                      "x$noimp y",  "my_navmesh_2", "b_wheel_rigid"};
  static const char *const lists[] = {"nodes", "meshes", "materials", "scenes"};
  g_autoptr(CwLevel) level = cw_test_field(1, 4, 4);
  cw_test_apply(level, "{'op': 'define', 'kind': 'material', 'name': 'glass_alpha'}\n"
                       "{'op': 'paint', 'rect': [0, 0, 2, 2], 'material': 'glass_alpha'}\n"
                       "{'op': 'define', 'kind': 'model', 'name': 'mill_wheel', 'base': 'crate'}\n"
                       "{'op': 'place', 'type': 'prop', 'model': 'mill_wheel'}\n{'op': 'settings', "
                       "'title': 'no-occ'}");
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *point = g_strdup_printf("{'type': 'point', 'name': '%s'}", names[i]);
    g_assert_true(is_command(names[i]));
    cw_test_place(level, point);
  }
  g_autoptr(CwValue) gltf = export(level, &(CwGlbOptions){.for_godot = true});
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
    for (size_t j = 0; j < cw_value_count(cw_value_get(gltf, lists[i])); j++) {
      const char *name = cw_value_get_text(cw_value_item(cw_value_get(gltf, lists[i]), j), "name");
      g_assert_cmpint(is_command(name), ==, g_str_has_suffix(name, "_body-colonly"));
    }
  g_assert_cmpstr(cw_value_get_text(cw_value_get(node_named(gltf, "cart wheel"), "extras"), "name"),
                  ==, "cart_wheel");
}

/* The groups of triangles under Godot 4's rule. `refused` counts the third edges on one key. */
static size_t godot_islands(const CwMesh *mesh, CwVec3 origin, size_t *refused) {
  g_autoptr(GHashTable) edges = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autofree uint32_t *parents = g_new(uint32_t, mesh->triangles->len);
  size_t islands = mesh->triangles->len;
  for (guint i = 0; i < mesh->triangles->len; i++) {
    CwVec3 corners[3];
    char cubes[3][64];
    cw_mesh_triangle_corners(mesh, i, corners);
    parents[i] = i;
    for (int j = 0; j < 3; j++) {
      CwVec3 at = cw_scale(cw_add(origin, corners[j]), 4);
      g_snprintf(cubes[j], sizeof cubes[j], "%d,%d,%d", (int)floor(at.x), (int)floor(at.y),
                 (int)floor(at.z));
    }
    for (int j = 0; j < 3; j++) {
      const char *a = cubes[j], *b = cubes[(j + 1) % 3];
      char *key = strcmp(a, b) < 0 ? g_strconcat(a, " ", b, NULL) : g_strconcat(b, " ", a, NULL);
      guint first = GPOINTER_TO_UINT(g_hash_table_lookup(edges, key));
      g_hash_table_insert(edges, key, GUINT_TO_POINTER(first ? G_MAXUINT : i + 1));
      *refused += first == G_MAXUINT;
      if (first && first != G_MAXUINT && root_of(parents, first - 1) != root_of(parents, i)) {
        parents[root_of(parents, first - 1)] = root_of(parents, i);
        islands--;
      }
    }
  }
  return islands;
}

static void test_godot_navmesh(const void *sample) {
  g_autofree char *source = cw_test_source_path(sample), *path = cw_test_path("a.glb");
  g_autoptr(CwLevel) level = cw_level_load(source, &cw_import_loader, NULL);
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  g_autoptr(CwLevel) empty = cw_level_new_like(level, level->terrain.grid);
  cw_value_unref(export(empty, &(CwGlbOptions){navmesh, true}));
  g_autoptr(CwMesh) read = cw_import_loader.load_mesh(path, NULL);
  CwVec3 origin;
  g_autoptr(CwMesh) exact = cw_navmesh_welded(navmesh, &origin);
  size_t refused = 0, refused_as_it_was = 0;
  godot_islands(exact, origin, &refused_as_it_was);
  g_assert_cmpuint(refused_as_it_was, >, 0);
  g_assert_cmpuint(read->triangles->len, ==, exact->triangles->len);
  for (guint i = 0; i < exact->triangles->len; i++) {
    CwVec3 own[3], moved[3];
    cw_mesh_triangle_corners(exact, i, own);
    cw_mesh_triangle_corners(read, i, moved);
    g_assert_cmpfloat(cw_distance_across(cw_add(origin, own[0]), moved[0]), <, 1e-4);
    g_assert_cmpfloat(fabs(origin.y + own[0].y - moved[0].y), <, 0.6);
  }
  /* A thousand times as large, no two vertices share a cube, and the rule is exact. */
  for (guint i = 0; i < 3 * exact->vertices->len; i++)
    g_array_index(exact->vertices, CwVertex, i / 3).position[i % 3] *= 1000;
  g_assert_cmpuint(godot_islands(read, cw_vec3(0, 0, 0), &refused), ==,
                   godot_islands(exact, origin, &refused));
  g_assert_cmpuint(refused, ==, 0);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/glb-export/scene", test_scene);
  cw_test_add_grids("/glb-export/welded-navmesh", test_welded_navmesh);
  g_test_add_func("/glb-export/gameplay", test_gameplay);
  g_test_add_data_func("/glb-export/clips/warden", "samples/kit/warden.gltf", test_clips);
  g_test_add_data_func("/glb-export/clips/windmill", "samples/kit/windmill.gltf", test_clips);
  g_test_add_data_func("/glb-export/clips/robot", "characters/robot.glb", test_clips);
  g_test_add_data_func("/glb-export/door/swing", "swing", test_door_opens);
  g_test_add_data_func("/glb-export/door/slide", "slide", test_door_opens);
  g_test_add_func("/glb-export/godot/names", test_godot_names);
  g_test_add_data_func("/glb-export/godot/causeway", "samples/causeway.cwlevel",
                       test_godot_navmesh);
  g_test_add_data_func("/glb-export/godot/keep", "samples/keep.cwlevel", test_godot_navmesh);
  return g_test_run();
}
