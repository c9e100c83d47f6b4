/* The JSON that goes with a .navmesh; see navmesh_file.h. */
#pragma once

#include "nav/query/tile_set.h"

G_BEGIN_DECLS

#define CW_NAVMESH_SIDECAR_VERSION 1

CwValue *cw_navmesh_sidecar(const CwNavmesh *navmesh);
bool cw_navmesh_sidecar_read(const CwValue *sidecar, CwTileSet *set, GError **error);

G_END_DECLS
