/* Points and directions seen from above. */
#pragma once

#include "base/geometry.h"

G_BEGIN_DECLS

typedef struct {
  double x, z;
} CwFlat;

static inline CwFlat cw_flat(CwVec3 point) {
  CwFlat flat = {point.x, point.z};
  return flat;
}
static inline CwVec3 cw_flat_raise(CwFlat a, double y) {
  return cw_vec3(a.x, y, a.z);
}
/* a + b * factor */
static inline CwFlat cw_flat_step(CwFlat a, CwFlat b, double factor) {
  CwFlat sum = {a.x + b.x * factor, a.z + b.z * factor};
  return sum;
}
static inline CwFlat cw_flat_between(CwFlat from, CwFlat to) {
  CwFlat way = {to.x - from.x, to.z - from.z};
  return way;
}
static inline CwFlat cw_flat_scale(CwFlat a, double factor) {
  CwFlat scaled = {a.x * factor, a.z * factor};
  return scaled;
}
static inline double cw_flat_dot(CwFlat a, CwFlat b) {
  return a.x * b.x + a.z * b.z;
}
/* Positive where `b` lies at a greater bearing, counted from +X toward +Z. */
static inline double cw_flat_cross(CwFlat a, CwFlat b) {
  return a.x * b.z - a.z * b.x;
}
static inline double cw_flat_length(CwFlat a) {
  return sqrt(cw_flat_dot(a, a));
}
static inline double cw_flat_distance(CwFlat a, CwFlat b) {
  return cw_flat_length(cw_flat_between(a, b));
}
/* Zero stays zero. */
static inline CwFlat cw_flat_unit(CwFlat a) {
  double length = cw_flat_length(a);
  return length > 0 ? cw_flat_scale(a, 1 / length) : a;
}
/* The same, no longer than `most`. */
static inline CwFlat cw_flat_limit(CwFlat a, double most) {
  return cw_flat_dot(a, a) > most * most ? cw_flat_scale(a, most / cw_flat_length(a)) : a;
}
/* The point of a segment that is nearest to `point`. */
static inline CwFlat cw_flat_nearest(CwFlat from, CwFlat to, CwFlat point) {
  CwFlat along = cw_flat_between(from, to);
  double squared = cw_flat_dot(along, along);
  double share = squared > 0 ? cw_flat_dot(along, cw_flat_between(from, point)) / squared : 0;
  return cw_flat_step(from, along, CLAMP(share, 0, 1));
}

G_END_DECLS
