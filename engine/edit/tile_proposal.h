/* Works out a tileset from what its pieces have at their borders. Any thread may call. */
#pragma once

#include "world/tileset.h"

/* The fields of the best tileset for that slot among the named models, or NULL. It takes only the
 * pieces that go with others, unless it is to take all that have the right size. */
CwValue *cw_tileset_propose(const CwCatalog *catalog, const GPtrArray *models, CwPieceSlot slot,
                            bool takes_all);

/* One more piece for a tileset, with the labels of the edges that its own are most like. */
CwValue *cw_tileset_propose_piece(const CwCatalog *catalog, const CwValue *tileset,
                                  const char *model);
