#include "render/lod_tile.h"

#include "render/coarse.h"

#define LEVEL_SHIFT 20 /* past any chunk's row */
#define NO_RIM 100.0F  /* as a vertex's drop */
#define CLIFF_COSINE 0.6
#define HEM_INSET 0.02              /* keeps a hem behind a real wall */
#define SAMPLES (CW_CHUNK_SIDE + 3) /* a side: its corners, and a ring for the normals */

CwCell cw_lod_tile_name(CwLodTile tile) {
  return (CwCell){tile.at.x, tile.at.z + tile.level * (1 << LEVEL_SHIFT)};
}

CwLodTile cw_lod_tile_named(CwCell name) {
  int level = (name.z + (1 << (LEVEL_SHIFT - 1))) >> LEVEL_SHIFT;
  return (CwLodTile){level, {name.x, name.z - level * (1 << LEVEL_SHIFT)}};
}

CwCellRange cw_lod_tile_cells(CwLodTile tile) {
  int side = CW_CHUNK_SIDE << tile.level;
  CwCell low = {tile.at.x * side, tile.at.z * side};
  return (CwCellRange){low, {low.x + side - 1, low.z + side - 1}};
}

/* Gathers quads into a chunk mesh. Those that are smooth share their corners. */
typedef struct {
  CwChunkMesh *mesh;
  GPtrArray *triangles; /* a GArray for each run */
} Quilt;

static Quilt quilt_new(CwVec3 origin) {
  return (Quilt){cw_chunk_mesh_new_empty(origin),
                 g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
}

static uint32_t add_vertex(Quilt *quilt, CwVec3 point, CwVec3 normal, bool on_wall) {
  CwVec3 local = cw_subtract(point, quilt->mesh->origin);
  CwVec3 texture = cw_subtract(point, cw_chunk_mesh_texture_origin(quilt->mesh->origin));
  CwChunkVertex vertex = {
      {(float)local.x, (float)local.y, (float)local.z},
      {(float)normal.x, (float)normal.y, (float)normal.z},
      {(float)(on_wall ? texture.x * normal.z - texture.z * normal.x : texture.x),
       (float)(on_wall ? -texture.y : texture.z)},
      NO_RIM};
  g_array_append_val(quilt->mesh->vertices, vertex);
  quilt->mesh->bounds = cw_box_add(quilt->mesh->bounds, point);
  return quilt->mesh->vertices->len - 1;
}

/* The corners run counter-clockwise. */
static void join_quad(Quilt *quilt, const uint32_t corners[4], GQuark material, CwFaceKind kind) {
  GArray *runs = quilt->mesh->runs;
  guint index = 0;
  while (index < runs->len && (g_array_index(runs, CwChunkRun, index).material != material ||
                               g_array_index(runs, CwChunkRun, index).kind != kind))
    index++;
  if (index == runs->len) {
    CwChunkRun run = {material, material, kind, kind == CW_FACE_UNDERSIDE};
    g_array_append_val(runs, run);
    g_ptr_array_add(quilt->triangles, g_array_new(false, false, sizeof(CwTriangle)));
  }
  const CwTriangle halves[] = {{{corners[0], corners[1], corners[3]}},
                               {{corners[1], corners[2], corners[3]}}};
  g_array_append_vals(quilt->triangles->pdata[index], halves, 2);
}

static void add_quad(Quilt *quilt, const CwVec3 points[4], GQuark material, CwFaceKind kind) {
  CwVec3 normal =
      cw_normalize(cw_cross(cw_subtract(points[2], points[0]), cw_subtract(points[3], points[1])));
  uint32_t corners[4];
  for (int i = 0; i < 4; i++)
    corners[i] = add_vertex(quilt, points[i], normal, kind == CW_FACE_WALL);
  join_quad(quilt, corners, material, kind);
}

/* Hangs from an edge that runs counter-clockwise round what it closes. */
static void add_wall(Quilt *quilt, CwVec3 from, CwVec3 to, double bottom, GQuark material) {
  const CwVec3 points[] = {
      from, {from.x, fmin(from.y, bottom), from.z}, {to.x, fmin(to.y, bottom), to.z}, to};
  add_quad(quilt, points, material, CW_FACE_WALL);
}

static CwChunkMesh *finish(Quilt *quilt) {
  cw_chunk_mesh_join_runs(quilt->mesh, quilt->triangles);
  g_ptr_array_unref(quilt->triangles);
  return quilt->mesh;
}

static void hem_side(Quilt *quilt, const CwLevel *level, CwCell cell, int side) {
  const CwGrid *grid = &level->terrain.grid;
  CwColumn column = cw_terrain_column(&level->terrain, cell);
  CwVec3 centre = cw_grid_centre(grid, cell);
  const int ends[] = {side, side, cw_grid_next(grid, side), cw_grid_next(grid, side)};
  for (const CwSpan *span = column.spans; span && span < column.spans + column.count; span++) {
    CwVec3 points[4];
    for (int i = 0; i < 4; i++) {
      points[i] = cw_mix(cw_grid_corner(grid, cell, ends[i]), centre, HEM_INSET);
      points[i].y = cw_metres((i == 0 || i == 3 ? span->top : span->bottom)[ends[i]]);
    }
    if (!cw_catalog_material(level->catalog, span->top_material)->transparent)
      add_quad(quilt, points, span->side_material, CW_FACE_WALL);
  }
}

/* These walls lie inside the ground, so they close gaps and never a cave. */
static CwChunkMesh *hem_of_chunk(const CwLevel *level, CwCell chunk, CwVec3 origin) {
  Quilt quilt = quilt_new(origin);
  const CwGrid *grid = &level->terrain.grid;
  CwCellRange cells = cw_chunk_cells(chunk);
  CW_EACH_CELL (cell, cells)
    for (int side = 0; side < grid->corners; side++)
      if (!cw_range_holds(cells, cw_grid_neighbour(grid, cell, side)))
        hem_side(&quilt, level, cell, side);
  return finish(&quilt);
}

/* Indexed by row and column, both from -1. */
typedef struct {
  CwVec3 points[SAMPLES * SAMPLES];
  CwSounding soundings[SAMPLES * SAMPLES];
  bool inside[SAMPLES * SAMPLES]; /* the world; the others are drawn in to its edge */
  double floor, spacing;
} Samples;

static int index_of(CwCell at) {
  return (at.z + 1) * SAMPLES + at.x + 1;
}

static const CwCellRange quads = {{0, 0}, {CW_CHUNK_SIDE - 1, CW_CHUNK_SIDE - 1}};
static const CwCell quad_corners[] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
static const CwCell quad_neighbours[] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};

