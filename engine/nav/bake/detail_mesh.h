/* The triangles within each polygon that follow the ground's height. It takes the place of
 * rcBuildPolyMeshDetail(). Any thread may call. */
#pragma once

#include "nav/bake/polygons.h"
#include "nav/bake/voxels.h"

G_BEGIN_DECLS

void cw_detail_mesh_build(const CwVoxels *voxels, CwPolygons *polygons);

G_END_DECLS
