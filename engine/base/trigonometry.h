/* Trigonometry in degrees that gives the same bits on any machine, which a C library's does not.
 * It is exact at right angles, so that a quarter turn leaves no dust in the coordinates. */
#pragma once

#include "base/base.h"

G_BEGIN_DECLS

static inline double cw_radians(double degrees) {
  return degrees * (G_PI / 180);
}
static inline double cw_degrees(double radians) {
  return radians * (180 / G_PI);
}

double cw_sine(double degrees);
double cw_cosine(double degrees);
/* The angle of (x, y) from the x axis, from -180 to 180. */
double cw_arctangent(double y, double x);
/* The same bearing, above -180 and up to 180. */
double cw_wrap_angle(double degrees);

G_END_DECLS
