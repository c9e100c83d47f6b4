/* What each operation makes, against what geometry says that it should. */
#include "edit/operation.h"
#include "import/import.h"
#include "support/support.h"
#include "world/ray.h"

static void edit(CwLevel *level, const char *json) {
  g_autoptr(CwValue) operation = cw_test_value(json);
  g_autoptr(GError) error = NULL;
  cw_edit_apply(&(CwEdit){level}, operation, &error);
  g_assert_no_error(error);
}

static CwLevel *lawn(const CwGrid *grid) {
  CwLevel *level = cw_level_create(*grid, &cw_import_loader);
  edit(level, "{'op': 'fill', 'rect': [-15, -15, 15, 15], 'bottom': -4, 'material': 'grass'}");
  return level;
}

/* The first solid face below a point, or above it for a `way` of 1. */
static double face_from(const CwLevel *level, CwVec3 point, int way) {
  CwHit hit;
  return cw_level_cast(level, (CwRay){point, {0, way, 0}}, 200, CW_RAY_SOLID, &hit) ? hit.point.y
                                                                                    : INFINITY;
}

static double ground(const CwLevel *level, double x, double z) {
  return face_from(level, cw_vec3(x, 100, z), -1);
}

static CwColumn column_at(const CwLevel *level, double x, double z) {
  return cw_terrain_column(&level->terrain, cw_grid_cell_at(&level->terrain.grid, x, z));
}

static void test_shapes(const void *grid) {
  g_autoptr(CwLevel) level = lawn(grid);
  edit(level, "{'op': 'fill', 'rect': [-6.1, -4.1, -1.1, 2.1], 'bottom': 0, 'top': 1}");
  edit(level, "{'op': 'fill', 'circle': [7, 7, 3.3], 'bottom': 0, 'top': 2}");
  edit(level, "{'op': 'fill', 'line': [[-9, 0, -9], [9, 0, -9]], 'radius': 1.3, 'top': 3}");
  CW_EACH_CELL (cell, cw_grid_range(grid, (CwBox){{-8, 0, -13}, {8, 0, 13}})) {
    CwVec3 at = cw_grid_centre(grid, cell);
    double expected = at.x >= -6.1 && at.x < -1.1 && at.z >= -4.1 && at.z < 2.1 ? 1
                      : hypot(at.x - 7, at.z - 7) <= 3.3                        ? 2
                      : fabs(at.z + 9) <= 1.3                                   ? 3
                                                                                : 0;
    if (fabs(at.x) < 9 && fabs(at.z) < 14)
      g_assert_cmpfloat_with_epsilon(ground(level, at.x, at.z), expected, 1e-6);
  }
}

static void test_flood_and_faces(const void *grid) {
  g_autoptr(CwLevel) level = lawn(grid);
  edit(level, "{'op': 'paint', 'circle': [0, 0, 6], 'hollow': true, 'material': 'stone'}");
  edit(level, "{'op': 'paint', 'flood': [0, 0, 0], 'material': 'sand', 'faces': 'tops'}");
  edit(level, "{'op': 'paint', 'rect': [8, 8, 12, 12], 'material': 'wood', 'faces': 'walls'}");
  const CwSpan *inside = column_at(level, 3, 0).spans;
  const CwSpan *outside = column_at(level, 10, 10).spans;
  g_assert_cmpstr(g_quark_to_string(inside->top_material), ==, "sand");
  g_assert_cmpstr(g_quark_to_string(inside->side_material), ==, "dirt");
  g_assert_cmpstr(g_quark_to_string(outside->top_material), ==, "grass");
  g_assert_cmpstr(g_quark_to_string(outside->side_material), ==, "wood");
}

static double roughness(const CwLevel *level) {
  double sum = 0;
  for (int x = -5; x < 5; x++)
    for (int z = -5; z < 5; z++)
      sum += fabs(ground(level, x + 0.3, z + 0.2) - ground(level, x + 1.3, z + 0.2));
  return sum;
}

