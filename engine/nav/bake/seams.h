/* Detour joins two edges that face each other across a seam if their lines come within twice the
 * tile's climb of each other anywhere, whatever ground they stand for. This module keeps those
 * lines so near the ground that the same floor is always joined, and no other. Any thread may call.
 */
#pragma once

#include "nav/bake/polygons.h"
#include "nav/bake/voxels.h"

G_BEGIN_DECLS

/* The climb for a tile's header, in metres. */
double cw_seam_climb(const CwAgent *agent);

/* Splits the polygons whose edge on a seam strays from the ground, and makes a wall of an edge that
 * only happens to lie on one. It comes before the detail mesh. */
void cw_seams_fit(const CwVoxels *voxels, CwPolygons *polygons);

G_END_DECLS
