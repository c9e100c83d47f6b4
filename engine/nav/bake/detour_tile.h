/* Detour's tile builder, for C. */
#pragma once

#include "nav/bake/recast_shim.h"

G_BEGIN_DECLS

/* An off-mesh link, relative to the navmesh's origin. It has no padding, so memcmp() compares two.
 */
typedef struct {
  float ends[2][3];
  uint32_t id;
  uint16_t area, two_way;
} CwDetourLink;

/* A tile's bytes, given every link that starts or ends in it. NULL if Detour can't hold it.
 * Any thread may call. */
GBytes *cw_detour_tile_new(CwCell at, const CwPolygons *source, const CwLabel *labels,
                           const CwAgent *agent, const CwDetourLink *links, size_t link_count);

G_END_DECLS
