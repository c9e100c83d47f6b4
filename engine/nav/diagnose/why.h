/* Why a place isn't walkable, with the numbers and the remedy. It bakes the one tile again to look
 * at its voxels, which takes about a millisecond. */
#pragma once

#include "nav/diagnose/reasons.h"
#include "nav/query/navmesh.h"

G_BEGIN_DECLS

typedef struct {
  CwReason reason;
  char *message;
  CwVec3 at; /* the ground that it speaks of */
  /* What there is and what the agent can manage, in metres or degrees; both 0 if nothing was
   * measured. With clearance they are set only for a passage, and are its width. */
  double measured, limit;
  bool is_margin; /* the point is only too near the ground that it speaks of */
} CwWhy;

/* The navmesh must come from a bake. */
CwWhy cw_why(CwNavmesh *navmesh, CwVec3 point);
void cw_why_clear(CwWhy *why);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwWhy, cw_why_clear)

G_END_DECLS
