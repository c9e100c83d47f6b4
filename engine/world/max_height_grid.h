/* A walk along a ray that uses the heights of blocks and cells to pass over all that it can't meet.
 * Each chunk holds its own table of them, which is built when a ray first needs it after an edit.
 * Any thread may call. */
#pragma once

#include "world/terrain.h"

/* A cell through which a ray passes no higher than its top. */
typedef struct {
  CwCell cell;
  CwCell from; /* the cell before; the same one if the ray begins here or comes from above */
  double enter, leave;
  bool from_open_air; /* the ray passed over all of the cell before */
} CwCrossing;

/* Returns true to end the walk. It must not begin another. */
typedef bool (*CwCrossingVisit)(const CwCrossing *crossing, CwColumn column, void *data);

/* Visits the crossings within `reach`, nearest first. It looks up only chunks beside the ray. */
void cw_max_height_walk(const CwTerrain *terrain, CwRay ray, double reach, CwCrossingVisit visit,
                        void *data);
