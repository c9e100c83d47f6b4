/* Detour's tile format, version 7, for C. The shim asserts that these match Detour's own types. */
#pragma once

#include "base/geometry.h"

G_BEGIN_DECLS

#define CW_TILE_MAGIC 0x444e4156
#define CW_TILE_VERSION 7
#define CW_POLYGON_CORNERS 6
#define CW_NO_PORTAL UINT32_MAX
/* In a polygon's `neighbours`: the edge lies on a side of the tile. */
#define CW_SEAM 0x8000U
/* Of Detour's 32 bits, what tile and polygon numbers may take together. */
#define CW_REFERENCE_BITS 22

typedef struct {
  float origin[3], tile_width, tile_depth;
  int32_t max_tiles, max_polygons;
} CwTileLattice;

typedef struct {
  int32_t magic, version, x, z, layer;
  uint32_t user_id;
  int32_t polygon_count, vertex_count, portal_count;
  int32_t detail_count, detail_vertex_count, detail_triangle_count;
  int32_t node_count, link_count;
  int32_t ground_count; /* the polygons after these stand for off-mesh links */
  float height, radius, climb;
  float low[3], high[3], quantization;
} CwTileHeader;

typedef struct {
  uint32_t first_portal;
  uint16_t vertices[CW_POLYGON_CORNERS], neighbours[CW_POLYGON_CORNERS];
  uint16_t flags;
  uint8_t corner_count;
  uint8_t area_and_type;
} CwTilePolygon;

/* The way from one polygon into another, which Detour calls a link. */
typedef struct {
  uint32_t to, next;
  uint8_t edge, side;
  uint8_t from_fraction, to_fraction; /* of the edge, in 255ths, where it is on a seam */
} CwTilePortal;

typedef struct {
  uint32_t first_vertex, first_triangle;
  uint8_t vertex_count, triangle_count;
} CwTileDetail;

/* Of the bounding-volume tree. */
typedef struct {
  uint16_t low[3], high[3];
  int32_t item; /* a polygon, or if negative how many nodes to skip */
} CwTileNode;

typedef struct {
  float ends[2][3], radius;
  uint16_t polygon;
  uint8_t two_way, side;
  uint32_t user_id;
} CwTileLink;

/* Pointers into a tile's bytes. */
typedef struct {
  CwTileHeader *header;
  float (*vertices)[3];
  CwTilePolygon *polygons;
  CwTilePortal *portals;
  CwTileDetail *details;
  float (*detail_vertices)[3];
  uint8_t (*detail_triangles)[4];
  CwTileNode *nodes;
  CwTileLink *links;
} CwTileData;

/* The bytes are aligned as by malloc(). */
CwTileData cw_tile_data_open(void *bytes);

/* Checks all that Detour takes on trust: counts, indices and numbers. */
bool cw_tile_data_check(void *bytes, size_t size, GError **error);

static inline int cw_tile_polygon_area(const CwTilePolygon *polygon) {
  return polygon->area_and_type & 0x3f;
}
static inline bool cw_tile_polygon_is_link(const CwTilePolygon *polygon) {
  return polygon->area_and_type >> 6 != 0;
}

/* The bits that Detour gives to numbers below `count`. */
static inline int cw_bits_for(size_t count) {
  return count > 1 ? (int)g_bit_storage(count - 1) : 0;
}

G_END_DECLS
