/* Skins, and keeping them up to date. */
#include "render/mesher.h"
#include "support/support.h"
#include "world/facets.h"

static const char *const materials[] = {"grass", "stone", "glass", NULL};

static CwTree no_meshes(void) {
  return (CwTree){.free_value = (GDestroyNotify)cw_chunk_mesh_free};
}

/* Returns how many chunk meshes arrived. */
static size_t catch_up(CwMesher *mesher, const CwLevel *level, CwTree *meshes) {
  cw_mesher_sync(mesher, level, cw_vec3(0, 0, 0));
  size_t count = 0;
  CwCell chunk;
  for (CwChunkMesh *mesh; (mesh = cw_mesher_wait(mesher, &chunk)); count++)
    cw_tree_set(meshes, cw_cell_key(chunk), mesh);
  g_assert_cmpuint(cw_mesher_pending(mesher), ==, 0);
  return count;
}

static void assert_up_to_date(const CwLevel *level, const CwTree *meshes) {
  for (int i = 0; i < 4; i++) {
    CwCell chunk = {i % 2 - 1, i / 2 - 1};
    g_autoptr(CwChunkMesh) fresh = cw_chunk_mesh_new(level, chunk);
    const CwChunkMesh *kept = cw_tree_get(meshes, cw_cell_key(chunk));
    g_assert_cmpmem(kept->vertices->data, kept->vertices->len * sizeof(CwChunkVertex),
                    fresh->vertices->data, fresh->vertices->len * sizeof(CwChunkVertex));
    g_assert_cmpmem(kept->triangles->data, kept->triangles->len * sizeof(CwTriangle),
                    fresh->triangles->data, fresh->triangles->len * sizeof(CwTriangle));
  }
}

static void test_follows_edits(const void *grid) {
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  g_autoptr(CwLevel) level = cw_level_create(*(const CwGrid *)grid, NULL);
  g_autoptr(CwMesher) mesher = cw_mesher_new(NULL, NULL);
  CwTree meshes = no_meshes();
  cw_test_random_terrain(level, random, (CwCellRange){{-4, -4}, {3, 3}}, materials);
  for (int edit = 0; edit < 24; edit++) {
    CwCell cell = {g_rand_int_range(random, -4, 4), g_rand_int_range(random, -4, 4)};
    cw_test_random_terrain(level, random, (CwCellRange){cell, cell}, materials);
    if (edit == 14)
      cw_test_define(level, "material", "stone", "{'color': '#ffffff80'}");
    /* Some edits come while the workers are still busy with the one before. */
    cw_mesher_sync(mesher, level, cw_vec3(0, 0, 0));
    if (edit % 2 == 0) {
      catch_up(mesher, level, &meshes);
      assert_up_to_date(level, &meshes);
    }
  }
  cw_tree_clear(&meshes);
}

static void test_meshes_only_what_changed(void) {
  g_autoptr(CwLevel) level = cw_level_create(cw_grid(CW_GRID_SQUARE, 1), NULL);
  g_autoptr(CwMesher) mesher = cw_mesher_new(NULL, NULL);
  CwTree meshes = no_meshes();
  cw_test_add_slab(level, 0, 0, 96, 8, -1, 0, "grass");
  g_assert_cmpuint(catch_up(mesher, level, &meshes), ==, 3);
  g_assert_cmpuint(catch_up(mesher, level, &meshes), ==, 0);
  cw_test_add_slab(level, 10, 0, 11, 1, 0, 1, "stone");
  g_assert_cmpuint(catch_up(mesher, level, &meshes), ==, 1);
  cw_test_add_slab(level, 31, 4, 32, 5, 0, 1, "stone");
  g_assert_cmpuint(catch_up(mesher, level, &meshes), ==, 2);
  cw_test_define(level, "material", "grass", "{'color': '#ff0000', 'texture_size': 9}");
  g_assert_cmpuint(catch_up(mesher, level, &meshes), ==, 0);

  g_autoptr(CwLevel) other = cw_level_create(cw_grid(CW_GRID_HEX, 1), NULL);
  g_assert_cmpuint(catch_up(mesher, other, &meshes), ==, 3);
  g_assert_cmpuint(
      ((const CwChunkMesh *)cw_tree_get(&meshes, cw_cell_key((CwCell){1, 0})))->triangles->len, ==,
      0);
  cw_tree_clear(&meshes);
}

static CwVec3 corner_of(const CwChunkMesh *mesh, guint triangle, int corner) {
  uint32_t index = g_array_index(mesh->triangles, CwTriangle, triangle).vertices[corner];
  const float *position = g_array_index(mesh->vertices, CwChunkVertex, index).position;
  return cw_add(mesh->origin, cw_vec3(position[0], position[1], position[2]));
}

static double area_of(CwVec3 a, CwVec3 b, CwVec3 c) {
  return cw_length(cw_cross(cw_subtract(b, a), cw_subtract(c, a))) / 2;
}

