/* The terrain and props near a body, as convex pieces that an upright cylinder is tested against.
 * Private to body.c. */
#pragma once

#include "world/level.h"

G_BEGIN_DECLS

/* What lies between two planes over a convex outline. A prop's triangle has no thickness. */
typedef struct {
  struct CwPieceCorner {
    double x, z, bottom, top;
  } corners[CW_MAX_CORNERS + 2];
  int count;
  CwBox bounds;
  CwVec3 top_normal, bottom_normal; /* both point up, or level on a wall */
  GQuark material;
} CwSolidPiece;

/* A new array of the CwSolidPiece that may touch the box. Liquids are left out. */
GArray *cw_pieces_in(const CwLevel *level, CwBox box);

/* The heights between which the piece lies within a circle; false if it is outside. */
bool cw_piece_heights(const CwSolidPiece *piece, CwVec3 centre, double radius, double *low,
                      double *high);
/* Seen from above, the nearest point of the part between two heights; false if there is none. */
bool cw_piece_nearest(const CwSolidPiece *piece, CwVec3 to, double low, double high,
                      CwVec3 *nearest);

G_END_DECLS
