/* A chunk's facets made ready to draw: welded, with normals and texture coordinates, in runs that
 * share a material. The renderer and the exporters use the same. Any thread may call. */
#pragma once

#include "world/level.h"

G_BEGIN_DECLS

/* A chunk mesh depends on the cells this far outside its chunk. */
#define CW_CHUNK_MESH_MARGIN 2

/* The chunks whose meshes depend on any of these cells. */
static inline CwCellRange cw_chunk_meshes_that_read(CwCellRange cells) {
  const int margin = CW_CHUNK_MESH_MARGIN;
  return (CwCellRange){cw_chunk_of((CwCell){cells.low.x - margin, cells.low.z - margin}),
                       cw_chunk_of((CwCell){cells.high.x + margin, cells.high.z + margin})};
}

typedef struct {
  float position[3]; /* from the chunk mesh's origin */
  float normal[3];   /* smoothed across the gentle bends of tops */
  float uv[2];       /* in metres: divide by the material's texture size */
  float drop;        /* on a wall, how far below an exposed top it lies */
} CwChunkVertex;

typedef struct {
  GQuark material;
  GQuark rim; /* on walls, the material of the top, which shows along their upper edge */
  CwFaceKind kind;
  bool faces_down; /* straight down, so that it can't be seen from above */
  uint32_t first_triangle, triangle_count;
} CwChunkRun;

typedef struct CwChunkMesh {
  CwVec3 origin;              /* in whole metres */
  CwBox bounds;               /* in the world */
  GArray *vertices;           /* CwChunkVertex */
  GArray *triangles;          /* CwTriangle */
  GArray *runs;               /* CwChunkRun */
  struct CwChunkMesh *blend;  /* owned, or NULL; see blending.h. Its `drop` is the share. */
  struct CwChunkMesh *coarse; /* owned; a simpler one, if someone has made it */
  struct CwChunkMesh
      *hem; /* owned, or NULL; walls along its border, to close it against a coarser one */
} CwChunkMesh;

CwChunkMesh *cw_chunk_mesh_new(const CwLevel *level, CwCell chunk);
CwChunkMesh *cw_chunk_mesh_new_empty(CwVec3 origin);
/* Gives each of its runs the CwTriangle in one GArray. */
void cw_chunk_mesh_join_runs(CwChunkMesh *mesh, const GPtrArray *run_triangles);
/* Where the texture coordinates near a point count from. */
CwVec3 cw_chunk_mesh_texture_origin(CwVec3 point);
void cw_chunk_mesh_free(CwChunkMesh *mesh);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwChunkMesh, cw_chunk_mesh_free)

G_END_DECLS
