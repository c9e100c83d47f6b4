/* Rooms and what is built into them, through operations. */
#include "gen/building.h"
#include "import/import.h"
#include "nav/fixture.h"

#define LAWN "{'op':'fill','rect':[-30,-30,40,30],'material':'grass'}\n"

static void apply(CwLevel *level, const char *format, ...) G_GNUC_PRINTF(2, 3);
static void apply(CwLevel *level, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *lines = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  cw_test_apply(level, lines);
}

/* Its walls run through the cells at these whole coordinates. */
static CwId add_room(CwLevel *level, int x0, int z0, int x1, int z1, double floor) {
  CwVec3 a = cw_grid_centre(&level->terrain.grid,
                            cw_grid_cell_at(&level->terrain.grid, x0 + 0.1, z0 + 0.1)),
         b = cw_add(a, cw_vec3(x1 - x0, 0, z1 - z0));
  apply(level,
        "{'op':'place','type':'room','at':[%g,%g,%g],'points':[[%g,%g,%g],[%g,%g,%g],[%g,%g,%g],[%"
        "g,%g,%g]]}",
        a.x + 2, floor, a.z + 2, a.x, floor, a.z, b.x, floor, a.z, b.x, floor, b.z, a.x, floor,
        b.z);
  return level->next_id - 1;
}

static CwLevel *lawn_new(const CwGrid *grid) {
  CwLevel *level = cw_level_create(grid ? *grid : cw_grid(CW_GRID_SQUARE, 1), NULL);
  cw_test_apply(level, LAWN);
  return level;
}

/* Rooms 1 and 2 below, 3 and 4 above, then doorway 5 with door 6, doorways 7 and 8, window 9,
 * stairs 10, roof 11, and crates 12 below and 13 above. */
static CwLevel *inn_new(void) {
  CwLevel *level = lawn_new(NULL);
  for (int i = 0; i < 4; i++)
    add_room(level, i % 2 * 8, 0, i % 2 * 8 + 8, 10, i < 2 ? 0 : 3);
  cw_test_apply(level, "{'op':'place','type':'doorway','at':[13,0,10.5]}\n"
                       "{'op':'place','type':'door','at':[13,0,10.5],'size':[2,2.25,0.2]}\n"
                       "{'op':'place','type':'doorway','at':[8.5,0,5],'yaw':90}\n"
                       "{'op':'place','type':'doorway','at':[8.5,3,5],'yaw':90}\n"
                       "{'op':'place','type':'window','at':[16.5,3,5.5],'yaw':90}\n"
                       "{'op':'place','type':'stairs','at':[2,0,8.5],'to':[2,3,2.5]}\n"
                       "{'op':'place','type':'roof','at':[4.5,6,4.5]}\n"
                       "{'op':'place','type':'prop','model':'crate','at':[14.5,0,2.5]}\n"
                       "{'op':'place','type':'prop','model':'crate','at':[14.5,3,2.5]}\n"
                       "{'op':'define','kind':'storey','name':'up','elevation':3}");
  return level;
}

static bool is_solid(const CwLevel *level, double x, double y, double z) {
  const CwGrid *grid = &level->terrain.grid;
  CwCell cell = cw_grid_cell_at(grid, x, z);
  CwColumn column = cw_terrain_column(&level->terrain, cell);
  for (int i = 0; i < column.count; i++)
    if (cw_heights_at(grid, cell, column.spans[i].bottom, x, z) <= y &&
        cw_heights_at(grid, cell, column.spans[i].top, x, z) > y)
      return true;
  return false;
}

static void assert_at(const CwLevel *level, CwId id, double x, double y, double z) {
  g_assert_cmpfloat(cw_distance(cw_level_entity(level, id)->at, cw_vec3(x, y, z)), <, 1e-6);
}

static void assert_same_cells(const CwLevel *a, const CwLevel *b) {
  CW_EACH_CELL (cell, ((CwCellRange){{-64, -40}, {64, 40}}))
    g_assert_true(cw_column_equal(cw_terrain_column(&a->terrain, cell),
                                  cw_terrain_column(&b->terrain, cell)));
}

/* What was built edit by edit is what a fresh load builds. */
static void assert_reopens(const CwLevel *level) {
  g_autoptr(GBytes) bytes = cw_level_format(level, "/");
  g_autoptr(CwLevel) again =
      cw_level_parse(bytes, "level", "/", cw_assets_loader(level->assets), NULL);
  cw_test_assert_same_file(level, again);
  assert_same_cells(level, again);
  g_assert_cmpuint(again->part_count, ==, level->part_count);
}

