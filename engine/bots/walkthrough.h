/* A way to win with no needless step, in words and as a picture. For the solver, whose thread
 * calls.
 */
#pragma once

#include "bots/solution.h"
#include "bots/state_search.h"

/* The CwDeed of a search whose start wins. */
GArray *cw_walkthrough(CwStateSearch *search);
/* The same with every benign step that can be taken, needed or not. */
GArray *cw_walkthrough_in_full(CwStateSearch *search);
/* Appends a CwFinding for each that has an entity. */
void cw_walkthrough_describe(const CwPuzzle *puzzle, const GArray *deeds, GArray *steps);
/* False for a deed that isn't worth a step of its own. */
bool cw_deed_describe(const CwPuzzle *puzzle, CwDeed deed, CwFinding *step);
bool cw_step_describe(const CwPuzzle *puzzle, CwStep taken, bool from_afar, CwFinding *step);
