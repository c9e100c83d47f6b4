/* Says why a situation can't be won. For the solver, whose thread calls. */
#pragma once

#include "bots/solution.h"
#include "bots/state_search.h"

/* Of a search whose start doesn't win. */
CwFinding cw_diagnose_level(CwStateSearch *search);
/* Of a node that can't win, whose parent can. */
CwFinding cw_diagnose_soft_lock(CwStateSearch *search, int node);
/* A flag for each sector: whether the player can get there from a node, in some situation. */
bool *cw_sectors_reached(CwStateSearch *search, int node);
