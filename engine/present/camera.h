/* Where the level is seen from: a plain value, with no OpenGL. Pixels are the toolkit's logical
 * ones, counted from the viewport's top left. */
#pragma once

#include "base/geometry.h"

G_BEGIN_DECLS

typedef enum {
  CW_VIEW_ISOMETRIC, /* orthographic */
  CW_VIEW_TOP,       /* orthographic, straight down */
  CW_VIEW_FREE,      /* perspective */
} CwView;

typedef struct {
  CwView view;
  CwVec3 target;     /* shown at the viewport's centre */
  double yaw, pitch; /* of the line of sight, as in cw_direction(): looking down is negative */
  double distance; /* to the target; an orthographic view shows as much as a free one does there */
  int width, height; /* of the viewport */
  double view_slope; /* in perspective, the tangent of half its height; 0 is the usual one */
} CwCamera;

/* The camera's own axes and the volume that it sees. */
typedef struct {
  CwVec3 eye, right, up, forward;
  bool perspective;
  double half_width, half_height; /* in metres; in perspective, at a depth of one metre */
  double near, far;               /* depths from the eye */
} CwLens;

/* Isometric, looking at the origin. */
CwCamera cw_camera_default(int width, int height);
CwLens cw_camera_lens(const CwCamera *camera);
/* In perspective, the distance at which haze hides half. */
double cw_camera_haze_depth(const CwCamera *camera);
bool cw_camera_equal(const CwCamera *a, const CwCamera *b);

/* The direction has length 1, and the origin is in front of everything that can be seen. */
CwRay cw_camera_ray(const CwCamera *camera, double x, double y);
/* False for a point behind the camera. The pixel may lie outside the viewport. */
bool cw_camera_project(const CwCamera *camera, CwVec3 point, double *x, double *y);
double cw_camera_metres_per_pixel(const CwCamera *camera, CwVec3 point);
/* The same, for one who has the camera's lens at hand. */
double cw_lens_metres_per_pixel(const CwLens *lens, const CwCamera *camera, CwVec3 point);

/* Follows a pointer that moved so many pixels, keeping the target's height. */
void cw_camera_pan(CwCamera *camera, double right, double down);
/* Moves level until `point`, which the pointer took hold of, is shown at the pixel. */
void cw_camera_drag(CwCamera *camera, CwVec3 point, double x, double y);
/* Turns about the target by so many degrees. The top view becomes isometric when it is tilted. */
void cw_camera_orbit(CwCamera *camera, double yaw, double pitch);
/* These two make the view free. The first turns about the eye, the second moves in metres. */
void cw_camera_look(CwCamera *camera, double yaw, double pitch);
void cw_camera_fly(CwCamera *camera, double forward, double right, double up);
/* Multiplies the distance, so under 1 is nearer. `towards` stays at its pixel. */
void cw_camera_zoom(CwCamera *camera, double factor, CwVec3 towards);
/* Counter-clockwise, landing on one of the view's four usual bearings. */
void cw_camera_quarter_turn(CwCamera *camera, int turns);
void cw_camera_set_view(CwCamera *camera, CwView view);
/* Shows all of the box from the present direction. An empty box changes nothing. */
void cw_camera_frame(CwCamera *camera, CwBox box);
/* The same for several, none of them empty; it comes closer than framing their union does. */
void cw_camera_frame_all(CwCamera *camera, const CwBox *boxes, size_t count);

/* False only if nothing in the box can be seen. */
bool cw_lens_sees(const CwLens *lens, CwBox box);

G_END_DECLS
