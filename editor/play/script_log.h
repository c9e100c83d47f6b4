/* The errors that scripts have had in the play-test, until it begins again or a script changes.
 * Main thread only. */
#pragma once

#include "play/playtest.h"

typedef struct {
  GPtrArray *problems;
  CwCatalog *catalog; /* that they were had with */
} CwScriptLog;

/* The log must last for as long as anything is played. The play-test emits "changed" when it grows.
 */
void cw_script_log_init(CwScriptLog *log, CwPlaytest *playtest);
void cw_script_log_clear(CwScriptLog *log);
/* Appends the CwProblem, which it lends, that still hold and that `problems` doesn't tell of. */
void cw_script_log_list(const CwScriptLog *log, const CwLevel *level, GPtrArray *problems);
