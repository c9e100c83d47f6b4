/* How much of the sky's light reaches each voxel of a tile: all of it under the open sky, and under
 * a ceiling what diffuses in through openings. No OpenGL; any thread may call. */
#pragma once

#include "world/level.h"

G_BEGIN_DECLS

#define CW_DAYLIGHT_SIDE 16
#define CW_DAYLIGHT_LAYERS 32
/* In voxels: how far light comes in, and so how far a tile depends on the terrain round it. */
#define CW_DAYLIGHT_REACH 8

/* By z, then y, then x; 255 is all. */
typedef uint8_t CwDaylightTile[CW_DAYLIGHT_SIDE][CW_DAYLIGHT_LAYERS][CW_DAYLIGHT_SIDE];

/* The edge of a voxel in metres. On squares, a cell is a whole number of them. */
double cw_daylight_voxel(const CwGrid *grid);
/* `low` is the tile's corner. False, with nothing written, if none of it is under a ceiling. */
bool cw_daylight_compute(const CwLevel *level, CwVec3 low, CwDaylightTile light);

G_END_DECLS
