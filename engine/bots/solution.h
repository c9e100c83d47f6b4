/* What the solver found. Plain data, for any thread. */
#pragma once

#include "base/debug_draw.h"
#include "nav/bake/bake.h"

typedef enum {
  CW_WINNABLE,
  CW_UNWINNABLE,
  CW_UNDECIDED,
  CW_NOTHING_TO_WIN,
  CW_UNPLAYABLE, /* it has no start, or the like */
} CwWinnability;

/* A step of the way to a win, a soft lock, or the verdict. */
typedef struct {
  CwId entity; /* or 0 */
  CwVec3 at;
  char *message;
} CwFinding;

typedef struct {
  CwWinnability winnability;
  CwFinding verdict;
  GArray *steps, *soft_locks; /* CwFinding */
  bool is_complete;           /* it didn't stop at its limit, so there are no more soft locks */
  bool is_logic;              /* as a wiring's */
  size_t states;
  GArray *reached;      /* the CwId of the goals, spawners and starts that the player can get to */
  CwDebugDraw *drawing; /* the ground by the step at which it opens, and the route; if asked for */
  CwBake *bake;         /* for the player's body; may be NULL */
} CwSolution;
