/* Where two grounds that blend meet, one is drawn again over the other's cell, with a share that
 * falls off from corner to centre. Half is the border, which on hexes then runs straight where the
 * cells zigzag. Any thread may call. */
#pragma once

#include "world/level.h"

G_BEGIN_DECLS

typedef struct {
  GQuark material;
  float
      shares[CW_MAX_CORNERS]; /* of the cells that meet at each corner; at the centre it has none */
} CwBlendLayer;

/* The other materials that reach onto the top of a span. Returns how many. */
int cw_blend_layers(const CwCatalog *catalog, CwTerrainReader *reader, CwCell cell, CwSpan span,
                    CwBlendLayer layers[CW_MAX_CORNERS]);

G_END_DECLS
