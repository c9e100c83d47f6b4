/* Tiles and tilesets, with the sample kit. What fits is judged by rays at the meshes themselves. */
#include "base/json.h"
#include "document/checks/checker.h"
#include "document/kit.h"
#include "edit/tile_index.h"
#include "import/import.h"
#include "support/support.h"
#include "world/ray.h"

static CwLevel *kit_level(CwGridKind kind) {
  return cw_test_kit_level(cw_grid(kind, 1), &cw_import_loader);
}

static const CwEntity *tile_at(const CwLevel *level, double x, double z, CwPieceSlot slot) {
  g_autoptr(CwTileIndex) index = cw_tile_index_new(level, 2, 0);
  return cw_tile_index_at(index, cw_vec3(x, 0, z), slot);
}

static const char *model_at(const CwLevel *level, double x, double z, CwPieceSlot slot) {
  const CwEntity *tile = tile_at(level, x, z, slot);
  return tile ? cw_entity_title(tile) : NULL;
}

/* The top and its colour; -9 over the void. */
static double top_at(const CwLevel *level, CwVec3 at, CwColor *color) {
  double top = -9;
  g_autoptr(GPtrArray) near = cw_level_entities_in(level, cw_box_grow((CwBox){at, at}, 0.7));
  for (guint i = 0; i < near->len; i++) {
    const CwPart *part = ((const CwEntity *)near->pdata[i])->parts;
    CwTransform to_mesh = cw_transform_invert(&part->mesh_transform);
    CwRay ray = {cw_transform_point(&to_mesh, cw_vec3(at.x, 9, at.z)), {0, -1, 0}};
    double depth = 9 - top;
    uint32_t triangle = 0;
    if (!cw_mesh_cast(cw_model_mesh(part->model), ray, 0, &depth, &triangle))
      continue;
    top = 9 - depth;
    *color = cw_mesh_color_at(cw_model_mesh(part->model), triangle, cw_ray_at(ray, depth));
  }
  return top;
}

static bool is_wet(CwColor color) {
  return color.blue > color.red + 0.2;
}

/* Across the middle of each edge between two tiles that fit, the ground goes on as it was. */
static int count_seams(const CwLevel *level, double module) {
  CwGrid lattice = cw_tile_lattice(level->terrain.grid.kind, module);
  g_autoptr(GPtrArray) tiles = cw_level_entities(level);
  int seams = 0;
  for (guint i = 0; i < tiles->len * 6; i++) {
    const CwEntity *tile = tiles->pdata[i / 6];
    CwVec3 step = cw_lattice_half_step(&lattice, (int)i % 6),
           beyond = cw_add(tile->at, cw_scale(step, 2));
    const CwEntity *other = tile_at(level, beyond.x, beyond.z, CW_SLOT_GROUND);
    if (!other || other->type != &cw_tile_type || tile->type != &cw_tile_type)
      continue;
    /* A path beside the sea may lack its beach. */
    const char *drawn[] = {cw_part_text(tile->parts, CW_KEY_DRAWN),
                           cw_part_text(other->parts, CW_KEY_DRAWN)};
    if (*drawn[0] && *drawn[1] && g_str_equal(drawn[0], "sea") != g_str_equal(drawn[1], "sea"))
      continue;
    CwColor here = {0}, there = {0};
    double rise = top_at(level, cw_add(tile->at, cw_scale(step, 0.98)), &here) -
                  top_at(level, cw_add(tile->at, cw_scale(step, 1.02)), &there);
    seams += fabs(rise) > 0.1 || is_wet(here) != is_wet(there) ||
             (!is_wet(here) && fabs(here.red - there.red) > 0.1);
  }
  return seams;
}

static int by_text(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

static char *layout_of(const CwLevel *level) {
  g_autoptr(GPtrArray) tiles = cw_level_entities(level),
                       lines = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < tiles->len; i++)
    g_ptr_array_add(lines, cw_json_format(((const CwEntity *)tiles->pdata[i])->values, 0));
  g_ptr_array_sort(lines, by_text);
  g_ptr_array_add(lines, NULL);
  return g_strjoinv("\n", (char **)lines->pdata);
}

