/* What a `tile` operation lays, and where. The Tile tool shows the same before the click. */
#pragma once

#include "edit/region.h"
#include "world/tileset.h"

extern const CwField cw_tile_fields[];

typedef struct {
  CwVec3 at;
  double yaw;     /* of a model; a tileset chooses its own */
  unsigned joins; /* the sides that a line leaves it by, as bits */
} CwTilePlace;

typedef struct {
  const char *model;  /* interned; "" with a tileset, or for an eraser of all tiles */
  CwTileset *tileset; /* may be NULL */
  CwLabels label;
  CwPieceSlot slot;
  double module, height;
  CwGrid lattice;
  GArray *places; /* CwTilePlace */
} CwTileStroke;

/* `values` has the fields above and the region's, checked. */
CwTileStroke *cw_tile_stroke_new(const CwLevel *level, const CwValue *values, GError **error);
void cw_tile_stroke_free(CwTileStroke *stroke);
/* The tile that it lays at a place, but for what a tileset has drawn there. */
CwValue *cw_tile_stroke_entity(const CwTileStroke *stroke, const CwTilePlace *place);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwTileStroke, cw_tile_stroke_free)
