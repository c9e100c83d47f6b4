/* Detour, for C. Points are in the world's coordinates. While one thread changes none, any number
 * may query each. */
#pragma once

#include "nav/bake/detour_tile.h"
#include "nav/bake/tile.h"
#include "nav/bake/tile_data.h"
#include "nav/query/handles.h"

G_BEGIN_DECLS

typedef struct CwDetour CwDetour;

CwDetour *cw_detour_new(const CwTileLattice *lattice, CwVec3 origin);
void cw_detour_free(CwDetour *detour);

/* Adds a copy of the bytes, to which `data` then points. A tile's reference is that of its first
 * polygon; `wanted` may be 0 for any. Gives 0 if the tile has no room. */
CwPolygonRef cw_detour_add_tile(CwDetour *detour, GBytes *bytes, CwPolygonRef wanted,
                                CwTileData *data);
void cw_detour_remove_tile(CwDetour *detour, CwPolygonRef tile);
/* 0 if there is none. */
CwPolygonRef cw_detour_tile_at(const CwDetour *detour, CwCell at);

/* Adds a portal, which Detour does only between tiles that touch. False if there is no room. It
 * must be removed before either tile is. */
bool cw_detour_add_portal(CwDetour *detour, CwPolygonRef from, int edge, CwPolygonRef to);
void cw_detour_remove_portal(CwDetour *detour, CwPolygonRef from, CwPolygonRef to);

/* Appends the CwPolygonRef of each polygon whose bounds touch the box, disabled ones included. */
void cw_detour_find_polygons(CwDetour *detour, CwBox box, GArray *polygons);
CwVec3 cw_detour_nearest_point(CwDetour *detour, CwPolygonRef polygon, CwVec3 point);

/* A point of a path, and the polygon that the path crosses next. */
typedef struct {
  CwVec3 at;
  CwPolygonRef polygon;
} CwWaypoint;

typedef bool (*CwPolygonTest)(CwPolygonRef polygon, const void *data);

/* Walks straight toward `to`, as seen from above, over the polygons that pass a test. Gives the
 * fraction of the way that is open, and moves `from` on to the last polygon, after `most` at most.
 */
double cw_detour_walk(CwDetour *detour, CwWaypoint *from, CwVec3 to, size_t most,
                      CwPolygonTest is_open, const void *data);

G_END_DECLS
