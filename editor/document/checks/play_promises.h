/* What bots find, as problems. Each adds to an array from cw_problems_new(). Any thread may call.
 */
#pragma once

#include "bots/promises.h"

/* Of a settled trial. */
void cw_report_wins(GPtrArray *problems, const CwPlayPromises *promises, const GArray *trial);
void cw_report_exploits(GPtrArray *problems, const CwPlayPromises *promises,
                        const CwExploration *exploration);
void cw_report_untried(GPtrArray *problems, const GError *error);
