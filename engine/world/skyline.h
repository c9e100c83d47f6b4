/* How high a chunk's cells and blocks of cells are, and a walk that uses this to pass over all that
 * a ray can't meet. Each chunk holds its own table, which is built when a ray first needs it after
 * an edit. Any thread may call. */
#pragma once

#include "world/terrain.h"

/* A cell through which a ray passes no higher than its top. */
typedef struct {
  CwCell cell;
  CwCell from; /* the cell before; the same one if the ray begins here or comes from above */
  double enter, leave;
  bool from_open_air; /* the ray passed over all of the cell before */
} CwCrossing;

/* Returns true to end the walk. */
typedef bool (*CwCrossingVisit)(const CwCrossing *crossing, CwColumn column, void *data);

/* Visits the crossings within `reach`, nearest first. It looks up only chunks beside the ray. */
void cw_skyline_walk(const CwTerrain *terrain, CwRay ray, double reach, CwCrossingVisit visit,
                     void *data);
