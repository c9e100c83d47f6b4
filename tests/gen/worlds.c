/* A world's terrain is a pure function of its definitions, under the hand edits. */
#include "gen/making.h"

#include "base/jobs.h"
#include "gen/generator.h"
#include "world/ray.h"

static const CwGrid hexes = {CW_GRID_HEX, 1, 6};

typedef struct {
  const CwLevel *level;
  uint64_t hashes[25];
  size_t stride; /* prime to their number */
} Loading;

static void load_chunk(size_t turn, void *data) {
  Loading *loading = data;
  int index = (int)(turn * loading->stride % G_N_ELEMENTS(loading->hashes));
  loading->hashes[index] =
      cw_test_hash_cells(loading->level, cw_chunk_cells((CwCell){index % 5 - 2, index / 5 - 2}));
}

static void test_any_order(const void *grid) {
  g_autoptr(CwLevel) level = cw_test_world(grid, "'preset':'caverns', 'size':160, 'scenery':true");
  g_autoptr(CwLevel) again = cw_test_reopen(level);
  Loading first = {level, .stride = 1}, second = {again, .stride = 7};
  cw_chunk_cache_set_budget(again->terrain.source->cache, 300000);
  cw_parallel_for(G_N_ELEMENTS(first.hashes), 1, load_chunk, &first);
  for (int round = 0; round < 2; round++) {
    cw_parallel_for(G_N_ELEMENTS(second.hashes), 4, load_chunk, &second);
    g_assert_cmpmem(first.hashes, sizeof first.hashes, second.hashes, sizeof second.hashes);
  }
  CwCacheUse use = cw_chunk_cache_use(again->terrain.source->cache);
  g_assert_cmpuint(use.bytes, <=, 300000);
  g_assert_cmpuint(use.made, >, G_N_ELEMENTS(second.hashes));
}

/* On ground without cliffs every corner is shared, at chunk borders and the seams of laps too. */
static void test_no_seams(const void *data) {
  const CwGrid *grid = data;
  g_autoptr(CwLevel) level =
      cw_test_world(grid, grid->kind == CW_GRID_SQUARE ? "'sea':''" : "'sea':'', 'closed':'small'");
  cw_test_edit(level,
               "[{'op':'define', 'kind':'field', 'name':'height', 'variation':5, 'wavelength':70},"
               "{'op':'paint_field', 'points':[[%g,0,0]], 'radius':30, 'amount':2},"
               "{'op':'place', 'type':'feature', 'pattern':'hill', 'height':4, 'at':[0,0,%g]}]",
               85 * cw_grid_spacing(grid), -80 * cw_grid_spacing(grid));
  CW_EACH_CELL (cell, ((CwCellRange){{-30, -120}, {120, 20}})) {
    CwCell other = cell;
    int corner = 0;
    cw_grid_step_round_corner(grid, &other, &corner);
    int16_t own = cw_terrain_column(&level->terrain, cell).spans[0].top[0];
    g_assert_cmpint(own, ==, cw_terrain_column(&level->terrain, other).spans[0].top[corner]);
  }
}

static void test_painting(const void *data) {
  const CwGrid *grid = data;
  g_autoptr(CwLevel) level = cw_test_world(grid, "'preset':'plain', 'sea':''");
  CwVec3 centre = cw_grid_centre(grid, cw_platter_centre(grid, (CwCell){-1, 0}, 2));
  CwVec3 next = cw_grid_centre(grid, (CwCell){0, 0}), between = cw_mix(centre, next, 0.25);
  cw_test_edit(level, "{'op':'paint_field', 'level':2, 'points':[[%g,0,%g]], 'amount':8}", centre.x,
               centre.z);
  g_assert_cmpfloat_with_epsilon(cw_test_ground(level, centre.x, centre.z), 8, 0.1);
  g_assert_cmpfloat_with_epsilon(cw_test_ground(level, between.x, between.z), 6, 0.1);
  g_assert_cmpfloat_with_epsilon(cw_test_ground(level, next.x, next.z), 0, 0.1);
  cw_test_edit(level, "{'op':'define', 'kind':'rule', 'name':'cap', 'material':'snow', 'above':7}");
  CwColumn peak = cw_terrain_column(&level->terrain, cw_grid_cell_at(grid, centre.x, centre.z));
  g_assert_cmpstr(g_quark_to_string(peak.spans[0].top_material), ==, "snow");
  cw_test_edit(level, "{'op':'paint_field', 'level':2, 'points':[[%g,0,%g]], 'erase':true}",
               centre.x, centre.z);
  g_assert_cmpfloat(cw_test_ground(level, centre.x, centre.z), ==, 0);
}

static int count_overhangs(const CwLevel *level) {
  int count = 0;
  CW_EACH_CELL (cell, cw_test_cells_within(level, 40)) {
    CwColumn column = cw_terrain_column(&level->terrain, cell);
    count +=
        column.count > 1 && column.spans[1].bottom[0] > column.spans[0].top[0] + CW_UNITS_PER_METRE;
  }
  return count;
}

static void test_crumple(void) {
  g_autoptr(CwLevel) level = cw_test_world(&hexes, "'preset':'canyon', 'sea':''");
  g_assert_cmpint(count_overhangs(level), >, 30);
  cw_test_edit(level, "{'op':'define', 'kind':'field', 'name':'crumple', 'mean':0, 'variation':0}");
  g_assert_cmpint(count_overhangs(level), ==, 0);
}

