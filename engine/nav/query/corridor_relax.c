#include "nav/query/corridor_relax.h"

#include "nav/query/refraction.h"

#define MOST_PASSES 64
#define MOST_ROUND_A_VERTEX 24
/* The fraction of the whole cost that moving a pin must save. */
#define WORTH_MOVING 1e-4

static double line_cost(const CwCorridor *corridor) {
  return corridor->line.items[corridor->line.count - 1].cost;
}

/* Moves a bend on a border to where Snell's law wants it, if nothing is in the way there. */
static bool slide(const CwNavmesh *navmesh, CwCorridor *corridor, CwFunnelCorner *bend,
                  CwFunnelCorners *spare) {
  CwCorridorStep *step = &corridor->steps[bend->step - 1];
  CwBank before = {bend[-1].at,
                   cw_portal_row(navmesh, cw_corridor_polygon(corridor, bend->step - 1))->cost},
         after = {bend[1].at, cw_portal_row(navmesh, step->portal->to)->cost};
  CwVec3 moved = cw_refraction_point(step->portal, before, after);
  double limit = before.rate * cw_distance(before.at, bend->at) +
                 after.rate * cw_distance(bend->at, after.at) - WORTH_MOVING * line_cost(corridor);
  if (before.rate * cw_distance(before.at, moved) + after.rate * cw_distance(moved, after.at) >=
      limit)
    return false;
  step->pin = moved;
  spare->count = 0;
  uint32_t from = cw_funnel_add(spare, (CwFunnelCorner){before.at, .step = bend[-1].step});
  uint32_t to = cw_corridor_follow(navmesh, corridor, spare, from, bend[1].step - 1, after.at);
  bool saves = spare->items[to].cost < limit;
  step->pin = bend->at = saves ? moved : bend->at;
  return saves;
}

static bool slide_pins(const CwNavmesh *navmesh, CwCorridor *corridor, CwFunnelCorners *spare) {
  bool slid = false;
  for (uint32_t i = 1; i + 1 < corridor->line.count; i++)
    if (corridor->steps[corridor->line.items[i].step - 1].portal->kind == CW_PORTAL_BORDER)
      slid |= slide(navmesh, corridor, &corridor->line.items[i], spare);
  return slid;
}

static bool turns_on(const CwPortal *portal, bool left, CwVec3 vertex) {
  return cw_portal_is_plain(portal) && cw_same_corner(left ? portal->left : portal->right, vertex);
}

/* The way from one polygon to another with a vertex on one hand, or -1 if something is in the way.
 */
static int go_round(const CwNavmesh *navmesh, CwPolygonRef from, CwPolygonRef to, bool left,
                    CwVec3 vertex, const CwPortal *way[MOST_ROUND_A_VERTEX]) {
  int count = 0;
  for (; from != to; from = way[count++]->to) {
    const CwPortalRow *row = cw_portal_row(navmesh, from);
    const CwPortal *portal = row->portals;
    while (portal < row->end && !turns_on(portal, left, vertex))
      portal++;
    if (portal == row->end || count == MOST_ROUND_A_VERTEX ||
        cw_polygon_state(cw_graph_polygon(navmesh, portal->to)) != CW_POLYGON_OPEN)
      return -1;
    way[count] = portal;
  }
  return count;
}

/* A flip can lead back through the portal that the corridor has just passed. */
static void add_or_retrace(CwCorridor *corridor, CwCorridorStep step) {
  if (corridor->count > 0 && cw_portal_is_plain(step.portal) &&
      step.portal->to == cw_corridor_polygon(corridor, corridor->count - 1))
    corridor->count--;
  else
    cw_corridor_add(corridor, step);
}

/* A taut line bends at vertices. Where the polygons close right round one, nothing is in the way,
 * and the corridor is flipped to its other side. */
static bool flip_bends(const CwNavmesh *navmesh, const CwCorridor *corridor, CwCorridor *flipped) {
  uint32_t copied = 0;
  flipped->count = 0;
  for (uint32_t i = 1; i + 1 < corridor->line.count; i++) {
    const CwFunnelCorner *bend = &corridor->line.items[i];
    bool left = cw_leftness(bend[-1].at, bend->at, bend[1].at) > 0;
    uint32_t first = bend->step - 1, end = first;
    while (end < corridor->count && turns_on(corridor->steps[end].portal, left, bend->at))
      end++;
    const CwPortal *way[MOST_ROUND_A_VERTEX];
    int count = end == first || first < copied
                    ? -1
                    : go_round(navmesh, cw_corridor_polygon(corridor, first),
                               cw_corridor_polygon(corridor, end), !left, bend->at, way);
    if (count < 0)
      continue;
    for (; copied < first; copied++)
      add_or_retrace(flipped, corridor->steps[copied]);
    for (int j = 0; j < count; j++)
      add_or_retrace(flipped, (CwCorridorStep){way[j]});
    copied = end;
  }
  for (uint32_t i = copied; copied > 0 && i < corridor->count; i++)
    add_or_retrace(flipped, corridor->steps[i]);
  return copied > 0;
}

static bool try_flips(const CwNavmesh *navmesh, CwCorridor *corridor, CwCorridor *spare,
                      CwFunnelCorners *corners) {
  if (!flip_bends(navmesh, corridor, spare))
    return false;
  cw_corridor_pull_taut(navmesh, spare, corners);
  if (line_cost(spare) >= line_cost(corridor))
    return false;
  CwCorridor worse = *corridor;
  *corridor = *spare;
  *spare = worse;
  return true;
}

void cw_corridor_relax(const CwNavmesh *navmesh, CwCorridor *corridor, CwCorridor *spare,
                       CwFunnelCorners *corners) {
  spare->from = corridor->from;
  spare->to = corridor->to;
  cw_corridor_pull_taut(navmesh, corridor, corners);
  for (int pass = 0; pass < MOST_PASSES; pass++) {
    bool slid = slide_pins(navmesh, corridor, corners);
    if (slid)
      cw_corridor_pull_taut(navmesh, corridor, corners);
    if (!try_flips(navmesh, corridor, spare, corners) && !slid)
      return;
  }
}
