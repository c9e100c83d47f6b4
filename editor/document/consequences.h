/* What follows from a change to a level: for its routes, its ground, its exposure, its checks and
 * whether it can be won. One thread at a time uses each checker. */
#pragma once

#include "document/checks/checker.h"
#include "merge/diff.h"

/* An array of CwDifference. There is a checker for each of the two levels, and a later call with
 * the same ones bakes only what has changed. */
GArray *cw_diff_consequences(const CwDiff *diff, CwChecker *const checkers[2],
                             const CwCheckOptions *options, GError **error);