static void test_mesh_is_the_facets(const void *grid) {
  g_autoptr(GRand) random = g_rand_new_with_seed(4);
  g_autoptr(CwLevel) level = cw_level_create(*(const CwGrid *)grid, NULL);
  CwCell chunk = {9000, -9000}, low = cw_chunk_cells(chunk).low;
  cw_test_random_terrain(level, random,
                         (CwCellRange){{low.x - 2, low.z - 2}, {low.x + 5, low.z + 5}}, materials);
  g_autoptr(GArray) facets = g_array_new(FALSE, FALSE, sizeof(CwFacet));
  cw_facets_add(level, cw_chunk_cells(chunk), facets);
  g_autoptr(CwChunkMesh) mesh = cw_chunk_mesh_new(level, chunk);
  g_assert_cmpuint(mesh->triangles->len, ==, facets->len);
  g_assert_cmpuint(mesh->vertices->len, <, 3 * (size_t)facets->len);
  double expected = 0, area = 0;
  for (guint i = 0; i < facets->len; i++) {
    const CwVec3 *corners = g_array_index(facets, CwFacet, i).corners;
    expected += area_of(corners[0], corners[1], corners[2]);
    area += area_of(corner_of(mesh, i, 0), corner_of(mesh, i, 1), corner_of(mesh, i, 2));
  }
  g_assert_cmpfloat_with_epsilon(area, expected, expected * 1e-3);
}

/* What a closed surface holds is the same from wherever it is measured; with a crack it is not. */
static double volume_from(const CwChunkMesh *mesh, CwVec3 apex) {
  double volume = 0;
  for (guint i = 0; i < mesh->triangles->len; i++)
    volume += cw_dot(cw_subtract(corner_of(mesh, i, 0), apex),
                     cw_cross(cw_subtract(corner_of(mesh, i, 1), apex),
                              cw_subtract(corner_of(mesh, i, 2), apex))) /
              6;
  return volume;
}

static void test_coarse_meets_fine(const void *grid) {
  g_autoptr(CwLevel) level = cw_level_create(*(const CwGrid *)grid, NULL);
  for (int i = 0; i < 64 * 32; i++) {
    CwCell cell = {i % 64, i / 64};
    CwSpan span = cw_span_flat(grid, -512, (int16_t)(256 * (cell.x / 20 + cell.z / 20)),
                               g_quark_from_string("stone"));
    g_assert_true(cw_terrain_set_column(&level->terrain, cell, (CwColumn){&span, 1}, NULL));
  }
  g_autoptr(CwMesher) mesher = cw_mesher_new(NULL, NULL);
  CwTree meshes = no_meshes();
  catch_up(mesher, level, &meshes);
  const CwChunkMesh *left = cw_tree_get(&meshes, cw_cell_key((CwCell){0, 0})),
                    *right = cw_tree_get(&meshes, cw_cell_key((CwCell){1, 0}));
  g_assert_cmpuint(left->coarse->triangles->len, <, left->triangles->len / 4);
  CwVec3 here = {0, 0, 0}, there = {900, 700, -800};
  double fine = volume_from(left, here) + volume_from(right, here);
  double mixed = volume_from(left->coarse, here) + volume_from(right, here);
  g_assert_cmpfloat_with_epsilon(volume_from(left->coarse, there) + volume_from(right, there),
                                 mixed, 1e-3);
  g_assert_cmpfloat_with_epsilon(mixed, fine, 0.05 * fine);
  cw_tree_clear(&meshes);
}

static void test_shore_is_level(void) {
  g_autoptr(CwLevel) level = cw_level_create(cw_grid(CW_GRID_SQUARE, 1), NULL);
  GQuark sand = g_quark_from_string("sand"), water = g_quark_from_string("water");
  CwSpan spans[] = {{{-32, -32, 32, 32}, {-64, -64, -64, -64}, sand, sand},
                    {{0, 0, 32, 32}, {-32, -32, 32, 32}, water, water}};
  g_assert_true(cw_terrain_set_column(&level->terrain, (CwCell){0, 0}, (CwColumn){spans, 2}, NULL));
  g_autoptr(CwChunkMesh) mesh = cw_chunk_mesh_new(level, (CwCell){0, 0});
  size_t checked = 0;
  for (guint i = 0; i < mesh->runs->len; i++) {
    const CwChunkRun *run = &g_array_index(mesh->runs, CwChunkRun, i);
    for (guint j = 0;
         run->material == water && run->kind == CW_FACE_TOP && j < 3 * run->triangle_count;
         j++, checked++)
      g_assert_cmpfloat(corner_of(mesh, run->first_triangle + j / 3, (int)j % 3).y, ==, 0);
  }
  g_assert_cmpuint(checked, >=, 6);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  cw_test_add_grids("/mesher/follows-edits", test_follows_edits);
  g_test_add_func("/mesher/meshes-only-what-changed", test_meshes_only_what_changed);
  cw_test_add_grids("/chunk-mesh/is-the-facets", test_mesh_is_the_facets);
  cw_test_add_grids("/chunk-mesh/coarse-meets-fine", test_coarse_meets_fine);
  g_test_add_func("/chunk-mesh/shore-is-level", test_shore_is_level);
  return g_test_run();
}
