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

bool cw_probe_ray(CwNavmesh *navmesh, CwVec3 from, CwVec3 to, CwProbe *probe) {
  CwWaypoint start = cw_graph_locate(navmesh, from, CW_POLYGON_OPEN);
  if (!start.polygon)
    return false;
  cw_graph_number(navmesh);
  g_autoptr(GArray) corridor = g_array_new(FALSE, FALSE, sizeof(CwPolygonRef));
  double fraction = cw_detour_walk(navmesh->detour, start, to, navmesh->polygon_count, corridor);
  CwPolygonRef last =
      corridor->len > 0 ? g_array_index(corridor, CwPolygonRef, corridor->len - 1) : start.polygon;
  *probe = (CwProbe){start.at,
                     cw_detour_nearest_point(navmesh->detour, last, cw_mix(start.at, to, fraction)),
                     fraction < 1};
  return true;
}

bool cw_probe_wall(CwNavmesh *navmesh, CwVec3 from, double reach, CwProbe *probe) {
  CwWaypoint start = cw_graph_locate(navmesh, from, CW_POLYGON_OPEN);
  if (!start.polygon)
    return false;
  CwVec3 wall;
  bool hit = cw_detour_nearest_wall(navmesh->detour, start, reach, &wall);
  *probe = (CwProbe){start.at, hit ? wall : start.at, hit};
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
