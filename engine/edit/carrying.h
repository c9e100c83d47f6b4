/* What goes along when something else is changed: a room's contents, an opening's door, a roof, and
 * what stands on sculpted ground. Whatever the operation changed itself stays as that left it. */
#pragma once

#include "gen/structure.h"

/* After each operation. `before` is the level as it was. */
void cw_carry_contents(CwLevel *level, const CwLevel *before);
/* After ground has been raised or lowered. `within` may be NULL. */
void cw_carry_on_ground(CwLevel *level, const CwLevel *before, const CwBox *within);

/* The CwEntity in a room, its walls and its roof, or the doors in an opening; borrowed. */
GPtrArray *cw_structure_contents(const CwLevel *level, const CwStructure *structure);
