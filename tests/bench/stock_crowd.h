/* DetourCrowd, set up as RecastDemo does: the swarm's peer. */
#pragma once

#include "nav/stock.h"

G_BEGIN_DECLS

typedef struct CwStockCrowd CwStockCrowd;

CwStockCrowd *cw_stock_crowd_new(CwStockNavmesh *navmesh, const CwVec3 *places, int count);
void cw_stock_crowd_free(CwStockCrowd *crowd);

/* Each agent asks for a path to the target twice a second, in turn. */
void cw_stock_crowd_step(CwStockCrowd *crowd, CwVec3 target, int tick, int tick_rate);
int cw_stock_crowd_waiting_for_paths(CwStockCrowd *crowd);

G_END_DECLS