static void test_hand_edits(const void *grid) {
  g_autoptr(CwLevel) level = cw_test_world(grid, "'preset':'highlands', 'size':100000");
  cw_test_edit(level,
               "[{'op':'fill', 'rect':[0,0,4,4], 'bottom':-100, 'top':200, 'material':'metal'},"
               "{'op':'erase', 'rect':[10,0,14,4]}]");
  double beside = cw_test_ground(level, 7, 2);
  cw_test_edit(level, "{'op':'world', 'seed':99}");
  g_autoptr(CwLevel) again = cw_test_reopen(level);
  g_autoptr(GBytes) file = cw_level_format(again, "/");
  g_assert_cmpuint(g_bytes_get_size(file), <, 4000);
  g_assert_cmpfloat(cw_test_ground(again, 2, 2), ==, 200);
  g_assert_true(isnan(cw_test_ground(again, 12, 2)));
  g_assert_cmpfloat(cw_test_ground(again, 7, 2), !=, beside);
  cw_test_edit(again, "{'op':'regenerate', 'rect':[-1,-1,15,5]}");
  g_assert_cmpuint(again->terrain.chunks.count, ==, 0);
  g_assert_cmpfloat(cw_test_ground(again, 12, 2), <, 100);
}

static void test_closed(void) {
  g_autoptr(CwLevel) level = cw_test_world(
      &hexes, "'preset':'isles', 'closed':'small', 'region':[-70,-70,70,70], 'scenery':true");
  CwCell vectors[2];
  cw_wrap_vectors(2, vectors);
  CwVec3 lap = cw_grid_centre(&hexes, vectors[0]);
  cw_test_edit(level, "{'op':'fill', 'rect':[%g,%g,%g,%g], 'bottom':50, 'top':51}", -3 * lap.x - 4,
               -3 * lap.z - 4, -3 * lap.x + 4, -3 * lap.z + 4);
  CwCellRange home = {{-20, -20}, {20, 20}};
  CW_EACH_CELL (laps, ((CwCellRange){{-1, 0}, {1, 1}})) {
    CwCell shift = {laps.x * vectors[0].x + 100 * laps.z * vectors[1].x,
                    laps.x * vectors[0].z + 100 * laps.z * vectors[1].z};
    g_assert_cmpuint(cw_test_hash_cells(level, (CwCellRange){cw_cell_add(home.low, shift),
                                                             cw_cell_add(home.high, shift)}),
                     ==, cw_test_hash_cells(level, home));
  }
  /* A ray from beside the slab goes once round the world, and meets its other side. */
  CwHit hit;
  CwVec3 way = cw_normalize(lap), start = cw_add(cw_scale(way, 8), cw_vec3(0, 50.5, 0));
  g_assert_true(cw_level_cast(level, (CwRay){start, way}, 1e4, CW_RAY_SOLID, &hit));
  g_assert_cmpfloat_with_epsilon(hit.distance, cw_length(lap) - 8 - 4.5, 2);
  cw_test_edit_fails(level, "{'op':'world', 'region':[0,0,600,600]}", "one lap");
}

/* Released worlds must keep their shape. These hashes are therefore never brought up to date: a
 * change that moves one needs a new generator version. */
static void test_version_1(void) {
  static const struct {
    const char *file;
    uint64_t hash;
  } worlds[] = {{"tests/released/world-1-hex.cwlevel", 0x858a3a225f1b18caU},
                {"tests/released/world-1-square.cwlevel", 0x804fde0b190f47bfU}};
  for (size_t i = 0; i < G_N_ELEMENTS(worlds); i++) {
    g_autofree char *path = cw_test_source_path(worlds[i].file);
    g_autoptr(CwLevel) level = cw_level_load(path, NULL, NULL);
    uint64_t hash = cw_test_hash_cells(level, cw_test_cells_within(level, 75));
    g_autoptr(GPtrArray) entities = cw_level_entities(level);
    for (guint j = 0; j < entities->len; j++)
      hash = cw_value_hash(((const CwEntity *)entities->pdata[j])->plants, hash);
    if (hash != worlds[i].hash)
      g_test_fail_printf("%s has changed shape: its hash is 0x%" G_GINT64_MODIFIER "xU",
                         worlds[i].file, hash);
  }
}

static void test_refusals(void) {
  g_autoptr(CwLevel) level = cw_test_world(&hexes, "'size':400000");
  cw_test_edit_fails(level, "{'op':'world', 'version':2}", "later Causeway");
  cw_test_edit_fails(level, "{'op':'world', 'size':400001}", "size");
  cw_test_edit_fails(level, "{'op':'world', 'region':[5,0,1,9]}", "low corner");
  cw_test_edit_fails(level, "{'op':'world', 'region':[0,0,90000,90000]}", "64 million");
  cw_test_edit_fails(level, "{'op':'define', 'kind':'field', 'name':'a', 'painted':[[4,999,0,1]]}",
                     "item 1");
  cw_test_edit_fails(level, "{'op':'paint_field', 'points':[[0,0,0]], 'radius':90000}",
                     "higher level");
  cw_test_edit_fails(
      level,
      "{'op':'define', 'kind':'pattern', 'name':'a', 'children':[{'pattern':'hill', 'radios':1}]}",
      "radius");
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  cw_test_add_grids("/worlds/any-order", test_any_order);
  cw_test_add_grids("/worlds/no-seams", test_no_seams);
  cw_test_add_grids("/worlds/painting", test_painting);
  cw_test_add_grids("/worlds/hand-edits", test_hand_edits);
  g_test_add_func("/worlds/crumple", test_crumple);
  g_test_add_func("/worlds/closed", test_closed);
  g_test_add_func("/worlds/version-1", test_version_1);
  g_test_add_func("/worlds/refusals", test_refusals);
  return g_test_run();
}
