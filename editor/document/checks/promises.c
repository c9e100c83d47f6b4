/* Pinned paths that no longer hold. */
#include "document/checks/checks.h"

#include "nav/query/promise.h"

static CwProblem *report(CwInspection *inspection, CwPartRef promise, const char *cause) {
  g_autofree char *title = cw_part_title(inspection->level, promise);
  CwProblem *problem = cw_report(inspection, CW_SEVERITY_ERROR, "broken_promise",
                                 _("%s is broken. %s"), title, cause);
  cw_problem_place(problem, cw_part_at(promise), promise.entity);
  return problem;
}

static void report_off_mesh(CwInspection *inspection, CwPartRef promise, const CwPath *path) {
  CwVec3 end = path->start_on_mesh ? cw_marker_to(promise) : cw_part_at(promise);
  g_auto(CwWhy) why = cw_why(inspection->navmesh, end);
  g_autofree char *cause =
      g_strdup_printf(path->start_on_mesh ? _("Its goal is off the navmesh. %s")
                                          : _("Its start is off the navmesh. %s"),
                      why.message);
  report(inspection, promise, cause)->at = end;
}

static void report_unreachable(CwInspection *inspection, CwPartRef promise) {
  g_auto(CwGap) gap = {0};
  if (!cw_gap_find(inspection->navmesh, cw_part_at(promise), cw_marker_to(promise), &gap)) {
    report(inspection, promise, _("There is no path."));
    return;
  }
  g_autofree char *where = cw_gap_describe(&gap);
  g_autofree char *cause = g_strdup_printf(_("There is no path. %s"), where);
  CwProblem *problem = report(inspection, promise, cause);
  problem->at = gap.ends[0];
  cw_problem_offer_crossing(problem, inspection->navmesh, &gap);
}

static void report_reached(CwInspection *inspection, CwPartRef promise, const CwPath *path) {
  g_autofree char *cause =
      cw_part_bool(promise.part, CW_KEY_REACHABLE)
          ? g_strdup_printf(_("The path is %.1f m long, and should be within %g m."), path->length,
                            cw_part_number(promise.part, CW_KEY_WITHIN))
          : g_strdup_printf(_("There should be no path, but there is one of %.1f m."),
                            path->length);
  report(inspection, promise, cause);
}

static void check_promises(CwInspection *inspection) {
  g_autoptr(GArray) promises =
      cw_markers_find(cw_navmesh_source(inspection->navmesh), &cw_promise_type);
  for (guint i = 0; i < promises->len && cw_progress_check(inspection->progress, NULL); i++) {
    CwPartRef promise = g_array_index(promises, CwPartRef, i);
    g_autoptr(CwPath) path =
        cw_path_find(inspection->navmesh, cw_part_at(promise), cw_marker_to(promise));
    if (cw_promise_is_kept(promise, path))
      continue;
    if (path->status == CW_PATH_OFF_MESH)
      report_off_mesh(inspection, promise, path);
    else if (path->status == CW_PATH_UNREACHABLE)
      report_unreachable(inspection, promise);
    else
      report_reached(inspection, promise, path);
  }
}

const CwCheck cw_promises_check = {check_promises, .for_each_agent = true};
