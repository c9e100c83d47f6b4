/* What goes along when a structure is changed: a room's contents and roof, an opening's door, the
 * head of stairs. Whatever the operation changed itself stays as that left it. */
#pragma once

#include "gen/structure.h"

/* After each operation. `before` is the level as it was. */
void cw_carry_contents(CwLevel *level, const CwLevel *before);

/* The CwEntity in a room, its walls and its roof, or the doors in an opening; borrowed. */
GPtrArray *cw_structure_contents(const CwLevel *level, const CwStructure *structure);
