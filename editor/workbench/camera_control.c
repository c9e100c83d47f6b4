#include "workbench/camera_control.h"

#define DEGREES_PER_PIXEL 0.3
#define ZOOM_PER_NOTCH 1.18

/* In the order of CwView. */
static const CwChoice views[] = {{"iso"}, {"top"}, {"free"}, {NULL}};

/* What is shown at a pixel, or else the point there that is as far off as the target. */
static CwVec3 point_at(CwWorkbench *workbench, double x, double y) {
  const CwCamera *camera = &workbench->camera;
  CwPointer pointer = {x, y, .ray = cw_camera_ray(camera, x, y)};
  CwPlanes planes = {workbench->planes.working_height, workbench->planes.cut_height};
  cw_pointer_pick(&pointer, cw_document_level(workbench->document), &planes,
                  CW_RAY_TERRAIN | CW_RAY_SHAPES);
  if (pointer.over == CW_OVER_NOTHING)
    cw_ray_plane(pointer.ray, camera->target, cw_camera_lens(camera).forward, &pointer.hit.point);
  return pointer.hit.point;
}

void cw_steering_begin(CwSteering *steering, CwWorkbench *workbench, CwSteerMode mode, double x,
                       double y) {
  *steering = (CwSteering){mode, x, y, point_at(workbench, x, y)};
}

void cw_steering_move(CwSteering *steering, CwWorkbench *workbench, double x, double y) {
  CwCamera camera = workbench->camera;
  double yaw = (steering->x - x) * DEGREES_PER_PIXEL;
  double pitch = (steering->y - y) * DEGREES_PER_PIXEL;
  steering->x = x;
  steering->y = y;
  if (steering->mode == CW_STEER_PAN)
    cw_camera_drag(&camera, steering->held, x, y);
  else if (steering->mode == CW_STEER_ORBIT)
    cw_camera_orbit(&camera, yaw, pitch);
  else if (steering->mode == CW_STEER_LOOK && (yaw != 0 || pitch != 0))
    cw_camera_look(&camera, yaw / 2, pitch / 2);
  cw_workbench_set_camera(workbench, camera);
}

void cw_steer_zoom(CwWorkbench *workbench, double notches, double x, double y) {
  CwCamera camera = workbench->camera;
  cw_camera_zoom(&camera, pow(ZOOM_PER_NOTCH, notches), point_at(workbench, x, y));
  cw_workbench_set_camera(workbench, camera);
}

void cw_steer_fly(CwWorkbench *workbench, CwVec3 way, double seconds) {
  CwCamera camera = workbench->camera;
  CwVec3 step = cw_scale(cw_normalize(way), fmax(6, camera.distance / 2) * seconds);
  cw_camera_fly(&camera, step.z, step.x, step.y);
  cw_workbench_set_camera(workbench, camera);
}

void cw_bookmark_save(CwWorkbench *workbench, const char *name) {
  const CwCamera *camera = &workbench->camera;
  g_autoptr(CwValue) operation = cw_operation_new("define");
  cw_value_set_text(operation, "kind", "bookmark");
  cw_value_set_text(operation, "name", name);
  cw_value_set_point(operation, "target",
                     cw_vec3(cw_snap_number(camera->target.x, 0),
                             cw_snap_number(camera->target.y, 0),
                             cw_snap_number(camera->target.z, 0)));
  cw_value_set_number(operation, "yaw", cw_snap_number(camera->yaw, 0));
  cw_value_set_number(operation, "pitch", cw_snap_number(camera->pitch, 0));
  cw_value_set_number(operation, "distance", cw_snap_number(camera->distance, 0));
  cw_value_set_text(operation, "view", views[camera->view].name);
  if (cw_workbench_apply(workbench, _("Set bookmark"), operation))
    cw_workbench_tell(workbench, _("This view is now bookmark %s"), name);
}

void cw_bookmark_visit(CwWorkbench *workbench, const char *name) {
  const CwValue *bookmark =
      cw_catalog_find(cw_document_level(workbench->document)->catalog, "bookmark", name);
  if (!bookmark) {
    cw_workbench_tell(workbench, _("Bookmark %s isn't set yet"), name);
    return;
  }
  CwCamera camera = workbench->camera;
  camera.view = (CwView)MAX(0, cw_choice_index(views, cw_value_get_text(bookmark, CW_KEY_VIEW)));
  camera.target = cw_value_get_point(bookmark, CW_KEY_TARGET);
  camera.yaw = cw_value_get_number(bookmark, CW_KEY_YAW);
  camera.pitch = cw_value_get_number(bookmark, CW_KEY_PITCH);
  camera.distance = cw_value_get_number(bookmark, CW_KEY_DISTANCE);
  cw_workbench_set_camera(workbench, camera);
}
