/* For a goal that can't be reached: where the two sides come closest, and what lies between. */
#pragma once

#include "nav/diagnose/why.h"
#include "nav/query/path.h"

G_BEGIN_DECLS

typedef enum {
  CW_GAP_GROUND, /* something in the level's shape, which `why` tells */
  CW_GAP_CLOSED_DOOR,
  CW_GAP_ONE_WAY_LINK,
} CwGapKind;

typedef struct {
  CwGapKind kind;
  CwVec3 ends[2]; /* on the start's side and on the goal's */
  CwId entity;    /* the door or link */
  CwWhy why;      /* its message is set for every kind */
} CwGap;

/* False, leaving the gap zeroed, if either point is off the mesh or there is a path. Pruned islands
 * count as on the mesh. Reads every polygon. */
bool cw_gap_find(CwNavmesh *navmesh, CwVec3 from, CwVec3 to, CwGap *gap);
/* What lies between two points of the mesh that are near each other. */
CwWhy cw_gap_explain(CwNavmesh *navmesh, CwVec3 from, CwVec3 to);
/* Where it is and what it is, in sentences. */
char *cw_gap_describe(const CwGap *gap);
void cw_gap_clear(CwGap *gap);

/* Says why a path was not reached. Fills `gap`, which starts zeroed, if there is one. */
char *cw_path_explain(CwNavmesh *navmesh, CwVec3 from, CwVec3 to, const CwPath *path, CwGap *gap);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwGap, cw_gap_clear)

G_END_DECLS
