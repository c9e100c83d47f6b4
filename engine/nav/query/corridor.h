/* A corridor is the portals that a path goes through. For engine/nav alone. */
#pragma once

#include "nav/query/funnel.h"

G_BEGIN_DECLS

typedef struct {
  const CwPortal *portal;
  CwVec3 pin; /* where the path crosses it, unless it is plain */
} CwCorridorStep;

/* Starts zeroed, and keeps its memory from one path to the next. */
typedef struct {
  CwWaypoint from, to;
  CwCorridorStep *steps;
  uint32_t count, capacity;
  CwFunnelCorners line; /* from the start to the goal, once it is pulled taut */
} CwCorridor;

void cw_corridor_clear(CwCorridor *corridor);

static inline void cw_corridor_add(CwCorridor *corridor, CwCorridorStep step) {
  corridor->steps =
      cw_reserve(corridor->steps, &corridor->capacity, corridor->count + 1, sizeof step);
  corridor->steps[corridor->count++] = step;
}

/* The polygon that a step leaves. After the last step comes the goal's. */
static inline CwPolygonRef cw_corridor_polygon(const CwCorridor *corridor, uint32_t step) {
  return step > 0 ? corridor->steps[step - 1].portal->to : corridor->from.polygon;
}

/* The cheapest way from a corner through the steps until `end`, and on to a point. It
 * adds its corners, and gives the one at that point. A corner's `step` is the one after it. */
uint32_t cw_corridor_follow(const CwNavmesh *navmesh, const CwCorridor *corridor,
                            CwFunnelCorners *corners, uint32_t from, uint32_t end, CwVec3 to);
/* Finds the corridor's line. `spare` is memory to work in. */
void cw_corridor_pull_taut(const CwNavmesh *navmesh, CwCorridor *corridor, CwFunnelCorners *spare);

G_END_DECLS
