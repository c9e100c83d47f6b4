/* Compares the level with another version of it, again after each edit, and tints what differs.
 * Main thread only; the comparing is done on a worker.
 *
 * Signals:
 *   changed */
#pragma once

#include "document/consequences.h"
#include "workbench/workbench.h"

#define CW_TYPE_COMPARISON cw_comparison_get_type()
G_DECLARE_FINAL_TYPE(CwComparison, cw_comparison, CW, COMPARISON, GObject)

/* Read the first members freely. */
struct _CwComparison {
  GObject parent;
  char *title;          /* of the other version; NULL while there is none */
  CwDiff *diff;         /* NULL until it is known */
  GArray *consequences; /* CwDifference; NULL until they are known for that diff */

  CwWorkbench *workbench;
  CwLevel *other;
  CwChecker *checkers[2];
  struct CwComparisonStep *step; /* the one that is running, or NULL */
};

CwComparison *cw_comparison_new(CwWorkbench *workbench);
/* Fails if the grids differ. */
bool cw_comparison_begin(CwComparison *comparison, const CwLevel *other, const char *title,
                         GError **error);
void cw_comparison_end(CwComparison *comparison);
