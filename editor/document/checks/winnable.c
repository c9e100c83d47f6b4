/* Levels that can't be won, and soft locks. */
#include "document/checks/checks.h"

static void report(CwInspection *inspection, CwSeverity severity, const char *kind,
                   const char *format, const CwFinding *finding) {
  cw_problem_place(cw_report(inspection, severity, kind, format, finding->message), finding->at,
                   cw_level_entity(inspection->level, finding->entity));
}

static bool is_reported(const CwInspection *inspection, CwId entity) {
  for (guint i = 0; i < inspection->problems->len; i++) {
    const CwProblem *problem = inspection->problems->pdata[i];
    if (problem->entity == entity && problem->severity == CW_SEVERITY_ERROR)
      return true;
  }
  return false;
}

/* The navmesh shows the level as it starts, so it has no say on what opens later. */
static void withdraw_cut_off(CwInspection *inspection, const CwSolution *solution) {
  for (guint i = inspection->problems->len; i-- > 0;) {
    const CwProblem *problem = inspection->problems->pdata[i];
    for (guint j = 0; g_str_equal(problem->kind, "cut_off") && j < solution->reached->len; j++)
      if (g_array_index(solution->reached, CwId, j) == problem->entity) {
        g_ptr_array_remove_index(inspection->problems, i);
        break;
      }
  }
}

/* The doors of a level with none of the logic may be opened by its game. */
static void check_winnable(CwInspection *inspection) {
  const CwSolution *solution = inspection->solution;
  if (!solution)
    return;
  if (solution->is_logic)
    withdraw_cut_off(inspection, solution);
  if (solution->winnability == CW_UNWINNABLE &&
      (solution->is_logic || !is_reported(inspection, solution->verdict.entity)))
    report(inspection, solution->is_logic ? CW_SEVERITY_ERROR : CW_SEVERITY_WARNING, "unwinnable",
           _("%s So the level can't be won."), &solution->verdict);
  else if (!solution->is_complete)
    report(inspection, CW_SEVERITY_WARNING, "undecided", "%s", &solution->verdict);
  bool has_aim = solution->is_logic || cw_level_index(inspection->level, &cw_goal_type)->count > 0;
  for (guint i = 0; has_aim && i < solution->soft_locks->len; i++)
    report(inspection, CW_SEVERITY_WARNING, "soft_lock", "%s",
           &g_array_index(solution->soft_locks, CwFinding, i));
}

const CwCheck cw_winnable_check = {check_winnable, .after_baking = true};
