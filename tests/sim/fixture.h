/* What the tests of play share. */
#pragma once

#include "net/local_run.h"
#include "sim/npc/swarm.h"
#include "support/support.h"

/* A stone floor at y = 0 from -half to half metres, with a player start at the origin. */
CwLevel *yard_new(CwGrid grid, double half);
/* The same, on 1 m squares, 24 m to each side. */
CwLevel *usual_yard_new(void);

/* `weapon` may be NULL. */
CwLocalRun *run_new(const CwLevel *level, const char *weapon);
CwSim *sim_new(const CwLevel *level, CwSetup setup);

/* Holds one input, and returns the events of all those ticks. */
GArray *hold(CwSim *sim, CwInput input, double seconds);
/* The same, without the events. */
void hold_quietly(CwSim *sim, CwInput input, double seconds);
int count_events(const GArray *events, CwEventKind kind);
double sum_events(const GArray *events, CwEventKind kind);

CwInput random_input(GRand *random);

/* A run with an invulnerable player. */
CwSim *siege_new(const CwLevel *level);
int count_npcs(const CwSim *sim, CwNpcState state);
int count_slots(const CwSim *sim, CwSlotState state);
/* The most that two living bodies on one floor overlap, as a fraction of the smaller radius. */
double worst_overlap(const CwSim *sim);
/* A stone wall, 3 m high, on the floor. */
void add_wall(CwLevel *level, double x0, double z0, double x1, double z1);

/* Steps with no input until the condition holds, and fails after so many seconds. */
#define RUN_UNTIL(sim, condition, seconds)                                                         \
  for (int ticks_left = cw_arena_ticks((sim)->arena, seconds); !(condition); ticks_left--)         \
  step_or_fail(sim, ticks_left, #condition)
void step_or_fail(CwSim *sim, int ticks_left, const char *condition);