static void test_any_order(const void *data) {
  const CwGrid *grid = data;
  g_autoptr(GRand) random = g_rand_new_with_seed(17);
  bool is_square = grid->kind == CW_GRID_SQUARE;
  for (int round = 0; round < 6; round++) {
    g_autoptr(CwLevel) forth = kit_level(grid->kind);
    if (!is_square)
      cw_test_apply(forth, "{'op':'tile','tileset':'kit_ground','circle':[0,0,26]}\n"
                           "{'op':'tile','tileset':'kit_ground','draw':'sea','circle':[22,0,8]}");
    g_autoptr(CwLevel) back = cw_level_copy(forth);
    g_autoptr(GPtrArray) strokes = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < 5; i++) {
      double ends[4];
      for (int j = 0; j < 4; j++)
        ends[j] = g_rand_double_range(random, -16, j % 2 ? 16 : 10);
      g_ptr_array_add(
          strokes,
          g_strdup_printf("{'op':'tile','tileset':'%s','draw':'%s','line':[[%f,0,%f],[%f,0,%f]]}",
                          is_square ? "kit_walls" : "kit_ground",
                          is_square ? "wall"
                          : i % 3   ? "road"
                                    : "river",
                          ends[0], ends[1], ends[2], ends[3]));
    }
    for (guint i = 0; i < strokes->len; i++) {
      cw_test_apply(forth, strokes->pdata[i]);
      cw_test_apply(back, strokes->pdata[strokes->len - 1 - i]);
    }
    g_autofree char *one = layout_of(forth), *other = layout_of(back);
    g_assert_cmpstr(one, ==, other);
    g_assert_cmpuint(cw_level_index(forth, &cw_misfit_tile_type)->count, <, is_square ? 1 : 12);
    g_assert_cmpint(is_square ? 0 : count_seams(forth, 4), ==, 0);
  }
}

static bool is_walled(const CwLevel *level, CwVec3 from, CwVec3 to) {
  CwHit hit;
  from.y = to.y = 1;
  return cw_level_cast(level, (CwRay){from, cw_normalize(cw_subtract(to, from))},
                       cw_distance(from, to), CW_RAY_SOLID | CW_RAY_SHAPES, &hit);
}

static void test_walls_mend(void) {
  g_autoptr(CwLevel) level = kit_level(CW_GRID_SQUARE);
  cw_test_apply(level, "{'op':'tile','tileset':'kit_walls','rect':[0,0,12,2]}");
  g_assert_cmpuint(level->entities.count, ==, 14);
  /* A corridor one tile wide is closed all round, and open along its length. */
  for (int degrees = 0; degrees < 360; degrees += 7)
    g_assert_true(is_walled(level, cw_vec3(5, 0, 1),
                            cw_add(cw_vec3(5, 0, 1), cw_scale(cw_direction(degrees, 0), 9))));
  g_assert_false(is_walled(level, cw_vec3(1, 0, 1), cw_vec3(11, 0, 1)));
  cw_test_apply(level, "{'op':'tile','tileset':'kit_walls','line':[[6,0,2],[6,0,8]]}");
  g_assert_cmpstr(model_at(level, 6, 2, CW_SLOT_EDGE), ==, "wall_split");
  g_assert_cmpstr(model_at(level, 6, 8, CW_SLOT_EDGE), ==, "wall_end");
  g_assert_true(is_walled(level, cw_vec3(5, 0, 3), cw_vec3(7, 0, 3)));

  cw_test_apply(level, "{'op':'tile','model':'wall_doorway','line':[[4.2,0,0.2]]}");
  g_assert_cmpuint(level->entities.count, ==, 17);
  g_assert_cmpstr(model_at(level, 4, 0, CW_SLOT_EDGE), ==, "wall_doorway");
  /* The doorway gives way to a junction, and comes back when that goes, by whatever operation. */
  cw_test_apply(level, "{'op':'tile','tileset':'kit_walls','line':[[4,0,0],[4,0,-2]]}");
  g_assert_cmpstr(model_at(level, 4, 0, CW_SLOT_EDGE), ==, "wall_split");
  g_autofree char *delete =
      g_strdup_printf("{'op':'delete','ids':[%u]}", tile_at(level, 4, -2, CW_SLOT_EDGE)->id);
  cw_test_apply(level, delete);
  g_assert_cmpstr(model_at(level, 4, 0, CW_SLOT_EDGE), ==, "wall_doorway");
  cw_test_apply(level, "{'op':'tile','tileset':'kit_walls','erase':true,'line':[[6,0,4]]}");
  g_assert_cmpstr(model_at(level, 6, 2, CW_SLOT_EDGE), ==, "wall");
  g_assert_cmpstr(model_at(level, 6, 6, CW_SLOT_EDGE), ==, "wall_end");
}

