/* Keeps the tiles of tilesets in step with their neighbours, whatever operation changed those. */
#pragma once

#include "world/level.h"

/* Chooses again the pieces of the tiles that differ from `entities` and of those round them, and
 * of all whose tileset differs from that in `tilesets`. */
void cw_tiles_mend(CwLevel *level, const CwTree *entities, const CwValue *tilesets);
