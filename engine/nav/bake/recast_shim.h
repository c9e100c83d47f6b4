/* Recast, for C: the second half of a bake, from floors to polygons. Any thread may call. */
#pragma once

#include "nav/bake/voxels.h"

G_BEGIN_DECLS

/* Recast's polygon mesh and detail mesh, in its own layout and relative to the tile's corner. */
typedef struct {
  int32_t base, top; /* in voxels; heights count from `base` */
  int vertex_count, polygon_count, corners;
  uint16_t *vertices, *polygons;
  uint8_t *labels;
  int detail_vertex_count, detail_triangle_count;
  uint32_t *detail_meshes;
  float *detail_vertices;
  uint8_t *detail_triangles;
} CwPolygons;

void cw_polygons_clear(CwPolygons *polygons);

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

/* Also gives each floor its region. False if Recast gave up. */
bool cw_recast_build(CwVoxels *voxels, const CwRecastRun *run, CwPolygons *polygons);

/* The most floors that a column may have, and the most voxels between a tile's lowest and highest.
 */
#define CW_RECAST_MAX_LAYERS 62
#define CW_RECAST_MAX_HEIGHT 65000

G_END_DECLS