static void test_models(void) {
  g_autoptr(CwLevel) level = kit_level(CW_GRID_SQUARE);
  cw_test_apply(level, "{'op':'tile','model':'floor_A','rect':[0,0,8,6]}\n"
                       "{'op':'tile','model':'wall','rect':[0,0,4,6]}\n"
                       "{'op':'tile','model':'floor_B','flood':[1,0,1]}\n"
                       "{'op':'tile','model':'crate','line':[[1,0,1]],'module':2,'turns':1}");
  g_assert_cmpuint(level->entities.count, ==, 12 + 10 + 1);
  g_assert_cmpstr(model_at(level, 3, 5, CW_SLOT_GROUND), ==, "floor_B");
  g_assert_cmpstr(model_at(level, 5, 5, CW_SLOT_GROUND), ==, "floor_A");
  g_assert_cmpfloat(cw_part_number(tile_at(level, 1, 1, CW_SLOT_OBJECT)->parts, CW_KEY_YAW), ==,
                    90);
  g_autoptr(GPtrArray) tiles = cw_level_entities(level);
  for (guint i = 0; i < tiles->len; i++) {
    const CwEntity *wall = tiles->pdata[i];
    CwVec3 before = cw_add(wall->at, wall->parts->transform.z);
    if (cw_slot_of(wall) == CW_SLOT_EDGE)
      g_assert_true(before.x > 0.5 && before.x < 3.5 && before.z > 0.5 && before.z < 5.5);
  }
  cw_test_apply(level, "{'op':'tile','model':'floor_A','module':4,'line':[[1,0,1]]}");
  g_assert_cmpuint(level->entities.count, ==, 23 - 3);
  cw_test_apply(level, "{'op':'tile','erase':true,'rect':[-1,-1,9,9]}");
  g_assert_cmpuint(level->entities.count, ==, 0);
}

static void test_corner_pivots(void) {
  g_autofree char *path =
      cw_test_write("slab.obj", "v 0 0 0\nv 0 0 -3\nv 3 0 -3\nv 3 0 0\nf 4 3 2 1\n");
  g_autofree char *lines =
      g_strdup_printf("{'op':'define','kind':'model','name':'slab','mesh':'%s'}\n{'op':'tile','"
                      "model':'slab','line':[[4,0,1]],'turns':1}",
                      path);
  g_autoptr(CwLevel) level = kit_level(CW_GRID_SQUARE);
  cw_test_apply(level, lines);
  g_assert_cmpfloat(cw_distance(cw_level_entity(level, 1)->bounds.low, cw_vec3(3, 0, 0)), <, 1e-9);
  g_assert_cmpfloat(cw_distance(cw_level_entity(level, 1)->bounds.high, cw_vec3(6, 0, 3)), <, 1e-9);
}

static int count_models(const CwLevel *level, const char *model) {
  g_autoptr(GPtrArray) tiles = cw_level_entities(level);
  int count = 0;
  for (guint i = 0; i < tiles->len; i++)
    count += g_str_equal(cw_entity_title(tiles->pdata[i]), model);
  return count;
}

static void test_weights(void) {
  g_autoptr(CwLevel) level = kit_level(CW_GRID_SQUARE);
  cw_test_apply(level, "{'op':'tileset','name':'floors','models':'floor_*'}\n{'op':'tile','tileset'"
                       ":'floors','rect':[0,0,100,80]}");
  g_assert_cmpfloat_with_epsilon(count_models(level, "floor_A"), 1000, 4 * sqrt(2000 * 0.25));
  cw_test_apply(level, "{'op':'define','kind':'tileset','name':'floors','pieces':[{'model':'floor_"
                       "A','edges':'floor,floor,floor,floor','weight':9},"
                       "{'model':'floor_B','edges':'floor,floor,floor,floor'}]}");
  g_assert_cmpfloat_with_epsilon(count_models(level, "floor_A"), 1800, 4 * sqrt(2000 * 0.09));
}

