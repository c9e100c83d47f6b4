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
extern const CwOperation cw_world_operation, cw_paint_field_operation, cw_regenerate_operation;
extern const CwOperation cw_freeze_operation, cw_pattern_operation;

extern const CwChoice cw_world_presets[];
extern const CwChoice cw_paint_faces[], cw_sculpt_modes[];

/* The CwRegionCell that water covers whose surface passes through a point; see cw_flood(). */
GArray *cw_pool_cells(const CwLevel *level, CwVec3 surface, const CwBox *within, GError **error);

/* The prefab that some of these CwEntity were unpacked from, or NULL. */
const char *cw_unpacked_from(const GPtrArray *entities);

/* The number of level steps in the stairs of a `ramp` or `bridge`. */
int cw_stair_count(const CwGrid *grid, CwVec3 from, CwVec3 to);

/* Fails for a level that has no generated world. */
bool cw_edit_require_world(const CwEdit *edit, GError **error);
/* Finds a good place in the playable region for each feature of a preset, and for a player start.
 */
bool cw_edit_place_scenery(CwEdit *edit, const CwValue *scenery, GError **error);
/* Replaces a village or group by its children; any other feature stays. */
bool cw_edit_unpack_feature(CwEdit *edit, const CwEntity *feature, GError **error);
