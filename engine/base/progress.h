/* The means to watch and stop work from another thread. */
#pragma once

#include "base/base.h"

G_BEGIN_DECLS

/* Starts zeroed. Any thread may call these functions, and all accept NULL. */
typedef struct {
  int cancelled, done, total;
  void (*show_estimate)(const char *sentence); /* is called before very large work; may be NULL */
} CwProgress;

void cw_progress_add_work(CwProgress *progress, int steps);
void cw_progress_step(CwProgress *progress);
double cw_progress_fraction(const CwProgress *progress);
/* Gives `show_estimate` a sentence. */
void cw_progress_estimate(const CwProgress *progress, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Safe in a signal handler. */
void cw_progress_cancel(CwProgress *progress);
/* False, with a CW_ERROR_CANCELLED error, once cancelled. */
bool cw_progress_check(const CwProgress *progress, GError **error);

G_END_DECLS
