/* One baked tile: immutable, and shared by every bake in which it is unchanged. */
#pragma once

#include "nav/bake/recast_shim.h"

G_BEGIN_DECLS

typedef struct {
  CwCell at;
  uint64_t serial;     /* no two tiles have the same */
  CwPolygons polygons; /* kept, so that off-mesh links can be added with no bake */
  CwLabel *labels;     /* for each polygon */
  GBytes *data;        /* Detour's form of it, with no links; NULL if it has no polygons */
  char *warning;       /* or NULL */
  GArray *lost;        /* CwLostFloor; NULL for none */
  double milliseconds;
} CwTile;

/* What a bake normally throws away. Starts zeroed. */
typedef struct {
  CwVoxels *voxels;
  GArray *contours; /* CwContourEdge */
} CwTileStages;

/* Any thread may call. Gives a NULL tile where the level has nothing. `stages` may be NULL. */
bool cw_tile_bake(const CwBake *bake, CwCell at, CwTile **tile, CwTileStages *stages,
                  GError **error);
void cw_tile_free(CwTile *tile);

/* Bakes one tile again to look inside it. The stages borrow the bake. */
CwTileStages cw_tile_stages(const CwBake *bake, CwCell at);
void cw_tile_stages_clear(CwTileStages *stages);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwTileStages, cw_tile_stages_clear)

G_END_DECLS