static void test_misfit_is_reported(void) {
  g_autoptr(CwLevel) level = kit_level(CW_GRID_HEX);
  /* The kit has no bridge on a bend. */
  cw_test_apply(
      level,
      "{'op':'tile','tileset':'kit_ground','circle':[0,0,13]}\n"
      "{'op':'tile','tileset':'kit_ground','draw':'road','line':[[-8,0,0],[8,0,0]]}\n"
      "{'op':'tile','tileset':'kit_ground','draw':'river','line':[[2,0,3.5],[0,0,0],[2,0,-3.5]]}");
  g_autoptr(CwChecker) checker = cw_checker_new();
  g_autoptr(GPtrArray) problems =
      cw_checker_run(checker, level, &(CwCheckOptions){.without_baking = true}, NULL);
  const CwProblem *problem = problems->pdata[0];
  g_assert_cmpstr(problem->kind, ==, "tile_misfit");
  g_assert_cmpfloat(cw_length(problem->at), ==, 0);
  cw_test_apply(
      level, "{'op':'tile','tileset':'kit_ground','draw':'river','erase':true,'circle':[0,0,13]}");
  g_assert_cmpuint(cw_level_index(level, &cw_misfit_tile_type)->count, ==, 0);
  g_assert_cmpstr(model_at(level, 0, 0, CW_SLOT_GROUND), ==, "road_A");
}

static void test_refusals(void) {
  static const char *const cases[][2] = {
      {"{'op':'tile','tileset':'kit_ground','rect':[0,0,4,4]}", "for levels of hexes"},
      {"{'op':'tile','tileset':'kit_walls','draw':'wal','rect':[0,0,4,4]}",
       "Did you mean \"wall\""},
      {"{'op':'tile','rect':[0,0,4,4]}", "either"},
      {"{'op':'tile','model':'floor_A','flood':[0,0,0]}", "never end"},
      {"{'op':'tile','model':'floor_A','rect':[0,0,4000,4000]}", "a million"},
      {"{'op':'tile','model':'floor_A','module':0.1,'line':[[0,0,0],[900000,0,0]]}", "a million"},
      {"{'op':'define','kind':'tileset','name':'a','pieces':[{'model':'wall','edges':'a,b'}]}",
       "has 2 labels"},
      {"{'op':'tileset','name':'a','models':'nothing*'}", "no model"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(CwLevel) level = kit_level(CW_GRID_SQUARE);
    g_autoptr(CwValue) operation = cw_test_value(cases[i][0]);
    GError *error = NULL;
    g_assert_false(cw_edit_apply(&(CwEdit){level}, operation, &error));
    cw_test_assert_error_says(&error, cases[i][1]);
  }
}

static void test_foreign_kit(void) {
  g_autofree char *folder = cw_test_data_path("kits/hexagon");
  if (!folder)
    return;
  g_autoptr(CwLevel) level = cw_level_create(cw_grid(CW_GRID_HEX_FLAT, 1), &cw_import_loader);
  g_autoptr(CwValue) kit =
      cw_kit_read(level, &(CwKitRequest){(const char *[]){folder, NULL}}, NULL);
  g_assert_true(cw_edit_apply(&(CwEdit){level}, cw_value_get(kit, "operations"), NULL));
  cw_test_apply(
      level,
      "{'op':'tile','tileset':'hexagon_ground','circle':[0,0,12]}\n"
      "{'op':'tile','tileset':'hexagon_ground','draw':'road','line':[[0,0,-8],[0,0,8],[-6,0,6]]}\n"
      "{'op':'tile','tileset':'hexagon_ground','draw':'river','line':[[-10.4,0,-6],[10.4,0,6]]}");
  g_assert_cmpuint(cw_level_index(level, &cw_misfit_tile_type)->count, ==, 0);
  g_assert_true(g_str_has_prefix(model_at(level, 0, 0, CW_SLOT_GROUND), "hex_river_crossing"));
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  cw_test_add_grids("/tiles/any-order", test_any_order);
  g_test_add_func("/tiles/walls-mend", test_walls_mend);
  g_test_add_func("/tiles/models", test_models);
  g_test_add_func("/tiles/corner-pivots", test_corner_pivots);
  g_test_add_func("/tiles/weights", test_weights);
  g_test_add_func("/tiles/misfit-is-reported", test_misfit_is_reported);
  g_test_add_func("/tiles/refusals", test_refusals);
  g_test_add_func("/tiles/foreign-kit", test_foreign_kit);
  return g_test_run();
}
