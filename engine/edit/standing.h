/* What stands on the ground follows it up and down. */
#pragma once

#include "world/level.h"

/* In metres: a thing that is no further from a floor stands on it. */
#define CW_STANDING 0.15

/* After ground has been raised or lowered. `before` is the level as it was; `within` may be NULL.
 */
void cw_keep_standing(CwLevel *level, const CwLevel *before, const CwBox *within);
