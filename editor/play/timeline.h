/* What happened when in a run. One thread uses each. */
#pragma once

#include "sim/sim.h"

/* The later, the more it matters. */
typedef enum {
  CW_MOMENT_KILL,
  CW_MOMENT_LOGIC,
  CW_MOMENT_HURT,
  CW_MOMENT_WON,
  CW_MOMENT_LOST,
} CwMomentKind;

typedef struct {
  uint32_t tick; /* after which it had happened */
  CwMomentKind kind;
  char *text;
} CwMoment;

/* An empty array that owns its CwMoment. */
GArray *cw_moments_new(void);
/* After a tick. One that has been noted before is left out. */
void cw_moments_note(GArray *moments, const CwSim *sim);
void cw_moments_forget_after(GArray *moments, uint32_t tick);
/* The one that matters most within so many ticks, or NULL. */
const CwMoment *cw_moment_near(const GArray *moments, double tick, double reach);
