/* Dijkstra's search over the points on the portals. Each point remembers the next on its way, and a
 * route is that chain of portals, pulled straight. */
#include "nav/crowd/flow.h"

#include "base/heap.h"

#define NO_POINT UINT32_MAX
#define PORTALS_AHEAD 16
/* A metre that a route falls short of its goal counts as this many walked. */
#define SHORTFALL_COST 50.0
/* In metres: a corner this near has been reached. */
#define AT_CORNER 0.1

/* Both are valid only while their `search` is the flow's. */
typedef struct {
  double cost;
  float length;
  uint32_t search;
  uint32_t next, through; /* a point, or none at the end, and the polygon on the way there */
  uint32_t goal;          /* of many, its index plus one; or 0 */
} Point;

typedef struct {
  double least; /* of the points that lead out of it */
  uint32_t search;
  bool is_end;
  uint32_t goal; /* the last of many that is in it, as a point's */
} Visit;

struct CwFlow {
  const CwCrowdMesh *mesh;
  const bool *shut;
  const CwTolls *tolls;
  CwSpot goal;
  double reach; /* if it was aimed near a point; otherwise 0 */
  uint32_t steps;
  uint32_t search;
  Point *points;
  Visit *visits;
  CwHeap heap;
  GArray *goals;   /* CwFlowGoal, if it was aimed at many */
  GArray *earlier; /* for each, the one before it in its polygon, as a point's */
};

CwFlow *cw_flow_new(const CwCrowdMesh *mesh, const bool *shut, const CwTolls *tolls) {
  CwFlow *flow = g_new(CwFlow, 1);
  *flow = (CwFlow){mesh,
                   shut,
                   tolls,
                   {.polygon = CW_NO_POLYGON},
                   .search = 1,
                   g_new0(Point, mesh->point_count),
                   g_new0(Visit, mesh->polygon_count),
                   .goals = g_array_new(FALSE, FALSE, sizeof(CwFlowGoal)),
                   g_array_new(FALSE, FALSE, sizeof(uint32_t))};
  return flow;
}

void cw_flow_free(CwFlow *flow) {
  if (!flow)
    return;
  g_free(flow->points);
  g_free(flow->visits);
  cw_heap_clear(&flow->heap);
  g_array_unref(flow->goals);
  g_array_unref(flow->earlier);
  g_free(flow);
}

CwSpot cw_flow_goal(const CwFlow *flow) {
  return flow->goal;
}

/* Offers the way across a polygon to `at` to all who come in by a portal other than `skipped`. */
static void spread(CwFlow *flow, CwVec2 at, Point onward, uint32_t skipped) {
  const CwCrowdMesh *mesh = flow->mesh;
  const CwCrowdPolygon *polygon = &mesh->polygons[onward.through];
  for (uint32_t i = polygon->portals.first; i < polygon->portals.end; i++) {
    const CwCrowdPortal *portal = &mesh->portals[mesh->polygon_portals[i]];
    if (mesh->polygon_portals[i] == skipped || (portal->one_way && !polygon->count))
      continue;
    for (uint32_t j = portal->points.first; j < portal->points.end; j++) {
      Point *point = &flow->points[j];
      double best = point->search == flow->search ? point->cost : INFINITY;
      if (best <= onward.cost)
        continue;
      double distance = cw_vec2_distance(at, mesh->points[j].at),
             cost = onward.cost + distance * polygon->cost + 1e-6;
      if (cost < best)
        cost += cw_tolls_across(flow->tolls, onward.through, mesh->points[j].at, at);
      if (cost >= best)
        continue;
      *point = (Point){cost,           onward.length + (float)distance,
                       flow->search,   onward.next,
                       onward.through, onward.goal};
      cw_heap_push(&flow->heap, (CwHeapEntry){cost, j});
    }
  }
}

/* Where a route ends if it ends in this polygon. */
static CwVec2 end_in(const CwFlow *flow, uint32_t polygon, double *cost) {
  CwVec3 end = polygon == flow->goal.polygon
                   ? flow->goal.at
                   : cw_crowd_mesh_nearest_on(flow->mesh, polygon, flow->goal.at).at;
  *cost = SHORTFALL_COST * cw_distance(end, flow->goal.at);
  return cw_xz(end);
}

static void add_end(CwFlow *flow, uint32_t polygon) {
  if (flow->visits[polygon].search == flow->search)
    return;
  Point end = {.next = NO_POINT, .through = polygon};
  CwVec2 at = end_in(flow, polygon, &end.cost);
  flow->visits[polygon] = (Visit){end.cost, flow->search, true};
  if (!flow->shut[polygon])
    spread(flow, at, end, UINT32_MAX);
}

void cw_flow_aim(CwFlow *flow, CwSpot goal) {
  flow->search++;
  flow->goal = goal;
  flow->reach = flow->steps = 0;
  flow->heap.count = 0;
  g_array_set_size(flow->goals, 0);
  if (goal.polygon != CW_NO_POLYGON)
    add_end(flow, goal.polygon);
}

