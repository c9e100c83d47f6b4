/* What operations share with each other and with the tools. */
#pragma once

#include "edit/operation.h"

extern const CwChoice cw_world_presets[];
extern const CwChoice cw_paint_faces[], cw_sculpt_modes[];

/* The CwRegionCell that water covers whose surface passes through a point; see cw_flood(). */
GArray *cw_pool_cells(const CwLevel *level, CwVec3 surface, const CwBox *within, GError **error);

/* The prefab that some of these CwEntity were unpacked from, or NULL. */
const char *cw_unpacked_from(const GPtrArray *entities);

/* The events or actions of an entity and of its members, as a table of CwPort. */
GArray *cw_entity_ports(const CwCatalog *catalog, const CwEntity *entity, bool actions);
/* The name of the one that a new wire takes; NULL if it has none. */
const char *cw_entity_usual_port(const CwCatalog *catalog, const CwEntity *entity, bool action);

/* The number of level steps in the stairs of a `ramp` or `bridge`. */
int cw_stair_count(const CwGrid *grid, CwVec3 from, CwVec3 to);

/* In metres: a floor that is further than this from every storey is on none. */
#define CW_STOREY_REACH 1.5
/* The name of the storey that a floor is on, or NULL. */
const char *cw_storey_at(const CwCatalog *catalog, double height);

/* Fails for a level that has no generated world. */
bool cw_edit_require_world(const CwEdit *edit, GError **error);
/* Finds a good place in the playable region for each feature of a preset, and for a player start.
 */
bool cw_edit_place_scenery(CwEdit *edit, const CwValue *scenery, GError **error);
/* Replaces a village or group by its children; any other feature stays. */
bool cw_edit_unpack_feature(CwEdit *edit, const CwEntity *feature, GError **error);
