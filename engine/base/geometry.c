#include "base/geometry.h"

CwBox cw_box_empty(void) {
  return (CwBox){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

bool cw_box_is_empty(CwBox box) {
  return box.low.x > box.high.x || box.low.y > box.high.y || box.low.z > box.high.z;
}

CwVec3 cw_box_centre(CwBox box) {
  return cw_mix(box.low, box.high, 0.5);
}

CwVec3 cw_box_corner(CwBox box, int index) {
  return cw_vec3(index & 1 ? box.high.x : box.low.x, index & 2 ? box.high.y : box.low.y,
                 index & 4 ? box.high.z : box.low.z);
}

bool cw_box_equal(CwBox a, CwBox b) {
  return a.low.x == b.low.x && a.low.y == b.low.y && a.low.z == b.low.z && a.high.x == b.high.x &&
         a.high.y == b.high.y && a.high.z == b.high.z;
}

bool cw_box_overlaps(CwBox a, CwBox b) {
  return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y &&
         a.low.z <= b.high.z && b.low.z <= a.high.z;
}

static bool clip_axis(double origin, double direction, double low, double high, double *near,
                      double *far) {
  if (direction == 0)
    return origin >= low && origin <= high;
  double first = (low - origin) / direction, second = (high - origin) / direction;
  double enter = MIN(first, second), leave = MAX(first, second);
  *near = MAX(*near, enter);
  *far = MIN(*far, leave);
  return low <= high && *near <= *far;
}

bool cw_ray_clip(CwRay ray, CwBox box, double *near, double *far) {
  return clip_axis(ray.origin.x, ray.direction.x, box.low.x, box.high.x, near, far) &&
         clip_axis(ray.origin.y, ray.direction.y, box.low.y, box.high.y, near, far) &&
         clip_axis(ray.origin.z, ray.direction.z, box.low.z, box.high.z, near, far);
}

bool cw_ray_triangle(CwRay ray, const CwVec3 corners[3], double *distance) {
  /* Without slack, rounding lets a ray slip between two triangles that share an edge. */
  const double slack = 1e-9;
  CwVec3 first = cw_subtract(corners[1], corners[0]);
  CwVec3 second = cw_subtract(corners[2], corners[0]);
  CwVec3 across = cw_cross(ray.direction, second);
  double determinant = cw_dot(first, across);
  if (determinant == 0)
    return false;
  CwVec3 offset = cw_subtract(ray.origin, corners[0]);
  CwVec3 turned = cw_cross(offset, first);
  double u = cw_dot(offset, across) / determinant;
  double v = cw_dot(ray.direction, turned) / determinant;
  *distance = cw_dot(second, turned) / determinant;
  return u >= -slack && v >= -slack && u + v <= 1 + slack && *distance >= 0;
}

bool cw_ray_plane(CwRay ray, CwVec3 point, CwVec3 normal, CwVec3 *meeting) {
  double approach = cw_dot(ray.direction, normal);
  if (fabs(approach) < 1e-9)
    return false;
  double distance = cw_dot(cw_subtract(point, ray.origin), normal) / approach;
  *meeting = cw_ray_at(ray, distance);
  return distance >= 0;
}

CwVec3 cw_direction(double yaw, double pitch) {
  return cw_vec3(-cw_sine(yaw) * cw_cosine(pitch), cw_sine(pitch),
                 -cw_cosine(yaw) * cw_cosine(pitch));
}

double cw_yaw_of(CwVec3 direction) {
  return cw_arctangent(-direction.x, -direction.z);
}

CwTransform cw_transform_identity(void) {
  return (CwTransform){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
}

CwTransform cw_transform_make(CwVec3 at, double yaw, double pitch, double roll, CwVec3 scale) {
  CwVec3 back = cw_scale(cw_direction(yaw, pitch), -1);
  CwVec3 right = {cw_cosine(yaw), 0, -cw_sine(yaw)};
  CwVec3 up = cw_cross(back, right);
  CwVec3 x = cw_add(cw_scale(right, cw_cosine(roll)), cw_scale(up, cw_sine(roll)));
  CwVec3 y = cw_cross(back, x);
  return (CwTransform){cw_scale(x, scale.x), cw_scale(y, scale.y), cw_scale(back, scale.z), at};
}

void cw_transform_angles(const CwTransform *transform, double *yaw, double *pitch, double *roll) {
  CwVec3 x = cw_normalize(transform->x);
  CwVec3 forward = cw_scale(cw_normalize(transform->z), -1);
  double level = hypot(forward.x, forward.z);
  *pitch = cw_degrees(atan2(forward.y, level));
  /* Facing straight up or down, yaw and roll are the same turn. */
  bool upright = level > 1e-9;
  *yaw = upright ? cw_yaw_of(forward) : cw_degrees(atan2(-x.z, x.x));
  *roll = upright ? cw_degrees(atan2(x.y, cw_normalize(transform->y).y)) : 0;
}

CwTransform cw_transform_compose(const CwTransform *outer, const CwTransform *inner) {
  return (CwTransform){cw_transform_vector(outer, inner->x), cw_transform_vector(outer, inner->y),
                       cw_transform_vector(outer, inner->z),
                       cw_transform_point(outer, inner->origin)};
}

CwTransform cw_transform_invert(const CwTransform *transform) {
  double fraction = 1 / cw_dot(transform->x, cw_cross(transform->y, transform->z));
  CwVec3 a = cw_scale(cw_cross(transform->y, transform->z), fraction);
  CwVec3 b = cw_scale(cw_cross(transform->z, transform->x), fraction);
  CwVec3 c = cw_scale(cw_cross(transform->x, transform->y), fraction);
  CwTransform inverse = {{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}, {0, 0, 0}};
  inverse.origin = cw_scale(cw_transform_vector(&inverse, transform->origin), -1);
  return inverse;
}

CwVec3 cw_transform_normal(const CwTransform *transform, CwVec3 normal) {
  CwTransform cofactors = {cw_cross(transform->y, transform->z),
                           cw_cross(transform->z, transform->x),
                           cw_cross(transform->x, transform->y)};
  return cw_scale(cw_normalize(cw_transform_vector(&cofactors, normal)),
                  cw_transform_mirrors(transform) ? -1 : 1);
}

CwBox cw_transform_box(const CwTransform *transform, CwBox box) {
  CwBox result = cw_box_empty();
  for (int corner = 0; corner < 8 && !cw_box_is_empty(box); corner++)
    result = cw_box_add(result, cw_transform_point(transform, cw_box_corner(box, corner)));
  return result;
}

bool cw_transform_equal(const CwTransform *a, const CwTransform *b) {
  return cw_box_equal((CwBox){a->origin, a->x}, (CwBox){b->origin, b->x}) &&
         cw_box_equal((CwBox){a->y, a->z}, (CwBox){b->y, b->z});
}
