#include "nav/query/islands.h"

#include "base/disjoint_sets.h"
#include "nav/bake/markers.h"

typedef struct {
  uint32_t root;
  double area;
} Island;

static uint32_t *join_polygons(const CwNavmesh *navmesh) {
  uint32_t *parents = cw_sets_new(navmesh->polygon_count);
  for (CwPolygon polygon = {0}; cw_graph_next(navmesh, &polygon);)
    CW_EACH_PORTAL (portal, polygon) {
      CwPolygon other = cw_graph_polygon(navmesh, portal->to);
      if (cw_polygon_state(polygon) == CW_POLYGON_PRUNED ||
          cw_polygon_state(other) == CW_POLYGON_PRUNED)
        continue;
      cw_sets_join(parents, cw_polygon_number(polygon), cw_polygon_number(other));
    }
  return parents;
}

static int larger_first(const void *a, const void *b) {
  double one = ((const Island *)a)->area, other = ((const Island *)b)->area;
  return (one < other) - (one > other);
}

static void find_islands(CwNavmesh *navmesh) {
  if (navmesh->islands)
    return;
  cw_graph_number(navmesh);
  g_autofree uint32_t *parents = join_polygons(navmesh);
  g_autofree double *areas = g_new0(double, navmesh->polygon_count + 1);
  for (CwPolygon polygon = {0}; cw_graph_next(navmesh, &polygon);)
    if (cw_polygon_state(polygon) != CW_POLYGON_PRUNED && !cw_polygon_is_link(polygon))
      areas[cw_sets_find(parents, cw_polygon_number(polygon))] +=
          cw_polygon_area(navmesh, polygon) + DBL_MIN;

  g_autoptr(GArray) islands = g_array_new(FALSE, FALSE, sizeof(Island));
  navmesh->islands = g_new0(uint32_t, navmesh->polygon_count + 1);
  for (uint32_t i = 0; i < navmesh->polygon_count; i++) {
    Island island = {i, areas[i]};
    navmesh->islands[i] = CW_NO_ISLAND;
    if (island.area > 0)
      g_array_append_val(islands, island);
  }
  g_array_sort(islands, larger_first);
  for (guint i = 0; i < islands->len; i++)
    navmesh->islands[g_array_index(islands, Island, i).root] = i;
  for (uint32_t i = 0; i < navmesh->polygon_count; i++)
    navmesh->islands[i] = navmesh->islands[cw_sets_find(parents, i)];
  navmesh->island_count = islands->len;
}

size_t cw_islands_count(CwNavmesh *navmesh) {
  find_islands(navmesh);
  return navmesh->island_count;
}

uint32_t cw_island_of(CwNavmesh *navmesh, CwPolygon polygon) {
  find_islands(navmesh);
  return navmesh->islands[cw_polygon_number(polygon)];
}

uint8_t *cw_marks_new(CwNavmesh *navmesh) {
  cw_graph_number(navmesh);
  return g_new0(uint8_t, navmesh->polygon_count + 1);
}

void cw_marks_flood(const CwNavmesh *navmesh, uint8_t *marks, CwPolygonRef start,
                    CwPolygonState worst, uint8_t mark) {
  g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof start);
  uint8_t *first = &marks[cw_polygon_number(cw_graph_polygon(navmesh, start))];
  if (*first)
    return;
  *first = mark;
  g_array_append_val(waiting, start);
  for (guint next = 0; next < waiting->len; next++) {
    CwPolygon polygon = cw_graph_polygon(navmesh, g_array_index(waiting, CwPolygonRef, next));
    CW_EACH_PORTAL (portal, polygon) {
      CwPolygon other = cw_graph_polygon(navmesh, portal->to);
      if (marks[cw_polygon_number(other)] || cw_polygon_state(other) > worst)
        continue;
      marks[cw_polygon_number(other)] = mark;
      g_array_append_val(waiting, other.ref);
    }
  }
}

void cw_islands_prune(CwNavmesh *navmesh) {
  g_autoptr(GArray) starts = cw_markers_find(navmesh->bake, &cw_player_start_type);
  g_autofree uint8_t *reached = cw_marks_new(navmesh);
  bool any = false;
  for (guint i = 0; i < starts->len; i++) {
    CwWaypoint start = cw_graph_locate(navmesh, cw_part_at(g_array_index(starts, CwPartRef, i)),
                                       CW_POLYGON_CLOSED_DOOR);
    if (start.polygon)
      cw_marks_flood(navmesh, reached, start.polygon, CW_POLYGON_CLOSED_DOOR, true);
    any |= start.polygon != 0;
  }
  for (CwPolygon polygon = {0}; any && cw_graph_next(navmesh, &polygon);)
    if (!reached[cw_polygon_number(polygon)])
      cw_polygon_set_state(polygon, CW_POLYGON_PRUNED);
  cw_graph_forget(navmesh);
}
