#include "tools/opening.h"

#include "world/ray.h"

/* In metres. */
#define WIDEST 6.0
#define HIGHEST 8.0
#define KNEE 0.7       /* the height at which it looks for walls */
#define THICKEST 2.5   /* a deeper opening is a passage, and the door stays where it is put */
#define SAME_WIDTH 0.3 /* and so the same wall, however rough */
#define PROBE_STEP 0.05
#define DIRECTIONS 12

/* Between the walls on both sides of a point; INFINITY if either is missing, or askew. */
static double width_at(const CwLevel *level, CwVec3 point, CwVec3 across, CwVec3 sides[2]) {
  double width = 0;
  for (int side = 0; side < 2; side++) {
    CwRay ray = {point, cw_scale(across, side ? 1 : -1)};
    CwHit hit;
    if (!cw_level_cast(level, ray, WIDEST - width, CW_RAY_SOLID | CW_RAY_SHAPES, &hit) ||
        cw_dot(hit.normal, ray.direction) > -0.8)
      return INFINITY;
    width += hit.distance;
    sides[side] = hit.point;
  }
  return width;
}

/* How far along the passage it keeps its width. */
static double depth_of(const CwLevel *level, CwVec3 point, CwVec3 across, CwVec3 along,
                       double width) {
  int steps = 0;
  CwVec3 sides[2];
  while (steps * PROBE_STEP < THICKEST &&
         fabs(width_at(level, cw_add(point, cw_scale(along, (steps + 1) * PROBE_STEP)), across,
                       sides) -
              width) < SAME_WIDTH)
    steps++;
  return (steps + 0.5) * PROBE_STEP;
}

bool cw_opening_find(const CwLevel *level, CwVec3 ground, CwOpeningFit *opening) {
  CwVec3 point = cw_add(ground, cw_vec3(0, KNEE, 0)), across = {0}, *sides = opening->sides;
  double least = INFINITY;
  for (int i = 0; i < DIRECTIONS; i++) {
    CwVec3 tried = cw_direction(180.0 * i / DIRECTIONS, 0);
    double width = width_at(level, point, tried, sides);
    across = width < least ? tried : across;
    least = MIN(least, width);
  }
  if (isinf(least))
    return false;
  CwVec3 along = {-across.z, 0, across.x};
  double ahead = depth_of(level, point, across, along, least),
         behind = depth_of(level, point, across, cw_scale(along, -1), least);
  if (ahead + behind < THICKEST)
    point = cw_add(point, cw_scale(along, (ahead - behind) / 2));
  if (isinf(width_at(level, point, across, sides)))
    return false;
  CwHit lintel;
  bool is_roofed = cw_level_cast(level, (CwRay){cw_mix(sides[0], sides[1], 0.5), {0, 1, 0}},
                                 HIGHEST, CW_RAY_SOLID | CW_RAY_SHAPES, &lintel);
  opening->height = is_roofed ? lintel.distance + KNEE : 0;
  sides[0].y = sides[1].y = ground.y;
  return true;
}
