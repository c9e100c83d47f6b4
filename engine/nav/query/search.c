/* A* whose nodes are funnels. A portal takes a further funnel only if that is cheaper at one of its
 * ends, or straight on to the goal. Where the cost changes a path may bend anywhere, so there the
 * search starts afresh from points along the border (Steiner points), and from those at which
 * Snell's law bends the way to the goal or to a link. */
#include "nav/query/search.h"

#include "base/heap.h"
#include "nav/query/refraction.h"

/* A further funnel must save this fraction of the whole way's estimated cost. */
#define WORTH_TRYING 0.002
/* Points on a border lie this many to the distance from the start to the goal, times the root of
 * the ratio of its two costs. */
#define POINTS_TO_THE_GOAL 20
#define MOST_GAPS_ON_A_BORDER 32

enum {
  START
};

typedef struct {
  CwPortal *portal; /* NULL at the start and at the goal */
  CwFunnel funnel;
  uint32_t parent;
  CwPolygonRef behind;
  uint32_t cost_index; /* on a border or link; see CwSearch.costs */
  float rank;          /* what it put there; at a plain portal, its straight_on() */
} Node;

struct CwSearch {
  CwNavmesh *navmesh;
  CwWaypoint goal;
  uint32_t number;
  double spacing;         /* between the points on a border */
  double from_teleporter; /* the least that is left to pay after any */
  double best;            /* the cost of the cheapest way to the goal so far */
  CwHeap heap;
  CwFunnelCorners corners;
  Node *nodes;
  uint32_t node_count, node_capacity;
  float *costs; /* the lowest so far at each point of a border or link */
  uint32_t cost_count, cost_capacity;
};

CwSearch *cw_search_new(void) {
  return g_new0(CwSearch, 1);
}

void cw_search_free(CwSearch *search) {
  cw_heap_clear(&search->heap);
  g_free(search->corners.items);
  g_free(search->nodes);
  g_free(search->costs);
  g_free(search);
}

static inline void push(CwSearch *search, Node node, double estimate) {
  search->nodes =
      cw_reserve(search->nodes, &search->node_capacity, search->node_count + 1, sizeof node);
  search->nodes[search->node_count] = node;
  cw_heap_push(&search->heap, (CwHeapEntry){estimate, search->node_count++});
}

static double least_left(const CwSearch *search, CwVec3 from) {
  return MIN(search->navmesh->cheapest * cw_distance(from, search->goal.at),
             search->from_teleporter);
}

/* The least that it costs to reach any point of a portal from a funnel's apex. */
static inline double least_at_portal(const CwSearch *search, CwFunnel funnel,
                                     const CwPortal *portal, double rate) {
  const CwFunnelCorner *apex = &search->corners.items[funnel.apex];
  CwVec3 left = portal->left, right = portal->right;
  return apex->cost +
         rate * cw_distance_across(apex->at,
                                   cw_mix(left, right, cw_fraction_nearest(left, right, apex->at)));
}

/* The cost of going on to the goal through a funnel's portal, were nothing in the way and the rate
 * the same. A goal behind the portal is mirrored in it, as Polyanya does. */
static inline double straight_on(const CwSearch *search, const Node *node, double rate) {
  CwVec3 left = node->portal->left, right = node->portal->right, goal = search->goal.at;
  double beyond = cw_leftness(left, right, goal), x = right.x - left.x, z = right.z - left.z;
  if (beyond < 0) {
    double factor = 2 * beyond / (x * x + z * z);
    goal = cw_vec3(goal.x + factor * z, goal.y, goal.z - factor * x);
  }
  return cw_funnel_reach(search->corners.items, node->funnel, goal, rate).cost;
}

/* The least that a way through a funnel's portal costs. */
static inline double estimate(const CwSearch *search, const Node *node, double rate) {
  double cheapest = search->navmesh->cheapest;
  if (rate == cheapest && isinf(search->from_teleporter))
    return node->rank;
  double here = least_at_portal(search, node->funnel, node->portal, rate);
  return here + MIN((node->rank - here) * cheapest / rate, search->from_teleporter);
}

static inline bool saves(const CwSearch *search, const Node *node, double margin) {
  const CwFunnelCorner *corners = search->corners.items;
  const float *costs = node->portal->costs;
  return (node->portal->search != search->number) |
         (corners[node->funnel.left].cost + margin < costs[0]) |
         (corners[node->funnel.right].cost + margin < costs[1]) | (node->rank + margin < costs[2]);
}

static inline void note_costs(const CwSearch *search, CwPortal *portal, uint32_t left,
                              uint32_t right, float rank) {
  float costs[] = {(float)search->corners.items[left].cost,
                   (float)search->corners.items[right].cost, rank};
  bool is_first = portal->search != search->number;
  portal->search = search->number;
  for (size_t i = 0; i < G_N_ELEMENTS(costs); i++)
    portal->costs[i] = is_first ? costs[i] : MIN(costs[i], portal->costs[i]);
}

