/* A chunk's facets made ready to draw: welded, with normals and texture coordinates, in runs that
 * share a material. The renderer and the exporters use the same. Any thread may call. */
#pragma once

#include "world/level.h"

G_BEGIN_DECLS

/* A skin depends on the cells this far outside its chunk. */
#define CW_SKIN_MARGIN 2

typedef struct {
  float position[3]; /* from the skin's origin */
  float normal[3];   /* smoothed across the gentle bends of tops */
  float uv[2];       /* in metres: divide by the material's texture size */
  float drop;        /* on a wall, how far below an exposed top it lies */
} CwSkinVertex;

typedef struct {
  GQuark material;
  GQuark rim; /* on walls, the material of the top, which shows along their upper edge */
  CwFaceKind kind;
  bool faces_down; /* straight down, so that it can't be seen from above */
  uint32_t first_triangle, triangle_count;
} CwSkinRun;

typedef struct CwSkin {
  CwVec3 origin;         /* in whole metres */
  CwBox bounds;          /* in the world */
  GArray *vertices;      /* CwSkinVertex */
  GArray *triangles;     /* CwTriangle */
  GArray *runs;          /* CwSkinRun */
  struct CwSkin *coarse; /* owned; a simpler one, if someone has made it */
  struct CwSkin
      *hem; /* owned, or NULL; walls along its border, to close it against a coarser one */
} CwSkin;

CwSkin *cw_skin_new(const CwLevel *level, CwCell chunk);
CwSkin *cw_skin_new_empty(CwVec3 origin);
/* Gives each of its runs the CwTriangle in one GArray. */
void cw_skin_join_runs(CwSkin *skin, const GPtrArray *run_triangles);
/* Where the texture coordinates near a point count from. */
CwVec3 cw_skin_texture_origin(CwVec3 point);
void cw_skin_free(CwSkin *skin);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwSkin, cw_skin_free)

G_END_DECLS
