/* Doorways, steps and ramps that look meant for an agent, and only just keep it out. */
#include "document/checks/checks.h"

#include "nav/diagnose/crossings.h"

static void check_near_misses(CwInspection *inspection) {
  g_autoptr(GArray) misses = cw_near_misses(inspection->navmesh, inspection->progress);
  for (guint i = 0; i < misses->len; i++) {
    const CwWhy *why = &g_array_index(misses, CwWhy, i);
    const char *format = _("A passage just fails. %s");
    if (why->reason == CW_REASON_SLOPE || why->reason == CW_REASON_STEP)
      format =
          why->reason == CW_REASON_SLOPE ? _("A ramp just fails. %s") : _("A step just fails. %s");
    cw_problem_place(cw_report(inspection, CW_SEVERITY_WARNING, "near_miss", format, why->message),
                     why->at, NULL);
  }
}

const CwCheck cw_near_misses_check = {check_near_misses, .for_each_agent = true, .is_advice = true};
