/* Runs of bots with successive seeds, and what they add up to. Any thread may call; a run depends
 * only on its course, skill and seed. */
#pragma once

#include "bots/bot.h"
#include "net/recording.h"
#include "sim/logic/outcome.h"
#include "sim/npc/heat.h"

#define CW_TRIAL_SECONDS 300

typedef enum {
  CW_ENDING_WON,
  CW_ENDING_LOST,
  CW_ENDING_TIME,       /* it was still getting on when time ran out */
  CW_ENDING_UNARMED,    /* it ran out of ammunition */
  CW_ENDING_UNWINNABLE, /* the solver finds no way to win */
  /* These are the bot's failures, and say nothing of the level. */
  CW_ENDING_STUCK,
  CW_ENDING_FELL, /* to its death, with no foe about */
  CW_ENDINGS,
} CwEnding;

typedef struct {
  CwHeatKind kind;
  CwVec3 at;
  double amount;
} CwRunMark;

typedef struct {
  uint32_t seed;
  CwOutcome outcome;
  CwEnding ending;
  double seconds, damage;
  int shots;       /* of weapons that use ammunition */
  CwVec3 at;       /* where it ended */
  char *objective; /* what it was doing then */
  char state_hash[17];
  GArray *health;         /* float, for each second from 0 on */
  GArray *marks;          /* CwRunMark */
  CwRecording *recording; /* NULL unless it was asked for */
} CwTrialRun;

typedef struct {
  CwSkill skill;
  uint32_t seed; /* of the first run */
  guint runs;
  double seconds;
  int threads;
  bool records;
  CwProgress *progress;
} CwTrialOptions;

/* An empty array that owns its CwTrialRun. */
GArray *cw_trial_new(void);
/* Appends the runs, in the order of their seeds. Fails, adding none, only when cancelled. */
bool cw_trial_run(GArray *trial, const CwCourse *course, const CwTrialOptions *options,
                  GError **error);

/* A figure with its 95% interval. With no runs to go by, `value` is NAN. */
typedef struct {
  double value, low, high;
  guint runs;
} CwEstimate;

typedef struct {
  guint endings[CW_ENDINGS];
  guint failures;     /* of the bot; no figure counts those runs */
  CwEstimate wins;    /* a share, with Wilson's interval */
  CwEstimate seconds; /* these are means; this one is of the wins */
  CwEstimate damage, shots;
} CwTrialSummary;

CwTrialSummary cw_trial_summarise(const GArray *trial);
CwEstimate cw_wilson_interval(guint wins, guint runs);
/* The change in the share of wins, over the seeds that count in both. */
CwEstimate cw_trial_compare(const GArray *before, const GArray *after);
/* The traffic is the bots' own. */
CwHeat *cw_trial_heat(const GArray *trial);

static inline bool cw_ending_is_failure(CwEnding ending) {
  return ending >= CW_ENDING_STUCK;
}
/* won, lost, time and so on. */
const char *cw_ending_name(CwEnding ending);
/* Such as "62% (52 to 71%, 100 runs)". */
char *cw_wins_describe(CwEstimate wins);
/* A sentence on the runs that weren't played out; NULL if all were. */
char *cw_trial_caveat(const GArray *trial);
