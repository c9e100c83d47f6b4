/* Finding places on the walkways, and moving over them. */
#include "nav/walkways.h"

#include "base/size_limits.h"

#define SQUARE_SIDE 8.0
/* In metres: how far beside an opening a step may leave a patch, and still pass through it. */
#define OPENING_SLACK 0.002
#define MOST_SLIDES 3
#define MOST_CROSSINGS 4096

static int square_of(double coordinate) {
  return (int)floor(CLAMP(coordinate, -2 * CW_MAX_COORDINATE, 2 * CW_MAX_COORDINATE) / SQUARE_SIDE);
}

/* Squares far apart may share a key, which costs only time. */
static void *square_key(int x, int z) {
  return GUINT_TO_POINTER((unsigned)z * 65521U + (unsigned)x);
}

static void add_to_square(CwWalkways *ways, void *key, uint32_t patch) {
  GArray *patches = g_hash_table_lookup(ways->squares, key);
  if (!patches) {
    patches = g_array_new(FALSE, FALSE, sizeof patch);
    g_hash_table_insert(ways->squares, key, patches);
  }
  g_array_append_val(patches, patch);
}

void cw_walkways_index(CwWalkways *ways) {
  ways->squares = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
  for (uint32_t i = 0; i < ways->patch_count; i++) {
    CwBox box = ways->patches[i].bounds;
    for (int z = square_of(box.low.z); ways->patches[i].count && z <= square_of(box.high.z); z++)
      for (int x = square_of(box.low.x); x <= square_of(box.high.x); x++)
        add_to_square(ways, square_key(x, z), i);
  }
}

GArray *cw_walkways_near(const CwWalkways *ways, CwVec3 point, double across) {
  GArray *found = g_array_sized_new(FALSE, FALSE, sizeof(uint32_t), 16);
  CwBox box = {{point.x - across, -INFINITY, point.z - across},
               {point.x + across, INFINITY, point.z + across}};
  for (int z = square_of(box.low.z); z <= square_of(box.high.z); z++) {
    for (int x = square_of(box.low.x); x <= square_of(box.high.x); x++) {
      const GArray *patches = g_hash_table_lookup(ways->squares, square_key(x, z));
      for (guint i = 0; patches && i < patches->len; i++)
        if (cw_box_overlaps(ways->patches[g_array_index(patches, uint32_t, i)].bounds, box))
          g_array_append_val(found, g_array_index(patches, uint32_t, i));
    }
  }
  return found;
}

/* Returns the least of the point's weights, which is negative outside the triangle. */
static inline double height_in(const CwGroundTriangle *triangle, CwFlat point, double *height) {
  const CwVec3 *corners = triangle->corners;
  CwFlat first = cw_flat(corners[0]), offset = cw_flat_between(first, point);
  CwFlat b = cw_flat_between(first, cw_flat(corners[1])),
         c = cw_flat_between(first, cw_flat(corners[2]));
  double area = cw_flat_cross(b, c);
  if (fabs(area) < 1e-9)
    return -INFINITY;
  double u = cw_flat_cross(offset, c) / area, v = cw_flat_cross(b, offset) / area;
  *height = corners[0].y + CLAMP(u, 0, 1) * (corners[1].y - corners[0].y) +
            CLAMP(v, 0, 1) * (corners[2].y - corners[0].y);
  return MIN(MIN(u, v), 1 - u - v);
}

static void find_height(const CwWalkways *ways, CwSpot *spot) {
  CwRun run = ways->patches[spot->patch].triangles;
  CwFlat point = cw_flat(spot->at);
  double height = 0, best = -INFINITY;
  if (spot->triangle >= run.first && spot->triangle < run.end)
    best = height_in(&ways->triangles[spot->triangle], point, &spot->at.y);
  for (uint32_t i = run.first; i < run.end && best < -1e-6; i++) {
    double inside = height_in(&ways->triangles[i], point, &height);
    if (inside > best) {
      best = inside;
      spot->at.y = height;
      spot->triangle = i;
    }
  }
}

CwSpot cw_walkways_nearest_on(const CwWalkways *ways, uint32_t patch, CwVec3 point) {
  const CwPatch *outline = &ways->patches[patch];
  CwFlat wanted = cw_flat(point), nearest = wanted;
  double least = INFINITY;
  for (int i = 0; i < outline->count; i++) {
    if (cw_flat_dot(outline->normals[i], cw_flat_between(outline->corners[i], wanted)) <= 0)
      continue;
    CwFlat on_edge =
        cw_flat_nearest(outline->corners[i], outline->corners[(i + 1) % outline->count], wanted);
    if (cw_flat_distance(on_edge, wanted) < least) {
      least = cw_flat_distance(on_edge, wanted);
      nearest = on_edge;
    }
  }
  CwSpot spot = {cw_flat_raise(nearest, outline->bounds.low.y), patch};
  find_height(ways, &spot);
  return spot;
}

