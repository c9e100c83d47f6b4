/* Dijkstra's search over the points on the gates. Each point remembers the next on its way, and a
 * route is that chain of gates, pulled straight. */
#include "nav/flow.h"

#include "nav/heap.h"

#define NO_POINT UINT32_MAX
#define GATES_AHEAD 16
/* A metre that a route falls short of its goal counts as this many walked. */
#define SHORTFALL_COST 50.0
/* In metres: a corner this near has been reached. */
#define AT_CORNER 0.1

/* Both are valid only while their `search` is the flow's. */
typedef struct {
  double cost;
  float length;
  uint32_t search;
  uint32_t next, through; /* a point, or none at the end, and the patch on the way there */
} Point;

typedef struct {
  double least; /* of the points that lead out of it */
  uint32_t search;
  bool is_end;
} Visit;

struct CwFlow {
  const CwWalkways *ways;
  const bool *shut;
  CwSpot goal;
  uint32_t search;
  Point *points;
  Visit *visits;
  GArray *heap;
};

CwFlow *cw_flow_new(const CwWalkways *ways, const bool *shut) {
  CwFlow *flow = g_new(CwFlow, 1);
  *flow = (CwFlow){ways,
                   shut,
                   {.patch = CW_NO_PATCH},
                   1,
                   g_new0(Point, ways->point_count),
                   g_new0(Visit, ways->patch_count),
                   g_array_new(FALSE, FALSE, sizeof(CwHeapEntry))};
  return flow;
}

void cw_flow_free(CwFlow *flow) {
  if (!flow)
    return;
  g_free(flow->points);
  g_free(flow->visits);
  g_array_unref(flow->heap);
  g_free(flow);
}

CwSpot cw_flow_goal(const CwFlow *flow) {
  return flow->goal;
}

/* Offers the way across a patch to `at` to all who come in by a gate other than `skipped`. */
static void spread(CwFlow *flow, CwFlat at, Point onward, uint32_t skipped) {
  const CwWalkways *ways = flow->ways;
  const CwPatch *patch = &ways->patches[onward.through];
  for (uint32_t i = patch->gates.first; i < patch->gates.end; i++) {
    const CwGate *gate = &ways->gates[ways->patch_gates[i]];
    if (ways->patch_gates[i] == skipped || (gate->one_way && !patch->count))
      continue;
    for (uint32_t j = gate->points.first; j < gate->points.end; j++) {
      Point *point = &flow->points[j];
      double best = point->search == flow->search ? point->cost : INFINITY;
      if (best <= onward.cost)
        continue;
      double distance = cw_flat_distance(at, ways->points[j].at),
             cost = onward.cost + distance * patch->cost + 1e-6;
      if (cost >= best)
        continue;
      *point =
          (Point){cost, onward.length + (float)distance, flow->search, onward.next, onward.through};
      cw_heap_push(flow->heap, (CwHeapEntry){cost, j});
    }
  }
}

/* Where a route ends if it ends in this patch. */
static CwFlat end_in(const CwFlow *flow, uint32_t patch, double *cost) {
  CwVec3 end = patch == flow->goal.patch
                   ? flow->goal.at
                   : cw_walkways_nearest_on(flow->ways, patch, flow->goal.at).at;
  *cost = SHORTFALL_COST * cw_distance(end, flow->goal.at);
  return cw_flat(end);
}

static void add_end(CwFlow *flow, uint32_t patch) {
  if (flow->visits[patch].search == flow->search)
    return;
  Point end = {.next = NO_POINT, .through = patch};
  CwFlat at = end_in(flow, patch, &end.cost);
  flow->visits[patch] = (Visit){end.cost, flow->search, true};
  if (!flow->shut[patch])
    spread(flow, at, end, UINT32_MAX);
}

void cw_flow_aim(CwFlow *flow, CwSpot goal) {
  flow->search++;
  flow->goal = goal;
  g_array_set_size(flow->heap, 0);
  if (goal.patch != CW_NO_PATCH)
    add_end(flow, goal.patch);
}

void cw_flow_aim_near(CwFlow *flow, CwVec3 point, double reach) {
  cw_flow_aim(flow, (CwSpot){point, CW_NO_PATCH});
  g_autoptr(GArray) near = cw_walkways_near(flow->ways, point, reach);
  for (guint i = 0; i < near->len; i++)
    add_end(flow, g_array_index(near, uint32_t, i));
}

static void take_cheapest(CwFlow *flow) {
  double cost = g_array_index(flow->heap, CwHeapEntry, 0).estimate;
  uint32_t number = cw_heap_pop(flow->heap);
  Point point = flow->points[number];
  if (point.cost < cost)
    return;
  CwGatePoint place = flow->ways->points[number];
  point.next = number;
  point.through = cw_gate_beyond(&flow->ways->gates[place.gate], point.through);
  Visit *visit = &flow->visits[point.through];
  if (visit->search != flow->search)
    *visit = (Visit){cost, flow->search};
  visit->least = MIN(visit->least, cost);
  if (!flow->shut[point.through])
    spread(flow, place.at, point, place.gate);
}

