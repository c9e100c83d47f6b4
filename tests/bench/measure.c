#include "bench/measure.h"

#include <stdio.h>

static void report(const char *what, double figure, const char *relation, double target, bool met) {
  printf("  %-46s %7.3f  (target %s %g) %s\n", what, figure, relation, target,
         met ? "met" : "MISSED");
  if (met)
    return;
  g_test_set_nonfatal_assertions();
  g_test_fail();
}

void cw_bench_at_least(const char *what, double figure, double target) {
  report(what, figure, ">=", target, figure >= target);
}

void cw_bench_at_most(const char *what, double figure, double target) {
  report(what, figure, "<=", target, figure <= target);
}

double cw_milliseconds_since(int64_t start) {
  return (double)(g_get_monotonic_time() - start) / 1000;
}

static int compare_doubles(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double cw_median(double *figures, size_t count) {
  qsort(figures, count, sizeof(double), compare_doubles);
  return figures[count / 2];
}
