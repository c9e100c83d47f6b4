/* Fills the closed shells of a tile's props, so that no floor is found within them. A point is
 * solid if a shell that faces outward holds it, and no room within that shell does. */
#pragma once

#include "nav/bake/prop_shape.h"
#include "nav/bake/voxels.h"

G_BEGIN_DECLS

typedef struct CwInsides CwInsides;

CwInsides *cw_insides_new(CwVoxels *voxels);
/* Takes a shell's triangle, in voxel coordinates. */
void cw_insides_add(CwInsides *insides, const CwShell *shell, const CwVec3 corners[3]);
/* Says whose the triangles since the last call were. */
void cw_insides_end_part(CwInsides *insides, CwPartRef part);
/* Comes after all faces are in the voxels, so that it sees the floor that it buries. Frees it. */
void cw_insides_fill(CwInsides *insides);

G_END_DECLS
