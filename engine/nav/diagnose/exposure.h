/* How exposed each place on a navmesh is: the fraction of some viewpoints that see one who stands
 * there. Doors count as the level has them. */
#pragma once

#include "nav/query/navmesh.h"

G_BEGIN_DECLS

/* A triangle cut by a square has no more. */
#define CW_PIECE_CORNERS 7

/* A convex piece of the navmesh. */
typedef struct {
  CwVec3 corners[CW_PIECE_CORNERS];
  int count;
  double exposure; /* from 0 to 1 */
} CwExposedPiece;

/* Seen from above. */
double cw_piece_area(const CwExposedPiece *piece);

typedef struct {
  CwVec3 ends[2];
} CwSightLine;

typedef struct {
  GArray *pieces;      /* CwExposedPiece */
  GArray *sight_lines; /* CwSightLine: the longest few that run apart, the longest first */
} CwExposure;

/* `viewers` has the CwVec3 where they stand. With none, or NULL, they are spread evenly over the
 * navmesh. The navmesh must come from a bake. */
CwExposure *cw_exposure_new(const CwNavmesh *navmesh, const GArray *viewers);
void cw_exposure_free(CwExposure *exposure);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwExposure, cw_exposure_free)

G_END_DECLS
