/* What bots know of a level before they play it: its layout, and the solver's steps as objectives.
 * Immutable, so all runs share one and its bakes; any thread may read it. */
#pragma once

#include "bots/gates.h"
#include "bots/puzzle.h"
#include "bots/solver.h"

typedef struct {
  CwStep step;
  CwFloorSpot place;  /* from which it is taken; its sector is -1 for anywhere */
  CwFloorSpot beyond; /* where a move ends, or where one leaves a trigger to */
  bool shoots;
  const char *signal;  /* interned: the part's event that ends it, or NULL */
  int repeats;         /* how many objectives before it end with the same */
  CwSituation *before; /* as the solver has it */
  bool *leads_there;   /* by sector */
} CwObjective;

typedef struct {
  uint32_t from, to; /* pieces */
  int next;          /* the next move from the same piece, or -1 */
} CwMovePieces;

typedef struct {
  CwArena *arena; /* to play in */
  CwArena *still; /* the solver's */
  GPtrArray *bakes;
  CwFloorPlan *plan;
  CwPuzzle *puzzle;
  CwWinnability winnability;
  char *verdict;       /* why it can't be won; NULL if it can */
  GArray *objectives;  /* the last is a CW_STEP_GAME with no part, which never ends */
  double longest_wait; /* for a wire, a timer, a wave or a lift */
  CwMovePieces *move_pieces;
  int *first_moves; /* by piece, or -1 */

  /* Only for exploring. */
  CwApproach *approaches;
  bool *bypasses; /* by move: it isn't taken, since the level can be won as it was meant to be */
} CwCourse;

typedef struct {
  CwSolveOptions solving;

  CwId start;
  /* It takes every step and lift that it can, and no way round a gate. The player is invulnerable,
   * and walks through NPCs. */
  bool explores;
} CwCourseOptions;

/* Fails if the level can't be played or baked, or when cancelled. It is a counted reference. */
CwCourse *cw_course_new(const CwLevel *level, const CwCourseOptions *options, GError **error);
CwCourse *cw_course_ref(const CwCourse *course);
void cw_course_unref(CwCourse *course);

/* Fails, saying why, if a trial of it would mean nothing. */
bool cw_course_check(const CwCourse *course, GError **error);

static inline const CwObjective *cw_course_objective(const CwCourse *course, guint index) {
  return &g_array_index(course->objectives, CwObjective, index);
}
static inline bool cw_course_takes(const CwCourse *course, int move) {
  return !course->bypasses || !course->bypasses[move];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwCourse, cw_course_unref)
