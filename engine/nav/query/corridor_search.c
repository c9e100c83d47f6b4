/* A* over points spread along the portals. Polygons are convex, so any two points on the edges of
 * one see each other. */
#include "nav/query/corridor.h"

#include "nav/query/heap.h"

#define MOST_POINTS_ON_PORTAL 6
#define POINT_SPACING 2.0 /* metres, where the portal is short enough */

enum {
  START,
  GOAL
};

typedef struct {
  CwVec3 at;
  double cost;
  uint32_t parent;
  CwPolygonRef polygon; /* the one that it leads into */
  uint8_t count;        /* in the first node of a portal: how many the portal has */
  bool done;
} Node;

typedef struct {
  CwNavmesh *navmesh;
  CwWaypoint goal;
  GArray *nodes, *heap;
  uint32_t *first_nodes; /* by portal number; 0 until the portal is first seen */
} Search;

static Node *node_at(const Search *search, uint32_t index) {
  return &g_array_index(search->nodes, Node, index);
}

static uint32_t nodes_of_portal(Search *search, CwPolygon polygon, const CwTilePortal *portal) {
  uint32_t *first =
      &search->first_nodes[polygon.slot->first_portal + (portal - polygon.slot->data.portals)];
  if (*first)
    return *first;
  CwVec3 ends[2];
  cw_portal_ends(search->navmesh, polygon, portal, ends);
  int gaps =
      (int)MIN(ceil(cw_distance(ends[0], ends[1]) / POINT_SPACING), MOST_POINTS_ON_PORTAL - 1);
  *first = search->nodes->len;
  g_array_set_size(search->nodes, *first + gaps + 1);
  for (int i = 0; i <= gaps; i++)
    *node_at(search, *first + i) =
        (Node){cw_mix(ends[0], ends[1], (double)i / MAX(gaps, 1)), INFINITY, .polygon = portal->to,
               .count = (uint8_t)(gaps + 1)};
  return *first;
}

static void relax(Search *search, uint32_t from, uint32_t to, double rate) {
  const Node *parent = node_at(search, from);
  Node *node = node_at(search, to);
  if (node->done)
    return;
  double cost = parent->cost + rate * cw_distance(parent->at, node->at);
  if (cost >= node->cost)
    return;
  node->cost = cost;
  node->parent = from;
  cw_heap_push(
      search->heap,
      (CwHeapEntry){cost + search->navmesh->cheapest * cw_distance(node->at, search->goal.at), to});
}

static void expand(Search *search, uint32_t index) {
  const CwNavmesh *navmesh = search->navmesh;
  CwPolygon polygon = cw_graph_polygon(navmesh, node_at(search, index)->polygon);
  CwPolygonRef behind = node_at(search, node_at(search, index)->parent)->polygon;
  double rate = cw_polygon_cost(navmesh, polygon);
  if (polygon.ref == search->goal.polygon)
    relax(search, index, GOAL, rate);
  CW_EACH_PORTAL (portal, polygon) {
    if (portal->to == behind ||
        cw_polygon_state(cw_graph_polygon(navmesh, portal->to)) != CW_POLYGON_OPEN)
      continue;
    uint32_t first = nodes_of_portal(search, polygon, portal);
    for (uint32_t i = 0; i < node_at(search, first)->count; i++)
      relax(search, index, first + i, rate);
  }
}

static GArray *trace_back(const Search *search) {
  guint count = 0;
  for (uint32_t index = GOAL; index != START; index = node_at(search, index)->parent)
    count++;
  GArray *corridor = g_array_sized_new(FALSE, FALSE, sizeof(CwPolygonRef), count);
  g_array_set_size(corridor, count);
  for (uint32_t index = GOAL; index != START;) {
    index = node_at(search, index)->parent;
    g_array_index(corridor, CwPolygonRef, --count) = node_at(search, index)->polygon;
  }
  return corridor;
}

GArray *cw_corridor_search(CwNavmesh *navmesh, CwWaypoint from, CwWaypoint to) {
  cw_graph_number(navmesh);
  g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(Node));
  g_autoptr(GArray) heap = g_array_new(FALSE, FALSE, sizeof(CwHeapEntry));
  g_autofree uint32_t *first_nodes = g_new0(uint32_t, navmesh->portal_count);
  Search search = {navmesh, to, nodes, heap, first_nodes};
  const Node ends[] = {
      [START] = {from.at, 0, START, from.polygon}, [GOAL] = {to.at, INFINITY, START, to.polygon}};
  g_array_append_vals(nodes, ends, G_N_ELEMENTS(ends));
  cw_heap_push(heap, (CwHeapEntry){0, START});
  while (heap->len > 0) {
    uint32_t index = cw_heap_pop(heap);
    if (index == GOAL)
      return trace_back(&search);
    if (node_at(&search, index)->done)
      continue;
    node_at(&search, index)->done = true;
    expand(&search, index);
  }
  return NULL;
}