static inline void try_plain(CwSearch *search, Node node, double rate, double margin) {
  uint32_t corner_count = search->corners.count;
  node.funnel = cw_funnel_cross(&search->corners, node.funnel, node.portal, rate);
  node.rank = (float)straight_on(search, &node, rate);
  if (saves(search, &node, margin))
    push(search, node, estimate(search, &node, rate));
  else
    search->corners.count = corner_count;
}

/* `rank` is what it must have the lowest of, among all with that index. */
static inline void try_point(CwSearch *search, Node node, CwFunnelCorner corner,
                             uint32_t cost_index, double rank, double margin) {
  node.cost_index = cost_index;
  node.rank = (float)rank;
  if (node.rank + margin >= search->costs[node.cost_index])
    return;
  search->costs[node.cost_index] = node.rank;
  node.funnel = cw_funnel_from(cw_funnel_add(&search->corners, corner));
  push(search, node, corner.cost + least_left(search, corner.at));
}

static void set_costs_aside(CwSearch *search, CwPortal *portal, uint32_t count) {
  if (portal->search == search->number)
    return;
  portal->search = search->number;
  portal->first_cost = search->cost_count;
  search->costs =
      cw_reserve(search->costs, &search->cost_capacity, search->cost_count + count, sizeof(float));
  for (uint32_t i = 0; i < count; i++)
    search->costs[search->cost_count++] = INFINITY;
}

/* A link's second cost is for Snell's law. */
static void try_link(CwSearch *search, Node node, double rate) {
  set_costs_aside(search, node.portal, 2);
  CwFunnelCorner end = cw_funnel_reach(search->corners.items, node.funnel, node.portal->left, rate);
  try_point(search, node, end, node.portal->first_cost, end.cost, 0);
}

/* The same border, seen from beyond. */
static CwPortal *way_back(const CwPortalRow *beyond, const CwPortal *border) {
  for (CwPortal *back = beyond->portals; back < beyond->end; back++)
    if (back->kind == CW_PORTAL_BORDER && cw_same_corner(back->left, border->right) &&
        cw_same_corner(back->right, border->left))
      return back;
  return NULL;
}

/* Both sides share the points, and each has one more for Snell's law. */
static void set_out_points(CwSearch *search, CwPortal *border, const CwPortalRow *beyond,
                           double rate) {
  double contrast = MAX(rate / beyond->cost, beyond->cost / rate);
  border->gaps =
      (uint32_t)MIN(cw_distance(border->left, border->right) * sqrt(contrast) / search->spacing + 1,
                    MOST_GAPS_ON_A_BORDER);
  set_costs_aside(search, border, border->gaps + 3);
  CwPortal *back = way_back(beyond, border);
  if (!back)
    return;
  back->search = search->number;
  back->first_cost = border->first_cost;
  back->gaps = border->gaps;
}

static void try_refraction(CwSearch *search, Node node, double rate, CwBank target,
                           uint32_t cost_index, double margin) {
  CwVec3 bend = cw_refraction_point(
      node.portal, (CwBank){search->corners.items[node.funnel.apex].at, rate}, target);
  if (cw_same_corner(bend, node.portal->left) || cw_same_corner(bend, node.portal->right))
    return;
  CwFunnelCorner point = cw_funnel_reach(search->corners.items, node.funnel, bend, rate);
  try_point(search, node, point, cost_index,
            point.cost + target.rate * cw_distance(bend, target.at), margin);
}

static void try_border(CwSearch *search, Node node, double rate, double margin) {
  CwPortal *border = node.portal;
  const CwPortalRow *beyond = cw_portal_row(search->navmesh, border->to);
  bool is_outward = beyond->cost < rate;
  /* Turning back pays only after a stretch along the cheap side. */
  if (border->to == node.behind && is_outward)
    return;
  if (border->search != search->number)
    set_out_points(search, border, beyond, rate);
  double least = least_at_portal(search, node.funnel, border, rate);
  bool may_save = false;
  for (uint32_t i = 0; i <= border->gaps; i++) {
    if (least + margin >= search->costs[border->first_cost + i])
      continue;
    may_save = true;
    double along = (double)(is_outward ? border->gaps - i : i) / border->gaps;
    CwFunnelCorner point = cw_funnel_reach(search->corners.items, node.funnel,
                                           cw_mix(border->left, border->right, along), rate);
    try_point(search, node, point, border->first_cost + i, point.cost, margin);
  }
  if (!may_save)
    return;
  try_refraction(search, node, rate, (CwBank){search->goal.at, beyond->cost},
                 border->first_cost + border->gaps + 1 + is_outward, margin);
  for (CwPortal *link = beyond->portals; link < beyond->end; link++)
    if (link->kind == CW_PORTAL_LINK) {
      set_costs_aside(search, link, 2);
      try_refraction(search, node, rate, (CwBank){link->left, beyond->cost}, link->first_cost + 1,
                     margin);
    }
}

