#include "world/chunk_mesh.h"

#include "world/blending.h"
#include "world/facets.h"

/* Positions are multiples of this, so that chunks agree on their borders even in floats. */
#define POSITION_STEP (1.0 / 4096)
/* Texture coordinates start afresh this often, before a float gets too coarse for them. */
#define TEXTURE_PERIOD 3072.0
#define SMOOTH_COSINE 0.92
#define NO_TOP_ABOVE 100.0F

/* A set of vertices that finds equal ones, by open addressing. */
typedef struct {
  GArray *vertices;
  uint32_t *slots; /* an index plus one */
  size_t mask;
} Welder;

typedef struct {
  const CwLevel *level;
  CwTerrainReader reader;
  CwChunkMesh *mesh;
  CwVec3 texture_origin;
  Welder vertices;
  Welder slopes;      /* the corners of tops, by position alone */
  GArray *slope_sums; /* CwVec3 for each: the normals that meet there, weighted by area */
  GPtrArray *run_triangles;
} Builder;

static Welder welder_new(GArray *vertices, size_t most) {
  size_t size = (size_t)1 << g_bit_storage(most + most / 4);
  return (Welder){vertices, g_new0(uint32_t, size), size - 1};
}

static uint32_t weld(Welder *welder, const CwChunkVertex *vertex) {
  uint32_t words[sizeof *vertex / 4];
  memcpy(words, vertex, sizeof words);
  uint64_t hash = 0;
  for (int i = 0; i < 6; i++)
    hash = (hash ^ hash >> 29 ^ words[i]) * 0x9e3779b97f4a7c15U;
  size_t slot = (hash >> 32) & welder->mask;
  for (; welder->slots[slot]; slot = (slot + 1) & welder->mask) {
    const void *other = &g_array_index(welder->vertices, CwChunkVertex, welder->slots[slot] - 1);
    if (memcmp(other, words, sizeof words) == 0)
      return welder->slots[slot] - 1;
  }
  g_array_append_vals(welder->vertices, vertex, 1);
  welder->slots[slot] = welder->vertices->len;
  return welder->vertices->len - 1;
}

/* Adding zero turns -0 into 0, which welding would otherwise tell apart. */
static float snapped(double value) {
  return (float)(floor(value / POSITION_STEP + 0.5) * POSITION_STEP) + 0.0F;
}

static CwChunkVertex vertex_at(const Builder *builder, CwVec3 point) {
  CwVec3 local = cw_subtract(point, builder->mesh->origin);
  return (CwChunkVertex){.position = {snapped(local.x), snapped(local.y), snapped(local.z)}};
}

static CwVec3 *slope_sum(Builder *builder, CwVec3 point) {
  CwChunkVertex key = vertex_at(builder, point);
  uint32_t index = weld(&builder->slopes, &key);
  if (index == builder->slope_sums->len)
    g_array_set_size(builder->slope_sums, index + 1);
  return &g_array_index(builder->slope_sums, CwVec3, index);
}

static void sum_slopes(Builder *builder, const CwFacet *facet) {
  const CwVec3 *corners = facet->corners;
  CwVec3 area = cw_cross(cw_subtract(corners[1], corners[0]), cw_subtract(corners[2], corners[0]));
  for (int i = 0; i < 3; i++) {
    CwVec3 *sum = slope_sum(builder, corners[i]);
    *sum = cw_add(*sum, area);
  }
}

static CwVec3 smoothed(Builder *builder, CwVec3 point, CwVec3 normal) {
  CwVec3 mean = cw_normalize(*slope_sum(builder, point));
  return cw_dot(mean, normal) > SMOOTH_COSINE ? mean : normal;
}

/* The directions in which the texture's u and v grow. */
static void texture_axes(const CwGrid *grid, const CwFacet *facet, const CwSpan *span,
                         CwVec3 normal, CwVec3 axes[2]) {
  uint32_t orientation = facet->face.kind == CW_FACE_TOP ? span->orientation : 0;
  if (facet->face.kind == CW_FACE_WALL) {
    axes[0] = cw_vec3(normal.z, 0, -normal.x);
    axes[1] = cw_vec3(0, -1, 0);
  } else {
    cw_orientation_axes(grid, orientation, axes);
  }
}

