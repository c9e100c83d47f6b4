#include "nav/query/path.h"

#include "nav/query/corridor.h"
#include "nav/query/islands.h"

/* In metres: how often the ground's height is read, and how far the line may stray from it. */
#define SAMPLE_SPACING 0.5
#define STRAY_UPRIGHT 0.06
#define STRAY_ACROSS 0.005
#define MOST_SAMPLES 4096 /* in one polygon */

const char *cw_path_status_name(CwPathStatus status) {
  static const char *const names[] = {"reached", "unreachable", "off_mesh"};
  return names[status];
}

typedef struct {
  double lowest, highest;
} Costs;

static Costs costs_along(const CwNavmesh *navmesh, const GArray *corridor) {
  Costs costs = {INFINITY, 0};
  for (guint i = 0; i < corridor->len; i++) {
    double cost = cw_polygon_cost(
        navmesh, cw_graph_polygon(navmesh, g_array_index(corridor, CwPolygonRef, i)));
    costs = (Costs){MIN(costs.lowest, cost), MAX(costs.highest, cost)};
  }
  return costs;
}

/* NULL unless the goal is in plain sight. */
static GArray *straight_corridor(CwNavmesh *navmesh, CwWaypoint from, CwWaypoint to) {
  g_autoptr(GArray) corridor = g_array_new(FALSE, FALSE, sizeof(CwPolygonRef));
  cw_detour_walk(navmesh->detour, from, to.at, navmesh->polygon_count, corridor);
  bool arrives =
      corridor->len > 0 && g_array_index(corridor, CwPolygonRef, corridor->len - 1) == to.polygon;
  return arrives ? g_steal_pointer(&corridor) : NULL;
}

static GArray *find_corridor(CwNavmesh *navmesh, CwWaypoint from, CwWaypoint to) {
  if (cw_island_of(navmesh, cw_graph_polygon(navmesh, from.polygon)) !=
      cw_island_of(navmesh, cw_graph_polygon(navmesh, to.polygon)))
    return NULL;
  g_autoptr(GArray) straight = straight_corridor(navmesh, from, to);
  double straight_cost = straight ? costs_along(navmesh, straight).highest : INFINITY;
  if (straight_cost <= navmesh->cheapest)
    return g_steal_pointer(&straight);
  g_autoptr(GArray) searched = cw_corridor_search(navmesh, from, to);
  if (!searched || straight_cost <= costs_along(navmesh, searched).lowest)
    return g_steal_pointer(&straight);
  cw_corridor_relax(navmesh, from.at, to.at, searched);
  return g_steal_pointer(&searched);
}

static GArray *follow_ground(CwNavmesh *navmesh, CwVec3 from, CwVec3 to, const GArray *corridor,
                             GArray *links) {
  g_autoptr(GArray) line = cw_detour_straighten(navmesh->detour, from, to, corridor, true);
  GArray *points = g_array_new(FALSE, FALSE, sizeof(CwVec3));
  g_array_append_val(points, from);
  for (guint i = 0; i + 1 < line->len; i++) {
    CwWaypoint start = g_array_index(line, CwWaypoint, i);
    CwVec3 end = g_array_index(line, CwWaypoint, i + 1).at;
    bool on_ground = start.polygon && !cw_polygon_is_link(cw_graph_polygon(navmesh, start.polygon));
    if (start.polygon && !on_ground) {
      CwLinkLabel label = cw_polygon_link(cw_graph_polygon(navmesh, start.polygon));
      g_array_append_vals(links, &(CwPathLink){(CwId)(label.key >> 32), label.kind, start.at, end},
                          1);
    }
    int steps =
        on_ground ? (int)MIN(cw_distance(start.at, end) / SAMPLE_SPACING + 1, MOST_SAMPLES) : 1;
    for (int step = i == 0 ? 1 : 0; step < steps; step++) {
      CwVec3 point = cw_mix(start.at, end, (double)step / steps);
      if (on_ground)
        point.y = cw_detour_nearest_point(navmesh->detour, start.polygon, point).y;
      g_array_append_val(points, point);
    }
  }
  g_array_append_val(points, to);
  return points;
}

