/* Random stacked terrain: its mesh against the solid that it bounds, and rays against its mesh. */
#include "base/jobs.h"
#include "support/support.h"
#include "world/facets.h"
#include "world/height_cache.h"
#include "world/ray.h"

static const char *const opaque[] = {"stone", "grass", NULL};
static const char *const mixed[] = {"stone", "grass", "water", NULL};
/* Over the corner where four chunks meet. */
static const CwCellRange patch = {{-4, -4}, {3, 3}};

static CwLevel *random_level(const CwGrid *grid, GRand *random, const char *const *materials) {
  CwLevel *level = cw_level_create(*grid, NULL);
  cw_test_random_terrain(level, random, patch, materials);
  return level;
}

static GArray *mesh_by_chunk(const CwLevel *level) {
  GArray *facets = g_array_new(false, false, sizeof(CwFacet));
  g_autoptr(GArray) chunks = cw_terrain_chunks(&level->terrain);
  for (size_t i = 0; i < chunks->len; i++)
    cw_facets_add(level, cw_chunk_cells(g_array_index(chunks, CwCell, i)), facets);
  return facets;
}

static bool is_water(GQuark material) {
  return material == g_quark_from_string("water");
}

static bool is_solid_at(const CwLevel *level, CwVec3 point) {
  const CwGrid *grid = &level->terrain.grid;
  CwCell cell = cw_grid_cell_at(grid, point.x, point.z);
  CwColumn column = cw_terrain_column(&level->terrain, cell);
  for (const CwSpan *span = column.spans; column.count > 0; column.count--, span++)
    if (!is_water(span->top_material) &&
        point.y > cw_heights_at(grid, cell, span->bottom, point.x, point.z) &&
        point.y < cw_heights_at(grid, cell, span->top, point.x, point.z))
      return true;
  return false;
}

/* Counts an edge one way as +1 and the other way as -1, by the exact bits of its ends. */
static void count_edge(GHashTable *balance, CwVec3 from, CwVec3 to) {
  g_autofree char *a = g_strdup_printf("%a %a %a", from.x + 0.0, from.y + 0.0, from.z + 0.0);
  g_autofree char *b = g_strdup_printf("%a %a %a", to.x + 0.0, to.y + 0.0, to.z + 0.0);
  bool forward = strcmp(a, b) < 0;
  char *key = g_strjoin(" to ", forward ? a : b, forward ? b : a, NULL);
  int sum = GPOINTER_TO_INT(g_hash_table_lookup(balance, key)) + (forward ? 1 : -1);
  g_hash_table_insert(balance, key, GINT_TO_POINTER(sum));
}

static void assert_balanced(void *edge, void *sum, void *unused) {
  if (sum)
    g_error("the edge %s is open", (char *)edge);
}

static double solid_volume(const CwLevel *level) {
  const CwGrid *grid = &level->terrain.grid;
  double cell_area = grid->size * grid->size * (grid->corners == 4 ? 1 : 1.5 * sqrt(3));
  double volume = 0;
  CW_EACH_CELL (cell, patch) {
    CwColumn column = cw_terrain_column(&level->terrain, cell);
    for (int i = 0; i < column.count; i++)
      if (!is_water(column.spans[i].top_material))
        volume += cell_area * cw_metres(cw_heights_mean(grid, column.spans[i].top) -
                                        cw_heights_mean(grid, column.spans[i].bottom));
  }
  return volume;
}

static void check_surface(const CwLevel *level) {
  g_autoptr(GArray) facets = mesh_by_chunk(level);
  g_autoptr(GHashTable) balance = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  double volume = 0;
  for (size_t i = 0; i < facets->len; i++) {
    const CwFacet *facet = &g_array_index(facets, CwFacet, i);
    const CwVec3 *corners = facet->corners;
    CwVec3 middle = cw_mix(cw_mix(corners[0], corners[1], 0.43), corners[2], 0.31);
    CwVec3 nudge = cw_scale(cw_triangle_normal(corners), 1e-7);
    g_assert_cmpfloat(cw_length(cw_cross(cw_subtract(corners[1], corners[0]),
                                         cw_subtract(corners[2], corners[0]))),
                      >, 1e-7);
    g_assert_false(is_solid_at(level, cw_add(middle, nudge)));
    g_assert_true(is_solid_at(level, cw_subtract(middle, nudge)) != is_water(facet->material));
    if (is_water(facet->material))
      continue;
    volume += cw_dot(corners[0], cw_cross(corners[1], corners[2])) / 6;
    for (int edge = 0; edge < 3; edge++)
      count_edge(balance, corners[edge], corners[(edge + 1) % 3]);
  }
  g_hash_table_foreach(balance, assert_balanced, NULL);
  g_assert_cmpfloat_with_epsilon(volume, solid_volume(level), 1e-8);
}

