/* Finds the sectors from which the player can take, use, shoot or reach a part. */
#pragma once

#include "bots/floor_plan.h"

/* Fills the part's `stands_of`, once the plan has its moves. */
void cw_plan_find_stands(CwFloorPlan *plan, int part);
