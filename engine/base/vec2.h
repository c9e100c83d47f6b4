/* Points and directions seen from above. */
#pragma once

#include "base/geometry.h"

G_BEGIN_DECLS

typedef struct {
  double x, z;
} CwVec2;

static inline CwVec2 cw_xz(CwVec3 point) {
  CwVec2 flat = {point.x, point.z};
  return flat;
}
static inline CwVec3 cw_vec2_raise(CwVec2 a, double y) {
  return cw_vec3(a.x, y, a.z);
}
/* a + b * factor */
static inline CwVec2 cw_vec2_step(CwVec2 a, CwVec2 b, double factor) {
  CwVec2 sum = {a.x + b.x * factor, a.z + b.z * factor};
  return sum;
}
static inline CwVec2 cw_vec2_between(CwVec2 from, CwVec2 to) {
  CwVec2 way = {to.x - from.x, to.z - from.z};
  return way;
}
static inline CwVec2 cw_vec2_scale(CwVec2 a, double factor) {
  CwVec2 scaled = {a.x * factor, a.z * factor};
  return scaled;
}
static inline double cw_vec2_dot(CwVec2 a, CwVec2 b) {
  return a.x * b.x + a.z * b.z;
}
/* Positive where `b` lies at a greater bearing, counted from +X toward +Z. */
static inline double cw_vec2_cross(CwVec2 a, CwVec2 b) {
  return a.x * b.z - a.z * b.x;
}
static inline double cw_vec2_length(CwVec2 a) {
  return sqrt(cw_vec2_dot(a, a));
}
static inline double cw_vec2_distance(CwVec2 a, CwVec2 b) {
  return cw_vec2_length(cw_vec2_between(a, b));
}
/* Zero stays zero. */
static inline CwVec2 cw_vec2_unit(CwVec2 a) {
  double length = cw_vec2_length(a);
  return length > 0 ? cw_vec2_scale(a, 1 / length) : a;
}
/* The same, no longer than `most`. */
static inline CwVec2 cw_vec2_limit(CwVec2 a, double most) {
  return cw_vec2_dot(a, a) > most * most ? cw_vec2_scale(a, most / cw_vec2_length(a)) : a;
}
/* The point of a segment that is nearest to `point`. */
static inline CwVec2 cw_vec2_nearest(CwVec2 from, CwVec2 to, CwVec2 point) {
  CwVec2 along = cw_vec2_between(from, to);
  double squared = cw_vec2_dot(along, along);
  double fraction = squared > 0 ? cw_vec2_dot(along, cw_vec2_between(from, point)) / squared : 0;
  return cw_vec2_step(from, along, CLAMP(fraction, 0, 1));
}

G_END_DECLS
