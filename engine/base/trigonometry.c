#include "base/trigonometry.h"

#include <math.h>

/* Taylor's series for the cosine from `power` 0, or for sine(x) / x from `power` 1. */
static double series(double radians, int power) {
  double sum = 1;
  for (int n = 16 + power; n > power; n -= 2)
    sum = 1 - sum * (radians * radians / (n * (n - 1)));
  return sum;
}

static double sine_after(double degrees, int quarter_turns) {
  if (!isfinite(degrees))
    return NAN;
  double turn = fmod(degrees, 360), quarters = floor(turn / 90 + 0.5);
  double rest = cw_radians(turn - 90 * quarters);
  unsigned quadrant = (unsigned)((int)quarters + quarter_turns + 4);
  double value = quadrant & 1 ? series(rest, 0) : rest * series(rest, 1);
  return (quadrant & 2 ? -value : value) + 0.0;
}

double cw_sine(double degrees) {
  return sine_after(degrees, 0);
}

double cw_cosine(double degrees) {
  return sine_after(degrees, 1);
}

/* For a ratio from 0 to 1. Halving the angle twice makes the series short. */
static double octant_angle(double ratio) {
  if (ratio == 1)
    return 45;
  for (int i = 0; i < 2; i++)
    ratio /= 1 + sqrt(1 + ratio * ratio);
  double sum = 0;
  for (int n = 23; n > 0; n -= 2)
    sum = 1.0 / n - sum * ratio * ratio;
  return cw_degrees(4 * ratio * sum);
}

double cw_arctangent(double y, double x) {
  if (x == 0 && y == 0)
    return 0;
  double angle = fabs(y) > fabs(x) ? 90 - octant_angle(fabs(x / y)) : octant_angle(fabs(y / x));
  angle = x < 0 ? 180 - angle : angle;
  return y < 0 ? -angle : angle;
}

double cw_wrap_angle(double degrees) {
  double turn = fmod(degrees, 360);
  return turn > 180 ? turn - 360 : turn <= -180 ? turn + 360 : turn + 0.0;
}