static Samples *sample(const CwLevel *level, CwLodTile tile) {
  const CwGrid *grid = &level->terrain.grid;
  Samples *samples = g_new(Samples, 1);
  CwBox within = cw_box_grow(level->terrain.source->reach, -2.5 * grid->size);
  samples->floor = level->terrain.source->reach.low.y + grid->size;
  samples->spacing = cw_grid_spacing(grid);
  /* A chunk begins half a cell before its first centre. */
  CwVec3 shift = cw_scale(
      cw_subtract(cw_grid_centre(grid, (CwCell){0, 0}), cw_grid_centre(grid, (CwCell){1, 1})), 0.5);
  CwCell cells[SAMPLES * SAMPLES], low = cw_lod_tile_cells(tile).low;
  int stride = 1 << tile.level;
  CW_EACH_CELL (at, ((CwCellRange){{-1, -1}, {SAMPLES - 2, SAMPLES - 2}})) {
    CwVec3 centre = cw_grid_centre(grid, (CwCell){low.x + at.x * stride, low.z + at.z * stride});
    CwVec3 held = {CLAMP(centre.x, within.low.x, within.high.x), 0,
                   CLAMP(centre.z, within.low.z, within.high.z)};
    cells[index_of(at)] = cw_grid_cell_at(grid, held.x, held.z);
    samples->points[index_of(at)] = cw_add(held, shift);
    samples->inside[index_of(at)] = cw_distance(held, centre) == 0;
  }
  cw_level_sound(level, cells, G_N_ELEMENTS(cells), stride, samples->soundings);
  for (size_t i = 0; i < G_N_ELEMENTS(cells); i++)
    samples->points[i].y = fmax(samples->soundings[i].ground, samples->floor);
  return samples;
}

static bool has_quad(const Samples *samples, CwCell quad) {
  bool any_inside = false;
  for (int i = 0; i < 4; i++) {
    int index = index_of(cw_cell_add(quad, quad_corners[i]));
    if (!isfinite(samples->soundings[index].ground))
      return false;
    any_inside |= samples->inside[index];
  }
  return any_inside;
}

static CwVec3 corner_of(const Samples *samples, CwCell quad, int corner) {
  return samples->points[index_of(cw_cell_add(quad, quad_corners[corner % 4]))];
}

static CwVec3 normal_at(const Samples *samples, int index) {
  const CwVec3 *point = &samples->points[index];
  CwVec3 normal =
      cw_cross(cw_subtract(point[SAMPLES], point[-SAMPLES]), cw_subtract(point[1], point[-1]));
  return normal.y > 0 ? cw_normalize(normal) : cw_vec3(0, 1, 0);
}

/* A hem reaches out under the ragged edge of a chunk before it drops. */
static void hem_edge(Quilt *hem, const Samples *samples, CwVec3 from, CwVec3 to,
                     const CwSounding *sounding) {
  CwVec3 outward = cw_normalize(cw_cross(cw_subtract(to, from), cw_vec3(0, 1, 0)));
  CwVec3 flange = cw_scale(cw_vec3(outward.x, -0.6, outward.z), samples->spacing);
  const CwVec3 points[] = {from, cw_add(from, flange), cw_add(to, flange), to};
  add_quad(hem, points, sounding->top, CW_FACE_TOP);
  add_wall(hem, points[1], points[2], samples->floor, sounding->side);
}

