/* The solver's picture: the ground, coloured by the step at which it opens, and the way to a win.
 * For the solver, whose thread calls. */
#pragma once

#include "base/debug_draw.h"
#include "bots/state_search.h"

/* `deeds` is a walkthrough, or NULL where there is none. `reached` has a flag for each sector. */
CwDebugDraw *cw_draw_route(CwStateSearch *search, const GArray *deeds, const bool *reached);
