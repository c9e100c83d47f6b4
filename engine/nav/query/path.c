#include "nav/query/path.h"

#include "nav/query/corridor_relax.h"
#include "nav/query/islands.h"
#include "nav/query/path_memory.h"

/* In metres: a bend that strays less from the line between its neighbours is left out. */
#define STRAY_ACROSS 0.005

const char *cw_path_status_name(CwPathStatus status) {
  static const char *const names[] = {"reached", "unreachable", "off_mesh"};
  return names[status];
}

static bool is_link_end(const CwCorridor *corridor, const CwFunnelCorner *corner) {
  return corridor->steps[corner->step - 1].portal->kind == CW_PORTAL_LINK;
}

static bool bend_shows(CwVec3 before, CwVec3 bend, CwVec3 after) {
  CwVec3 nearest = cw_mix(before, after, cw_fraction_nearest(before, after, bend));
  return cw_distance_across(nearest, bend) > STRAY_ACROSS ||
         fabs(nearest.y - bend.y) > CW_STRAY_UPRIGHT;
}

/* `may_replace` lets it take the last point's place, if that doesn't show. */
static void add_point(CwPath *path, CwVec3 point, double rate, bool may_replace) {
  CwVec3 *last = &g_array_index(path->points, CwVec3, path->points->len - 1);
  double length = cw_distance(*last, point);
  path->length += length;
  path->cost += rate * length;
  if (may_replace && !bend_shows(last[-1], *last, point))
    *last = point;
  else
    g_array_append_val(path->points, point);
}

static void add_link(CwPath *path, CwLinkLabel label, const CwFunnelCorner *from, double rate) {
  CwPathLink link = {(CwId)(label.key >> 32), label.kind, from->at, from[1].at};
  g_array_append_val(path->links, link);
  if (label.kind == CW_LINK_TELEPORTER)
    g_array_append_val(path->points, link.to);
  else
    add_point(path, link.to, rate, false);
}

static void add_leg(CwPath *path, CwNavmesh *navmesh, CwFunnelCorner *from) {
  const CwCorridor *corridor = &navmesh->path_memory->corridor;
  CwElevationProfile *profile = &navmesh->path_memory->profile;
  CwPolygon polygon = cw_graph_polygon(navmesh, cw_corridor_polygon(corridor, from->step));
  double rate = cw_portal_row(navmesh, polygon.ref)->cost;
  if (cw_polygon_is_link(polygon)) {
    add_link(path, cw_polygon_link(polygon), from, rate);
    return;
  }
  /* Between its corners, a polygon's edge only roughly follows the ground. */
  CwFunnelCorner *to = from + 1;
  CwPolygonRef last = cw_corridor_polygon(corridor, to->step - 1);
  if (to->step <= corridor->count && !is_link_end(corridor, to) &&
      !cw_portal_row(navmesh, last)->is_level)
    to->at.y = cw_detour_nearest_point(navmesh->detour, last, to->at).y;
  cw_profile_measure(profile, navmesh, corridor, from);
  for (uint32_t i = 1; i < profile->count; i++) {
    CwVec3 point = cw_mix(from->at, to->at, profile->points[i].along);
    point.y = profile->points[i].y;
    add_point(path, point, rate, i == 1 && from->step > 0 && !is_link_end(corridor, from));
  }
}

static bool find_corridor(CwNavmesh *navmesh, CwWaypoint from, CwWaypoint to) {
  if (!navmesh->path_memory)
    navmesh->path_memory = cw_path_memory_new();
  CwPathMemory *memory = navmesh->path_memory;
  memory->corridor.from = from;
  memory->corridor.to = to;
  if (cw_island_of(navmesh, cw_graph_polygon(navmesh, from.polygon)) !=
          cw_island_of(navmesh, cw_graph_polygon(navmesh, to.polygon)) ||
      !cw_search_run(memory->search, navmesh, &memory->corridor))
    return false;
  cw_corridor_relax(navmesh, &memory->corridor, &memory->spare, &memory->corners);
  return true;
}

CwPath *cw_path_find(CwNavmesh *navmesh, CwVec3 from, CwVec3 to) {
  CwWaypoint start = cw_graph_locate(navmesh, from, CW_POLYGON_OPEN),
             goal = cw_graph_locate(navmesh, to, CW_POLYGON_OPEN);
  CwPath *path = g_new(CwPath, 1);
  *path = (CwPath){CW_PATH_OFF_MESH, start.polygon != 0, goal.polygon != 0,
                   g_array_sized_new(FALSE, FALSE, sizeof(CwVec3), 16),
                   .links = g_array_new(FALSE, FALSE, sizeof(CwPathLink))};
  if (!start.polygon || !goal.polygon)
    return path;
  path->status = find_corridor(navmesh, start, goal) ? CW_PATH_REACHED : CW_PATH_UNREACHABLE;
  if (path->status != CW_PATH_REACHED)
    return path;
  const CwFunnelCorners *line = &navmesh->path_memory->corridor.line;
  g_array_append_val(path->points, start.at);
  for (uint32_t i = 0; i + 1 < line->count; i++)
    add_leg(path, navmesh, &line->items[i]);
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
