/* A taut line bends only at vertices. Where the polygons close right round such a vertex, nothing
 * is in the way, and the corridor is flipped to the vertex's other side. */
#include "nav/query/corridor.h"

#include <string.h>

#define MOST_PASSES 64
#define MOST_ROUND_A_VERTEX 24

typedef struct {
  CwNavmesh *navmesh;
  GArray *corridor;
  CwVec3 vertex;
} Bend;

static CwPolygon polygon_at(const Bend *bend, guint index) {
  return cw_graph_polygon(bend->navmesh, g_array_index(bend->corridor, CwPolygonRef, index));
}

static bool portal_touches(const Bend *bend, CwPolygon polygon, const CwTilePortal *portal) {
  if (cw_polygon_is_link(polygon) ||
      cw_polygon_is_link(cw_graph_polygon(bend->navmesh, portal->to)))
    return false;
  CwVec3 ends[2];
  cw_portal_ends(bend->navmesh, polygon, portal, ends);
  /* On a seam Detour rounds a portal's ends to 255ths of an edge, which may span the tile. */
  double slack = bend->navmesh->lattice.tile_width / 250;
  return cw_distance_across(ends[0], bend->vertex) < slack ||
         cw_distance_across(ends[1], bend->vertex) < slack;
}

static bool step_touches(const Bend *bend, guint from) {
  CwPolygon polygon = polygon_at(bend, from);
  CW_EACH_PORTAL (portal, polygon) {
    if (portal->to == polygon_at(bend, from + 1).ref)
      return portal_touches(bend, polygon, portal);
  }
  return false;
}

static CwPolygonRef next_round(const Bend *bend, CwPolygon polygon, CwPolygonRef behind,
                               double highest_cost) {
  CW_EACH_PORTAL (portal, polygon) {
    CwPolygon other = cw_graph_polygon(bend->navmesh, portal->to);
    if (other.ref != behind && cw_polygon_state(other) == CW_POLYGON_OPEN &&
        cw_polygon_cost(bend->navmesh, other) <= highest_cost &&
        portal_touches(bend, polygon, portal))
      return other.ref;
  }
  return 0;
}

/* Replaces what lies between the polygons at `first` and `last` by the other way round. */
static bool flip(const Bend *bend, guint first, guint last) {
  double lowest_cost = INFINITY;
  for (guint i = first; i <= last; i++)
    lowest_cost = MIN(lowest_cost, cw_polygon_cost(bend->navmesh, polygon_at(bend, i)));
  CwPolygonRef way[MOST_ROUND_A_VERTEX], behind = polygon_at(bend, first + 1).ref;
  CwPolygon polygon = polygon_at(bend, first);
  for (guint count = 0; count < MOST_ROUND_A_VERTEX; count++) {
    way[count] = next_round(bend, polygon, behind, lowest_cost);
    if (!way[count])
      return false;
    if (way[count] == polygon_at(bend, last).ref) {
      g_array_remove_range(bend->corridor, first + 1, last - first - 1);
      g_array_insert_vals(bend->corridor, first + 1, way, count);
      return true;
    }
    behind = polygon.ref;
    polygon = cw_graph_polygon(bend->navmesh, way[count]);
  }
  return false;
}

/* `entered` is where in the corridor the line goes on from the vertex. */
static bool flip_at(const Bend *bend, guint entered) {
  guint first = entered, last = entered;
  while (first > 0 && step_touches(bend, first - 1))
    first--;
  while (last + 1 < bend->corridor->len && step_touches(bend, last))
    last++;
  return first < last && flip(bend, first, last);
}

static bool flip_bends(CwNavmesh *navmesh, const GArray *line, GArray *corridor) {
  bool flipped = false;
  guint searched = 0;
  for (guint i = 1; i + 1 < line->len; i++) {
    CwWaypoint corner = g_array_index(line, CwWaypoint, i);
    guint entered = searched;
    while (entered < corridor->len &&
           g_array_index(corridor, CwPolygonRef, entered) != corner.polygon)
      entered++;
    if (entered == corridor->len)
      continue;
    searched = entered - MIN(entered, MOST_ROUND_A_VERTEX);
    flipped |= flip_at(&(Bend){navmesh, corridor, corner.at}, entered);
  }
  return flipped;
}

/* A flip can lead back into a polygon that the corridor has just left. */
static void remove_loops(GArray *corridor) {
  CwPolygonRef *polygons = &g_array_index(corridor, CwPolygonRef, 0);
  guint kept = 0;
  for (guint i = 0; i < corridor->len; i++) {
    for (guint earlier = kept - MIN(kept, MOST_ROUND_A_VERTEX); earlier < kept; earlier++)
      if (polygons[earlier] == polygons[i])
        kept = earlier;
    polygons[kept++] = polygons[i];
  }
  g_array_set_size(corridor, kept);
}

static double length_across(const GArray *line) {
  double length = 0;
  for (guint i = 1; i < line->len; i++)
    length += cw_distance_across(g_array_index(line, CwWaypoint, i - 1).at,
                                 g_array_index(line, CwWaypoint, i).at);
  return length;
}

void cw_corridor_relax(CwNavmesh *navmesh, CwVec3 from, CwVec3 to, GArray *corridor) {
  g_autoptr(GArray) trial = g_array_copy(corridor);
  double shortest = INFINITY;
  for (int pass = 0; pass < MOST_PASSES; pass++) {
    g_autoptr(GArray) line = cw_detour_straighten(navmesh->detour, from, to, trial, false);
    double length = length_across(line);
    if (length >= shortest)
      return;
    shortest = length;
    g_array_set_size(corridor, trial->len);
    memcpy(corridor->data, trial->data, trial->len * sizeof(CwPolygonRef));
    if (!flip_bends(navmesh, line, trial))
      return;
    remove_loops(trial);
  }
}
