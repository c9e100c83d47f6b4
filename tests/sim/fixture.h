/* What the tests of play share. */
#pragma once

#include "sim/session.h"
#include "support/support.h"

/* A stone floor at y = 0 from -half to half metres, with a player start at the origin. */
CwLevel *yard_new(CwGrid grid, double half);
/* The same, on 1 m squares, 24 m to each side. */
CwLevel *usual_yard_new(void);

/* `weapon` may be NULL. */
CwSession *session_new(const CwLevel *level, const char *weapon);
CwSim *sim_new(const CwLevel *level, CwSetup setup);

/* Holds one input, and returns the events of all those ticks. */
GArray *hold(CwSim *sim, CwInput input, double seconds);
/* The same, without the events. */
void hold_quietly(CwSim *sim, CwInput input, double seconds);
int count_events(const GArray *events, CwEventKind kind);
double sum_events(const GArray *events, CwEventKind kind);

CwInput random_input(GRand *random);
