/* What the verbs that need a navmesh share. */
#pragma once

#include "cli/verb.h"
#include "nav/query/navmesh.h"

/* Refuses a navmesh. */
CwLevel *cw_call_open_map(CwCall *call, const char *path, GError **error);
/* The first operand as a level. */
CwLevel *cw_call_open_level(CwCall *call, GError **error);
/* Bakes for the `agent` flag. Errors name the first operand, and Recast's complaints are warnings.
 */
CwNavmesh *cw_call_bake(CwCall *call, const CwLevel *level, GError **error);
/* Reads the first operand's navmesh, if it holds one; otherwise bakes it. */
CwNavmesh *cw_call_open_navmesh(CwCall *call, GError **error);

/* Adds tiles, polygons, area, islands and links to the result. */
void cw_call_describe_navmesh(CwCall *call, CwNavmesh *navmesh);