static void test_watertight_with_no_hidden_faces(const void *grid) {
  for (uint32_t seed = 0; seed < 12; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(CwLevel) level = random_level(grid, random, seed % 2 ? mixed : opaque);
    check_surface(level);
  }
}

static const CwFacet *brute_force(const GArray *facets, CwRay ray, unsigned mask, double *nearest) {
  const CwFacet *found = NULL;
  for (size_t i = 0; i < facets->len; i++) {
    const CwFacet *facet = &g_array_index(facets, CwFacet, i);
    double distance = 0;
    if (mask & (is_water(facet->material) ? CW_RAY_LIQUID : CW_RAY_SOLID) &&
        cw_ray_triangle(ray, facet->corners, &distance) && distance < *nearest &&
        cw_dot(cw_triangle_normal(facet->corners), ray.direction) < 0) {
      *nearest = distance;
      found = facet;
    }
  }
  return found;
}

static CwVec3 random_point(GRand *random, double reach) {
  return cw_vec3(g_rand_double_range(random, -reach, reach),
                 g_rand_double_range(random, -reach / 2, reach),
                 g_rand_double_range(random, -reach, reach));
}

static bool check_ray(const CwLevel *level, const GArray *facets, CwRay ray, double distance,
                      unsigned mask) {
  CwHit hit = {0};
  bool met = cw_level_cast(level, ray, distance, mask, &hit);
  const CwFacet *expected = brute_force(facets, ray, mask, &distance);
  g_assert_cmpint(met, ==, expected != NULL);
  if (!expected)
    return false;
  g_assert_cmpfloat_with_epsilon(hit.distance, distance, 1e-9);
  g_assert_cmpmem(&hit.face, sizeof hit.face, &expected->face, sizeof expected->face);
  g_assert_cmpuint(hit.material, ==, expected->material);
  g_assert_cmpfloat(cw_distance(hit.normal, cw_triangle_normal(expected->corners)), <, 1e-6);
  return true;
}

static void test_rays_agree_with_brute_force(const void *grid) {
  static const CwVec3 axes[] = {{0, -1, 0}, {0, 1, 0}, {1, 0, 0}, {0, 0, -1}};
  g_autoptr(GRand) random = g_rand_new_with_seed(7);
  g_autoptr(CwLevel) level = random_level(grid, random, mixed);
  g_autoptr(GArray) facets = mesh_by_chunk(level);
  int hits = 0;
  for (int i = 0; i < 1500; i++) {
    CwRay ray = {random_point(random, i % 2 ? 4 : 9)};
    ray.direction =
        i % 5 ? cw_normalize(cw_subtract(random_point(random, 3), ray.origin)) : axes[i / 5 % 4];
    unsigned mask = i % 3 ? CW_RAY_TERRAIN : CW_RAY_SOLID;
    hits += check_ray(level, facets, ray, g_rand_double_range(random, 1, 30), mask);
  }
  g_assert_cmpint(hits, >, 500);
}

/* Islets far apart, so that rays skip blocks and empty chunks, and graze those beside them. Each
 * round edits chunks whose tables are already built. */
static void test_long_rays_follow_edits(const void *data) {
  const CwGrid *grid = data;
  g_autoptr(GRand) random = g_rand_new_with_seed(11);
  g_autoptr(CwLevel) level = cw_level_create(*grid, NULL);
  int hits = 0;
  for (int round = 0; round < 3; round++) {
    for (int i = 0; i < 20; i++) {
      CwCell low = {g_rand_int_range(random, -70, 70), g_rand_int_range(random, -70, 70)};
      cw_test_random_terrain(level, random, (CwCellRange){low, {low.x + 1, low.z + 1}}, mixed);
    }
    g_autoptr(GArray) facets = mesh_by_chunk(level);
    for (int i = 0; i < 500; i++) {
      const CwFacet *aim =
          &g_array_index(facets, CwFacet, g_rand_int_range(random, 0, (int)facets->len));
      CwRay ray = {random_point(random, 150)};
      ray.origin.y /= i % 2 ? 40 : 2;
      CwVec3 target = cw_add(aim->corners[0], random_point(random, 0.1));
      ray.direction = cw_normalize(cw_subtract(target, ray.origin));
      hits += check_ray(level, facets, ray, 1000, CW_RAY_TERRAIN);
    }
  }
  g_assert_cmpint(hits, >, 750);
}

/* Islets that share places in the height cache, and rays from one to another that are longer than
 * it. */