static void assert_closed(const CwLevel *level, CwVec3 inside) {
  for (int yaw = 0; yaw < 360; yaw += 3)
    for (int pitch = -87; pitch < 90; pitch += 6)
      g_assert_true(cw_level_cast(level, (CwRay){inside, cw_direction(yaw, pitch)}, 25,
                                  CW_RAY_SOLID, &(CwHit){0}));
}

static bool can_walk(const CwLevel *level, CwVec3 from, CwVec3 to) {
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  g_autoptr(CwPath) path = cw_path_find(navmesh, from, to);
  return path->status == CW_PATH_REACHED &&
         cw_distance(g_array_index(path->points, CwVec3, path->points->len - 1), to) < 0.3;
}

static void test_closed(const void *grid) {
  for (const CwChoice *shape = cw_roof_shapes; shape->name; shape++) {
    g_autoptr(CwLevel) level = lawn_new(grid), bare = cw_level_copy(level);
    add_room(level, 0, 0, 9, 7, 0);
    apply(level,
          "{'op':'set','ids':[1],'ceiling':false}\n"
          "{'op':'place','type':'roof','at':[4,3,4],'shape':'%s'}",
          shape->name);
    assert_closed(level, cw_vec3(4.1, 1, 3.2));
    cw_test_apply(level, "{'op':'transform','ids':[1],'yaw':37,'by':[3,0,1],'about':[4,0,3]}");
    assert_closed(level, cw_vec3(7.1, 1, 4.2));
    assert_reopens(level);
    cw_test_apply(level, "{'op':'delete','ids':[1]}");
    cw_level_retire_ids(bare, cw_level_last_id(level));
    cw_test_assert_same_file(level, bare);
    assert_same_cells(level, bare);
  }
}

static void test_inn(void) {
  g_autoptr(CwLevel) level = inn_new();
  for (int x = 0; x <= 17; x++)
    g_assert_cmpint(is_solid(level, x + 0.5, 1.5, 1.5), ==, x % 8 == 0);
  g_assert_false(is_solid(level, 2, 2.9, 4.5));
  g_assert_true(is_solid(level, 5, 2.9, 4.5));
  g_assert_false(is_solid(level, 16.5, 4.5, 5.5));
  g_assert_true(is_solid(level, 16.5, 3.5, 5.5));
  g_assert_true(can_walk(level, cw_vec3(13, 0, 15), cw_vec3(12, 3, 7)));
  cw_test_apply(level, "{'op':'set','ids':[10],'at':[5,0,2.5],'to':[11,3,2.5]}");
  for (int i = 0; i < 12; i++)
    g_assert_true(is_solid(level, 8.5, 0.25 + i / 2.0, 2.5));
}

static void test_stairs_of_any_length(const void *data) {
  const CwGrid *grid = data;
  for (int cells = (int)ceil(3.9 / cw_grid_spacing(grid)); cells * cw_grid_spacing(grid) < 12;
       cells++) {
    g_autoptr(CwLevel) level = lawn_new(grid);
    add_room(level, -16, -16, 16, 16, 0);
    add_room(level, -16, -16, 16, 16, 3);
    CwVec3 foot = cw_grid_centre(grid, (CwCell){0, 0}),
           head = cw_grid_centre(grid, (CwCell){cells, 0});
    apply(level, "{'op':'place','type':'stairs','at':[%f,0,%f],'to':[%f,3,%f],'width':3}", foot.x,
          foot.z, head.x, head.z);
    g_assert_true(can_walk(level, cw_vec3(-8, 0, -8), cw_vec3(-8, 3, -8)));
  }
}

