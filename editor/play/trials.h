/* Has bots play and explore a workbench's level in the background, once it has been still for a
 * moment. It uses one worker, and gives way to editing and to play-tests. Main thread only.
 *
 * Signals:
 *   changed   a setting below, or what is known */
#pragma once

#include "bots/promises.h"
#include "document/checks/problem.h"
#include "play/playtest.h"

#define CW_TYPE_TRIALS cw_trials_get_type()
G_DECLARE_FINAL_TYPE(CwTrials, cw_trials, CW, TRIALS, GObject)

/* What is known of one state of the level. */
typedef struct {
  CwLevel *level;
  GArray *skills;    /* CwSkill */
  GPtrArray *trials; /* one for each of those */
  CwCourse *course;  /* NULL until it is made */
  char *refusal;     /* why bots can't try it; NULL if they can, or that isn't known yet */
  bool is_prepared, is_explored, is_judged;
  CwExploration *exploration;
  GPtrArray *problems; /* CwProblem */
} CwBotResults;

typedef struct CwTrialRound CwTrialRound;

/* Read the members down to `shows_havens` freely, and change them through the functions. */
struct _CwTrials {
  GObject parent;
  CwBotResults *now;
  CwBotResults *saved; /* NULL unless the level differs from its file */
  bool enabled;
  const char *skill; /* interned: the one that is looked at */
  int heat;          /* a CwHeatKind, or -1 */
  bool shows_havens;
  uint32_t watched; /* the seed of the last bot that was asked for by no seed */

  CwPlaytest *playtest;
  CwTrialRound *round; /* on the worker */
  GPtrArray *bakes;    /* of the latest course */
  unsigned timer;
  bool wants_exploration, is_drawn;
};

CwTrials *cw_trials_new(CwPlaytest *playtest);

void cw_trials_set_enabled(CwTrials *trials, bool enabled);
void cw_trials_set_skill(CwTrials *trials, const char *skill);
void cw_trials_show(CwTrials *trials, int heat, bool havens);
/* Explores it next, even if trials are off or it has nothing to win. */
void cw_trials_explore(CwTrials *trials);

/* Empty or NULL if there are no runs of that skill. `results` may be NULL. */
const GArray *cw_bot_results_trial(const CwBotResults *results, const char *skill);
/* A sentence on what it is doing, or why nothing; NULL once all is done. */
const char *cw_trials_status(const CwTrials *trials);
