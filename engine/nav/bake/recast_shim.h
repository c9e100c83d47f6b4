/* Recast, for C: from floors to outlines and polygons. Any thread may call. */
#pragma once

#include "nav/bake/polygons.h"
#include "nav/bake/voxels.h"

G_BEGIN_DECLS

/* One side of a region's outline, in the world. */
typedef struct {
  CwVec3 ends[2];
  int region;
  bool simplified;
} CwContourEdge;

typedef struct {
  CwPartition partition;
  double edge_error;
  GArray *contours; /* receives CwContourEdge; may be NULL */
  GString *log;     /* receives Recast's first complaint */
} CwRecastRun;

/* Also gives each floor its region, and makes no detail mesh. False if Recast gave up. */
bool cw_recast_build(CwVoxels *voxels, const CwRecastRun *run, CwPolygons *polygons);

/* The most floors that a column may have, and the most voxels between a tile's lowest and highest.
 */
#define CW_RECAST_MAX_LAYERS 62
#define CW_RECAST_MAX_HEIGHT 65000

G_END_DECLS
