/* What Godot 4 would make of a scene that its author didn't mean. Any thread may call. */
#pragma once

#include "assets/mesh.h"

/* Godot takes the endings of some names, such as `_wheel`, for commands. This is the name with a
 * space in place of what would set that off. */
char *cw_godot_plain_name(const char *name);
/* The same for a clip's, which may also ask for it to loop. */
char *cw_godot_clip_name(const char *name, bool loops);

/* Godot joins a navmesh's edges by the cubes of 0.25 m that their ends are in, and refuses a third
 * edge between two cubes. This gives each vertex a cube of its own by moving it up or down, which
 * changes nothing that is seen from above. Positions count from `origin`. */
void cw_godot_separate_vertices(CwMesh *navmesh, CwVec3 origin);
