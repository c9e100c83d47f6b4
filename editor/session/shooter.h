/* A shooter who stands in the level and aims: the cone, where the pellets land, and who is in
 * danger. It stays, and follows edits, while other tools are in hand. */
#pragma once

#include "session/coverage.h"
#include "sim/sim.h"
#include "workbench/navigator.h"

/* Its tool sets the members down to `aim`. */
typedef struct {
  const CwTool *tool; /* whose options it follows */
  bool placed, aiming;
  CwVec3 feet, aim;

  CwNavigator *navigator;
  CwWorkbench *workbench;
  CwValue *options; /* these three are what the overlay shows */
  CwSim *sim;       /* its player is the shooter */
  CwVec3 shown_aim;
  CwCoverage coverage;
  bool coverage_stale;
  struct Measuring *measuring;
} CwShooter;

void cw_shooter_init(CwShooter *shooter, CwNavigator *navigator);
void cw_shooter_clear(CwShooter *shooter);
/* Takes it out of the level. */
void cw_shooter_remove(CwShooter *shooter);
