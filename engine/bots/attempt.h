/* Tries a way with the player's real body, which makes straight for its aim and jumps where it
 * must. For the solver, whose thread calls. */
#pragma once

#include "bots/floor_plan.h"

typedef struct {
  CwVec3 from, to;
  double reach;     /* within which it need only touch its aim, as a pickup; 0 to stand there */
  bool with_floors; /* the live props that are floors are there */
} CwAttempt;

/* If it arrives alive, `met` is a new run of the plan's parts: the obstacles on the way.
 * `jumps_gaps` gets what a CwMove's says. */
bool cw_attempt(CwFloorPlan *plan, CwAttempt attempt, CwRun *met, bool *jumps_gaps);
