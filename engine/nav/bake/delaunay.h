/* A Delaunay triangulation of a convex polygon, seen from above, that takes one point at a time
 * (Lawson's flips). It holds as much as Detour allows the detail mesh of one polygon. */
#pragma once

#include "base/geometry.h"

G_BEGIN_DECLS

#define CW_DELAUNAY_POINTS 127
#define CW_DELAUNAY_TRIANGLES (2 * CW_DELAUNAY_POINTS)
#define CW_ON_OUTLINE (-1)

/* Half-edge 3t + i of triangle t starts at `corners[3t + i]`. Triangles wind as the polygon does.
 */
typedef struct {
  int point_count, triangle_count;
  CwVec3 points[CW_DELAUNAY_POINTS];
  uint8_t corners[3 * CW_DELAUNAY_TRIANGLES];
  int16_t twins[3 * CW_DELAUNAY_TRIANGLES];
  bool changed[CW_DELAUNAY_TRIANGLES]; /* for the caller to clear */
} CwDelaunay;

/* The corners wind as Recast's do, counter-clockwise from above. */
void cw_delaunay_start(CwDelaunay *mesh, const CwVec3 *corners, int count);
/* Adds a point on the outline, between the point `after` and the next one round. There must be
 * room, here and below. */
void cw_delaunay_add_on_outline(CwDelaunay *mesh, int after, CwVec3 point);
void cw_delaunay_add_within(CwDelaunay *mesh, int triangle, CwVec3 point);
/* False if the point is not over the triangle. */
bool cw_delaunay_height(const CwDelaunay *mesh, int triangle, CwVec3 point, double *height);

G_END_DECLS
