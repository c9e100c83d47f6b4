/* Players push the movable props that are lighter than their strength. A pushed prop is a body, and
 * so slides along walls and falls off ledges. */
#pragma once

#include "sim/sim.h"

/* One for each of the roster's pushables. */
typedef struct {
  CwActorId actor; /* none until it first moves, unless it had one already */
  bool pushed;     /* ever */
  bool moving;     /* in this tick */
  CwBody body;
} CwPushed;

extern const CwSystem cw_pushing_system;

static inline const CwPushed *cw_sim_pushed(const CwSim *sim, int pushable) {
  return &g_array_index((const GArray *)cw_sim_state(sim, &cw_pushing_system), CwPushed, pushable);
}

/* The middle of its underside. False if it is gone. */
bool cw_sim_pushable_at(const CwSim *sim, int pushable, CwVec3 *at);
/* Whether a player has pushed any. */
bool cw_sim_has_pushed(const CwSim *sim);