bool cw_flow_extend(CwFlow *flow, uint32_t patch, double most) {
  const CwPatch *outline = &flow->ways->patches[patch];
  const Visit *visit = &flow->visits[patch];
  /* No way out that costs this much more than the best can be the best from anywhere within. */
  double across = cw_distance_across(outline->bounds.low, outline->bounds.high) * outline->cost;
  while (flow->heap->len > 0 && g_array_index(flow->heap, CwHeapEntry, 0).estimate <
                                    (visit->search == flow->search ? visit->least + across : most))
    take_cheapest(flow);
  return visit->search == flow->search;
}

/* The best way on from a spot, as if that were a point. Its cost is INFINITY if there is none. */
static Point choose_exit(const CwFlow *flow, CwSpot from) {
  const CwWalkways *ways = flow->ways;
  const CwPatch *patch = &ways->patches[from.patch];
  const Visit *visit = &flow->visits[from.patch];
  Point best = {INFINITY, INFINITY, .next = NO_POINT, .through = from.patch};
  if (visit->search == flow->search && visit->is_end) {
    best.length = (float)cw_flat_distance(cw_flat(from.at), end_in(flow, from.patch, &best.cost));
    best.cost += best.length * patch->cost;
  }
  for (uint32_t i = patch->gates.first; i < patch->gates.end; i++) {
    CwRun points = ways->gates[ways->patch_gates[i]].points;
    for (uint32_t j = points.first; j < points.end; j++) {
      const Point *point = &flow->points[j];
      if (point->search != flow->search || point->through == from.patch || point->cost >= best.cost)
        continue;
      double distance = cw_flat_distance(cw_flat(from.at), ways->points[j].at);
      if (point->cost + distance * patch->cost < best.cost)
        best = (Point){point->cost + distance * patch->cost, point->length + (float)distance,
                       .next = j, .through = from.patch};
    }
  }
  return best;
}

double cw_flow_length(const CwFlow *flow, CwSpot from) {
  return choose_exit(flow, from).length;
}

/* The gates ahead. The last is a point. */
typedef struct {
  CwFlat sides[GATES_AHEAD + 1][2];
  int count;
  double beyond, cheapest;
  const CwGate *link;
  bool complete;
} Passage;

static void close_passage(Passage *passage, CwFlat at) {
  passage->sides[passage->count][0] = passage->sides[passage->count][1] = at;
  passage->count++;
}

static void look_ahead(const CwFlow *flow, Point point, Passage *passage) {
  const CwWalkways *ways = flow->ways;
  for (; point.next != NO_POINT; point = flow->points[point.next]) {
    CwGatePoint place = ways->points[point.next];
    const CwGate *gate = &ways->gates[place.gate];
    passage->cheapest = MIN(passage->cheapest, ways->patches[point.through].cost);
    passage->link = ways->patches[gate->patches[0]].count ? NULL : gate;
    if (passage->link || passage->count == GATES_AHEAD) {
      passage->beyond = flow->points[point.next].length;
      close_passage(passage, place.at);
      return;
    }
    bool backward = gate->patches[0] != point.through;
    passage->sides[passage->count][0] = cw_flat(gate->ends[backward]);
    passage->sides[passage->count++][1] = cw_flat(gate->ends[!backward]);
  }
  double shortfall = 0;
  close_passage(passage, end_in(flow, point.through, &shortfall));
  passage->complete = true;
}

/* The funnel algorithm, as far as its first corner. Moves `gate` on to the one after that. */
static CwFlat next_corner(const Passage *passage, CwFlat apex, int *gate) {
  int tightest[2] = {*gate, *gate};
  for (int i = *gate + 1; i < passage->count; i++) {
    for (int side = 0; side < 2; side++) {
      double inward = side ? 1 : -1;
      CwFlat way = cw_flat_between(apex, passage->sides[i][side]),
             own = cw_flat_between(apex, passage->sides[tightest[side]][side]),
             other = cw_flat_between(apex, passage->sides[tightest[!side]][!side]);
      if (inward * cw_flat_cross(own, way) < 0)
        continue;
      if (inward * cw_flat_cross(other, way) > 1e-12) {
        *gate = tightest[!side] + 1;
        return passage->sides[tightest[!side]][!side];
      }
      tightest[side] = i;
    }
  }
  *gate = passage->count;
  return passage->sides[passage->count - 1][0];
}

CwRoute cw_flow_route(const CwFlow *flow, CwSpot from) {
  Point start = choose_exit(flow, from);
  if (isinf(start.cost))
    return (CwRoute){.corner = cw_flat(from.at)};
  Passage passage = {.cheapest = flow->ways->patches[from.patch].cost};
  look_ahead(flow, start, &passage);
  int gate = 0;
  CwFlat at = cw_flat(from.at);
  CwRoute route = {true, .corner = next_corner(&passage, at, &gate), .cost = start.cost};
  bool cutting = true;
  /* A corner in open ground is none: it is cut if that costs no more. */
  for (CwFlat corner = route.corner; gate < passage.count;) {
    CwFlat next = next_corner(&passage, corner, &gate);
    double first = cw_flat_distance(at, corner), second = cw_flat_distance(corner, next);
    if (cutting && first > AT_CORNER) {
      CwStraightWalk cut = cw_walkways_cast(flow->ways, flow->shut, from, next);
      cutting = cut.share >= 1 && cut.cost <= (first + second) * passage.cheapest + 1e-6;
    }
    if (cutting)
      route.corner = next;
    else
      route.beyond += second;
    corner = next;
  }
  route.beyond += passage.beyond;
  route.last = cutting && passage.complete;
  route.link = cutting ? passage.link : NULL;
  return route;
}