void cw_flow_aim_near(CwFlow *flow, CwVec3 point, double reach) {
  cw_flow_aim(flow, (CwSpot){point, CW_NO_POLYGON});
  flow->reach = reach;
  g_autoptr(GArray) near = cw_crowd_mesh_near(flow->mesh, point, reach);
  for (guint i = 0; i < near->len; i++)
    add_end(flow, g_array_index(near, uint32_t, i));
}

static void add_goals(CwFlow *flow) {
  g_array_set_size(flow->earlier, flow->goals->len);
  for (uint32_t i = 0; i < flow->goals->len; i++) {
    CwFlowGoal goal = g_array_index(flow->goals, CwFlowGoal, i);
    Visit *visit = &flow->visits[goal.polygon];
    g_array_index(flow->earlier, uint32_t, i) = visit->search == flow->search ? visit->goal : 0;
    *visit = (Visit){0, flow->search, .goal = i + 1};
    if (!flow->shut[goal.polygon])
      spread(flow, goal.at, (Point){.next = NO_POINT, goal.polygon, i + 1}, UINT32_MAX);
  }
}

void cw_flow_aim_at_any(CwFlow *flow, const CwFlowGoal *goals, guint count) {
  cw_flow_aim(flow, (CwSpot){.polygon = CW_NO_POLYGON});
  g_array_append_vals(flow->goals, goals, count);
  add_goals(flow);
}

void cw_flow_restart(CwFlow *flow) {
  g_autoptr(GArray) goals = g_array_copy(flow->goals);
  if (goals->len > 0)
    cw_flow_aim_at_any(flow, &g_array_index(goals, CwFlowGoal, 0), goals->len);
  else if (flow->reach > 0)
    cw_flow_aim_near(flow, flow->goal.at, flow->reach);
  else
    cw_flow_aim(flow, flow->goal);
}

static void take_cheapest(CwFlow *flow) {
  double cost = flow->heap.entries[0].estimate;
  uint32_t number = cw_heap_pop(&flow->heap);
  flow->steps++;
  Point point = flow->points[number];
  if (point.cost < cost)
    return;
  CwPortalPoint place = flow->mesh->points[number];
  point.next = number;
  point.through = cw_portal_beyond(&flow->mesh->portals[place.portal], point.through);
  Visit *visit = &flow->visits[point.through];
  if (visit->search != flow->search)
    *visit = (Visit){cost, flow->search};
  visit->least = MIN(visit->least, cost);
  if (!flow->shut[point.through])
    spread(flow, place.at, point, place.portal);
}

void cw_flow_transfer(CwFlow *flow, CwStateStream *stream) {
  uint32_t steps = flow->steps;
  CW_TRANSFER(stream, flow->goal);
  CW_TRANSFER(stream, flow->reach);
  CW_TRANSFER(stream, steps);
  cw_transfer_array(stream, flow->goals, NULL);
  if (!cw_stream_reads(stream))
    return;
  cw_flow_restart(flow);
  while (flow->steps < steps && flow->heap.count > 0)
    take_cheapest(flow);
}

bool cw_flow_extend(CwFlow *flow, uint32_t polygon, double most) {
  const CwCrowdPolygon *outline = &flow->mesh->polygons[polygon];
  const Visit *visit = &flow->visits[polygon];
  /* No way out that costs this much more than the best can be the best from anywhere within. */
  double across = cw_distance_across(outline->bounds.low, outline->bounds.high) * outline->cost +
                  cw_tolls_sum(flow->tolls, polygon);
  while (flow->heap.count > 0 && flow->heap.entries[0].estimate <
                                     (visit->search == flow->search ? visit->least + across : most))
    take_cheapest(flow);
  return visit->search == flow->search;
}

/* Takes a straight way to `to`, and on from there, if that is the cheaper. */
static inline void try_exit(const CwFlow *flow, CwSpot from, CwVec2 to, Point onward, Point *best) {
  double distance = cw_vec2_distance(cw_xz(from.at), to);
  onward.cost += distance * flow->mesh->polygons[from.polygon].cost;
  if (onward.cost < best->cost)
    onward.cost += cw_tolls_across(flow->tolls, from.polygon, cw_xz(from.at), to);
  onward.length += (float)distance;
  onward.through = from.polygon;
  *best = onward.cost < best->cost ? onward : *best;
}

/* The best way on from a spot, as if that were a point. Its cost is INFINITY if there is none. */
static Point choose_exit(const CwFlow *flow, CwSpot from) {
  const CwCrowdMesh *mesh = flow->mesh;
  const CwCrowdPolygon *polygon = &mesh->polygons[from.polygon];
  Visit visit =
      flow->visits[from.polygon].search == flow->search ? flow->visits[from.polygon] : (Visit){0};
  Point best = {INFINITY, INFINITY, .next = NO_POINT, .through = from.polygon};
  if (visit.is_end) {
    Point end = {.next = NO_POINT};
    CwVec2 at = end_in(flow, from.polygon, &end.cost);
    try_exit(flow, from, at, end, &best);
  }
  for (uint32_t i = visit.goal; i; i = g_array_index(flow->earlier, uint32_t, i - 1))
    try_exit(flow, from, g_array_index(flow->goals, CwFlowGoal, i - 1).at,
             (Point){.next = NO_POINT, .goal = i}, &best);
  for (uint32_t i = polygon->portals.first; i < polygon->portals.end; i++) {
    CwRun points = mesh->portals[mesh->polygon_portals[i]].points;
    for (uint32_t j = points.first; j < points.end; j++) {
      const Point *point = &flow->points[j];
      if (point->search == flow->search && point->through != from.polygon &&
          point->cost < best.cost)
        try_exit(flow, from, mesh->points[j].at,
                 (Point){point->cost, point->length, .next = j, .goal = point->goal}, &best);
    }
  }
  return best;
}

