/* The doors that a run begins with closed, and that open when they are activated. */
#pragma once

#include "sim/sim.h"

typedef struct {
  int part;
  CwActorId actor; /* only for one that stops players */
  bool shut;
  uint32_t changes; /* counts from 1, so that others can tell when to look again */
} CwDoor;

extern const CwSystem cw_door_system;

/* CwDoor */
static inline const GArray *cw_sim_doors(const CwSim *sim) {
  return cw_sim_state(sim, &cw_door_system);
}

/* Whether neither the level nor a closed door is between two points. */
bool cw_sim_sees(const CwSim *sim, CwVec3 from, CwVec3 to);
