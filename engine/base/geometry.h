/* Points, boxes, rays and affine transforms, in doubles. Y is up; angles are degrees. */
#pragma once

#include "base/trigonometry.h"

#include <math.h>

G_BEGIN_DECLS

typedef struct {
  double x, y, z;
} CwVec3;

/* Empty while low exceeds high. */
typedef struct {
  CwVec3 low, high;
} CwBox;

/* Distances along a ray are in lengths of `direction`. */
typedef struct {
  CwVec3 origin, direction;
} CwRay;

/* A point p maps to origin + p.x * x + p.y * y + p.z * z. */
typedef struct {
  CwVec3 x, y, z, origin;
} CwTransform;

static inline CwVec3 cw_vec3(double x, double y, double z) {
  CwVec3 vector = {x, y, z};
  return vector;
}
static inline void cw_vec3_store(CwVec3 a, float floats[3]) {
  floats[0] = (float)a.x;
  floats[1] = (float)a.y;
  floats[2] = (float)a.z;
}
static inline CwVec3 cw_add(CwVec3 a, CwVec3 b) {
  return cw_vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}
static inline CwVec3 cw_subtract(CwVec3 a, CwVec3 b) {
  return cw_vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}
static inline CwVec3 cw_scale(CwVec3 a, double factor) {
  return cw_vec3(a.x * factor, a.y * factor, a.z * factor);
}
static inline double cw_dot(CwVec3 a, CwVec3 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline CwVec3 cw_cross(CwVec3 a, CwVec3 b) {
  return cw_vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
static inline double cw_length(CwVec3 a) {
  return sqrt(cw_dot(a, a));
}
static inline double cw_distance(CwVec3 a, CwVec3 b) {
  return cw_length(cw_subtract(a, b));
}

/* The distance seen from above. */
static inline double cw_distance_across(CwVec3 a, CwVec3 b) {
  return cw_length(cw_vec3(a.x - b.x, 0, a.z - b.z));
}

/* The zero vector stays zero. */
static inline CwVec3 cw_normalize(CwVec3 a) {
  double length = cw_length(a);
  return length > 0 ? cw_scale(a, 1 / length) : a;
}
static inline CwVec3 cw_mix(CwVec3 a, CwVec3 b, double fraction) {
  return cw_add(a, cw_scale(cw_subtract(b, a), fraction));
}
static inline CwVec3 cw_ray_at(CwRay ray, double distance) {
  return cw_add(ray.origin, cw_scale(ray.direction, distance));
}

/* Points to the side from which the corners run counter-clockwise. */
static inline CwVec3 cw_triangle_normal(const CwVec3 corners[3]) {
  return cw_normalize(
      cw_cross(cw_subtract(corners[1], corners[0]), cw_subtract(corners[2], corners[0])));
}

CwBox cw_box_empty(void);
bool cw_box_is_empty(CwBox box);
static inline CwBox cw_box_union(CwBox a, CwBox b) {
  CwBox both = {{MIN(a.low.x, b.low.x), MIN(a.low.y, b.low.y), MIN(a.low.z, b.low.z)},
                {MAX(a.high.x, b.high.x), MAX(a.high.y, b.high.y), MAX(a.high.z, b.high.z)}};
  return both;
}
static inline CwBox cw_box_add(CwBox box, CwVec3 point) {
  CwBox dot = {point, point};
  return cw_box_union(box, dot);
}
/* What two boxes have in common. */
static inline CwBox cw_box_clip(CwBox a, CwBox b) {
  CwBox both = {{MAX(a.low.x, b.low.x), MAX(a.low.y, b.low.y), MAX(a.low.z, b.low.z)},
                {MIN(a.high.x, b.high.x), MIN(a.high.y, b.high.y), MIN(a.high.z, b.high.z)}};
  return both;
}
static inline CwBox cw_box_grow(CwBox box, double margin) {
  CwVec3 all_round = {margin, margin, margin};
  return (CwBox){cw_subtract(box.low, all_round), cw_add(box.high, all_round)};
}
CwVec3 cw_box_centre(CwBox box);
/* Bits 0, 1 and 2 of `index` choose the high end of x, y and z. */
CwVec3 cw_box_corner(CwBox box, int index);
bool cw_box_overlaps(CwBox a, CwBox b);
bool cw_box_equal(CwBox a, CwBox b);

/* Narrows [*near, *far] to the stretch of the ray in the box; false if none is left. */
bool cw_ray_clip(CwRay ray, CwBox box, double *near, double *far);
/* Meets a triangle from either side, edges included. */
bool cw_ray_triangle(CwRay ray, const CwVec3 corners[3], double *distance);
/* False if the plane lies behind the ray or along it. */
bool cw_ray_plane(CwRay ray, CwVec3 point, CwVec3 normal, CwVec3 *meeting);

/* Yaw 0 faces -Z and grows counter-clockwise seen from above; pitch grows upward. */
CwVec3 cw_direction(double yaw, double pitch);
double cw_yaw_of(CwVec3 direction);

CwTransform cw_transform_identity(void);
/* Scales, rolls about Z, pitches about X, yaws about Y, then moves. */
CwTransform cw_transform_make(CwVec3 at, double yaw, double pitch, double roll, CwVec3 scale);
/* The inverse of cw_transform_make()'s rotation, for a transform with no shear or mirroring. */
void cw_transform_angles(const CwTransform *transform, double *yaw, double *pitch, double *roll);
bool cw_transform_equal(const CwTransform *a, const CwTransform *b);
/* `inner` applies first. */
CwTransform cw_transform_compose(const CwTransform *outer, const CwTransform *inner);
CwTransform cw_transform_invert(const CwTransform *transform);
static inline CwVec3 cw_transform_vector(const CwTransform *transform, CwVec3 vector) {
  return cw_add(cw_add(cw_scale(transform->x, vector.x), cw_scale(transform->y, vector.y)),
                cw_scale(transform->z, vector.z));
}
static inline CwVec3 cw_transform_point(const CwTransform *transform, CwVec3 point) {
  return cw_add(cw_transform_vector(transform, point), transform->origin);
}
/* Of unit length, and still square to its surface under uneven scaling or mirroring. */
CwVec3 cw_transform_normal(const CwTransform *transform, CwVec3 normal);
static inline bool cw_transform_mirrors(const CwTransform *transform) {
  return cw_dot(transform->x, cw_cross(transform->y, transform->z)) < 0;
}
CwBox cw_transform_box(const CwTransform *transform, CwBox box);

G_END_DECLS
