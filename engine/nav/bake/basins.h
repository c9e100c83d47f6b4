/* The second half of the watershed partition: small islands are dropped, and small basins join a
 * neighbour. */
#pragma once

#include "nav/bake/voxels.h"

G_BEGIN_DECLS

/* Basins are numbered from 1. These stand for a floor in none. */
#define CW_BASIN_WALL UINT32_MAX
#define CW_BASIN_BORDER (UINT32_MAX - 1)

/* `basins` has each floor's. Gives each basin its region, or 0, and counts the regions. */
uint32_t cw_basins_merge(const CwVoxels *voxels, const uint32_t *basins, uint32_t basin_count,
                         uint32_t *regions);

G_END_DECLS
