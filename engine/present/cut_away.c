#include "present/cut_away.h"

#include "world/ray.h"

/* In metres. */
#define HIGHEST_CEILING 12.0
#define DESCENT 9.0 /* from how far above the cut comes down */
#define UNDER_CEILING 0.05
/* In heights of the body. */
#define TALLEST_WALL 1.5
#define KNEE 0.58
#define EASING 7.0 /* a second */
#define NEARLY 0.02

void cw_cut_away_follow(CwCutAway *cut, const CwLevel *level, CwVec3 feet, double body_height,
                        double camera_yaw, double seconds) {
  CwHit hit;
  bool indoors =
      cw_level_cast(level, (CwRay){cw_add(feet, cw_vec3(0, 0.9 * body_height, 0)), {0, 1, 0}},
                    HIGHEST_CEILING, CW_RAY_SOLID | CW_RAY_SHAPES, &hit);
  double step = 1 - exp(-EASING * seconds);
  if (indoors) {
    double headroom = fmin(hit.point.y - feet.y - UNDER_CEILING, TALLEST_WALL * body_height);
    cut->headroom += (headroom - cut->headroom) * (cut->extent > 0 ? step : 1);
  }
  cut->extent += (indoors - cut->extent) * step;
  if (seconds > 0 && fabs(cut->extent - indoors) < NEARLY)
    cut->extent = indoors;
  double left = 1 - cut->extent;
  cut->height = feet.y + cut->headroom + DESCENT * left;
  cut->knee = fmin(cut->height, feet.y + KNEE * body_height + DESCENT * 1.2 * left);
  cut->onward = cw_direction(camera_yaw, 0);
  cut->at = feet;
}

double cw_cut_away_height_at(const CwCutAway *cut, CwVec3 point) {
  double ramp = cut->knee + CW_CUT_GRADIENT * cw_dot(cw_subtract(point, cut->at), cut->onward);
  return cut->extent > 0 ? CLAMP(ramp, cut->knee, cut->height) : INFINITY;
}

CwRay cw_cut_away_enter(const CwCutAway *cut, CwRay ray) {
  if (ray.direction.y >= 0 || ray.origin.y <= cw_cut_away_height_at(cut, ray.origin))
    return ray;
  double to_top = (cut->height - ray.origin.y) / ray.direction.y,
         to_knee = (cut->knee - ray.origin.y) / ray.direction.y;
  double to_ramp = (cut->knee - ray.origin.y +
                    CW_CUT_GRADIENT * cw_dot(cw_subtract(ray.origin, cut->at), cut->onward)) /
                   (ray.direction.y - CW_CUT_GRADIENT * cw_dot(ray.direction, cut->onward));
  return (CwRay){cw_ray_at(ray, CLAMP(to_ramp, to_top, to_knee)), ray.direction};
}
