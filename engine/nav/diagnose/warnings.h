/* What a bake should tell whoever exports it. */
#pragma once

#include "nav/query/navmesh.h"

G_BEGIN_DECLS

/* Adds owned sentences: Recast's complaints, dead links, lost floor, props that baked as
 * placeholders, and an empty result. The navmesh must come from a bake. Reads every entity. */
void cw_navmesh_add_warnings(const CwNavmesh *navmesh, GPtrArray *warnings);

G_END_DECLS
