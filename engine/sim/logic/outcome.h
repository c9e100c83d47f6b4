/* Winning and losing. The run goes on after either, and only the first counts. */
#pragma once

#include "sim/sim.h"

G_BEGIN_DECLS

typedef enum {
  CW_OUTCOME_NONE,
  CW_OUTCOME_WON,
  CW_OUTCOME_LOST,
} CwOutcome;

/* Up to the outcome, and across edits. */
typedef struct {
  int outcome; /* a CwOutcome */
  int ticks, kills;
  double dealt, taken; /* damage */
} CwTally;

const CwTally *cw_sim_tally(const CwSim *sim);
/* none, won or lost. */
const char *cw_outcome_name(CwOutcome outcome);

G_END_DECLS
