#include "render/coarse.h"

#define CLUSTER_CELLS 4

typedef struct {
  const CwChunkMesh *fine;
  CwChunkMesh *coarse;
  const CwGrid *grid;
  CwCell chunk;
  GHashTable *leaders; /* a cluster -> the fine vertex that stands for it */
  /* For each fine vertex, plus one: its leader, and its copy in the coarse chunk mesh. */
  uint32_t *leader_of, *copy_of;
} Coarsener;

static const CwChunkVertex *vertex_of(const CwChunkMesh *mesh, uint32_t index) {
  return &g_array_index(mesh->vertices, CwChunkVertex, index);
}

static bool is_on_border(const Coarsener *coarsener, CwVec3 point) {
  double nudge = coarsener->grid->size / 16;
  for (int i = 0; i < 4; i++) {
    CwCell cell = cw_grid_cell_at(coarsener->grid, point.x + (i & 1 ? nudge : -nudge),
                                  point.z + (i & 2 ? nudge : -nudge));
    if (!cw_cell_equal(cw_chunk_of(cell), coarsener->chunk))
      return true;
  }
  return false;
}

/* Clusters are low, to keep the heights of walls, and a liquid never merges with its bed. */
static unsigned cluster_of(const CwGrid *grid, const float *position, bool liquid) {
  double spacing = cw_grid_spacing(grid), side = CLUSTER_CELLS * spacing;
  unsigned x = (unsigned)(int)floor(position[0] / side) & 0xff,
           z = (unsigned)(int)floor(position[2] / side) & 0xff;
  return (unsigned)(int)floor(position[1] / spacing) << 17 | (unsigned)liquid << 16 | z << 8 | x;
}

static uint32_t leader_of(Coarsener *coarsener, uint32_t index, bool liquid) {
  if (coarsener->leader_of[index])
    return coarsener->leader_of[index] - 1;
  const float *position = vertex_of(coarsener->fine, index)->position;
  if (is_on_border(coarsener, cw_add(coarsener->fine->origin,
                                     cw_vec3(position[0], position[1], position[2])))) {
    coarsener->leader_of[index] = index + 1;
    return index;
  }
  void *cluster = GUINT_TO_POINTER(cluster_of(coarsener->grid, position, liquid));
  if (!g_hash_table_contains(coarsener->leaders, cluster))
    g_hash_table_insert(coarsener->leaders, cluster, GUINT_TO_POINTER(index));
  uint32_t leader = GPOINTER_TO_UINT(g_hash_table_lookup(coarsener->leaders, cluster));
  coarsener->leader_of[index] = leader + 1;
  return leader;
}

static uint32_t copy_of(Coarsener *coarsener, uint32_t index, uint32_t leader) {
  if (!coarsener->copy_of[index]) {
    CwChunkVertex moved = *vertex_of(coarsener->fine, index);
    memcpy(moved.position, vertex_of(coarsener->fine, leader)->position, sizeof moved.position);
    g_array_append_val(coarsener->coarse->vertices, moved);
    coarsener->copy_of[index] = coarsener->coarse->vertices->len;
  }
  return coarsener->copy_of[index] - 1;
}

static void add_run(Coarsener *coarsener, const CwChunkRun *fine_run, bool liquid) {
  CwChunkRun run = *fine_run;
  run.first_triangle = coarsener->coarse->triangles->len;
  for (uint32_t i = 0; i < fine_run->triangle_count; i++) {
    CwTriangle triangle =
        g_array_index(coarsener->fine->triangles, CwTriangle, fine_run->first_triangle + i);
    uint32_t leaders[3];
    for (int corner = 0; corner < 3; corner++)
      leaders[corner] = leader_of(coarsener, triangle.vertices[corner], liquid);
    if (leaders[0] == leaders[1] || leaders[1] == leaders[2] || leaders[2] == leaders[0])
      continue;
    for (int corner = 0; corner < 3; corner++)
      triangle.vertices[corner] = copy_of(coarsener, triangle.vertices[corner], leaders[corner]);
    g_array_append_val(coarsener->coarse->triangles, triangle);
  }
  run.triangle_count = coarsener->coarse->triangles->len - run.first_triangle;
  if (run.triangle_count > 0)
    g_array_append_val(coarsener->coarse->runs, run);
}

CwChunkMesh *cw_chunk_mesh_coarsen(const CwChunkMesh *fine, const CwLevel *level, CwCell chunk) {
  CwChunkMesh *coarse = cw_chunk_mesh_new_empty(fine->origin);
  coarse->bounds = fine->bounds;
  g_autoptr(GHashTable) leaders = g_hash_table_new(NULL, NULL);
  g_autofree uint32_t *leader_indices = g_new0(uint32_t, fine->vertices->len);
  g_autofree uint32_t *copy_indices = g_new0(uint32_t, fine->vertices->len);
  Coarsener coarsener = {fine,    coarse,         &level->terrain.grid, chunk,
                         leaders, leader_indices, copy_indices};
  for (guint i = 0; i < fine->runs->len; i++) {
    const CwChunkRun *run = &g_array_index(fine->runs, CwChunkRun, i);
    add_run(&coarsener, run, cw_catalog_material(level->catalog, run->material)->liquid);
  }
  return coarse;
}