static void test_brushes(const void *grid) {
  g_autoptr(CwLevel) level = lawn(grid);
  edit(level,
       "{'op': 'sculpt', 'circle': [0, 0, 8], 'strength': 3, 'falloff': 0.7, 'sloped': true}");
  g_assert_cmpfloat_with_epsilon(ground(level, 0.1, 0.1), 3, 1e-6);
  g_assert_cmpfloat_with_epsilon(ground(level, 10, 0.1), 0, 1e-6);
  for (int i = 0; i < 200; i++)
    g_assert_cmpfloat_with_epsilon(ground(level, i / 20.0, 0.1), ground(level, (i + 1) / 20.0, 0.1),
                                   0.06);
  edit(level, "{'op': 'sculpt', 'circle': [0, 0, 12], 'mode': 'terrace', 'step': 1}");
  for (int x = 0; x < 9; x++)
    g_assert_cmpfloat_with_epsilon(remainder(ground(level, x + 0.3, 0.1), 1), 0, 1e-6);
  edit(level, "{'op': 'sculpt', 'circle': [0, 0, 12], 'mode': 'flatten', 'height': 1.5}");
  g_assert_cmpfloat_with_epsilon(roughness(level), 0, 1e-6);
  edit(level, "{'op': 'sculpt', 'circle': [0, 0, 12], 'mode': 'noise', 'strength': 2}");
  double rough = roughness(level);
  g_assert_cmpfloat(rough, >, 5);
  edit(level, "{'op': 'sculpt', 'circle': [0, 0, 12], 'mode': 'smooth'}");
  g_assert_cmpfloat(roughness(level), <, rough);
  edit(level, "{'op': 'sculpt', 'circle': [0, 0, 3], 'mode': 'lower', 'underside': true}");
  g_assert_cmpfloat_with_epsilon(face_from(level, cw_vec3(0.1, -50, 0.1), 1), -5, 1e-6);
}

static void test_corner(const void *data) {
  const CwGrid *grid = data;
  g_autoptr(CwLevel) level = lawn(grid);
  CwVec3 corner = cw_grid_corner(grid, (CwCell){0, 0}, 1);
  g_autoptr(CwValue) operation = cw_test_value("{'op': 'corner', 'by': 1}");
  CwValue *points = cw_value_new_list();
  cw_value_append(points, cw_value_new_point(corner));
  cw_value_set(operation, "at", points);
  g_assert_true(cw_edit_apply(&(CwEdit){level}, operation, NULL));
  for (int degrees = 10; degrees < 360; degrees += 30) {
    CwVec3 beside = cw_add(corner, cw_scale(cw_direction(degrees, 0), 0.01));
    g_assert_cmpfloat_with_epsilon(ground(level, beside.x, beside.z), 1, 0.03);
  }
}

static void test_ways(const void *grid) {
  g_autoptr(CwLevel) level = lawn(grid);
  edit(level, "{'op': 'ramp', 'from': [-8, 0, 0], 'to': [8, 4, 0], 'width': 3}");
  for (int x = -6; x <= 6; x++)
    g_assert_cmpfloat_with_epsilon(ground(level, x + 0.3, 0.2), (x + 8.3) / 4, 0.2);
  edit(level, "{'op': 'bridge', 'from': [-8, 3, 8], 'to': [8, 3, 8], 'width': 3, 'arch': 1}");
  g_assert_cmpfloat_with_epsilon(ground(level, 0.1, 8.1), 4, 0.05);
  g_assert_cmpfloat_with_epsilon(face_from(level, cw_vec3(0.1, 1, 8.1), 1), 3.75, 0.1);
  edit(level, "{'op': 'fill', 'rect': [-5, -14, 5, -4], 'bottom': 0, 'top': 8}");
  edit(level, "{'op': 'tunnel', 'from': [-8, 0, -9], 'to': [8, 0, -9], 'width': 3, 'arch': 0}");
  CwHit hit;
  g_assert_false(cw_level_cast(level, (CwRay){{-10, 2.4, -9}, {1, 0, 0}}, 20, CW_RAY_SOLID, &hit));
  g_assert_true(cw_level_cast(level, (CwRay){{-10, 2.6, -9}, {1, 0, 0}}, 20, CW_RAY_SOLID, &hit));
}

static void test_water_keeps_to_its_hollow(const void *grid) {
  g_autoptr(CwLevel) level = lawn(grid);
  edit(level, "{'op': 'carve', 'circle': [-6, 0, 3], 'bottom': -2}");
  edit(level, "{'op': 'carve', 'circle': [6, 0, 3], 'bottom': -2}");
  edit(level, "{'op': 'water', 'flood': [-6, -1, 0], 'height': -0.5}");
  CwColumn wet = column_at(level, -4.2, 0);
  g_assert_cmpint(wet.count, ==, 2);
  g_assert_cmpfloat(cw_metres(wet.spans[1].top[0]), ==, -0.5);
  g_assert_cmpint(column_at(level, 6, 0).count, ==, 1);
}