static void test_moving(void) {
  g_autoptr(CwLevel) level = inn_new(), bare = lawn_new(NULL);
  cw_test_apply(level, "{'op':'transform','ids':[2],'by':[12,0,0]}");
  assert_at(level, 5, 25, 0, 10.5);
  assert_at(level, 6, 25, 0, 10.5);
  assert_at(level, 12, 26.5, 0, 2.5);
  assert_at(level, 13, 14.5, 3, 2.5);
  CW_EACH_CELL (cell, ((CwCellRange){{9, 0}, {16, 10}}))
    g_assert_true(cw_span_equal(cw_terrain_column(&level->terrain, cell).spans,
                                cw_terrain_column(&bare->terrain, cell).spans));
  cw_test_apply(level, "{'op':'transform','ids':[4],'by':[12,0,0]}");
  g_assert_true(is_solid(level, 24.5, 6.1 + 4 * cw_sine(32) / cw_cosine(32), 5.5));
  g_assert_cmpuint(cw_level_index(level, &cw_roof_type)->count, ==, 2);
  assert_reopens(level);
}

static void test_sliding_along_a_neighbour(void) {
  g_autoptr(CwLevel) level = inn_new();
  cw_test_apply(level, "{'op':'transform','ids':[2],'by':[0,0,2]}");
  assert_at(level, 7, 8.5, 0, 5);
  g_assert_true(can_walk(level, cw_vec3(13, 0, 18), cw_vec3(12, 3, 7)));
}

static void test_openings_follow(void) {
  g_autoptr(CwLevel) level = inn_new();
  cw_test_apply(
      level,
      "{'op':'set','ids':[2],'points':[[8.5,0,0.5],[16.5,0,0.5],[16.5,0,13.5],[8.5,0,13.5]]}");
  assert_at(level, 5, 13, 0, 13.5);
  assert_at(level, 12, 14.5, 0, 2.5);
  cw_test_apply(level, "{'op':'set','ids':[5],'width':3,'height':2.5,'at':[11.5,0,13.5]}");
  assert_at(level, 6, 11.5, 0, 13.5);
  g_assert_cmpfloat(cw_distance(cw_value_get_point(cw_level_entity(level, 6)->values, CW_KEY_SIZE),
                                cw_vec3(3, 2.5, 0.2)),
                    ==, 0);
  cw_test_apply(level, "{'op':'delete','ids':[2]}");
  g_assert_true(!cw_level_entity(level, 5) && !cw_level_entity(level, 6));
  g_assert_true(cw_level_entity(level, 7) && cw_level_entity(level, 12));
}

static void test_raising(void) {
  g_autoptr(CwLevel) level = inn_new();
  cw_test_apply(level, "{'op':'fill','rect':[10,8,12,9],'bottom':3,'top':4,'material':'wood'}\n"
                       "{'op':'storey','name':'up','by':1}");
  assert_at(level, 8, 8.5, 4, 5);
  assert_at(level, 11, 4.5, 7, 4.5);
  assert_at(level, 12, 14.5, 0, 2.5);
  assert_at(level, 13, 14.5, 4, 2.5);
  g_assert_true(is_solid(level, 11, 4.5, 8.5) && !is_solid(level, 11, 3.5, 8.5));
  g_assert_true(is_solid(level, 0.5, 3.5, 5));
  g_assert_true(can_walk(level, cw_vec3(13, 0, 15), cw_vec3(12, 4, 6)));
  assert_reopens(level);
}

static void test_in_a_hill(void) {
  g_autoptr(CwLevel) level = lawn_new(NULL);
  cw_test_apply(level, "{'op':'fill','rect':[-5,-5,15,15],'top':8}");
  add_room(level, 0, 0, 8, 8, 0);
  cw_test_apply(level, "{'op':'fill','rect':[2,2,3,3],'bottom':0,'top':1,'material':'wood'}");
  g_assert_false(is_solid(level, 5, 1, 5) || is_solid(level, 2.5, 2, 2.5));
  g_assert_true(is_solid(level, 5, 5, 5) && is_solid(level, 2.5, 0.5, 2.5));
  cw_test_apply(level, "{'op':'delete','ids':[1]}");
  g_assert_true(is_solid(level, 5, 1, 5));
}

static void test_random_edits(const void *grid) {
  g_autoptr(GRand) random = g_rand_new_with_seed(18);
  for (int world = 0; world < 2; world++) {
    g_autoptr(CwLevel) level =
        world ? cw_level_create(*(const CwGrid *)grid, NULL) : lawn_new(grid);
    if (world)
      cw_test_apply(level, "{'op':'world','seed':3}");
    add_room(level, 0, 0, 8, 8, 0);
    add_room(level, 8, 0, 14, 8, 0);
    cw_test_apply(level, "{'op':'place','type':'roof','at':[4,3,4]}\n"
                         "{'op':'place','type':'feature','pattern':'hill','radius':8,'height':3}");
    for (int i = 0; i < 12; i++) {
      int x = g_rand_int_range(random, -4, 5), z = g_rand_int_range(random, -4, 5);
      if (i % 2)
        apply(level, "{'op':'transform','ids':[%d],'by':[%d,0,%d]}", (int[]){1, 2, 4}[i / 2 % 3], x,
              z);
      else
        apply(level, "{'op':'sculpt','circle':[%d,%d,4],'sloped':true,'strength':0.5}", 2 * x, z);
      if (i % 4 == 3)
        assert_reopens(level);
    }
  }
}

