/* Dresses a room in a kit: the faces of its walls are lined with a tileset's straight pieces, and
 * its floor with the tileset's floor, each stretched to fit. The room's own cells stay behind them,
 * and still stop light and bodies. */
#pragma once

#include "gen/structure.h"

G_BEGIN_DECLS

/* Appends the props, from the terrain as it is built. `structures` are all the level's. */
void cw_room_dress(const CwStructure *room, const CwLevel *level, const GPtrArray *structures,
                   CwValue *props);

G_END_DECLS
