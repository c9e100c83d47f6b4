#include "tools/gizmo.h"

#include "workbench/preview.h"

/* In pixels. */
#define ARM 80.0
#define GRASP 9.0

const CwChoice cw_gizmo_modes[] = {
    {"move", N_("Move")}, {"rotate", N_("Rotate")}, {"scale", N_("Scale")}, {NULL}};

CwVec3 cw_handle_axis(CwHandle handle) {
  return cw_vec3(handle == CW_HANDLE_X, handle == CW_HANDLE_Y, handle == CW_HANDLE_Z);
}

static double arm_length(const CwGizmo *gizmo) {
  return ARM * cw_camera_metres_per_pixel(gizmo->camera, gizmo->at);
}

static double pixels_to(const CwGizmo *gizmo, const CwPointer *pointer, CwVec3 point) {
  double x = 0;
  double y = 0;
  return cw_camera_project(gizmo->camera, point, &x, &y) ? hypot(x - pointer->x, y - pointer->y)
                                                         : INFINITY;
}

/* An arm seen end on, or a ring seen edge on, can't be dragged. */
static bool is_usable(const CwGizmo *gizmo, CwHandle handle) {
  double facing = fabs(cw_dot(cw_camera_lens(gizmo->camera).forward, cw_handle_axis(handle)));
  return gizmo->mode == CW_GIZMO_ROTATE ? facing > 0.12 : facing < 0.97;
}

/* A point on a handle, for `fraction` from 0 to 1. */
static CwVec3 point_on(const CwGizmo *gizmo, CwHandle handle, double fraction) {
  CwVec3 axis = cw_handle_axis(handle);
  CwVec3 offset = cw_scale(axis, 0.2 + 0.8 * fraction);
  if (gizmo->mode == CW_GIZMO_ROTATE) {
    CwVec3 first = {axis.y, axis.z, axis.x};
    offset = cw_add(cw_scale(first, cos(2 * G_PI * fraction)),
                    cw_scale(cw_cross(axis, first), sin(2 * G_PI * fraction)));
  }
  return cw_add(gizmo->at, cw_scale(offset, arm_length(gizmo)));
}

CwHandle cw_gizmo_pick(const CwGizmo *gizmo, const CwPointer *pointer) {
  const int samples = 96;
  if (gizmo->mode != CW_GIZMO_ROTATE && pixels_to(gizmo, pointer, gizmo->at) < GRASP + 2)
    return CW_HANDLE_CENTRE;
  CwHandle nearest = CW_HANDLE_NONE;
  double least = GRASP;
  for (CwHandle handle = CW_HANDLE_X; handle <= CW_HANDLE_Z; handle++)
    for (int i = is_usable(gizmo, handle) ? samples : -1; i >= 0; i--) {
      double pixels = pixels_to(gizmo, pointer, point_on(gizmo, handle, (double)i / samples));
      if (pixels < least) {
        least = pixels;
        nearest = handle;
      }
    }
  return nearest;
}

static double angle_between(const CwGizmo *gizmo, CwVec3 axis, const CwPointer *pressed,
                            const CwPointer *pointer) {
  CwVec3 from;
  CwVec3 to;
  if (!cw_ray_plane(pressed->ray, gizmo->at, axis, &from) ||
      !cw_ray_plane(pointer->ray, gizmo->at, axis, &to))
    return 0;
  from = cw_subtract(from, gizmo->at);
  to = cw_subtract(to, gizmo->at);
  return cw_degrees(atan2(cw_dot(cw_cross(from, to), axis), cw_dot(from, to)));
}

double cw_gizmo_amount(const CwGizmo *gizmo, CwHandle handle, const CwPointer *pressed,
                       const CwPointer *pointer) {
  CwVec3 axis = cw_handle_axis(handle);
  if (gizmo->mode == CW_GIZMO_ROTATE)
    return angle_between(gizmo, axis, pressed, pointer);
  if (handle == CW_HANDLE_CENTRE)
    return exp2((pointer->x - pressed->x + pressed->y - pointer->y) / (1.5 * ARM));
  double moved =
      cw_pointer_along(pointer, gizmo->at, axis) - cw_pointer_along(pressed, gizmo->at, axis);
  return gizmo->mode == CW_GIZMO_MOVE ? moved : exp2(moved / arm_length(gizmo));
}

void cw_gizmo_draw(const CwGizmo *gizmo, CwHandle lit, CwDebugDraw *drawing) {
  static const uint32_t colors[] = {[CW_HANDLE_X] = 0xf2554dff,
                                    [CW_HANDLE_Y] = 0x6fdc5aff,
                                    [CW_HANDLE_Z] = 0x4d94ffff,
                                    [CW_HANDLE_CENTRE] = 0xffffffff};
  const uint32_t glow = 0xffe14dff;
  double arm = arm_length(gizmo);
  for (CwHandle handle = CW_HANDLE_X; handle <= CW_HANDLE_Z; handle++) {
    if (!is_usable(gizmo, handle))
      continue;
    uint32_t color = handle == lit ? glow : colors[handle];
    CwPen pen = cw_pen(color, handle == lit ? 4 : 3, CW_DEPTH_ON_TOP);
    if (gizmo->mode == CW_GIZMO_ROTATE) {
      cw_draw_circle(drawing, pen, gizmo->at, cw_handle_axis(handle), arm);
    } else if (gizmo->mode == CW_GIZMO_MOVE) {
      cw_draw_arrow(drawing, pen, point_on(gizmo, handle, 0), point_on(gizmo, handle, 1), arm / 4);
    } else {
      cw_draw_line(drawing, pen, point_on(gizmo, handle, 0), point_on(gizmo, handle, 0.9));
      cw_preview_dot(drawing, gizmo->camera, point_on(gizmo, handle, 1), 7, color);
    }
  }
  if (gizmo->mode != CW_GIZMO_ROTATE)
    cw_preview_dot(drawing, gizmo->camera, gizmo->at, 6,
                   lit == CW_HANDLE_CENTRE ? glow : colors[CW_HANDLE_CENTRE]);
}