static GArray *triangles_of(GArray *runs, GPtrArray *run_triangles, CwChunkRun wanted) {
  for (guint i = 0; i < runs->len; i++) {
    const CwChunkRun *run = &g_array_index(runs, CwChunkRun, i);
    if (run->material == wanted.material && run->rim == wanted.rim && run->kind == wanted.kind &&
        run->faces_down == wanted.faces_down)
      return run_triangles->pdata[i];
  }
  g_array_append_val(runs, wanted);
  GArray *triangles = g_array_new(FALSE, FALSE, sizeof(CwTriangle));
  g_ptr_array_add(run_triangles, triangles);
  return triangles;
}

static void add_facet(Builder *builder, const CwFacet *facet) {
  const CwGrid *grid = &builder->level->terrain.grid;
  CwFace face = facet->face;
  CwColumn column = cw_reader_column(&builder->reader, face.cell);
  const CwSpan *span = &column.spans[face.span];
  bool has_rim = face.kind == CW_FACE_WALL &&
                 cw_column_face_is_exposed(builder->level->catalog, column, face.span, CW_FACE_TOP);
  CwVec3 normal = cw_triangle_normal(facet->corners), axes[2];
  texture_axes(grid, facet, span, normal, axes);

  CwVec3 origin = builder->texture_origin;
  const CwMaterial *material = cw_catalog_material(builder->level->catalog, facet->material);
  if (material->per_cell && face.kind == CW_FACE_TOP) {
    double width = cw_grid_cell_width(grid);
    origin =
        cw_subtract(cw_grid_centre(grid, face.cell), cw_scale(cw_add(axes[0], axes[1]), width / 2));
    for (int i = 0; i < 2; i++)
      axes[i] = cw_scale(axes[i], material->texture_size / width);
  }

  CwTriangle triangle;
  for (int i = 0; i < 3; i++) {
    CwVec3 point = facet->corners[i], on_texture = cw_subtract(point, origin);
    CwVec3 facing = face.kind == CW_FACE_TOP ? smoothed(builder, point, normal) : normal;
    CwChunkVertex vertex = vertex_at(builder, point);
    memcpy(vertex.normal, (float[]){snapped(facing.x), snapped(facing.y), snapped(facing.z)},
           sizeof vertex.normal);
    vertex.uv[0] = snapped(cw_dot(on_texture, axes[0]));
    vertex.uv[1] = snapped(cw_dot(on_texture, axes[1]));
    vertex.drop =
        has_rim ? snapped(cw_heights_at(grid, face.cell, span->top, point.x, point.z) - point.y)
                : NO_TOP_ABOVE;
    triangle.vertices[i] = weld(&builder->vertices, &vertex);
    builder->mesh->bounds = cw_box_add(builder->mesh->bounds, point);
  }
  CwChunkRun run = {facet->material, has_rim ? span->top_material : facet->material, face.kind,
                    normal.y < -0.999999};
  g_array_append_val(triangles_of(builder->mesh->runs, builder->run_triangles, run), triangle);
}

void cw_chunk_mesh_join_runs(CwChunkMesh *mesh, const GPtrArray *run_triangles) {
  for (guint i = 0; i < mesh->runs->len; i++) {
    const GArray *triangles = run_triangles->pdata[i];
    CwChunkRun *run = &g_array_index(mesh->runs, CwChunkRun, i);
    run->first_triangle = mesh->triangles->len;
    run->triangle_count = triangles->len;
    g_array_append_vals(mesh->triangles, triangles->data, triangles->len);
  }
}

/* Where a bank rises through a liquid, the span thins to nothing up the bank. Drawn level, it meets
 * the bank along the true shoreline instead of along the edges of cells. */
