#include "base/progress.h"

void cw_progress_add_work(CwProgress *progress, int steps) {
  if (progress)
    g_atomic_int_add(&progress->total, steps);
}

void cw_progress_step(CwProgress *progress) {
  if (progress)
    g_atomic_int_inc(&progress->done);
}

double cw_progress_fraction(const CwProgress *progress) {
  int total = progress ? g_atomic_int_get(&progress->total) : 0;
  return total > 0 ? MIN(1.0, (double)g_atomic_int_get(&progress->done) / total) : 0;
}

void cw_progress_estimate(const CwProgress *progress, const char *format, ...) {
  if (!progress || !progress->show_estimate)
    return;
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *sentence = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  progress->show_estimate(sentence);
}

void cw_progress_cancel(CwProgress *progress) {
  if (progress)
    g_atomic_int_set(&progress->cancelled, 1);
}

bool cw_progress_check(const CwProgress *progress, GError **error) {
  if (progress && g_atomic_int_get(&progress->cancelled))
    return cw_fail(error, CW_ERROR_CANCELLED, _("Cancelled"));
  return true;
}
