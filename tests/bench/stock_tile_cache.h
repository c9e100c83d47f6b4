/* DetourTileCache, set up as RecastDemo does but with no compression: a changing world's peer. */
#pragma once

#include "nav/stock.h"

G_BEGIN_DECLS

typedef struct CwStockTileCache CwStockTileCache;

CwStockTileCache *cw_stock_tile_cache_new(const CwStockMesh *mesh, const CwAgent *agent);
void cw_stock_tile_cache_free(CwStockTileCache *cache);

/* These return once the navmesh shows it. There is one obstacle at a time. */
void cw_stock_tile_cache_add(CwStockTileCache *cache, CwVec3 at, double radius, double height);
void cw_stock_tile_cache_remove(CwStockTileCache *cache);
bool cw_stock_tile_cache_is_walkable(CwStockTileCache *cache, CwVec3 at);

G_END_DECLS
