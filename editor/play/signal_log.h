/* What a play-test's wires have done, and why. Its layer also makes each flash as it fires. Main
 * thread only. */
#pragma once

#include "play/playtest.h"

/* Read `lines` freely. */
typedef struct {
  GPtrArray *lines; /* sentences, oldest first; only the latest are kept */
  GArray *flashes;
} CwSignalLog;

/* The log must last for as long as anything is played. */
void cw_signal_log_init(CwSignalLog *log, CwPlaytest *playtest);
void cw_signal_log_clear(CwSignalLog *log);