static void level_shore(Builder *builder, CwFacet *facet) {
  const CwGrid *grid = &builder->level->terrain.grid;
  const CwSpan *span =
      &cw_reader_column(&builder->reader, facet->face.cell).spans[facet->face.span];
  int surface = cw_heights_lowest(grid, span->top);
  for (int i = 0; i < grid->corners; i++)
    if (span->top[i] > surface && span->top[i] > span->bottom[i])
      return;
  if (cw_heights_highest(grid, span->top) > surface &&
      cw_catalog_material(builder->level->catalog, facet->material)->liquid)
    for (int i = 0; i < 3; i++)
      facet->corners[i].y = cw_metres(surface);
}

static void add_blend_vertex(Builder *builder, CwVec3 point, CwVec3 normal, float share) {
  CwChunkVertex vertex = vertex_at(builder, point);
  CwVec3 on_texture = cw_subtract(point, builder->texture_origin);
  cw_vec3_store(normal, vertex.normal);
  vertex.uv[0] = (float)on_texture.x;
  vertex.uv[1] = (float)on_texture.z;
  vertex.drop = share;
  g_array_append_val(builder->mesh->blend->vertices, vertex);
}

/* A fan for each layer, since a level top has no vertex at its centre. */
static void add_blends(Builder *builder, const CwFacet *facet, GPtrArray *run_triangles) {
  const CwGrid *grid = &builder->level->terrain.grid;
  CwCell cell = facet->face.cell;
  CwSpan span = cw_reader_column(&builder->reader, cell).spans[facet->face.span];
  CwBlendLayer layers[CW_MAX_CORNERS];
  int count = cw_blend_layers(builder->level->catalog, &builder->reader, cell, span, layers);
  if (count == 0)
    return;
  CwVec3 corners[CW_MAX_CORNERS], normals[CW_MAX_CORNERS], mean = {0};
  CwVec3 centre = cw_grid_centre(grid, cell);
  centre.y = cw_metres(cw_heights_mean(grid, span.top));
  cw_heights_outline(grid, cell, span.top, corners);
  for (int i = 0; i < grid->corners; i++) {
    normals[i] = smoothed(
        builder, corners[i],
        cw_triangle_normal((CwVec3[]){centre, corners[i], corners[cw_grid_next(grid, i)]}));
    mean = cw_add(mean, normals[i]);
  }
  if (!builder->mesh->blend)
    builder->mesh->blend = cw_chunk_mesh_new_empty(builder->mesh->origin);
  for (const CwBlendLayer *layer = layers; layer < layers + count; layer++) {
    uint32_t first = builder->mesh->blend->vertices->len;
    GArray *triangles = triangles_of(builder->mesh->blend->runs, run_triangles,
                                     (CwChunkRun){layer->material, layer->material, CW_FACE_TOP});
    add_blend_vertex(builder, centre, cw_normalize(mean), 0);
    for (int i = 0; i < grid->corners; i++) {
      int next = cw_grid_next(grid, i);
      add_blend_vertex(builder, corners[i], normals[i], layer->shares[i]);
      if (layer->shares[i] + layer->shares[next] > 0)
        g_array_append_vals(triangles, &(CwTriangle){{first, first + 1 + i, first + 1 + next}}, 1);
    }
  }
}

static bool is_same_face(CwFace a, CwFace b) {
  return cw_cell_equal(a.cell, b.cell) && a.span == b.span && a.kind == b.kind;
}

static void blend(Builder *builder, const GArray *facets, CwCell chunk) {
  g_autoptr(GPtrArray) run_triangles =
      g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  GQuark first = 0;
  bool is_mixed = false;
  for (int pass = 0; pass < 1 + is_mixed; pass++)
    for (guint i = 0; i < facets->len; i++) {
      const CwFacet *facet = &g_array_index(facets, CwFacet, i);
      if (facet->face.kind != CW_FACE_TOP || (i > 0 && is_same_face(facet->face, facet[-1].face)) ||
          !cw_catalog_material(builder->level->catalog, facet->material)->blends)
        continue;
      first = first ? first : facet->material;
      is_mixed |= facet->material != first;
      if (pass > 0 && cw_cell_equal(cw_chunk_of(facet->face.cell), chunk))
        add_blends(builder, facet, run_triangles);
    }
  if (builder->mesh->blend)
    cw_chunk_mesh_join_runs(builder->mesh->blend, run_triangles);
}

