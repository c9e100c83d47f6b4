#include "present/camera.h"

#include "base/size_limits.h"

#define HALF_VIEW_SLOPE 0.4 /* the tangent of half the vertical field of view */
#define ISOMETRIC_YAW 45.0
#define ISOMETRIC_PITCH (-32.0)
#define FLATTEST_ORTHOGRAPHIC_PITCH (-10.0)
#define STEEPEST_PITCH 89.0
#define NEAREST_DISTANCE 0.5
#define FARTHEST_DISTANCE 20000.0
#define FRAME_MARGIN 1.06

CwCamera cw_camera_default(int width, int height) {
  return (CwCamera){.view = CW_VIEW_ISOMETRIC,
                    .yaw = ISOMETRIC_YAW,
                    .pitch = ISOMETRIC_PITCH,
                    .distance = 30,
                    .width = width,
                    .height = height};
}

CwLens cw_camera_lens(const CwCamera *camera) {
  CwLens lens = {.forward = cw_direction(camera->yaw, camera->pitch),
                 .right = cw_direction(camera->yaw - 90, 0),
                 .perspective = camera->view == CW_VIEW_FREE};
  lens.up = cw_cross(lens.right, lens.forward);
  double setback = camera->distance;
  if (lens.perspective) {
    lens.half_height = camera->view_slope > 0 ? camera->view_slope : HALF_VIEW_SLOPE;
    lens.near = CLAMP(camera->distance / 100, 0.1, 4);
    lens.far = 4000 + 8 * camera->distance;
  } else {
    /* Far enough back that every pixel's ray starts above the highest terrain there can be. */
    lens.half_height = HALF_VIEW_SLOPE * camera->distance;
    setback = (CW_MAX_HEIGHT + fabs(camera->target.y) + lens.half_height + 1) /
              MAX(fabs(lens.forward.y), 0.1);
    lens.far = 2 * setback;
  }
  lens.half_width = lens.half_height * MAX(camera->width, 1) / MAX(camera->height, 1);
  lens.eye = cw_subtract(camera->target, cw_scale(lens.forward, setback));
  return lens;
}

double cw_camera_haze_depth(const CwCamera *camera) {
  return 250 + 8 * camera->distance;
}

bool cw_camera_equal(const CwCamera *a, const CwCamera *b) {
  return a->view == b->view && cw_distance(a->target, b->target) == 0 && a->yaw == b->yaw &&
         a->pitch == b->pitch && a->distance == b->distance && a->width == b->width &&
         a->height == b->height && a->view_slope == b->view_slope;
}

CwRay cw_camera_ray(const CwCamera *camera, double x, double y) {
  CwLens lens = cw_camera_lens(camera);
  double across = (2 * x / MAX(camera->width, 1) - 1) * lens.half_width;
  double upward = (1 - 2 * y / MAX(camera->height, 1)) * lens.half_height;
  CwVec3 offset = cw_add(cw_scale(lens.right, across), cw_scale(lens.up, upward));
  if (lens.perspective)
    return (CwRay){lens.eye, cw_normalize(cw_add(lens.forward, offset))};
  return (CwRay){cw_add(lens.eye, offset), lens.forward};
}

/* Half the height of what is seen at the point's depth. */
static double half_height_at(const CwLens *lens, CwVec3 point) {
  if (!lens->perspective)
    return lens->half_height;
  return lens->half_height * MAX(cw_dot(cw_subtract(point, lens->eye), lens->forward), 1e-6);
}

double cw_lens_metres_per_pixel(const CwLens *lens, const CwCamera *camera, CwVec3 point) {
  return 2 * half_height_at(lens, point) / MAX(camera->height, 1);
}

double cw_camera_metres_per_pixel(const CwCamera *camera, CwVec3 point) {
  CwLens lens = cw_camera_lens(camera);
  return cw_lens_metres_per_pixel(&lens, camera, point);
}

bool cw_camera_project(const CwCamera *camera, CwVec3 point, double *x, double *y) {
  CwLens lens = cw_camera_lens(camera);
  CwVec3 offset = cw_subtract(point, lens.eye);
  double pixel = cw_camera_metres_per_pixel(camera, point);
  *x = camera->width / 2.0 + cw_dot(offset, lens.right) / pixel;
  *y = camera->height / 2.0 - cw_dot(offset, lens.up) / pixel;
  return cw_dot(offset, lens.forward) > 0;
}

void cw_camera_pan(CwCamera *camera, double right, double down) {
  double pixel = cw_camera_metres_per_pixel(camera, camera->target);
  double foreshortening = MAX(fabs(sin(cw_radians(camera->pitch))), 0.17);
  CwVec3 sideways = cw_scale(cw_direction(camera->yaw - 90, 0), -right * pixel);
  CwVec3 ahead = cw_scale(cw_direction(camera->yaw, 0), down * pixel / foreshortening);
  camera->target = cw_add(camera->target, cw_add(sideways, ahead));
}

void cw_camera_drag(CwCamera *camera, CwVec3 point, double x, double y) {
  CwRay ray = cw_camera_ray(camera, x, y);
  CwVec3 under;
  /* Near the horizon one pixel is kilometres. */
  if (fabs(ray.direction.y) > 0.03 && cw_ray_plane(ray, point, cw_vec3(0, 1, 0), &under))
    camera->target = cw_add(camera->target, cw_vec3(point.x - under.x, 0, point.z - under.z));
}

