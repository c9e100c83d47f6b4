/* Looks outward from the navmesh's edges for more of it: the jumps and drops that would be worth a
 * link, and the doors, steps and ramps that only just fail. The navmesh must come from a bake. */
#pragma once

#include "nav/diagnose/why.h"

G_BEGIN_DECLS

typedef struct {
  CwVec3 from, to;
  bool two_way;
} CwProposal;

/* An array of CwProposal within the agent's jump and drop limits, each with a clear flight and each
 * saving a long way round. NULL once cancelled. */
GArray *cw_propose_links(CwNavmesh *navmesh, CwProgress *progress, GError **error);

/* An array of CwWhy, one for each pair of islands that a little more width, headroom, climb or
 * slope would join. Only the largest islands are looked at. */
GArray *cw_near_misses(CwNavmesh *navmesh, const CwProgress *progress);

G_END_DECLS
