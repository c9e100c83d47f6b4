/* Finding places on the crowd mesh, and moving over them. */
#include "nav/crowd/crowd_mesh.h"

#include "base/size_limits.h"

#define SQUARE_SIDE 8.0
/* In metres: how far beside an opening a step may leave a polygon, and still pass through it. */
#define OPENING_SLACK 0.002
#define WELL_INSIDE 1e-3 /* of a triangle, as the least of a point's weights */
#define MOST_SLIDES 3
#define MOST_CROSSINGS 4096

static int square_of(double coordinate) {
  return (int)floor(CLAMP(coordinate, -2 * CW_MAX_COORDINATE, 2 * CW_MAX_COORDINATE) / SQUARE_SIDE);
}

/* Squares far apart may share a key, which costs only time. */
static void *square_key(int x, int z) {
  return GUINT_TO_POINTER((unsigned)z * 65521U + (unsigned)x);
}

static void add_to_square(CwCrowdMesh *mesh, void *key, uint32_t polygon) {
  GArray *polygons = g_hash_table_lookup(mesh->squares, key);
  if (!polygons) {
    polygons = g_array_new(FALSE, FALSE, sizeof polygon);
    g_hash_table_insert(mesh->squares, key, polygons);
  }
  g_array_append_val(polygons, polygon);
}

void cw_crowd_mesh_index(CwCrowdMesh *mesh) {
  mesh->squares = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
  for (uint32_t i = 0; i < mesh->polygon_count; i++) {
    CwBox box = mesh->polygons[i].bounds;
    for (int z = square_of(box.low.z); mesh->polygons[i].count && z <= square_of(box.high.z); z++)
      for (int x = square_of(box.low.x); x <= square_of(box.high.x); x++)
        add_to_square(mesh, square_key(x, z), i);
  }
}

GArray *cw_crowd_mesh_near(const CwCrowdMesh *mesh, CwVec3 point, double across) {
  GArray *found = g_array_sized_new(FALSE, FALSE, sizeof(uint32_t), 16);
  CwBox box = {{point.x - across, -INFINITY, point.z - across},
               {point.x + across, INFINITY, point.z + across}};
  for (int z = square_of(box.low.z); z <= square_of(box.high.z); z++) {
    for (int x = square_of(box.low.x); x <= square_of(box.high.x); x++) {
      const GArray *polygons = g_hash_table_lookup(mesh->squares, square_key(x, z));
      for (guint i = 0; polygons && i < polygons->len; i++)
        if (cw_box_overlaps(mesh->polygons[g_array_index(polygons, uint32_t, i)].bounds, box))
          g_array_append_val(found, g_array_index(polygons, uint32_t, i));
    }
  }
  return found;
}

/* Returns the least of the point's weights, which is negative outside the triangle. */
static inline double height_in(const CwGroundTriangle *triangle, CwVec2 point, double *height) {
  const CwVec3 *corners = triangle->corners;
  CwVec2 first = cw_xz(corners[0]), offset = cw_vec2_between(first, point);
  CwVec2 b = cw_vec2_between(first, cw_xz(corners[1])),
         c = cw_vec2_between(first, cw_xz(corners[2]));
  double area = cw_vec2_cross(b, c);
  if (fabs(area) < 1e-9)
    return -INFINITY;
  double u = cw_vec2_cross(offset, c) / area, v = cw_vec2_cross(b, offset) / area;
  *height = corners[0].y + CLAMP(u, 0, 1) * (corners[1].y - corners[0].y) +
            CLAMP(v, 0, 1) * (corners[2].y - corners[0].y);
  return MIN(MIN(u, v), 1 - u - v);
}

static void find_height(const CwCrowdMesh *mesh, CwSpot *spot) {
  CwRun run = mesh->polygons[spot->polygon].triangles;
  CwVec2 point = cw_xz(spot->at);
  double height = 0, best = -INFINITY;
  if (spot->triangle >= run.first && spot->triangle < run.end)
    best = height_in(&mesh->triangles[spot->triangle], point, &spot->at.y);
  for (uint32_t i = run.first; i < run.end && best < -1e-6; i++) {
    double inside = height_in(&mesh->triangles[i], point, &height);
    if (inside > best) {
      best = inside;
      spot->at.y = height;
      spot->triangle = i;
    }
  }
}

CwSpot cw_crowd_mesh_nearest_on(const CwCrowdMesh *mesh, uint32_t polygon, CwVec3 point) {
  const CwCrowdPolygon *outline = &mesh->polygons[polygon];
  CwVec2 wanted = cw_xz(point), nearest = wanted;
  double least = INFINITY;
  for (int i = 0; i < outline->count; i++) {
    if (cw_vec2_dot(outline->normals[i], cw_vec2_between(outline->corners[i], wanted)) <= 0)
      continue;
    CwVec2 on_edge =
        cw_vec2_nearest(outline->corners[i], outline->corners[(i + 1) % outline->count], wanted);
    if (cw_vec2_distance(on_edge, wanted) < least) {
      least = cw_vec2_distance(on_edge, wanted);
      nearest = on_edge;
    }
  }
  CwSpot spot = {cw_vec2_raise(nearest, outline->bounds.low.y), polygon};
  find_height(mesh, &spot);
  return spot;
}

