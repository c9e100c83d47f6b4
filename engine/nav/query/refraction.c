/* Snell's law: on both sides, the rate times the sine of the angle to the border's normal is the
 * same. */
#include "nav/query/refraction.h"

#define HALVINGS 9

CwVec3 cw_refraction_point(const CwPortal *border, CwBank one, CwBank other) {
  CwBank dear = one.rate > other.rate ? one : other, cheap = one.rate > other.rate ? other : one;
  CwVec3 left = border->left, right = border->right;
  double x = right.x - left.x, z = right.z - left.z, squared = x * x + z * z;
  if (squared == 0)
    return left;
  /* From here on, lengths are fractions of the border's. */
  double dear_foot = ((dear.at.x - left.x) * x + (dear.at.z - left.z) * z) / squared,
         cheap_foot = ((cheap.at.x - left.x) * x + (cheap.at.z - left.z) * z) / squared,
         dear_depth = fabs(cw_leftness(left, right, dear.at)) / squared,
         cheap_depth = fabs(cw_leftness(left, right, cheap.at)) / squared;
  double apart = fabs(cheap_foot - dear_foot), sine = cheap.rate / dear.rate;
  /* The way through the dear side leans no farther than the critical angle. */
  double offset = 0, step = MIN(apart, dear_depth * sine / sqrt(1 - sine * sine)) / 2;
  for (int i = 0; i < HALVINGS; i++) {
    double near = (offset + step) * (offset + step),
           far = (apart - offset - step) * (apart - offset - step);
    bool too_steep = near * (far + cheap_depth * cheap_depth) <
                     sine * sine * far * (near + dear_depth * dear_depth);
    offset += too_steep ? step : 0;
    step /= 2;
  }
  double fraction = dear_foot + copysign(offset + step, cheap_foot - dear_foot);
  return cw_mix(left, right, CLAMP(fraction, 0, 1));
}