/* Above 1 where leaving the point out would show. */
static double straying(CwVec3 from, CwVec3 to, CwVec3 point) {
  CwVec3 nearest = cw_mix(from, to, cw_fraction_nearest(from, to, point));
  return MAX(cw_distance_across(nearest, point) / STRAY_ACROSS,
             fabs(nearest.y - point.y) / STRAY_UPRIGHT);
}

/* The point between two others that strays most, or `last` if none strays too far. */
static guint worst_between(const CwVec3 *points, guint first, guint last) {
  guint worst = last;
  double most = 1;
  for (guint i = first + 1; i < last; i++) {
    double amount = straying(points[first], points[last], points[i]);
    worst = amount > most ? i : worst;
    most = MAX(most, amount);
  }
  return worst;
}

/* Douglas and Peucker's simplification. */
static void keep_what_shows(const GArray *samples, GArray *kept) {
  const CwVec3 *points = &g_array_index(samples, CwVec3, 0);
  g_autofree guint *pending = g_new(guint, samples->len);
  guint first = 0, depth = 0;
  pending[depth++] = samples->len - 1;
  g_array_append_val(kept, points[0]);
  while (depth > 0) {
    guint last = pending[depth - 1], worst = worst_between(points, first, last);
    if (worst != last) {
      pending[depth++] = worst;
      continue;
    }
    g_array_append_val(kept, points[last]);
    first = last;
    depth--;
  }
}

CwPath *cw_path_find(CwNavmesh *navmesh, CwVec3 from, CwVec3 to) {
  CwWaypoint start = cw_graph_locate(navmesh, from, CW_POLYGON_OPEN),
             goal = cw_graph_locate(navmesh, to, CW_POLYGON_OPEN);
  CwPath *path = g_new(CwPath, 1);
  *path = (CwPath){CW_PATH_OFF_MESH, start.polygon != 0, goal.polygon != 0,
                   g_array_new(FALSE, FALSE, sizeof(CwVec3)),
                   .links = g_array_new(FALSE, FALSE, sizeof(CwPathLink))};
  if (!start.polygon || !goal.polygon)
    return path;
  g_autoptr(GArray) corridor = find_corridor(navmesh, start, goal);
  path->status = corridor ? CW_PATH_REACHED : CW_PATH_UNREACHABLE;
  if (!corridor)
    return path;
  g_autoptr(GArray) samples = follow_ground(navmesh, start.at, goal.at, corridor, path->links);
  keep_what_shows(samples, path->points);
  for (guint i = 1; i < path->points->len; i++)
    path->length += cw_distance(g_array_index(path->points, CwVec3, i - 1),
                                g_array_index(path->points, CwVec3, i));
  for (guint i = 0; i < path->links->len; i++) {
    const CwPathLink *link = &g_array_index(path->links, CwPathLink, i);
    if (link->kind == CW_LINK_TELEPORTER)
      path->length = MAX(0, path->length - cw_distance(link->from, link->to));
  }
  return path;
}

CwPath *cw_path_find_through(CwNavmesh *navmesh, CwVec3 from, CwVec3 to, CwDoorTest passes,
                             const void *data) {
  g_autoptr(GArray) opened = g_array_new(false, false, sizeof(CwPolygon));
  for (CwPolygon polygon = {0}; cw_graph_next(navmesh, &polygon);)
    if (cw_polygon_state(polygon) == CW_POLYGON_CLOSED_DOOR &&
        passes(cw_polygon_door(polygon), data)) {
      cw_polygon_set_state(polygon, CW_POLYGON_OPEN);
      g_array_append_val(opened, polygon);
    }
  CwPath *path = cw_path_find(navmesh, from, to);
  for (guint i = 0; i < opened->len; i++)
    cw_polygon_set_state(g_array_index(opened, CwPolygon, i), CW_POLYGON_CLOSED_DOOR);
  return path;
}

void cw_path_free(CwPath *path) {
  g_array_unref(path->points);
  g_array_unref(path->links);
  g_free(path);
}
