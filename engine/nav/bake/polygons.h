/* A tile's polygon mesh and detail mesh, in Recast's layout and relative to the tile's corner. */
#pragma once

#include "base/base.h"

G_BEGIN_DECLS

/* For a corner that a polygon lacks, and for the neighbour beyond a wall. */
#define CW_NO_INDEX 0xffffU
/* For a neighbour, with a direction in its low bits: the edge lies on that side of the tile. */
#define CW_ON_SEAM 0x8000U

typedef struct {
  int32_t base, top; /* in voxels; heights count from `base` */
  int vertex_count, polygon_count, corners;
  uint16_t *vertices; /* x, y and z, in voxels */
  uint16_t *polygons; /* for each, `corners` vertices and then as many neighbours */
  uint8_t *labels;
  int detail_vertex_count, detail_triangle_count;
  uint32_t *detail_meshes; /* for each polygon: first vertex, vertices, first triangle, triangles */
  float *detail_vertices;  /* in metres */
  uint8_t *detail_triangles; /* three vertices, and two bits for each edge on the outline */
} CwPolygons;

/* Keeps `base` and `top`. */
void cw_polygons_clear(CwPolygons *polygons);

static inline uint16_t *cw_polygons_item(const CwPolygons *polygons, int polygon) {
  return &polygons->polygons[(size_t)2 * polygons->corners * polygon];
}

static inline int cw_polygons_corner_count(const CwPolygons *polygons, int polygon) {
  int count = 0;
  while (count < polygons->corners && cw_polygons_item(polygons, polygon)[count] != CW_NO_INDEX)
    count++;
  return count;
}

static inline const uint16_t *cw_polygons_vertex(const CwPolygons *polygons, int vertex) {
  return &polygons->vertices[(size_t)3 * vertex];
}

G_END_DECLS