static void test_pit_in_thin_ground_holds_water(const void *grid) {
  g_autoptr(CwLevel) level = lawn(grid);
  edit(level, "{'op': 'carve', 'rect': [-14, -14, 14, 14], 'top': -1}");
  edit(level, "{'op': 'carve', 'circle': [0, 0, 3], 'bottom': -2.5, 'top': 0, 'pit': true}");
  g_assert_cmpfloat(cw_metres(column_at(level, 0.2, 0.2).spans[0].top[0]), ==, -2.5);
  for (int turn = 0; turn < 24; turn++) {
    CwHit hit;
    CwRay outward = {{0.2, -2.4, 0.2}, {cos(turn), 0, sin(turn)}};
    g_assert_true(cw_level_cast(level, outward, 6, CW_RAY_SOLID, &hit));
  }
  edit(level, "{'op': 'water', 'flood': [0.2, -2, 0.2], 'height': -0.5}");
  g_assert_cmpint(column_at(level, 0.2, 0.2).count, ==, 2);
  g_assert_cmpfloat(cw_metres(column_at(level, 9, 0).spans[0].bottom[0]), ==, -1);
}

/* Wherever it goes and however it is turned, each point of the copy is as high as its original. */
static void test_copies_keep_their_shape(const void *data) {
  const CwGrid *grid = data;
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  g_autoptr(CwLevel) source = cw_level_create(*grid, &cw_import_loader);
  cw_test_random_terrain(source, random, (CwCellRange){{-2, -1}, {3, 2}},
                         (const char *[]){"stone", NULL});
  CwVec3 from = cw_grid_centre(grid, (CwCell){0, 0});
  CwId flag = cw_test_place(source, "{'type': 'point', 'at': [1.25, 0, 0.5]}");
  for (int i = 0; i < 4 * grid->corners; i++) {
    g_autoptr(CwLevel) level = cw_level_copy(source);
    CwVec3 to = cw_grid_centre(grid, (CwCell){40 + i, g_rand_int_range(random, -50, 50)});
    bool mirror = i % 2;
    int turns = i / 2 % grid->corners;
    g_autoptr(CwValue) copy = cw_test_value("{'op': 'copy', 'circle': [0, 0, 9], 'ids': [1]}");
    cw_value_set_point(copy, "from", from);
    cw_value_set_point(copy, "to", to);
    cw_value_set_number(copy, "turns", turns);
    cw_value_set_bool(copy, "mirror", mirror);
    g_assert_true(cw_edit_apply(&(CwEdit){level}, copy, NULL));
    g_assert_cmpuint(level->terrain.cell_count, ==, 2 * source->terrain.cell_count);
    CwTransform move =
        cw_transform_make(to, 360.0 * turns / grid->corners, 0, 0, cw_vec3(mirror ? -1 : 1, 1, 1));
    for (int sample = 0; sample < 40; sample++) {
      CwVec3 old = {g_rand_double_range(random, -3, 4), 0, g_rand_double_range(random, -2, 3)};
      CwVec3 new = cw_transform_point(&move, cw_subtract(old, from));
      g_assert_cmpfloat_with_epsilon(fmin(ground(level, new.x, new.z), 99),
                                     fmin(ground(source, old.x, old.z), 99), 1e-6);
    }
    CwVec3 flag_at =
        cw_transform_point(&move, cw_subtract(cw_level_entity(source, flag)->at, from));
    g_assert_cmpfloat(cw_distance(cw_level_entity(level, flag + 1)->at, flag_at), <, 0.002);
  }
}

static void test_scatter(const void *grid) {
  g_autoptr(CwLevel) level = lawn(grid);
  for (int seed = 0; seed < 2; seed++)
    edit(level,
         seed ? "{'op': 'scatter', 'circle': [0, 0, 9], 'entity': {'type': 'point'}, 'seed': 1}"
              : "{'op': 'scatter', 'circle': [0, 0, 9], 'entity': {'type': 'point'}}");
  g_autoptr(GPtrArray) entities = cw_level_entities(level);
  g_assert_cmpuint(entities->len, >, 20);
  for (size_t i = 0; i < entities->len; i++)
    for (size_t j = 0; j < i; j++)
      g_assert_cmpfloat(
          cw_distance(((CwEntity *)entities->pdata[i])->at, ((CwEntity *)entities->pdata[j])->at),
          >, 1.99);
}