int32_t cw_flow_goal_id(const CwFlow *flow, CwSpot from) {
  uint32_t goal = choose_exit(flow, from).goal;
  return goal ? g_array_index(flow->goals, CwFlowGoal, goal - 1).id : 0;
}

double cw_flow_length(const CwFlow *flow, CwSpot from) {
  return choose_exit(flow, from).length;
}

/* The portals ahead. The last is a point. */
typedef struct {
  CwVec2 sides[PORTALS_AHEAD + 1][2];
  int count;
  double beyond, cheapest;
  const CwCrowdPortal *link;
  bool complete;
} Passage;

static void close_passage(Passage *passage, CwVec2 at) {
  passage->sides[passage->count][0] = passage->sides[passage->count][1] = at;
  passage->count++;
}

static void look_ahead(const CwFlow *flow, Point point, Passage *passage) {
  const CwCrowdMesh *mesh = flow->mesh;
  for (; point.next != NO_POINT; point = flow->points[point.next]) {
    CwPortalPoint place = mesh->points[point.next];
    const CwCrowdPortal *portal = &mesh->portals[place.portal];
    passage->cheapest = MIN(passage->cheapest, mesh->polygons[point.through].cost);
    passage->link = mesh->polygons[portal->polygons[0]].count ? NULL : portal;
    if (passage->link || passage->count == PORTALS_AHEAD) {
      passage->beyond = flow->points[point.next].length;
      close_passage(passage, place.at);
      return;
    }
    bool backward = portal->polygons[0] != point.through;
    passage->sides[passage->count][0] = cw_xz(portal->ends[backward]);
    passage->sides[passage->count++][1] = cw_xz(portal->ends[!backward]);
  }
  double shortfall = 0;
  close_passage(passage, point.goal ? g_array_index(flow->goals, CwFlowGoal, point.goal - 1).at
                                    : end_in(flow, point.through, &shortfall));
  passage->complete = true;
}

/* The funnel algorithm, as far as its first corner. Moves `portal` on to the one after that. */
static CwVec2 next_corner(const Passage *passage, CwVec2 apex, int *portal) {
  int tightest[2] = {*portal, *portal};
  for (int i = *portal + 1; i < passage->count; i++) {
    for (int side = 0; side < 2; side++) {
      double inward = side ? 1 : -1;
      CwVec2 way = cw_vec2_between(apex, passage->sides[i][side]),
             own = cw_vec2_between(apex, passage->sides[tightest[side]][side]),
             other = cw_vec2_between(apex, passage->sides[tightest[!side]][!side]);
      if (inward * cw_vec2_cross(own, way) < 0)
        continue;
      if (inward * cw_vec2_cross(other, way) > 1e-12) {
        *portal = tightest[!side] + 1;
        return passage->sides[tightest[!side]][!side];
      }
      tightest[side] = i;
    }
  }
  *portal = passage->count;
  return passage->sides[passage->count - 1][0];
}

CwRoute cw_flow_route(const CwFlow *flow, CwSpot from) {
  Point start = choose_exit(flow, from);
  if (isinf(start.cost))
    return (CwRoute){.corner = cw_xz(from.at)};
  Passage passage = {.cheapest = flow->mesh->polygons[from.polygon].cost};
  look_ahead(flow, start, &passage);
  int portal = 0;
  CwVec2 at = cw_xz(from.at);
  CwRoute route = {true, .corner = next_corner(&passage, at, &portal), .cost = start.cost};
  bool cutting = true;
  /* A corner in open ground is none: it is cut if that costs no more. */
  for (CwVec2 corner = route.corner; portal < passage.count;) {
    CwVec2 next = next_corner(&passage, corner, &portal);
    double first = cw_vec2_distance(at, corner), second = cw_vec2_distance(corner, next);
    if (cutting && first > AT_CORNER) {
      CwStraightWalk cut = cw_crowd_mesh_cast(flow->mesh, flow->shut, from, next);
      cutting = cut.fraction >= 1 && cut.cost <= (first + second) * passage.cheapest + 1e-6;
    }
    if (cutting)
      route.corner = next;
    else
      route.beyond += second;
    corner = next;
  }
  route.beyond += passage.beyond;
  route.last = cutting && passage.complete;
  route.leaps = passage.link != NULL;
  route.link = cutting ? passage.link : NULL;
  return route;
}
