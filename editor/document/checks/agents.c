/* Agents whose settings contradict each other. */
#include "document/checks/checks.h"

#define KIND "settings"

/* Takes `value` over; a null makes the field automatic. */
static void offer_setting(CwProblem *problem, const char *label, const CwAgent *agent,
                          const char *field, CwValue *value) {
  CwValue *fix = cw_problem_offer(problem, label, "agent");
  cw_value_set_text(fix, "name", agent->name);
  cw_value_set(fix, field, value);
}

static void check_slope(CwInspection *inspection, const CwAgent *agent) {
  CwAgentLimits limits = cw_agent_limits(agent);
  if (agent->climb > 0 && agent->voxels.climb == 0) {
    CwProblem *problem = cw_report(inspection, CW_SEVERITY_WARNING, KIND,
                                   _("Agent \"%s\" can take no step at all: its climb of %g m is "
                                     "less than its voxel height of %.3g m."),
                                   agent->name, agent->climb, agent->voxel_height);
    offer_setting(problem, _("Lower the Voxel Height"), agent, "voxel_height",
                  cw_value_new_number(MAX(agent->climb / 2, 0.005)));
  } else if (limits.steepest_slope < agent->slope - 0.05) {
    CwProblem *problem =
        cw_report(inspection, CW_SEVERITY_WARNING, KIND,
                  _("Agent \"%s\" should walk slopes of %g°, but with a climb of %g m and voxels "
                    "of %.3g m it manages only %.1f°."),
                  agent->name, agent->slope, agent->climb, agent->voxel, limits.steepest_slope);
    offer_setting(problem, _("Raise the Climb"), agent, "climb",
                  cw_value_new_number(cw_agent_climb_for(agent, agent->slope)));
  }
}

static void check_sizes(CwInspection *inspection, const CwAgent *agent) {
  if (agent->climb >= agent->height)
    cw_report(inspection, CW_SEVERITY_WARNING, KIND,
              _("Agent \"%s\" climbs %g m but is only %g m tall, so floors above one another may "
                "be joined. Lower its climb."),
              agent->name, agent->climb, agent->height);
  double kept = agent->voxels.radius * agent->voxel;
  if (kept > 1.5 * agent->radius && kept > agent->radius + 0.05) {
    CwProblem *problem = cw_report(
        inspection, CW_SEVERITY_WARNING, KIND,
        _("Agent \"%s\" has a radius of %g m, but its voxels of %.3g m round that up to %.3g m."),
        agent->name, agent->radius, agent->voxel, kept);
    offer_setting(problem, _("Make the Voxel Automatic"), agent, "voxel", cw_value_new_null());
  }
}

static void check_avoided(CwInspection *inspection, const char *agent) {
  const CwCatalog *catalog = inspection->level->catalog;
  g_auto(GStrv) names = g_strsplit(
      cw_value_get_text(cw_catalog_find(catalog, "agent", agent), CW_KEY_AVOIDS), ",", -1);
  for (char **name = names; *name; name++) {
    g_autoptr(GError) error = NULL;
    if (*g_strstrip(*name) && !strpbrk(*name, "*?") &&
        !cw_catalog_require(catalog, "area", *name, &error))
      cw_report(inspection, CW_SEVERITY_WARNING, KIND, _("Agent \"%s\" avoids an area, but %s"),
                agent, error->message);
  }
}

static void check_agents(CwInspection *inspection) {
  g_autoptr(GPtrArray) names = cw_agent_names(inspection->level);
  for (guint i = 0; i < names->len; i++) {
    CwAgent agent;
    /* The bake reports one that can't be resolved. */
    if (!cw_agent_resolve(inspection->level, names->pdata[i], 0, &agent, NULL))
      continue;
    check_slope(inspection, &agent);
    check_sizes(inspection, &agent);
    check_avoided(inspection, agent.name);
  }
}

const CwCheck cw_agents_check = {check_agents};
