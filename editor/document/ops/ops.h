/* The operations that operation.c lists. */
#pragma once

#include "document/operation.h"

extern const CwOperation cw_fill_operation, cw_carve_operation, cw_erase_operation;
extern const CwOperation cw_paint_operation, cw_sculpt_operation, cw_corner_operation,
    cw_water_operation;
extern const CwOperation cw_ramp_operation, cw_bridge_operation, cw_tunnel_operation;
extern const CwOperation cw_place_operation, cw_scatter_operation, cw_set_operation;
extern const CwOperation cw_transform_operation, cw_drop_operation, cw_delete_operation;
extern const CwOperation cw_copy_operation, cw_paste_operation, cw_prefab_operation,
    cw_unpack_operation;
extern const CwOperation cw_define_operation, cw_undefine_operation, cw_agent_operation;
extern const CwOperation cw_settings_operation, cw_library_operation;
extern const CwOperation cw_area_operation, cw_propose_links_operation;

/* The number of level steps in the stairs of a `ramp` or `bridge`. */
int cw_stair_count(const CwGrid *grid, CwVec3 from, CwVec3 to);

/* The first ground at or under a point, or else the nearest above it. The ids in the set `ignored`,
 * which may be NULL, are no ground. */
bool cw_find_ground(const CwLevel *level, CwVec3 point, GHashTable *ignored, double *height);