CwSpot cw_crowd_mesh_locate(const CwCrowdMesh *mesh, CwVec3 point, double across, double upright) {
  g_autoptr(GArray) near = cw_crowd_mesh_near(mesh, point, across);
  CwSpot best = {point, CW_NO_POLYGON};
  double least = INFINITY;
  for (guint i = 0; i < near->len; i++) {
    CwSpot spot = cw_crowd_mesh_nearest_on(mesh, g_array_index(near, uint32_t, i), point);
    double sideways = cw_distance_across(spot.at, point), rise = fabs(spot.at.y - point.y);
    /* The mesh only roughly follows the ground, so height counts for less. */
    if (sideways <= across && rise <= upright && sideways + rise / 2 < least) {
      least = sideways + rise / 2;
      best = spot;
    }
  }
  return best;
}

/* The fraction of a step after which it leaves the polygon, or 1, and the edge's normal there. */
static inline double leave(const CwCrowdPolygon *polygon, CwVec2 from, CwVec2 step,
                           CwVec2 *normal) {
  double least = 1;
  for (int i = 0; i < polygon->count; i++) {
    double outward = cw_vec2_dot(polygon->normals[i], step),
           room = cw_vec2_dot(polygon->normals[i], cw_vec2_between(from, polygon->corners[i]));
    if (outward > 1e-9 && room < least * outward) {
      least = room / outward;
      *normal = polygon->normals[i];
    }
  }
  return least;
}

/* One who is caught in a closing door may walk out of it. */
static uint32_t polygon_beyond(const CwCrowdMesh *mesh, const bool *shut, uint32_t polygon,
                               CwVec2 at, CwVec2 step) {
  CwRun run = mesh->polygons[polygon].openings;
  uint32_t beyond = CW_NO_POLYGON;
  double least = OPENING_SLACK * OPENING_SLACK;
  for (uint32_t i = run.first; i < run.end; i++) {
    const CwOpening *opening = &mesh->openings[i];
    if (cw_vec2_dot(opening->normal, step) <= 1e-9 || (shut[opening->to] && !shut[polygon]))
      continue;
    CwVec2 miss = cw_vec2_between(at, cw_vec2_nearest(opening->ends[0], opening->ends[1], at));
    if (cw_vec2_dot(miss, miss) < least) {
      least = cw_vec2_dot(miss, miss);
      beyond = opening->to;
    }
  }
  return beyond;
}

static inline CwStraightWalk walk(const CwCrowdMesh *mesh, const bool *shut, uint32_t polygon,
                                  CwVec2 from, CwVec2 step, CwVec2 *wall) {
  CwStraightWalk done = {0, 0, polygon};
  for (int crossing = 0; crossing < MOST_CROSSINGS; crossing++) {
    const CwCrowdPolygon *within = &mesh->polygons[done.polygon];
    double fraction = leave(within, from, step, wall);
    fraction = MAX(fraction, done.fraction);
    done.cost += (fraction - done.fraction) * within->cost;
    done.fraction = fraction;
    uint32_t next = fraction < 1 ? polygon_beyond(mesh, shut, done.polygon,
                                                  cw_vec2_step(from, step, fraction), step)
                                 : CW_NO_POLYGON;
    if (next == CW_NO_POLYGON)
      break;
    done.polygon = next;
  }
  return done;
}

CwSpot cw_crowd_mesh_slide(const CwCrowdMesh *mesh, const bool *shut, CwSpot from, CwVec2 step) {
  CwVec2 at = cw_xz(from.at), wall = {0};
  for (int slide = 0; slide < MOST_SLIDES; slide++) {
    CwStraightWalk done = walk(mesh, shut, from.polygon, at, step, &wall);
    at = cw_vec2_step(at, step, done.fraction);
    /* Detour rounds where seams meet, so an opening may reach a little past its neighbour. */
    if (done.polygon != from.polygon)
      at = cw_xz(cw_crowd_mesh_nearest_on(mesh, done.polygon, cw_vec2_raise(at, 0)).at);
    from.polygon = done.polygon;
    if (done.fraction >= 1)
      break;
    step = cw_vec2_scale(cw_vec2_step(step, wall, -cw_vec2_dot(step, wall)), 1 - done.fraction);
  }
  from.at = cw_vec2_raise(at, from.at.y);
  find_height(mesh, &from);
  return from;
}

void cw_crowd_mesh_move(const CwCrowdMesh *mesh, const bool *shut, CwSpot *spot, CwVec2 step) {
  CwRun run = mesh->polygons[spot->polygon].triangles;
  CwVec2 to = cw_vec2_step(cw_xz(spot->at), step, 1);
  double height = 0;
  if (spot->triangle >= run.first && spot->triangle < run.end &&
      height_in(&mesh->triangles[spot->triangle], to, &height) > WELL_INSIDE)
    spot->at = cw_vec2_raise(to, height);
  else
    *spot = cw_crowd_mesh_slide(mesh, shut, *spot, step);
}

CwStraightWalk cw_crowd_mesh_cast(const CwCrowdMesh *mesh, const bool *shut, CwSpot from,
                                  CwVec2 to) {
  CwVec2 step = cw_vec2_between(cw_xz(from.at), to), wall;
  CwStraightWalk done = walk(mesh, shut, from.polygon, cw_xz(from.at), step, &wall);
  double length = cw_vec2_length(step);
  done.cost *= length;
  /* A goal on the mesh's very edge is reached. */
  if ((1 - done.fraction) * length < OPENING_SLACK)
    done.fraction = 1;
  return done;
}
