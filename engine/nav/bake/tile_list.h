/* Finds the tiles to bake: all that a level covers, or those that an edit touched. */
#pragma once

#include "nav/bake/bake.h"

G_BEGIN_DECLS

/* Detour could not number more, even at four polygons each. */
#define CW_MAX_TILES (1 << 20)

/* Both give an array of CwCell, sorted by row, with no repeats. */
GArray *cw_tiles_covered(const CwBake *bake, GError **error);
/* The two bakes have the same lattice. Takes time in proportion to what differs. */
GArray *cw_tiles_touched(const CwBake *before, const CwBake *after, GError **error);

G_END_DECLS
