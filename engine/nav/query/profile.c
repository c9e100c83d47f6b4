#include "nav/query/profile.h"

/* In metres. Points nearer to each other than this count as one. */
#define SHORTEST_STRETCH 0.02

typedef struct {
  CwElevationProfile *profile;
  const CwNavmesh *navmesh;
  CwVec3 from, to;
  double per_square; /* one over the square of its length */
} Leg;

/* Points come nearly in order, and the first stays first. */
static void add_point(const Leg *leg, CwElevation point) {
  CwElevationProfile *profile = leg->profile;
  profile->points =
      cw_reserve(profile->points, &profile->capacity, profile->count + 1, sizeof point);
  uint32_t place = profile->count++;
  for (; place > 1 && profile->points[place - 1].along > point.along; place--)
    profile->points[place] = profile->points[place - 1];
  profile->points[place] = point;
}

/* Adds the point where the leg crosses the line from `a` to `b`, which lie on its two sides. */
static void add_crossing(const Leg *leg, CwVec3 a, double a_side, CwVec3 b, double b_side) {
  CwVec3 at = cw_mix(a, b, a_side / (a_side - b_side));
  double along = ((at.x - leg->from.x) * (leg->to.x - leg->from.x) +
                  (at.z - leg->from.z) * (leg->to.z - leg->from.z)) *
                 leg->per_square;
  double nearest_end = MIN(along, 1 - along);
  if (nearest_end > 0 &&
      nearest_end * nearest_end > SHORTEST_STRETCH * SHORTEST_STRETCH * leg->per_square)
    add_point(leg, (CwElevation){along, at.y});
}

/* Two triangles run along the edge between them in opposite directions, so it counts once. */
static void cross_detail(const Leg *leg, CwPolygon polygon) {
  const CwTileData *data = &polygon.slot->data;
  const CwTileDetail *detail = &data->details[polygon.index];
  int corners = polygon.data->corner_count;
  CwVec3 vertices[CW_POLYGON_CORNERS + UINT8_MAX];
  double sides[CW_POLYGON_CORNERS + UINT8_MAX];
  for (int i = 0; i < corners + detail->vertex_count; i++) {
    const float *at = i < corners ? data->vertices[polygon.data->vertices[i]]
                                  : data->detail_vertices[detail->first_vertex + i - corners];
    vertices[i] = cw_add(leg->navmesh->origin, cw_vec3(at[0], at[1], at[2]));
    sides[i] = cw_leftness(leg->from, leg->to, vertices[i]);
  }
  for (uint32_t i = 0; i < detail->triangle_count; i++) {
    const uint8_t *triangle = data->detail_triangles[detail->first_triangle + i];
    for (int edge = 0, previous = 2; edge < 3; previous = edge++) {
      int a = triangle[previous], b = triangle[edge];
      /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): tiles are checked. */
      if (sides[a] <= 0 && sides[b] >= 0 && sides[a] < sides[b])
        add_crossing(leg, vertices[a], sides[a], vertices[b], sides[b]);
    }
  }
}

/* Douglas and Peucker's simplification of the points after `first` up to `last`, which it moves to
 * follow those that are kept. */
static void keep_what_shows(CwElevationProfile *profile, uint32_t first, uint32_t last) {
  CwElevation *points = profile->points, end = points[last];
  while (first < last) {
    CwElevation start = points[profile->count - 1];
    double gradient = (end.y - start.y) / MAX(end.along - start.along, 1e-9),
           most = CW_STRAY_UPRIGHT;
    uint32_t worst = last;
    for (uint32_t i = first + 1; i < last; i++) {
      double stray = fabs(start.y + (points[i].along - start.along) * gradient - points[i].y);
      worst = stray > most ? i : worst;
      most = MAX(most, stray);
    }
    if (worst == last)
      points[profile->count++] = end;
    else
      keep_what_shows(profile, first, worst);
    first = worst;
  }
}

void cw_profile_measure(CwElevationProfile *profile, const CwNavmesh *navmesh,
                        const CwCorridor *corridor, const CwFunnelCorner *from) {
  const CwFunnelCorner *to = from + 1;
  CwVec3 way = cw_subtract(to->at, from->at);
  Leg leg = {profile, navmesh, from->at, to->at, 1 / (way.x * way.x + way.z * way.z)};
  profile->count = 0;
  add_point(&leg, (CwElevation){0, from->at.y});
  bool is_level = way.y == 0;
  for (uint32_t step = from->step; is_level && step < to->step; step++)
    is_level = cw_portal_row(navmesh, cw_corridor_polygon(corridor, step))->is_level;
  for (uint32_t step = from->step; !is_level && step < to->step; step++)
    cross_detail(&leg, cw_graph_polygon(navmesh, cw_corridor_polygon(corridor, step)));
  add_point(&leg, (CwElevation){1, to->at.y});
  uint32_t last = profile->count - 1;
  profile->count = 1;
  keep_what_shows(profile, 0, last);
}
