/* Tells whether a level can be won, how, and where a player can get stuck for good. docs/logic.md
 * has what it takes for granted. Any thread may call. */
#pragma once

#include "bots/solution.h"
#include "sim/arena/arena.h"

/* All may be zero. */
typedef struct {
  const GPtrArray *bakes; /* earlier CwBake, which change no result but save baking */
  int threads;            /* for baking; 0 is one for each processor */
  CwProgress *progress;
  bool draws;
} CwSolveOptions;

/* Fails only if the level can't be baked, or when cancelled. The solution is a counted reference.
 */
CwSolution *cw_solve(const CwLevel *level, const CwSolveOptions *options, GError **error);
/* The ground that the arena's player can walk on. */
CwBake *cw_bake_for_player(const CwArena *arena, const CwSolveOptions *options, GError **error);
CwSolution *cw_solution_ref(const CwSolution *solution);
void cw_solution_unref(CwSolution *solution);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwSolution, cw_solution_unref)
