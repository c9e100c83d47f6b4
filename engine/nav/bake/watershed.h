/* Cuts a tile's floors into regions along the watersheds of their distance from the edges. It takes
 * the place of rcBuildDistanceField() and rcBuildRegions(). Any thread may call. */
#pragma once

#include "nav/bake/voxels.h"

G_BEGIN_DECLS

/* In a floor's `region`, as in Recast: it lies in the border, and belongs to another tile. */
#define CW_BORDER_REGION 0x8000U

/* Gives each eroded floor its region. False if there are more than Recast can number. */
bool cw_watershed_partition(CwVoxels *voxels);

G_END_DECLS