static void test_prefab_in_a_library(void) {
  CwGrid grid = cw_grid(CW_GRID_SQUARE, 1);
  g_autofree char *folder = cw_test_path(".");
  g_autofree char *first_path = cw_test_path("first.cwlevel");
  g_autofree char *second_path = cw_test_path("second.cwlevel");
  g_autoptr(CwLevel) first = lawn(&grid);
  g_autoptr(CwLevel) second = lawn(&grid);
  const char *make =
      "{\"op\": \"place\", \"type\": \"prop\", \"model\": \"crate\"}\n"
      "{\"op\": \"prefab\", \"ids\": [1], \"name\": \"kit\", \"library\": \"a.cwlib\"}";
  const char *use = "{\"op\": \"library\", \"path\": \"a.cwlib\"}\n"
                    "{\"op\": \"place\", \"type\": \"prefab\", \"prefab\": \"kit\"}";
  const char *grow =
      "{\"op\": \"place\", \"type\": \"point\"}\n{\"op\": \"place\", \"type\": \"light\"}\n"
      "{\"op\": \"prefab\", \"ids\": [3, 4], \"name\": \"kit\", \"library\": \"a.cwlib\"}";
  size_t applied = 0;
  g_assert_true(cw_edit_apply_lines(&(CwEdit){first, folder}, make, "make", &applied, NULL));
  g_assert_true(cw_level_save(first, first_path, NULL));
  g_assert_true(cw_edit_apply_lines(&(CwEdit){second, folder}, use, "use", &applied, NULL));
  g_assert_true(cw_level_save(second, second_path, NULL));
  g_assert_cmpuint(cw_level_entity(second, 1)->part_count, ==, 1);
  g_assert_true(cw_edit_apply_lines(&(CwEdit){first, folder}, grow, "grow", &applied, NULL));
  g_assert_true(cw_level_save(first, first_path, NULL));
  g_autoptr(CwLevel) reopened = cw_level_load(second_path, &cw_import_loader, NULL);
  g_assert_cmpuint(cw_level_entity(reopened, 1)->part_count, ==, 2);
}

static bool touches(const CwGrid *grid, CwCell a, CwCell b) {
  return cw_distance(cw_grid_centre(grid, a), cw_grid_centre(grid, b)) <
         1.5 * cw_grid_spacing(grid);
}

/* An outline is the cells of the solid shape that touch one outside it. */
static void test_outlines(const void *grid) {
  static const char *const shapes[] = {
      "'rect': [-70.3, -41, 88, 59.6]", "'circle': [3.3, -7, 71]",
      "'line': [[-60, 0, 0], [40, 0, 30], [0, 0, -70]], 'radius': 42"};
  for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
    g_autoptr(CwLevel) solid = cw_level_create(*(const CwGrid *)grid, NULL),
                       hollow = cw_level_copy(solid);
    g_autofree char *fill = g_strdup_printf("{'op': 'fill', %s}", shapes[i]),
                    *outline = g_strdup_printf("{'op': 'fill', 'hollow': true, %s}", shapes[i]);
    edit(solid, fill);
    edit(hollow, outline);
    g_assert_cmpuint(hollow->terrain.cell_count, >, 200);
    CW_EACH_CELL (cell, cw_grid_range(grid, cw_terrain_bounds(&solid->terrain))) {
      bool is_edge = false;
      CW_EACH_CELL (other, cw_range_grow((CwCellRange){cell, cell}, 1))
        is_edge |=
            touches(grid, cell, other) && cw_terrain_column(&solid->terrain, other).count == 0;
      g_assert_cmpint(cw_terrain_column(&hollow->terrain, cell).count, ==,
                      is_edge && cw_terrain_column(&solid->terrain, cell).count > 0);
    }
  }
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  cw_test_add_grids("/shapes", test_shapes);
  cw_test_add_grids("/outlines", test_outlines);
  cw_test_add_grids("/flood-and-faces", test_flood_and_faces);
  cw_test_add_grids("/brushes", test_brushes);
  cw_test_add_grids("/corner", test_corner);
  cw_test_add_grids("/ways", test_ways);
  cw_test_add_grids("/water-keeps-to-its-hollow", test_water_keeps_to_its_hollow);
  cw_test_add_grids("/pit-in-thin-ground-holds-water", test_pit_in_thin_ground_holds_water);
  cw_test_add_grids("/copies-keep-their-shape", test_copies_keep_their_shape);
  cw_test_add_grids("/scatter", test_scatter);
  g_test_add_func("/prefab-in-a-library", test_prefab_in_a_library);
  return g_test_run();
}
