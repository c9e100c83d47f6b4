#include "nav/query/vicinity.h"

#include "nav/query/portals.h"

#define HAIR 1e-3 /* metres */
#define MOST_THROWS 1000

static CwVec3 nearest_between(CwVec3 a, CwVec3 b, CwVec3 point) {
  return cw_mix(a, b, cw_fraction_nearest(a, b, point));
}

static bool leads_on(const CwNavmesh *navmesh, const CwPortal *portal) {
  return portal->kind != CW_PORTAL_LINK &&
         cw_polygon_state(cw_graph_polygon(navmesh, portal->to)) == CW_POLYGON_OPEN;
}

/* The CwPolygonRef of each, breadth first. */
static GArray *flood(const CwNavmesh *navmesh, CwPolygonRef start, CwVec3 centre, double reach) {
  GArray *found = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof start), &start, 1);
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  g_hash_table_add(seen, GUINT_TO_POINTER(start));
  for (guint i = 0; i < found->len; i++) {
    const CwPortalRow *row = cw_portal_row(navmesh, g_array_index(found, CwPolygonRef, i));
    for (const CwPortal *portal = row->portals; portal < row->end; portal++)
      if (leads_on(navmesh, portal) &&
          cw_distance_across(nearest_between(portal->left, portal->right, centre), centre) <=
              reach &&
          g_hash_table_add(seen, GUINT_TO_POINTER(portal->to)))
        g_array_append_val(found, portal->to);
  }
  return found;
}

/* The first stretch of an edge, from `from` on, that is open; as fractions of it. */
static void next_opening(const CwNavmesh *navmesh, CwPolygon polygon, int edge, double from,
                         double opening[2]) {
  CwVec3 a = cw_polygon_corner(navmesh, polygon, edge),
         b = cw_polygon_corner(navmesh, polygon, edge + 1);
  const CwPortal *portal = cw_portal_row(navmesh, polygon.ref)->portals;
  opening[0] = opening[1] = 1;
  CW_EACH_PORTAL (source, polygon) {
    double low = cw_fraction_nearest(a, b, portal->left),
           high = cw_fraction_nearest(a, b, portal->right);
    if (source->edge == edge && leads_on(navmesh, portal) && high > from && low < opening[0]) {
      opening[0] = low;
      opening[1] = high;
    }
    portal++;
  }
}

static void try_walls(const CwNavmesh *navmesh, CwPolygon polygon, int edge, double *reach,
                      CwProbe *probe) {
  CwVec3 a = cw_polygon_corner(navmesh, polygon, edge),
         b = cw_polygon_corner(navmesh, polygon, edge + 1);
  double opening[2] = {0, 0};
  while (opening[1] < 1) {
    double from = opening[1];
    next_opening(navmesh, polygon, edge, from, opening);
    CwVec3 nearest = nearest_between(cw_mix(a, b, from), cw_mix(a, b, opening[0]), probe->start);
    if ((opening[0] - from) * cw_distance_across(a, b) > HAIR &&
        cw_distance_across(nearest, probe->start) < *reach) {
      *reach = cw_distance_across(nearest, probe->start);
      *probe = (CwProbe){probe->start, nearest, true};
    }
  }
}

bool cw_probe_wall(CwNavmesh *navmesh, CwVec3 from, double reach, CwProbe *probe) {
  CwWaypoint start = cw_graph_locate(navmesh, from, CW_POLYGON_OPEN);
  if (!start.polygon)
    return false;
  *probe = (CwProbe){start.at, start.at};
  g_autoptr(GArray) near = flood(navmesh, start.polygon, start.at, reach);
  for (guint i = 0; i < near->len; i++) {
    CwPolygon polygon = cw_graph_polygon(navmesh, g_array_index(near, CwPolygonRef, i));
    for (int edge = 0; edge < polygon.data->corner_count; edge++)
      try_walls(navmesh, polygon, edge, &reach, probe);
  }
  return true;
}

