/* A player that gives only the inputs that a person could. It knows its course, and learns of foes
 * by sight and hearing. docs/bots.md tells how it plays. One thread uses each. */
#pragma once

#include "bots/course.h"
#include "bots/skill.h"
#include "sim/sim.h"

typedef struct CwBot CwBot;

/* It plays the first player of a simulation in the course's arena, from the first tick on. */
CwBot *cw_bot_new(const CwCourse *course, CwSkill skill, uint32_t seed);
void cw_bot_free(CwBot *bot);

/* Once before each tick. */
CwInput cw_bot_act(CwBot *bot, const CwSim *sim);

const CwObjective *cw_bot_objective(const CwBot *bot);
/* Whether it has got no further for longer than the level can keep it waiting. */
bool cw_bot_has_stalled(const CwBot *bot);
/* The same, for so long that it never will. */
bool cw_bot_has_given_up(const CwBot *bot);
/* Whether it has nothing left to attack with. */
bool cw_bot_is_unarmed(const CwBot *bot);
/* What it is doing, such as "Take the red key". */
char *cw_bot_describe(const CwBot *bot);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwBot, cw_bot_free)
