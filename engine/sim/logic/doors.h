/* Doors, and the list of all that closes a part of the navmesh. */
#pragma once

#include "sim/sim.h"

typedef struct {
  int part;
  CwActorId actor; /* only for a door that stops players */
  bool shut;
  uint32_t changes; /* counts from 1, so that others can tell when to look again */
} CwDoor;

extern const CwSystem cw_door_system;

/* CwDoor */
static inline const GArray *cw_sim_doors(const CwSim *sim) {
  return cw_sim_state(sim, &cw_door_system);
}

/* Lets a door open and close that nothing in the level works. */
void cw_sim_track_door(CwSim *sim, int part);
/* Closes or opens the polygons of a part that is no door. */
void cw_sim_bar(CwSim *sim, int part, bool shut);
/* Whether a player or a living NPC is in a part's box. */
bool cw_sim_is_occupied(const CwSim *sim, const CwPart *part);
/* Whether neither the level nor a closed door is between two points. */
bool cw_sim_sees(const CwSim *sim, CwVec3 from, CwVec3 to);