static void test_rays_outrun_the_cache(const void *data) {
  const CwGrid *grid = data;
  const int lap = CW_HEIGHT_CACHE_CHUNKS * CW_CHUNK_SIDE;
  g_autoptr(GRand) random = g_rand_new_with_seed(5);
  g_autoptr(CwLevel) level = cw_level_create(*grid, NULL);
  CW_EACH_CELL (islet, ((CwCellRange){{-1, -1}, {1, 1}})) {
    CwCell low = {islet.x * lap - 1, islet.z * lap - 1};
    cw_test_random_terrain(level, random, (CwCellRange){low, {low.x + 2, low.z + 2}}, mixed);
  }
  g_autoptr(GArray) facets = mesh_by_chunk(level);
  int far_hits = 0;
  for (int i = 0; i < 600; i++) {
    CwVec3 ends[2];
    for (int end = 0; end < 2; end++) {
      int facet = g_rand_int_range(random, 0, (int)facets->len);
      ends[end] = cw_add(g_array_index(facets, CwFacet, facet).corners[0],
                         random_point(random, end ? 0.1 : 20));
    }
    CwRay ray = {ends[0], cw_normalize(cw_subtract(ends[1], ends[0]))};
    far_hits +=
        check_ray(level, facets, ray, 1e4, CW_RAY_TERRAIN) && cw_distance(ends[0], ends[1]) > 100;
  }
  g_assert_cmpint(far_hits, >, 250);
}

static size_t count_tables(const CwLevel *level) {
  g_autoptr(GArray) chunks = cw_terrain_chunks(&level->terrain);
  size_t count = 0;
  for (guint i = 0; i < chunks->len; i++)
    count +=
        cw_terrain_chunk(&level->terrain, g_array_index(chunks, CwCell, i))->max_heights.state != 0;
  return count;
}

static double height_at(const CwLevel *level, double x, double z) {
  CwHit hit;
  g_assert_true(cw_level_cast(level, (CwRay){{x, 20, z}, {0, -1, 0}}, 50, CW_RAY_TERRAIN, &hit));
  return hit.point.y;
}

static void drop_ray(size_t number, void *level) {
  int row = (int)number / 96;
  g_assert_cmpfloat(height_at(level, (double)(number % 96) + 0.5, row + 0.5), ==, 0);
}

static void test_edit_keeps_other_tables(void) {
  g_autoptr(CwLevel) level = cw_level_create(cw_grid(CW_GRID_SQUARE, 1), NULL);
  cw_test_add_slab(level, 0, 0, 96, 96, -1, 0, "stone");
  cw_parallel_for((size_t)96 * 96, 4, drop_ray, level);
  g_assert_cmpuint(count_tables(level), ==, 9);
  g_autoptr(CwLevel) before = cw_level_copy(level);
  cw_test_add_slab(level, 32, 32, 34, 34, 0, 5, "stone");
  g_assert_cmpuint(count_tables(level), ==, 8);
  g_assert_cmpuint(count_tables(before), ==, 9);
  g_assert_cmpfloat(height_at(level, 33, 33), ==, 5);
  g_assert_cmpfloat(height_at(before, 33, 33), ==, 0);
}

/* The chunk under the ray is changed in place, moved, and at last freed. */
static void test_rays_follow_edits(void) {
  g_autoptr(CwLevel) level = cw_level_create(cw_grid(CW_GRID_SQUARE, 1), NULL);
  cw_test_add_slab(level, 40, 0, 41, 1, -1, 19, "stone");
  for (int width = 1; width < 10; width++) {
    cw_test_add_slab(level, 0, 0, width, width, width - 1, width, "stone");
    g_assert_cmpfloat(height_at(level, 0.5, 0.5), ==, width);
  }
  CW_EACH_CELL (cell, cw_chunk_cells((CwCell){0, 0}))
    cw_terrain_forget(&level->terrain, cell);
  CwHit hit;
  g_assert_false(
      cw_level_cast(level, (CwRay){{0.5, 20, 0.5}, {0, -1, 0}}, 50, CW_RAY_TERRAIN, &hit));
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  cw_test_add_grids("/surface/watertight-with-no-hidden-faces",
                    test_watertight_with_no_hidden_faces);
  cw_test_add_grids("/surface/rays-agree-with-brute-force", test_rays_agree_with_brute_force);
  cw_test_add_grids("/surface/long-rays-follow-edits", test_long_rays_follow_edits);
  cw_test_add_grids("/surface/rays-outrun-the-atlas", test_rays_outrun_the_cache);
  g_test_add_func("/surface/edit-keeps-other-tables", test_edit_keeps_other_tables);
  g_test_add_func("/surface/rays-follow-edits", test_rays_follow_edits);
  return g_test_run();
}