static void expand(CwSearch *search, uint32_t index, CwPolygonRef polygon, double margin) {
  const CwNavmesh *navmesh = search->navmesh;
  const CwPortalRow *row = cw_portal_row(navmesh, polygon);
  const CwPortal *entrance = search->nodes[index].portal;
  Node next = {NULL, search->nodes[index].funnel, index, search->nodes[index].behind};
  if (polygon == search->goal.polygon) {
    double cost =
        cw_funnel_reach(search->corners.items, next.funnel, search->goal.at, row->cost).cost;
    if (cost < search->best)
      push(search, next, search->best = cost);
  }
  bool has_goal = (polygon ^ search->goal.polygon) >> navmesh->polygon_bits == 0;
  for (next.portal = row->portals; next.portal < row->end; next.portal++) {
    CwPortalKind kind = next.portal->kind;
    if (kind == CW_PORTAL_LINK) {
      try_link(search, next, row->cost);
    } else if (kind == CW_PORTAL_BORDER) {
      try_border(search, next, row->cost, margin);
    } else if (next.portal->to == next.behind) {
      /* This keeps out those who come the other way. */
      if (entrance && cw_same_corner(next.portal->left, entrance->right))
        note_costs(search, next.portal, next.funnel.right, next.funnel.left,
                   search->nodes[index].rank);

    } else if (kind == CW_PORTAL_PLAIN || has_goal) {
      try_plain(search, next, row->cost, margin);
    }
  }
}

/* Whether a node from the heap is still worth going on from. */
static bool enter(CwSearch *search, const Node *node, double margin) {
  if (cw_polygon_state(cw_graph_polygon(search->navmesh, node->portal->to)) != CW_POLYGON_OPEN)
    return false;
  if (!cw_portal_is_plain(node->portal))
    return node->rank == search->costs[node->cost_index];

  if (!saves(search, node, margin))
    return false;
  note_costs(search, node->portal, node->funnel.left, node->funnel.right, node->rank);
  return true;
}

static void trace_back(const CwSearch *search, uint32_t last, CwCorridor *corridor) {
  corridor->count = 0;
  for (uint32_t i = last; i != START; i = search->nodes[i].parent)
    corridor->count++;
  corridor->steps =
      cw_reserve(corridor->steps, &corridor->capacity, corridor->count, sizeof *corridor->steps);
  for (uint32_t i = last, place = corridor->count; i != START; i = search->nodes[i].parent)
    corridor->steps[--place] = (CwCorridorStep){
        search->nodes[i].portal, search->corners.items[search->nodes[i].funnel.apex].at};
}

static void begin(CwSearch *search, CwNavmesh *navmesh, const CwCorridor *corridor) {
  /* Notes from four billion searches ago must not pass for new ones. */
  if (++search->number == 0) {
    search->number++;
    cw_graph_forget(navmesh);
  }
  cw_graph_number(navmesh);
  search->navmesh = navmesh;
  search->goal = corridor->to;
  search->spacing = cw_distance(corridor->from.at, corridor->to.at) / POINTS_TO_THE_GOAL + 0.01;
  search->best = search->from_teleporter = INFINITY;
  for (guint i = 0; i < navmesh->teleporter_ends->len; i++)
    search->from_teleporter =
        least_left(search, g_array_index(navmesh->teleporter_ends, CwVec3, i));
  search->heap.count = search->corners.count = search->node_count = search->cost_count = 0;
  uint32_t start = cw_funnel_add(&search->corners, (CwFunnelCorner){corridor->from.at});
  push(search, (Node){NULL, cw_funnel_from(start)}, 0);
}

bool cw_search_run(CwSearch *search, CwNavmesh *navmesh, CwCorridor *corridor) {
  begin(search, navmesh, corridor);
  expand(search, cw_heap_pop(&search->heap), corridor->from.polygon, 0);
  while (search->heap.count > 0) {
    double margin = WORTH_TRYING * search->heap.entries[0].estimate;
    uint32_t index = cw_heap_pop(&search->heap);
    Node *node = &search->nodes[index];
    if (!node->portal) {
      trace_back(search, node->parent, corridor);
      return true;
    }
    if (!enter(search, node, margin))
      continue;
    node->behind =
        node->parent == START ? corridor->from.polygon : search->nodes[node->parent].portal->to;
    expand(search, index, node->portal->to, margin);
  }
  return false;
}