static void add_ground(Quilt *quilt, Quilt *hem, const Samples *samples) {
  uint32_t vertices[SAMPLES * SAMPLES] = {0};
  CW_EACH_CELL (quad, quads) {
    if (!has_quad(samples, quad))
      continue;
    const CwSounding *sounding = &samples->soundings[index_of(quad)];
    uint32_t corners[4];
    for (int i = 0; i < 4; i++) {
      int index = index_of(cw_cell_add(quad, quad_corners[i]));
      if (!vertices[index])
        vertices[index] =
            add_vertex(quilt, samples->points[index], normal_at(samples, index), false) + 1;
      corners[i] = vertices[index] - 1;
      CwCell neighbour = cw_cell_add(quad, quad_neighbours[i]);
      CwVec3 from = corner_of(samples, quad, i), to = corner_of(samples, quad, i + 1);
      if (!has_quad(samples, neighbour))
        add_wall(quilt, from, to, samples->floor, sounding->side);
      else if (!cw_range_holds(quads, neighbour))
        hem_edge(hem, samples, from, to, sounding);
    }
    CwVec3 normal = cw_cross(cw_subtract(corner_of(samples, quad, 2), corner_of(samples, quad, 0)),
                             cw_subtract(corner_of(samples, quad, 3), corner_of(samples, quad, 1)));
    join_quad(quilt, corners,
              cw_normalize(normal).y < CLIFF_COSINE ? sounding->side : sounding->top, CW_FACE_TOP);
  }
}

/* The corner with the highest water over it, or NULL if the quad is dry. */
static const CwSounding *water_of(const Samples *samples, CwCell quad) {
  const CwSounding *wettest = NULL;
  for (int i = 0; cw_range_holds(quads, quad) && has_quad(samples, quad) && i < 4; i++) {
    const CwSounding *sounding = &samples->soundings[index_of(cw_cell_add(quad, quad_corners[i]))];
    if (sounding->water > sounding->ground && (!wettest || sounding->water > wettest->water))
      wettest = sounding;
  }
  return wettest;
}

static bool is_whole(const Samples *samples, CwCell quad) {
  bool inside = true;
  for (int i = 0; i < 4; i++)
    inside &= samples->inside[index_of(cw_cell_add(quad, quad_corners[i]))];
  return inside;
}

/* A row of level water is one quad. */
static void add_water(Quilt *quilt, const Samples *samples) {
  CW_EACH_CELL (quad, quads) {
    const CwSounding *water = water_of(samples, quad);
    if (!water)
      continue;
    CwCell first = quad;
    for (CwCell next = {quad.x + 1, quad.z}; is_whole(samples, first) && is_whole(samples, next);
         next.x++) {
      const CwSounding *more = water_of(samples, next);
      if (!more || more->water != water->water || more->liquid != water->liquid)
        break;
      quad = next;
    }
    CwVec3 points[4];
    for (int i = 0; i < 4; i++) {
      points[i] = corner_of(samples, i < 2 ? first : quad, i);
      points[i].y = water->water;
    }
    add_quad(quilt, points, water->liquid, CW_FACE_TOP);
  }
}

/* The cut-away needs the terrain closed from below. */
static void add_underside(Quilt *quilt, const Samples *samples) {
  CwVec3 points[4];
  for (int i = 0; i < 4; i++) {
    CwCell corner = quad_corners[3 - i];
    points[i] =
        samples->points[index_of((CwCell){corner.x * CW_CHUNK_SIDE, corner.z * CW_CHUNK_SIDE})];
    points[i].y = samples->floor;
  }
  if (quilt->mesh->runs->len > 0)
    add_quad(quilt, points, g_array_index(quilt->mesh->runs, CwChunkRun, 0).material,
             CW_FACE_UNDERSIDE);
}

static CwChunkMesh *distant_mesh(const CwLevel *level, CwLodTile tile) {
  g_autofree Samples *samples = sample(level, tile);
  CwVec3 corner = samples->points[index_of((CwCell){0, 0})];
  CwVec3 origin = {floor(corner.x), 0, floor(corner.z)};
  Quilt quilt = quilt_new(origin), hem = quilt_new(origin);
  add_ground(&quilt, &hem, samples);
  add_underside(&quilt, samples);
  add_water(&quilt, samples);
  quilt.mesh->hem = finish(&hem);
  quilt.mesh->bounds = cw_box_union(quilt.mesh->bounds, hem.mesh->bounds);
  return finish(&quilt);
}

CwChunkMesh *cw_lod_tile_mesh(const CwLevel *level, CwLodTile tile) {
  if (tile.level > 0)
    return distant_mesh(level, tile);
  CwChunkMesh *mesh = cw_chunk_mesh_new(level, tile.at);
  mesh->coarse = cw_chunk_mesh_coarsen(mesh, level, tile.at);
  if (level->terrain.source)
    mesh->hem = hem_of_chunk(level, tile.at, mesh->origin);
  return mesh;
}
