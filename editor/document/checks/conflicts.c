/* What a merge left for someone to decide. */
#include "document/checks/checks.h"

#include "merge/conflicts.h"

static CwValue *resolution(const CwConflict *conflict, const char *side) {
  CwValue *resolve = cw_operation_new("resolve");
  cw_value_set_text(resolve, CW_KEY_CONFLICT, conflict->name);
  cw_value_set_text(resolve, CW_KEY_KEEP, side);
  return resolve;
}

static void check_conflicts(CwInspection *inspection) {
  const CwLevel *level = inspection->level;
  g_autoptr(GArray) conflicts = cw_level_conflicts(level);
  for (guint i = 0; i < conflicts->len; i++) {
    const CwConflict *conflict = &g_array_index(conflicts, CwConflict, i);
    g_autofree char *message = cw_conflict_describe(level, conflict);
    CwProblem *problem =
        cw_report(inspection, CW_SEVERITY_ERROR, "conflict", _("Merge conflict. %s"), message);
    CwVec3 at;
    if (cw_conflict_place(level, conflict, &at))
      cw_problem_place(problem, at, cw_level_entity(level, cw_conflict_entity(conflict)));
    problem->fix = resolution(conflict, "mine");
    problem->fix_label = _("Keep Mine");
    problem->other_fix = resolution(conflict, "theirs");
    problem->other_fix_label = _("Take Theirs");
  }
}

const CwCheck cw_conflicts_check = {check_conflicts};