/* Seen from above. */
static CwVec3 nearest_on(const CwNavmesh *navmesh, CwPolygon polygon, CwVec3 point) {
  CwVec3 nearest = point;
  double least = INFINITY;
  for (int i = 0; i < polygon.data->corner_count; i++) {
    CwVec3 a = cw_polygon_corner(navmesh, polygon, i),
           b = cw_polygon_corner(navmesh, polygon, i + 1), on_edge = nearest_between(a, b, point);
    if (cw_leftness(a, b, point) > 0 && cw_distance_across(on_edge, point) < least) {
      least = cw_distance_across(on_edge, point);
      nearest = on_edge;
    }
  }
  return nearest;
}

bool cw_probe_move(CwNavmesh *navmesh, CwVec3 from, CwVec3 to, CwProbe *probe) {
  CwWaypoint start = cw_graph_locate(navmesh, from, CW_POLYGON_OPEN), best = start;
  if (!start.polygon)
    return false;
  g_autoptr(GArray) near = flood(navmesh, start.polygon, cw_mix(start.at, to, 0.5),
                                 cw_distance_across(start.at, to) / 2 + HAIR);
  for (guint i = 0; i < near->len; i++) {
    CwPolygon polygon = cw_graph_polygon(navmesh, g_array_index(near, CwPolygonRef, i));
    CwVec3 nearest = nearest_on(navmesh, polygon, to);
    if (cw_distance_across(nearest, to) < cw_distance_across(best.at, to))
      best = (CwWaypoint){nearest, polygon.ref};
  }
  best.at.y = cw_detour_nearest_point(navmesh->detour, best.polygon,
                                      cw_vec3(best.at.x, start.at.y, best.at.z))
                  .y;
  *probe = (CwProbe){start.at, best.at, cw_distance_across(best.at, to) > HAIR};
  return true;
}

static CwBox box_within(const CwNavmesh *navmesh, CwPolygonRef ref, CwVec3 centre, double reach) {
  CwPolygon polygon = cw_graph_polygon(navmesh, ref);
  CwBox box = cw_box_empty();
  for (int i = 0; i < polygon.data->corner_count; i++)
    box = cw_box_add(box, cw_polygon_corner(navmesh, polygon, i));
  return cw_box_clip(box, cw_box_grow((CwBox){centre, centre}, reach));
}

static double area_under(CwBox box) {
  return MAX(0, box.high.x - box.low.x) * MAX(0, box.high.z - box.low.z);
}

/* SplitMix64. */
static double next_fraction(uint64_t *state) {
  uint64_t bits = *state += 0x9e3779b97f4a7c15U;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
  return (double)((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

/* Rejection sampling, in the boxes round the polygons. */
bool cw_probe_random(CwNavmesh *navmesh, CwVec3 from, double reach, uint64_t seed, CwVec3 *point) {
  CwWaypoint start = cw_graph_locate(navmesh, from, CW_POLYGON_OPEN);
  if (!start.polygon)
    return false;
  g_autoptr(GArray) near = flood(navmesh, start.polygon, start.at, reach);
  const CwPolygonRef *refs = &g_array_index(near, CwPolygonRef, 0);
  g_autofree double *sums = g_new0(double, near->len + 1);
  for (guint i = 0; i < near->len; i++)
    sums[i + 1] = sums[i] + area_under(box_within(navmesh, refs[i], start.at, reach));
  *point = start.at;
  for (int throws = 0; throws < MOST_THROWS; throws++) {
    double drawn = next_fraction(&seed) * sums[near->len];
    guint index = 0;
    while (index + 1 < near->len && sums[index + 1] <= drawn)
      index++;
    CwBox box = box_within(navmesh, refs[index], start.at, reach);
    CwVec3 at = cw_mix(box.low, box.high, next_fraction(&seed));
    at.z = cw_mix(box.low, box.high, next_fraction(&seed)).z;
    if (cw_distance_across(at, start.at) <= reach &&
        cw_distance_across(nearest_on(navmesh, cw_graph_polygon(navmesh, refs[index]), at), at) ==
            0) {
      *point = cw_detour_nearest_point(navmesh->detour, refs[index], at);
      break;
    }
  }
  return true;
}
