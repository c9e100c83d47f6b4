/* Turns doors, switches and goals into mesh instances, and eases them from one state to the next.
 */
#pragma once

#include "present/mesh_instance.h"
#include "sim/arena/actor.h"

/* `openings` holds a double for each of the arena's parts, and starts empty. Appends to
 * `instances`, as things stand `seconds` after the last call. */
void cw_devices_show(const CwArena *arena, const GArray *actors, GArray *openings, double seconds,
                     GArray *instances);
