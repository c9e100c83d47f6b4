/* A navmesh as plain data, on its way to or from a file. */
#pragma once

#include "nav/bake/tile_data.h"
#include "nav/query/navmesh.h"

G_BEGIN_DECLS

typedef struct {
  CwPolygonRef ref; /* of its first polygon */
  GBytes *bytes;
} CwStoredTile;

typedef struct {
  uint64_t door; /* a cw_part_key() */
  CwPolygonRef polygon;
} CwDoorPolygon;

typedef struct {
  uint64_t key; /* a cw_part_key() */
  CwLinkKind kind;
  CwPolygonRef polygon;
} CwLinkPolygon;

typedef struct {
  CwTileLattice lattice;
  GArray *tiles; /* CwStoredTile, whose bytes it owns */
  GArray *doors; /* CwDoorPolygon */
  GArray *links; /* CwLinkPolygon */
  CwVec3 origin;
  CwAgent agent;
  CwAreas areas;
} CwTileSet;

/* No tiles, and a nameless agent and areas. */
CwTileSet *cw_tile_set_new(void);
void cw_tile_set_free(CwTileSet *set);

/* The tiles as they were baked, sorted by row and numbered afresh, so that nothing of the
 * navmesh's past shows. A disabled polygon has no flags, which no Detour filter passes. */
CwTileSet *cw_navmesh_to_tile_set(const CwNavmesh *navmesh);

/* One of those tiles, or NULL. */
GBytes *cw_navmesh_tile(const CwNavmesh *navmesh, CwCell at);
/* cw_cell_key() -> a uint64_t that changes whenever that tile's bytes do. The navmesh must
 * come from a bake. */
CwTree cw_navmesh_tile_versions(const CwNavmesh *navmesh);

/* Each tile has passed cw_tile_data_check(). An error names the tile. */
CwNavmesh *cw_navmesh_from_tile_set(const CwTileSet *set, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwTileSet, cw_tile_set_free)

G_END_DECLS
