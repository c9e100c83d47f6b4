/* Lifts: platforms that travel between two stops. */
#pragma once

#include "sim/sim.h"

/* For an NPC at a stop. True if the platform is there, and now leaves with it; otherwise it is
 * called. `part` is an index among the arena's. */
bool cw_lift_board(CwSim *sim, int part, CwVec3 from);
/* The middle of the platform's top. False once it is at rest. */
bool cw_lift_is_under_way(const CwSim *sim, int part, CwVec3 *deck);
