/* Which ground lies behind locked doors, and which jumps lead round them. A gate is a door or a
 * prop that bars the way at the start, and needs a key or a wire. For course.c, whose thread calls.
 */
#pragma once

#include "bots/floor_plan.h"
#include "world/device.h"

/* Of the way to a sector that has the fewest jumps, and then the fewest gates. */
typedef struct {
  int leaps, gates;
  int last_gate; /* a part, or -1 */
} CwApproach;

/* One for each sector. Free it with g_free(). */
CwApproach *cw_plan_approaches(const CwFloorPlan *plan);
/* Whether a jump or a drop gets behind a gate without passing it. */
bool cw_move_is_bypass(const CwFloorPlan *plan, const CwApproach *approaches, const CwMove *move);
/* Whether a part opens for anyone who comes to it, or shoots it. */
bool cw_part_yields(const CwPart *part, CwDevice device);
