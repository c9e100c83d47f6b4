/* Tiled's shapes are flat, so heights come from the ground and from properties. For this folder
 * alone. */
#pragma once

#include "formats/tiled/shapes.h"
#include "world/level.h"

/* The height of the highest top over a point, or 0. */
double cw_tiled_ground(const CwLevel *level, CwVec3 point);

typedef struct {
  const CwLevel *level;
  CwFootprint footprint;
  bool has_elevation; /* the object or its layer has one, so that its points are level */
  GPtrArray *warnings;
} CwTiledHeights;

/* Gives heights to the field that a shape gave, taking them out of `properties`. `stated` is that
 * field as a property has it, or NULL. */
void cw_tiled_heights_read(const CwTiledHeights *heights, const CwValue *stated,
                           CwValue *properties, CwValue *entity);
/* Adds the property that makes that give the entity's own heights, if it takes one. */
void cw_tiled_heights_write(const CwTiledHeights *heights, const CwValue *entity,
                            CwValue *properties);
