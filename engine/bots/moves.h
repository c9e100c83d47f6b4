/* Finds the moves of a floor plan: walks, the player's own jumps and drops, and carriers. */
#pragma once

#include "base/jobs.h"
#include "bots/floor_plan.h"

/* Spreads out from the start, as if every door were open. Once cancelled, it leaves the rest out.
 */
void cw_plan_find_moves(CwFloorPlan *plan, const CwProgress *progress);
