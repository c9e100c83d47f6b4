/* Player starts, spawners and goals: there is a start, and each is on the mesh and connected. */
#include "document/checks/checks.h"

#include "nav/query/probe.h"

/* Finding a gap reads the whole navmesh, so only the first few are looked for. */
#define MOST_GAPS 8

static void check_player_start(CwInspection *inspection) {
  if (cw_level_index(inspection->level, &cw_player_start_type)->count == 0)
    cw_report(inspection, CW_SEVERITY_WARNING, "no_player_start",
              _("There is no player start, so nothing can be checked for being reachable."));
}

/* The problem is found with no navmesh, but a good place for the start takes one. */
static void offer_start(CwInspection *inspection) {
  CwVec3 at;
  for (guint i = 0; i < inspection->problems->len; i++) {
    CwProblem *problem = inspection->problems->pdata[i];
    if (!g_str_equal(problem->kind, "no_player_start") ||
        !cw_probe_open_ground(inspection->navmesh, &at))
      continue;
    cw_problem_place(problem, cw_round_to_millimetres(at), NULL);
    CwValue *place = cw_problem_offer(problem, _("Add One"), "place");
    cw_set_type(place, &cw_player_start_type);
    cw_value_set_point(place, "at", problem->at);
  }
}

/* Names the NPC type where its size may be the cause. */
static char *title_of(const CwInspection *inspection, CwPartRef marker) {
  g_autofree char *title = cw_part_title(inspection->level, marker);
  return inspection->size ? g_strdup_printf("%s (%s)", title, cw_part_text(marker.part, CW_KEY_NPC))
                          : g_steal_pointer(&title);
}

/* Standing a little too near a wall or an edge does no harm. */
static bool check_on_mesh(CwInspection *inspection, CwPartRef marker) {
  CwVec3 at = cw_part_at(marker), nearest;
  bool near = cw_probe_is_on_mesh(inspection->navmesh, at);
  if (near && cw_probe_nearest(inspection->navmesh, at, 0.25, &nearest))
    return true;
  g_auto(CwWhy) why = cw_why(inspection->navmesh, at);
  if (near && (why.reason == CW_REASON_NONE || why.reason == CW_REASON_CLEARANCE ||
               why.reason == CW_REASON_STEP || why.is_margin ||
               cw_probe_nearest(inspection->navmesh, why.at, 0.25, &nearest)))
    return true;
  g_autofree char *title = title_of(inspection, marker);
  CwProblem *problem = cw_report(inspection, CW_SEVERITY_ERROR, "off_mesh",
                                 _("%s is off the navmesh. %s"), title, why.message);
  cw_problem_place(problem, at, marker.entity);
  cw_problem_offer_move(problem, inspection->navmesh, marker, "at");
  return false;
}

typedef struct {
  CwInspection *inspection;
  CwReach *reach;
  GArray *starts; /* the CwVec3 of those that are on the mesh */
  int gaps;
} Survey;

/* NPCs may drop down from a place that the player can't climb to. */
static bool leads_to_a_start(const Survey *survey, CwVec3 from) {
  g_autoptr(CwReach) reach = cw_reach_new(survey->inspection->navmesh);
  cw_reach_add_start(reach, from);
  for (guint i = 0; i < survey->starts->len; i++)
    if (cw_reach_includes(reach, g_array_index(survey->starts, CwVec3, i)))
      return true;
  return false;
}

static void report_cut_off(Survey *survey, CwPartRef marker) {
  CwInspection *inspection = survey->inspection;
  g_autofree char *title = title_of(inspection, marker);
  g_auto(CwGap) gap = {0};
  CwProblem *problem = NULL;
  if (survey->gaps++ < MOST_GAPS &&
      cw_gap_find(inspection->navmesh, g_array_index(survey->starts, CwVec3, 0), cw_part_at(marker),
                  &gap)) {
    g_autofree char *where = cw_gap_describe(&gap);
    problem = cw_report(inspection, CW_SEVERITY_ERROR, "cut_off",
                        _("%s is cut off from the player start. %s"), title, where);
    cw_problem_offer_crossing(problem, inspection->navmesh, &gap);
  } else {
    problem = cw_report(inspection, CW_SEVERITY_ERROR, "cut_off",
                        _("%s is cut off from the player start."), title);
  }
  cw_problem_place(problem, cw_part_at(marker), marker.entity);
}

static void check_destinations(Survey *survey, const CwEntityType *type) {
  CwInspection *inspection = survey->inspection;
  bool spawns = type == &cw_spawner_type;
  g_autoptr(GArray) markers = cw_markers_find(cw_navmesh_source(inspection->navmesh), type);
  for (guint i = 0; i < markers->len && cw_progress_check(inspection->progress, NULL); i++) {
    CwPartRef marker = g_array_index(markers, CwPartRef, i);
    CwVec3 at = cw_part_at(marker);
    if (spawns && !cw_agent_size_fits(cw_spawner_size(inspection->level, marker.part),
                                      cw_navmesh_agent(inspection->navmesh)))
      continue;
    if (inspection->size)
      cw_navmesh_speak_of(inspection->navmesh, cw_part_text(marker.part, CW_KEY_NPC));
    if (check_on_mesh(inspection, marker) && survey->starts->len > 0 &&
        !cw_reach_includes(survey->reach, at) && !(spawns && leads_to_a_start(survey, at)))
      report_cut_off(survey, marker);
  }
}

/* Starts belong to the default agent, spawners to their NPCs' body, and a goal names its own. */
static void check_places(CwInspection *inspection) {
  bool is_default = !inspection->size &&
                    g_str_equal(cw_navmesh_agent(inspection->navmesh)->name, CW_DEFAULT_AGENT);
  g_autoptr(GArray) markers =
      cw_markers_find(cw_navmesh_source(inspection->navmesh), &cw_player_start_type);
  g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(CwVec3));
  g_autoptr(CwReach) reach = cw_reach_new(inspection->navmesh);
  Survey survey = {inspection, reach, starts};
  for (guint i = 0; i < markers->len; i++) {
    CwPartRef marker = g_array_index(markers, CwPartRef, i);
    CwVec3 at = cw_part_at(marker);
    if (is_default && !check_on_mesh(inspection, marker))
      continue;
    if (is_default && starts->len > 0 && !cw_reach_includes(reach, at) &&
        !leads_to_a_start(&survey, at))
      report_cut_off(&survey, marker);
    if (cw_reach_add_start(reach, at))
      g_array_append_val(starts, at);
  }
  if (!inspection->size)
    check_destinations(&survey, &cw_goal_type);
  check_destinations(&survey, &cw_spawner_type);
  if (is_default)
    offer_start(inspection);
}

const CwCheck cw_player_start_check = {check_player_start};

const CwCheck cw_places_check = {check_places, .for_each_agent = true, .for_each_size = true};
