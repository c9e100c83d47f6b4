/* A Dijkstra map: one search outward from a goal, which gives everyone a route to it. It runs only
 * as far as it is asked to, and goes on from there when asked for more. One thread aims and extends
 * each; while none does, any number may read routes. */
#pragma once

#include "base/state_stream.h"
#include "nav/crowd/tolls.h"

G_BEGIN_DECLS

typedef struct CwFlow CwFlow;

typedef struct {
  CwVec2 at;
  uint32_t polygon;
  int32_t id; /* the caller's; not 0 */
} CwFlowGoal;

/* Borrows all three; `tolls` may be NULL. After a change to either it must be aimed again. */
CwFlow *cw_flow_new(const CwCrowdMesh *mesh, const bool *shut, const CwTolls *tolls);
void cw_flow_free(CwFlow *flow);

/* Begins afresh. Nothing leads to a goal that has no polygon. */
void cw_flow_aim(CwFlow *flow, CwSpot goal);
/* The same for a point that may be out of reach: each route leads as near to it as it can, if that
 * is within `reach`. */
void cw_flow_aim_near(CwFlow *flow, CwVec3 point, double reach);
/* The same for many goals, each on the mesh: each route leads to the one that is cheapest to reach.
 */
void cw_flow_aim_at_any(CwFlow *flow, const CwFlowGoal *goals, guint count);
/* Begins afresh, with the aim that it has. */
void cw_flow_restart(CwFlow *flow);
CwSpot cw_flow_goal(const CwFlow *flow);
/* Only its goal and how far it has got are written. Reading searches that far again. */
void cw_flow_transfer(CwFlow *flow, CwStateStream *stream);

/* Searches on until routes from a polygon are known. False if there is none that costs under
 * `most`.
 */
bool cw_flow_extend(CwFlow *flow, uint32_t polygon, double most);

typedef struct {
  bool found;
  bool last;                 /* the corner is where it ends */
  bool leaps;                /* there is an off-mesh link not far ahead */
  CwVec2 corner;             /* the next, to which the way is straight */
  double beyond;             /* the metres from there on */
  double cost;               /* of it all */
  const CwCrowdPortal *link; /* if an off-mesh link begins at the corner */
} CwRoute;

/* These need the flow to have been extended to the spot's polygon. */
CwRoute cw_flow_route(const CwFlow *flow, CwSpot from);
/* In metres, and quicker than a route; INFINITY if there is none. */
double cw_flow_length(const CwFlow *flow, CwSpot from);

/* Of the goal that the route leads to, if it was aimed at many; otherwise 0. */
int32_t cw_flow_goal_id(const CwFlow *flow, CwSpot from);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwFlow, cw_flow_free)

G_END_DECLS
