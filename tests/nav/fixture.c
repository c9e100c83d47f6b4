#include "nav/fixture.h"

#include "base/noise.h"
#include "formats/navmesh_file.h"
#include "import/import.h"
#include "nav/bake/prop_shape.h"
#include "world/facets.h"

#define PILLAR_SPACING 8.0
#define PILLAR_RADIUS 0.8
#define PILLAR_HEIGHT 4.0

CwLevel *cw_test_field(double cell, double width, double depth) {
  CwLevel *level = cw_level_create(cw_grid(CW_GRID_SQUARE, cell), &cw_import_loader);
  cw_test_add_slab(level, 0, 0, width, depth, -1, 0, "grass");
  return level;
}

void cw_test_add_wall(CwLevel *level, double x0, double z0, double x1, double z1, double top) {
  cw_test_add_slab(level, x0, z0, x1, z1, 0, top, "stone");
}

static void set_span(CwLevel *level, CwCell cell, const CwSpan *span) {
  g_assert_true(cw_terrain_set_column(&level->terrain, cell, (CwColumn){span, 1}, NULL));
}

void cw_test_add_ramp(CwLevel *level, double x0, double z0, double x1, double z1, double gradient) {
  const CwGrid *grid = &level->terrain.grid;
  CwCellRange cells = {cw_grid_cell_at(grid, x0 + 0.01, z0 + 0.01),
                       cw_grid_cell_at(grid, x1 - 0.01, z1 - 0.01)};
  CW_EACH_CELL (cell, cells) {
    CwSpan span = cw_span_flat(grid, cw_units(-1), 0, g_quark_from_static_string("stone"));
    for (int i = 0; i < grid->corners; i++)
      span.top[i] = cw_units((cw_grid_corner(grid, cell, i).x - x0) * gradient);
    set_span(level, cell, &span);
  }
}

static double hill_height(CwVec3 at) {
  return 4 * cw_noise(1, at.x / 40, at.z / 40) + 0.6 * cw_noise(2, at.x / 9, at.z / 9);
}

/* Two in three squares of the spacing have a pillar, somewhere within them. */
static bool is_on_pillar(CwVec3 at) {
  int x = (int)floor(at.x / PILLAR_SPACING), z = (int)floor(at.z / PILLAR_SPACING);
  CwVec3 pillar = cw_scale(
      cw_vec3(x + 0.15 + 0.7 * cw_random_at(3, x, z), 0, z + 0.15 + 0.7 * cw_random_at(4, x, z)),
      PILLAR_SPACING);
  return cw_random_at(5, x, z) < 2.0 / 3 && cw_distance_across(at, pillar) < PILLAR_RADIUS;
}

CwLevel *cw_test_hills(CwGrid grid, double size) {
  CwLevel *level = cw_level_create(grid, &cw_import_loader);
  GQuark grass = g_quark_from_static_string("grass");
  CW_EACH_CELL (cell, cw_grid_range(&grid, (CwBox){{0, 0, 0}, {size, 0, size}})) {
    CwVec3 centre = cw_grid_centre(&grid, cell);
    if (centre.x < 0 || centre.z < 0 || centre.x >= size || centre.z >= size)
      continue;
    CwSpan span = cw_span_flat(&grid, cw_units(-8), 0, grass);
    double extra = is_on_pillar(centre) ? PILLAR_HEIGHT : 0;
    for (int i = 0; i < grid.corners; i++)
      span.top[i] = cw_units(hill_height(cw_grid_corner(&grid, cell, i)) + extra);
    set_span(level, cell, &span);
  }
  return level;
}

CwId cw_test_add_mesh(CwLevel *level, const char *path, const char *fields) {
  g_autofree char *model = g_strdup_printf("{'mesh': '%s'%s%s}", path, *fields ? ", " : "", fields);
  cw_test_define(level, "model", "scene", model);
  return cw_test_place(level, "{'type': 'prop', 'model': 'scene'}");
}

void cw_test_use_demo_agent(CwLevel *level) {
  cw_test_define(
      level, "agent", "default",
      "{'radius': 0.6, 'height': 2, 'climb': 0.9, 'voxel': 0.3, 'voxel_height': 0.2, 'tile': 64}");
}

CwNavmesh *cw_test_bake(const CwLevel *level) {
  g_autoptr(GError) error = NULL;
  CwNavmesh *navmesh = cw_navmesh_bake(level, NULL, NULL, &error);
  g_assert_no_error(error);
  return navmesh;
}

double cw_test_area(const CwLevel *level) {
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  return cw_navmesh_stats(navmesh).area;
}

double cw_test_distance(CwNavmesh *navmesh, CwVec3 from, CwVec3 to) {
  g_autoptr(CwPath) path = cw_path_find(navmesh, from, to);
  g_assert_true((path->status == CW_PATH_REACHED) == (path->points->len > 0));
  return path->status == CW_PATH_REACHED ? path->length : -1;
}

void cw_test_assert_same_navmesh(const CwNavmesh *a, const CwNavmesh *b) {
  g_autoptr(GBytes) one = cw_navmesh_format(a);
  g_autoptr(GBytes) other = cw_navmesh_format(b);
  g_assert_true(g_bytes_equal(one, other));
}

static void add_prop_triangles(CwStockMesh *stock, const CwPart *part) {
  const CwMesh *mesh = cw_part_baked_mesh(part);
  for (uint32_t i = 0; mesh && i < mesh->triangles->len; i++) {
    CwVec3 corners[3];
    cw_part_place_triangle(part, mesh, i, corners);
    cw_stock_mesh_add(stock, corners);
  }
}

CwStockMesh *cw_test_triangles(const CwLevel *level) {
  CwStockMesh *stock = cw_stock_mesh_new();
  g_autoptr(GArray) chunks = cw_terrain_chunks(&level->terrain);
  g_autoptr(GArray) facets = g_array_new(FALSE, FALSE, sizeof(CwFacet));
  for (guint i = 0; i < chunks->len; i++) {
    g_array_set_size(facets, 0);
    cw_facets_add(level, cw_chunk_cells(g_array_index(chunks, CwCell, i)), facets);
    for (guint j = 0; j < facets->len; j++)
      if (g_array_index(facets, CwFacet, j).face.kind != CW_FACE_UNDERSIDE)
        cw_stock_mesh_add(stock, g_array_index(facets, CwFacet, j).corners);
  }
  g_autoptr(GPtrArray) entities = cw_level_entities(level);
  for (guint i = 0; i < entities->len; i++)
    add_prop_triangles(stock, ((const CwEntity *)entities->pdata[i])->parts);
  return stock;
}