static void test_features_without_a_world(const void *grid) {
  g_autoptr(CwLevel) level = lawn_new(grid), bare = cw_level_copy(level);
  cw_test_apply(level,
                "{'op':'place','type':'feature','pattern':'hill','radius':12,'height':5}\n"
                "{'op':'place','type':'feature','pattern':'grove','radius':8,'at':[25,0,0]}");
  g_assert_true(is_solid(level, 0, 4, 0) && !is_solid(level, 0, 5.1, 0));
  g_assert_cmpuint(cw_level_entity(level, 2)->part_count, >, 2);
  g_autoptr(CwLevel) frozen = cw_level_copy(level);
  cw_test_apply(frozen, "{'op':'freeze','ids':[1]}");
  assert_same_cells(frozen, level);
  cw_test_apply(level, "{'op':'delete','ids':[1,2]}");
  assert_same_cells(level, bare);
}

static void test_prefab(void) {
  g_autoptr(CwLevel) level = lawn_new(NULL);
  add_room(level, 0, 0, 6, 4, 0);
  cw_test_apply(level, "{'op':'fill','rect':[8,0,9,1],'bottom':0,'top':5}");
  g_autoptr(CwLevel) before = cw_level_copy(level);
  cw_test_apply(level, "{'op':'prefab','ids':[1],'name':'hut','rect':[8,0,10,2]}");
  assert_same_cells(level, before);
  cw_test_apply(level, "{'op':'transform','ids':[2],'yaw':90,'about':[0.5,0,0.5]}");
  g_assert_true(is_solid(level, 0.5, 4.5, -7.5) && is_solid(level, 4.5, 1, -2.5));
  g_assert_true(!is_solid(level, 8.5, 0.5, 0.5) && is_solid(level, 8.5, -0.5, 0.5));
  assert_reopens(level);
}

static void test_dressing(void) {
  g_autoptr(CwLevel) level = cw_test_kit_level(cw_grid(CW_GRID_SQUARE, 1), &cw_import_loader);
  add_room(level, 0, 0, 7, 5, 0);
  cw_test_apply(level, "{'op':'set','ids':[1],'tileset':'kit_walls'}\n"
                       "{'op':'place','type':'doorway','at':[4,0,0.5]}");
  for (int width = 7; width < 12; width += 4) {
    apply(level,
          "{'op':'set','ids':[1],'points':[[0.5,0,0.5],[%d.5,0,0.5],[%d.5,0,5.5],[0.5,0,5.5]]}",
          width, width);
    for (int x = 1; x < width; x++)
      for (int way = -1; way <= 1; way += 2) {
        CwHit hit = {0};
        cw_level_cast(level, (CwRay){{x + 0.4, 1, 3}, {0, 0, way}}, 9, CW_RAY_SOLID | CW_RAY_PICK,
                      &hit);
        g_assert_cmpuint(hit.entity, ==, !(way < 0 && (x == 3 || x == 4)));
      }
  }
  assert_reopens(level);
  cw_test_apply(level, "{'op':'set','ids':[1],'tileset':null}");
  g_assert_cmpuint(cw_level_entity(level, 1)->part_count, ==, 1);
}

static void test_standing(const void *grid) {
  g_autoptr(CwLevel) level = lawn_new(grid);
  cw_test_apply(level, "{'op':'place','type':'prop','model':'tree','at':[1,0,1]}\n"
                       "{'op':'place','type':'light','at':[1,2,1]}\n"
                       "{'op':'place','type':'link','at':[20,0,1],'to':[2,0,1]}\n"
                       "{'op':'sculpt','circle':[0,0,6],'strength':1.5}");
  assert_at(level, 1, 1, 1.5, 1);
  assert_at(level, 2, 1, 2, 1);
  assert_at(level, 3, 20, 0, 1);
  g_assert_cmpfloat(cw_value_get_point(cw_level_entity(level, 3)->values, CW_KEY_TO).y, ==, 1.5);
}

