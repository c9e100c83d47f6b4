/* What the benchmarks share. */
#pragma once

#include "support/support.h"

G_BEGIN_DECLS

/* Prints a figure beside its target, and fails the benchmark if that is missed. */
void cw_bench_at_least(const char *what, double figure, double target);
void cw_bench_at_most(const char *what, double figure, double target);

/* `start` is from g_get_monotonic_time(). */
double cw_milliseconds_since(int64_t start);
/* Sorts them. */
double cw_median(double *figures, size_t count);

G_END_DECLS
