/* The closure of a situation under benign steps: the player takes every one that lies where they
 * can go and come back from, which may open more, until none is left. One thread uses each. */
#pragma once

#include "bots/puzzle.h"

/* A step, and where it is taken. */
typedef struct {
  int step, sector;
  int stand; /* or -1 */
} CwDeed;

/* Read the members down to `runs` freely. They tell of the last run. */
typedef struct {
  CwPuzzle *puzzle;
  CwSituation *now;
  GArray *deeds; /* CwDeed: those that changed something */
  size_t runs;

  const bool *banned;
  uint8_t *marks;       /* by sector */
  GArray *frontiers[2]; /* int: the moves that lead out of what is marked, and those that lead in */
  GArray *pending;      /* int: the steps that may still do something */
  guint *first_entries;
  int *entries; /* moves, by the sector that they lead to */
} CwClosure;

CwClosure *cw_closure_new(CwPuzzle *puzzle);
void cw_closure_free(CwClosure *closure);

/* `banned` has a flag for each benign step, or is NULL. With `until`, it stops as soon as that can
 * be done, and says whether it can. `from` may be the closure's own `now`. */
bool cw_closure_run(CwClosure *closure, const CwSituation *from, const bool *banned,
                    const CwDeed *until);
/* Whether the player can go there and come back. */
bool cw_closure_includes(const CwClosure *closure, int sector);
bool cw_closure_can_do(const CwClosure *closure, CwDeed deed);
/* Appends each CwDeed by which a step can be taken now. */
void cw_closure_list(const CwClosure *closure, int step, GArray *deeds);
/* Does one, which ends the run's use. */
void cw_closure_do(CwClosure *closure, CwDeed deed);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwClosure, cw_closure_free)