CwSpot cw_walkways_locate(const CwWalkways *ways, CwVec3 point, double across, double upright) {
  g_autoptr(GArray) near = cw_walkways_near(ways, point, across);
  CwSpot best = {point, CW_NO_PATCH};
  double least = INFINITY;
  for (guint i = 0; i < near->len; i++) {
    CwSpot spot = cw_walkways_nearest_on(ways, g_array_index(near, uint32_t, i), point);
    double sideways = cw_distance_across(spot.at, point), rise = fabs(spot.at.y - point.y);
    /* The mesh only roughly follows the ground, so height counts for less. */
    if (sideways <= across && rise <= upright && sideways + rise / 2 < least) {
      least = sideways + rise / 2;
      best = spot;
    }
  }
  return best;
}

/* The share of a step after which it leaves the patch, or 1, and the edge's normal there. */
static inline double leave(const CwPatch *patch, CwFlat from, CwFlat step, CwFlat *normal) {
  double least = 1;
  for (int i = 0; i < patch->count; i++) {
    double outward = cw_flat_dot(patch->normals[i], step),
           room = cw_flat_dot(patch->normals[i], cw_flat_between(from, patch->corners[i]));
    if (outward > 1e-9 && room < least * outward) {
      least = room / outward;
      *normal = patch->normals[i];
    }
  }
  return least;
}

/* One who is caught in a closing door may walk out of it. */
static uint32_t patch_beyond(const CwWalkways *ways, const bool *shut, uint32_t patch, CwFlat at,
                             CwFlat step) {
  CwRun run = ways->patches[patch].openings;
  uint32_t beyond = CW_NO_PATCH;
  double least = OPENING_SLACK * OPENING_SLACK;
  for (uint32_t i = run.first; i < run.end; i++) {
    const CwOpening *opening = &ways->openings[i];
    if (cw_flat_dot(opening->normal, step) <= 1e-9 || (shut[opening->to] && !shut[patch]))
      continue;
    CwFlat miss = cw_flat_between(at, cw_flat_nearest(opening->ends[0], opening->ends[1], at));
    if (cw_flat_dot(miss, miss) < least) {
      least = cw_flat_dot(miss, miss);
      beyond = opening->to;
    }
  }
  return beyond;
}

static inline CwStraightWalk walk(const CwWalkways *ways, const bool *shut, uint32_t patch,
                                  CwFlat from, CwFlat step, CwFlat *wall) {
  CwStraightWalk done = {0, 0, patch};
  for (int crossing = 0; crossing < MOST_CROSSINGS; crossing++) {
    const CwPatch *within = &ways->patches[done.patch];
    double share = leave(within, from, step, wall);
    share = MAX(share, done.share);
    done.cost += (share - done.share) * within->cost;
    done.share = share;
    uint32_t next =
        share < 1 ? patch_beyond(ways, shut, done.patch, cw_flat_step(from, step, share), step)
                  : CW_NO_PATCH;
    if (next == CW_NO_PATCH)
      break;
    done.patch = next;
  }
  return done;
}

CwSpot cw_walkways_slide(const CwWalkways *ways, const bool *shut, CwSpot from, CwFlat step) {
  CwFlat at = cw_flat(from.at), wall = {0};
  for (int slide = 0; slide < MOST_SLIDES; slide++) {
    CwStraightWalk done = walk(ways, shut, from.patch, at, step, &wall);
    at = cw_flat_step(at, step, done.share);
    /* Detour rounds where seams meet, so an opening may reach a little past its neighbour. */
    if (done.patch != from.patch)
      at = cw_flat(cw_walkways_nearest_on(ways, done.patch, cw_flat_raise(at, 0)).at);
    from.patch = done.patch;
    if (done.share >= 1)
      break;
    step = cw_flat_scale(cw_flat_step(step, wall, -cw_flat_dot(step, wall)), 1 - done.share);
  }
  from.at = cw_flat_raise(at, from.at.y);
  find_height(ways, &from);
  return from;
}

CwStraightWalk cw_walkways_cast(const CwWalkways *ways, const bool *shut, CwSpot from, CwFlat to) {
  CwFlat step = cw_flat_between(cw_flat(from.at), to), wall;
  CwStraightWalk done = walk(ways, shut, from.patch, cw_flat(from.at), step, &wall);
  double length = cw_flat_length(step);
  done.cost *= length;
  /* A goal on the mesh's very edge is reached. */
  if ((1 - done.share) * length < OPENING_SLACK)
    done.share = 1;
  return done;
}