static void build(Builder *builder, GArray *facets, CwCell chunk) {
  for (guint i = 0; i < facets->len; i++) {
    CwFacet *facet = &g_array_index(facets, CwFacet, i);
    if (facet->face.kind == CW_FACE_TOP) {
      level_shore(builder, facet);
      sum_slopes(builder, facet);
    }
  }
  for (guint i = 0; i < facets->len; i++)
    if (cw_cell_equal(cw_chunk_of(g_array_index(facets, CwFacet, i).face.cell), chunk))
      add_facet(builder, &g_array_index(facets, CwFacet, i));
  cw_chunk_mesh_join_runs(builder->mesh, builder->run_triangles);
  blend(builder, facets, chunk);
}

CwVec3 cw_chunk_mesh_texture_origin(CwVec3 point) {
  return cw_vec3(TEXTURE_PERIOD * round(point.x / TEXTURE_PERIOD), 0,
                 TEXTURE_PERIOD * round(point.z / TEXTURE_PERIOD));
}

CwChunkMesh *cw_chunk_mesh_new_empty(CwVec3 origin) {
  CwChunkMesh *mesh = g_new(CwChunkMesh, 1);
  *mesh = (CwChunkMesh){.origin = origin,
                        .bounds = cw_box_empty(),
                        .vertices = g_array_new(FALSE, FALSE, sizeof(CwChunkVertex)),
                        .triangles = g_array_new(FALSE, FALSE, sizeof(CwTriangle)),
                        .runs = g_array_new(FALSE, FALSE, sizeof(CwChunkRun))};
  return mesh;
}

CwChunkMesh *cw_chunk_mesh_new(const CwLevel *level, CwCell chunk) {
  /* The ring of cells round the chunk lends its slopes, so that no seam shows in the light. */
  CwCellRange cells = cw_chunk_cells(chunk);
  CwCellRange ringed = {{cells.low.x - 1, cells.low.z - 1}, {cells.high.x + 1, cells.high.z + 1}};
  g_autoptr(GArray) facets = g_array_new(FALSE, FALSE, sizeof(CwFacet));
  cw_facets_add(level, ringed, facets);

  CwVec3 corner = cw_grid_centre(&level->terrain.grid, cells.low);
  CwChunkMesh *mesh = cw_chunk_mesh_new_empty(cw_vec3(floor(corner.x), 0, floor(corner.z)));
  Builder builder = {
      .level = level,
      .reader = {.terrain = &level->terrain},
      .mesh = mesh,
      .texture_origin = cw_chunk_mesh_texture_origin(corner),
      .vertices = welder_new(mesh->vertices, (size_t)facets->len * 3),
      .slopes =
          welder_new(g_array_new(FALSE, FALSE, sizeof(CwChunkVertex)), (size_t)facets->len * 3),
      .slope_sums = g_array_new(FALSE, TRUE, sizeof(CwVec3)),
      .run_triangles = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
  };
  build(&builder, facets, chunk);

  g_free(builder.vertices.slots);
  g_free(builder.slopes.slots);
  g_array_unref(builder.slopes.vertices);
  g_array_unref(builder.slope_sums);
  g_ptr_array_unref(builder.run_triangles);
  return mesh;
}

void cw_chunk_mesh_free(CwChunkMesh *mesh) {
  if (!mesh)
    return;
  g_array_unref(mesh->vertices);
  g_array_unref(mesh->triangles);
  g_array_unref(mesh->runs);
  cw_chunk_mesh_free(mesh->blend);
  cw_chunk_mesh_free(mesh->coarse);
  cw_chunk_mesh_free(mesh->hem);
  g_free(mesh);
}
