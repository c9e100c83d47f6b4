/* Finds what is wrong with a level. A new check is a file in checks/ and a line in meson.build.
 *
 * A checker keeps each agent's navmesh from one run to the next, so that a run after an edit bakes
 * only what changed. One thread uses each; the problems are plain data for any thread. */
#pragma once

#include "bots/solver.h"
#include "document/checks/problem.h"
#include "nav/query/navmesh.h"

typedef struct CwChecker CwChecker;

/* All may be zero. */
typedef struct {
  const CwBake *bake;  /* a recent one, to build on for its agent */
  bool without_baking; /* leaves out the checks that need a navmesh */
  int threads;
  CwProgress *progress;
  bool draws_route;    /* in the solution */
  bool without_advice; /* leaves out the slow checks that only warn */
  bool with_bots;      /* tries the promises of play, which takes long */
} CwCheckOptions;

CwChecker *cw_checker_new(void);
void cw_checker_free(CwChecker *checker);

/* An array that owns its CwProblem, errors first. Fails only by being cancelled. */
GPtrArray *cw_checker_run(CwChecker *checker, const CwLevel *level, const CwCheckOptions *options,
                          GError **error);

/* An array that owns the latest CwBake for each agent and size of NPC, for play to build on. */
GPtrArray *cw_checker_bakes(const CwChecker *checker);

/* Of the last run; NULL if that baked nothing, or the level has nothing to win. */
const CwSolution *cw_checker_solution(const CwChecker *checker);

/* Adds the problem to an array that owns sentences. */
void cw_problem_warn(const CwProblem *problem, GPtrArray *warnings);
/* The same for all that a limit leaves out of the level. It bakes nothing. */
void cw_level_warn_of_limits(const CwLevel *level, GPtrArray *warnings);

/* error or warning. */
const char *cw_severity_name(CwSeverity severity);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwChecker, cw_checker_free)
