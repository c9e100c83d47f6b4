#include "nav/query/probe.h"

#include "nav/query/islands.h"

struct CwReach {
  CwNavmesh *navmesh;
  uint8_t *marks;
};

bool cw_probe_nearest(CwNavmesh *navmesh, CwVec3 point, double reach, CwVec3 *nearest) {
  CwWaypoint found = cw_graph_nearest(navmesh, point, reach, reach, CW_POLYGON_PRUNED);
  *nearest = found.at;
  return found.polygon != 0;
}

bool cw_probe_open_ground(CwNavmesh *navmesh, CwVec3 *point) {
  double largest = 0;
  for (CwPolygon polygon = {0}; cw_graph_next(navmesh, &polygon);) {
    double area = cw_polygon_area(navmesh, polygon) / cw_polygon_cost(navmesh, polygon);
    if (area > largest && cw_island_of(navmesh, polygon) == 0) {
      largest = area;
      *point = cw_detour_nearest_point(navmesh->detour, polygon.ref,
                                       cw_polygon_centre(navmesh, polygon));
    }
  }
  return largest > 0;
}

bool cw_probe_is_on_mesh(CwNavmesh *navmesh, CwVec3 point) {
  return cw_graph_locate(navmesh, point, CW_POLYGON_PRUNED).polygon != 0;
}

static bool is_open(CwPolygonRef polygon, const void *navmesh) {
  return cw_polygon_state(cw_graph_polygon(navmesh, polygon)) == CW_POLYGON_OPEN;
}

bool cw_probe_ray(CwNavmesh *navmesh, CwVec3 from, CwVec3 to, CwProbe *probe) {
  CwWaypoint start = cw_graph_locate(navmesh, from, CW_POLYGON_OPEN);
  if (!start.polygon)
    return false;
  cw_graph_number(navmesh);
  double fraction =
      cw_detour_walk(navmesh->detour, &start, to, navmesh->polygon_count, is_open, navmesh);
  *probe = (CwProbe){
      start.at,
      cw_detour_nearest_point(navmesh->detour, start.polygon, cw_mix(start.at, to, fraction)),
      fraction < 1};
  return true;
}

/* Of the open ground that is marked, or with no marks of all. It reads every polygon. */
static CwVec3 nearest_of_all(const CwNavmesh *navmesh, const uint8_t *marks, CwVec3 to) {
  CwVec3 nearest = {INFINITY, 0, 0};
  for (CwPolygon polygon = {0}; cw_graph_next(navmesh, &polygon);) {
    if ((marks && !marks[cw_polygon_number(polygon)]) || cw_polygon_is_link(polygon) ||
        cw_polygon_state(polygon) != CW_POLYGON_OPEN)
      continue;
    CwVec3 point = cw_detour_nearest_point(navmesh->detour, polygon.ref, to);
    nearest = cw_distance(point, to) < cw_distance(nearest, to) ? point : nearest;
  }
  return nearest;
}

bool cw_probe_nearest_open(CwNavmesh *navmesh, CwVec3 point, double reach, CwVec3 *nearest) {
  /* Detour goes over every place for a tile that is in reach, whether or not there is one. */
  if (pow(2 * reach / navmesh->lattice.tile_width, 2) > navmesh->lattice.max_tiles) {
    *nearest = nearest_of_all(navmesh, NULL, point);
    return isfinite(nearest->x) && cw_distance(*nearest, point) <= reach;
  }
  CwWaypoint found = cw_graph_nearest(navmesh, point, reach, reach, CW_POLYGON_OPEN);
  *nearest = found.at;
  return found.polygon != 0 && cw_distance(found.at, point) <= reach;
}

bool cw_probe_approach(CwNavmesh *navmesh, CwVec3 from, CwVec3 to, CwVec3 *nearest) {
  CwWaypoint start = cw_graph_locate(navmesh, from, CW_POLYGON_OPEN);
  if (!start.polygon)
    return false;
  g_autofree uint8_t *marks = cw_marks_new(navmesh);
  cw_marks_flood(navmesh, marks, start.polygon, CW_POLYGON_OPEN, true);
  *nearest = nearest_of_all(navmesh, marks, to);
  return true;
}

CwReach *cw_reach_new(CwNavmesh *navmesh) {
  CwReach *reach = g_new(CwReach, 1);
  *reach = (CwReach){navmesh, cw_marks_new(navmesh)};
  return reach;
}

void cw_reach_free(CwReach *reach) {
  g_free(reach->marks);
  g_free(reach);
}

bool cw_reach_add_start(CwReach *reach, CwVec3 start) {
  CwPolygonRef polygon = cw_graph_locate(reach->navmesh, start, CW_POLYGON_PRUNED).polygon;
  if (polygon)
    cw_marks_flood(reach->navmesh, reach->marks, polygon, CW_POLYGON_PRUNED, true);
  return polygon != 0;
}

bool cw_reach_includes(const CwReach *reach, CwVec3 point) {
  CwPolygonRef polygon = cw_graph_locate(reach->navmesh, point, CW_POLYGON_PRUNED).polygon;
  return polygon && reach->marks[cw_polygon_number(cw_graph_polygon(reach->navmesh, polygon))];
}
