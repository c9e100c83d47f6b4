/* The checks, and what they report through. */
#pragma once

#include "bots/solver.h"
#include "document/checks/problem.h"
#include "edit/operation.h"
#include "nav/bake/agent_size.h"
#include "nav/bake/markers.h"
#include "nav/diagnose/gap.h"

typedef struct {
  const CwLevel *level;
  CwNavmesh *navmesh; /* of the agent whose turn it is; NULL for the checks that need none */
  const CwProgress *progress;
  GPtrArray *problems;
  const CwAgentSize *size;    /* whose navmesh it is, if not an agent's own */
  const GPtrArray *bakes;     /* every CwBake, for the checks that come after baking */
  const CwSolution *solution; /* for those too; NULL if the level has nothing to win */
  bool without_advice;
  const CwSolveOptions *bots; /* how to run them; NULL if they aren't wanted */
} CwInspection;

/* A new one is a file here and a line in meson.build. */
typedef struct {
  void (*run)(CwInspection *inspection);
  bool for_each_agent; /* with its navmesh; otherwise it runs once */
  bool for_each_size;  /* also with that of each NPC type that has a size of its own */
  bool after_baking;   /* it runs once, last */
  bool is_advice;      /* it is slow, and only warns */
} CwCheck;

/* Ends with NULL. */
extern const CwCheck *const cw_checks[];

extern const CwCheck cw_limits_check;

CwProblem *cw_report(CwInspection *inspection, CwSeverity severity, const char *kind,
                     const char *format, ...) G_GNUC_PRINTF(4, 5);
/* `format` takes the part's title, and may then take `detail`. */
CwProblem *cw_report_part(CwInspection *inspection, CwSeverity severity, const char *kind,
                          CwPartRef ref, const char *format, const char *detail);
/* `entity` may be NULL. */
void cw_problem_place(CwProblem *problem, CwVec3 at, const CwEntity *entity);

/* Gives the problem a fix, whose fields the caller then sets. */
CwValue *cw_problem_offer(CwProblem *problem, const char *label, const char *operation);
/* The same for an operation on one entity. */
CwValue *cw_problem_offer_for(CwProblem *problem, const char *label, const char *operation,
                              CwId id);
/* Offers to move a marker's point, `at` or `to`, to the nearest mesh. */
void cw_problem_offer_move(CwProblem *problem, CwNavmesh *navmesh, CwPartRef marker,
                           const char *field);
/* Offers to open the door, turn the link or add one, as the gap calls for. */
void cw_problem_offer_crossing(CwProblem *problem, CwNavmesh *navmesh, const CwGap *gap);

/* Such as `Spawner "East gate"` or `Spawner 12`. */
char *cw_part_title(const CwLevel *level, CwPartRef marker);
