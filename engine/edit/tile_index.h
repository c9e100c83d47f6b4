/* Finds the tiles round a point, in a level as it was when the index was made. It reads the level
 * a block at a time, so its cost depends only on where it is asked. One thread uses each. */
#pragma once

#include "world/level.h"
#include "world/tile.h"

/* Tiles that are less far apart in height are on one floor. */
#define CW_TILE_FLOOR 0.5

typedef struct CwTileIndex CwTileIndex;

/* For the floor at `height`, and for tiles of about that module. */
CwTileIndex *cw_tile_index_new(const CwLevel *level, double module, double height);
void cw_tile_index_free(CwTileIndex *index);

/* The CwEntity that a tile at this point might touch, and some more. It is borrowed. */
const GPtrArray *cw_tile_index_near(CwTileIndex *index, CwVec3 point);
/* The one in that slot whose cell holds the point, or NULL. */
const CwEntity *cw_tile_index_at(CwTileIndex *index, CwVec3 point, CwPieceSlot slot);

static inline bool cw_is_tile(const CwEntity *entity) {
  return entity && entity->type->traits & CW_TRAIT_TILE;
}
static inline CwPieceSlot cw_slot_of(const CwEntity *tile) {
  return cw_tile_slot(cw_part_get(tile->parts, CW_KEY_SLOT));
}
/* Round its model, where its bounds also hold its joins. */
static inline CwBox cw_tile_box(const CwEntity *tile) {
  const CwPart *part = tile->parts;
  return part->model ? cw_transform_box(&part->mesh_transform, cw_model_mesh(part->model)->bounds)
                     : cw_box_empty();
}
/* The sides that its `joins` are on, as bits; and that field for a tile at a point, or NULL. */
unsigned cw_tile_joins(const CwEntity *tile, const CwGrid *lattice);
CwValue *cw_joins_to_value(const CwGrid *lattice, CwVec3 at, unsigned sides);
/* Whether a point is in the cell of that module that is centred on `centre`, seen from above. */
bool cw_tile_cell_holds(CwGridKind kind, double module, CwVec3 centre, CwVec3 point);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwTileIndex, cw_tile_index_free)
