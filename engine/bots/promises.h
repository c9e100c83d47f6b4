/* A level's promises of play, which are among its settings. Any thread may call. */
#pragma once

#include "bots/explore.h"
#include "bots/trial.h"

typedef struct {
  bool has_wins;
  const char *skill;  /* interned */
  double least, most; /* shares of runs */
  bool rules_out[CW_EXPLOIT_KINDS];
  bool needs_exploring;
} CwPlayPromises;

CwPlayPromises cw_play_promises(const CwLevel *level);

/* A trial for a promise grows by so many runs at a time, from seed 1 on. */
#define CW_PROMISE_BATCH 20

/* Whether its interval lies all inside or all outside what is promised, or it has had its most
 * runs. */
bool cw_promise_is_settled(const CwPlayPromises *promises, const GArray *trial);
/* A sentence on how a settled trial breaks the promise; NULL if it keeps it. */
char *cw_promise_breach(const CwPlayPromises *promises, const GArray *trial);
