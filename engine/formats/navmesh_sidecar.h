/* Reads what cw_navmesh_sidecar() writes. For navmesh_file.c alone. */
#pragma once

#include "nav/tile_set.h"

G_BEGIN_DECLS

bool cw_navmesh_sidecar_read(const CwValue *sidecar, CwTileSet *set, GError **error);

G_END_DECLS