static void test_cells_under_a_cut(void) {
  g_autoptr(CwLevel) level = lawn_new(NULL);
  cw_test_apply(level,
                "{'op':'fill','rect':[0,0,2,2],'bottom':3,'top':4}\n"
                "{'op':'copy','rect':[0,0,2,2],'below':2,'cut':true,'from':[0,0,0],'to':[9,0,0]}");
  g_assert_true(is_solid(level, 1, 3.5, 1) && !is_solid(level, 10, 3.5, 1));
}

static void test_flood_on_a_wall(void) {
  g_autoptr(CwLevel) level = lawn_new(NULL);
  cw_test_apply(
      level,
      "{'op':'fill','rect':[0,0,6,6],'hollow':true,'bottom':0,'top':3}\n"
      "{'op':'fill','rect':[0,0,6,6],'bottom':3,'top':4,'material':'slate'}\n"
      "{'op':'paint','flood':[0.5,1,3.5],'on_walls':true,'faces':'walls','material':'brick'}");
  CW_EACH_CELL (cell, ((CwCellRange){{0, 0}, {5, 5}})) {
    CwColumn column = cw_terrain_column(&level->terrain, cell);
    g_assert_cmpstr(g_quark_to_string(column.spans[column.count - 1].top_material), ==, "slate");
    g_assert_cmpstr(g_quark_to_string(column.spans[1].side_material), ==,
                    cell.x % 5 == 0 || cell.z % 5 == 0 ? "brick" : "slate");
  }
}

static void test_arch(void) {
  for (int width = 2; width <= 5; width++) {
    g_autoptr(CwLevel) level = lawn_new(NULL);
    apply(level,
          "{'op':'fill','rect':[-9,0,9,9],'top':6}\n"
          "{'op':'tunnel','from':[0.5,0,0],'to':[0.5,0,9],'width':%d,'arch':1}",
          width);
    int first = -4;
    while (is_solid(level, first + 0.5, 1, 4.5))
      first++;
    for (int i = 0; i < 40; i++)
      for (int x = 0; x < width; x++)
        g_assert_cmpint(is_solid(level, first + x + 0.1, 2.013 + i / 20.0, 4.5), ==,
                        is_solid(level, first + width - x - 0.1, 2.013 + i / 20.0, 4.5));
  }
}

static void test_older_files(void) {
  static const char text[] =
      "<level version='1' grid='square' cell='1'><settings extra='{\"fog\":\"thick\"}'/>"
      "<entity type='room' at='1,0,1'/></level>";
  g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
  g_autoptr(CwLevel) level = cw_level_parse(bytes, "level", "/", NULL, NULL);
  g_assert_cmpstr(cw_value_get_text(cw_value_get(level->settings, CW_KEY_PROPERTIES), "fog"), ==,
                  "thick");
  g_assert_true(cw_level_entity(level, 1)->type == &cw_custom_type);
  g_assert_null(level->built);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  cw_test_add_grids("/buildings/closed", test_closed);
  cw_test_add_grids("/buildings/stairs", test_stairs_of_any_length);
  cw_test_add_grids("/buildings/random-edits", test_random_edits);
  cw_test_add_grids("/buildings/features", test_features_without_a_world);
  cw_test_add_grids("/buildings/standing", test_standing);
  g_test_add_func("/buildings/inn", test_inn);
  g_test_add_func("/buildings/moving", test_moving);
  g_test_add_func("/buildings/sliding", test_sliding_along_a_neighbour);
  g_test_add_func("/buildings/openings-follow", test_openings_follow);
  g_test_add_func("/buildings/raising", test_raising);
  g_test_add_func("/buildings/in-a-hill", test_in_a_hill);
  g_test_add_func("/buildings/prefab", test_prefab);
  g_test_add_func("/buildings/dressing", test_dressing);
  g_test_add_func("/buildings/cells-under-a-cut", test_cells_under_a_cut);
  g_test_add_func("/buildings/flood-on-a-wall", test_flood_on_a_wall);
  g_test_add_func("/buildings/arch", test_arch);
  g_test_add_func("/buildings/older-files", test_older_files);
  return g_test_run();
}
