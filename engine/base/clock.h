/* Real time, for what drives the parts that have no clock of their own. */
#pragma once

#include "base/base.h"

/* The seconds since `*last`, which is from g_get_monotonic_time() and becomes the present. */
static inline double cw_seconds_since(int64_t *last) {
  int64_t before = *last;
  *last = g_get_monotonic_time();
  return (double)(*last - before) / G_USEC_PER_SEC;
}