static void turn(CwCamera *camera, double yaw, double pitch) {
  double highest = camera->view == CW_VIEW_FREE ? STEEPEST_PITCH : FLATTEST_ORTHOGRAPHIC_PITCH;
  camera->yaw = remainder(camera->yaw + yaw, 360);
  if (camera->view != CW_VIEW_TOP)
    camera->pitch = CLAMP(camera->pitch + pitch, -STEEPEST_PITCH, highest);
}

void cw_camera_orbit(CwCamera *camera, double yaw, double pitch) {
  if (camera->view == CW_VIEW_TOP && pitch > 0)
    camera->view = CW_VIEW_ISOMETRIC;
  turn(camera, yaw, pitch);
}

void cw_camera_look(CwCamera *camera, double yaw, double pitch) {
  camera->view = CW_VIEW_FREE;
  CwVec3 eye = cw_camera_lens(camera).eye;
  turn(camera, yaw, pitch);
  camera->target =
      cw_add(eye, cw_scale(cw_direction(camera->yaw, camera->pitch), camera->distance));
}

void cw_camera_fly(CwCamera *camera, double forward, double right, double up) {
  camera->view = CW_VIEW_FREE;
  CwLens lens = cw_camera_lens(camera);
  CwVec3 step = cw_add(cw_scale(lens.forward, forward), cw_scale(lens.right, right));
  camera->target = cw_add(camera->target, cw_add(step, cw_vec3(0, up, 0)));
}

void cw_camera_zoom(CwCamera *camera, double factor, CwVec3 towards) {
  double distance = CLAMP(camera->distance * factor, NEAREST_DISTANCE, FARTHEST_DISTANCE);
  camera->target = cw_mix(towards, camera->target, distance / camera->distance);
  camera->distance = distance;
}

/* Halfway between two bearings goes to the one that makes isometric, top, isometric a round trip.
 */
static double nearest_bearing(CwView view, double yaw) {
  if (view == CW_VIEW_TOP)
    return 90 * ceil(yaw / 90 - 0.5);
  return ISOMETRIC_YAW + 90 * floor(yaw / 90);
}

void cw_camera_quarter_turn(CwCamera *camera, int turns) {
  camera->yaw = remainder(nearest_bearing(camera->view, camera->yaw) + 90.0 * turns, 360);
}

void cw_camera_set_view(CwCamera *camera, CwView view) {
  if (view != CW_VIEW_FREE)
    camera->yaw = nearest_bearing(view, camera->yaw);
  if (view == CW_VIEW_TOP)
    camera->pitch = -90;
  else if (view == CW_VIEW_ISOMETRIC || camera->view == CW_VIEW_TOP)
    camera->pitch = ISOMETRIC_PITCH;
  camera->view = view;
}

/* The middle of the boxes as the lens sees them. */
static CwVec3 middle_in_view(const CwLens *lens, const CwBox *boxes, size_t count) {
  CwTransform from_lens = {lens->right, lens->up, lens->forward};
  CwTransform to_lens = cw_transform_invert(&from_lens);
  CwBox seen = cw_box_empty();
  for (size_t i = 0; i < count; i++)
    seen = cw_box_union(seen, cw_transform_box(&to_lens, boxes[i]));
  return cw_transform_point(&from_lens, cw_box_centre(seen));
}

void cw_camera_frame_all(CwCamera *camera, const CwBox *boxes, size_t count) {
  if (count == 0)
    return;
  CwLens lens = cw_camera_lens(camera);
  camera->target = count == 1 ? cw_box_centre(*boxes) : middle_in_view(&lens, boxes, count);
  double aspect = lens.half_width / lens.half_height;
  double needed = NEAREST_DISTANCE;
  for (size_t i = 0; i < 8 * count; i++) {
    CwVec3 offset = cw_subtract(cw_box_corner(boxes[i / 8], (int)(i % 8)), camera->target);
    double reach = MAX(fabs(cw_dot(offset, lens.up)), fabs(cw_dot(offset, lens.right)) / aspect);
    double depth = lens.perspective ? cw_dot(offset, lens.forward) : 0;
    needed = MAX(needed, FRAME_MARGIN * reach / HALF_VIEW_SLOPE - depth);
  }
  camera->distance = MIN(needed, FARTHEST_DISTANCE);
}

void cw_camera_frame(CwCamera *camera, CwBox box) {
  cw_camera_frame_all(camera, &box, cw_box_is_empty(box) ? 0 : 1);
}

/* The least value of dot(point - from, axis) in the box. */
static double least_along(CwBox box, CwVec3 from, CwVec3 axis) {
  CwVec3 corner = {axis.x > 0 ? box.low.x : box.high.x, axis.y > 0 ? box.low.y : box.high.y,
                   axis.z > 0 ? box.low.z : box.high.z};
  return cw_dot(cw_subtract(corner, from), axis);
}

static bool is_beyond_side(const CwLens *lens, CwBox box, CwVec3 outward, double half_size) {
  if (lens->perspective)
    return least_along(box, lens->eye, cw_subtract(outward, cw_scale(lens->forward, half_size))) >
           0;
  return least_along(box, lens->eye, outward) > half_size;
}

bool cw_lens_sees(const CwLens *lens, CwBox box) {
  return !cw_box_is_empty(box) && !is_beyond_side(lens, box, lens->right, lens->half_width) &&
         !is_beyond_side(lens, box, cw_scale(lens->right, -1), lens->half_width) &&
         !is_beyond_side(lens, box, lens->up, lens->half_height) &&
         !is_beyond_side(lens, box, cw_scale(lens->up, -1), lens->half_height) &&
         least_along(box, lens->eye, lens->forward) <= lens->far;
}
