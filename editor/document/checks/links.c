/* Off-mesh links that lead nowhere. */
#include "document/checks/checks.h"

#include "nav/query/links.h"

#define LARGEST_TILE 1024

/* A link for all agents needn't suit the unusual ones. */
static CwSeverity severity_of(const CwInspection *inspection, const CwLink *link) {
  bool is_meant = *cw_part_text(link->marker.part, CW_KEY_AGENT) ||
                  g_str_equal(cw_navmesh_agent(inspection->navmesh)->name, CW_DEFAULT_AGENT);
  return is_meant ? CW_SEVERITY_ERROR : CW_SEVERITY_WARNING;
}

static void report_off_mesh(CwInspection *inspection, const CwLink *link, const char *title) {
  bool at_start = link->state == CW_LINK_START_OFF_MESH;
  CwVec3 end = at_start ? cw_part_at(link->marker) : cw_marker_to(link->marker);
  g_auto(CwWhy) why = cw_why(inspection->navmesh, end);
  CwProblem *problem =
      cw_report(inspection, severity_of(inspection, link), "dead_link",
                at_start ? _("%s is dead for %s: its start is off the navmesh. %s")
                         : _("%s is dead for %s: its far end is off the navmesh. %s"),
                title, cw_navmesh_agent(inspection->navmesh)->name, why.message);
  cw_problem_place(problem, end, link->marker.entity);
  cw_problem_offer_move(problem, inspection->navmesh, link->marker, at_start ? "at" : "to");
}

static void report_too_long(CwInspection *inspection, const CwLink *link, const char *title) {
  const CwAgent *agent = cw_navmesh_agent(inspection->navmesh);
  double length =
      MAX(fabs(link->ends[1].x - link->ends[0].x), fabs(link->ends[1].z - link->ends[0].z));
  CwProblem *problem =
      cw_report(inspection, severity_of(inspection, link), "dead_link",
                _("%s is dead for %s: its far end is %.1f m away, and Detour joins only tiles that "
                  "touch, which are %.3g m wide. Shorten it, or make the tiles larger."),
                title, agent->name, cw_distance_across(link->ends[0], link->ends[1]),
                cw_agent_tile_width(agent));
  cw_problem_place(problem, cw_marker_to(link->marker), link->marker.entity);
  double tile = ceil((length + 1) / agent->voxel / 16) * 16;
  if (tile > LARGEST_TILE)
    return;
  CwValue *fix = cw_problem_offer(problem, _("Enlarge the Tiles"), "agent");
  cw_value_set_text(fix, "name", agent->name);
  cw_value_set_number(fix, "tile", tile);
}

static void report_barrier(CwInspection *inspection, const CwLink *link, const char *title) {
  g_autofree char *barrier = cw_part_title(inspection->level, link->barrier);
  CwProblem *problem =
      cw_report(inspection, severity_of(inspection, link), "dead_link",
                link->state == CW_LINK_BLOCKED
                    ? _("%s is dead for %s: it passes through %s. Move one of them.")
                    : _("%s is dead for %s: it passes through %s and another door, and can follow "
                        "only one. Make it two links."),
                title, cw_navmesh_agent(inspection->navmesh)->name, barrier);
  cw_problem_place(problem, cw_part_at(link->barrier), link->marker.entity);
}

static void check_links(CwInspection *inspection) {
  const GArray *links = cw_navmesh_links(inspection->navmesh);
  for (guint i = 0; i < links->len && cw_progress_check(inspection->progress, NULL); i++) {
    const CwLink *link = &g_array_index(links, CwLink, i);
    if (link->state == CW_LINK_WORKING || link->state == CW_LINK_UNUSED)
      continue;
    g_autofree char *title = cw_part_title(inspection->level, link->marker);
    if (link->state == CW_LINK_TOO_LONG)
      report_too_long(inspection, link, title);
    else if (link->state == CW_LINK_BLOCKED || link->state == CW_LINK_SEVERAL_DOORS)
      report_barrier(inspection, link, title);
    else
      report_off_mesh(inspection, link, title);
  }
}

const CwCheck cw_links_check = {check_links, .for_each_agent = true};
