/* Problems, and the quick fixes that several checks offer. */
#include "document/checks/checks.h"

#include "nav/query/probe.h"

#define FARTHEST_MOVE 16.0

CwProblem *cw_report(CwInspection *inspection, CwSeverity severity, const char *kind,
                     const char *format, ...) {
  CwProblem *problem = g_new(CwProblem, 1);
  va_list arguments;
  va_start(arguments, format);
  *problem = (CwProblem){severity, kind, g_strdup_vprintf(format, arguments)};
  va_end(arguments);
  g_ptr_array_add(inspection->problems, problem);
  return problem;
}

CwProblem *cw_report_part(CwInspection *inspection, CwSeverity severity, const char *kind,
                          CwPartRef ref, const char *format, const char *detail) {
  g_autofree char *title = cw_part_title(inspection->level, ref);
  CwProblem *problem = cw_report(inspection, severity, kind, format, title, detail);
  cw_problem_place(problem, cw_part_at(ref), ref.entity);
  return problem;
}

void cw_problem_place(CwProblem *problem, CwVec3 at, const CwEntity *entity) {
  problem->has_place = true;
  problem->at = at;
  problem->entity = entity ? entity->id : 0;
}

CwValue *cw_problem_offer(CwProblem *problem, const char *label, const char *operation) {
  problem->fix_label = label;
  problem->fix = cw_operation_new(operation);
  return problem->fix;
}

CwValue *cw_problem_offer_for(CwProblem *problem, const char *label, const char *operation,
                              CwId id) {
  CwValue *ids = cw_value_new_list();
  cw_value_append(ids, cw_value_new_number(id));
  cw_value_set(cw_problem_offer(problem, label, operation), "ids", ids);
  return problem->fix;
}

/* A member of a prefab can be changed only in the prefab. */
static bool can_change(const CwEntity *entity) {
  return entity->type_name == entity->parts[0].type_name;
}

void cw_problem_offer_move(CwProblem *problem, CwNavmesh *navmesh, CwPartRef marker,
                           const char *field) {
  CwVec3 point = cw_value_point(cw_part_get(marker.part, field));
  if (can_change(marker.entity) && cw_probe_nearest(navmesh, point, FARTHEST_MOVE, &point))
    cw_value_set_point(
        cw_problem_offer_for(problem, _("Move onto the Navmesh"), "set", marker.entity->id), field,
        cw_round_to_millimetres(point));
}

static void offer_link(CwProblem *problem, const CwAgent *agent, const CwGap *gap) {
  bool is_open = gap->why.reason == CW_REASON_NO_GROUND || gap->why.reason == CW_REASON_STEP;
  if (!is_open || cw_distance_across(gap->ends[0], gap->ends[1]) >
                      MIN(cw_agent_tile_width(agent), 2 * agent->jump_distance + 4 * agent->radius))
    return;
  CwValue *place = cw_problem_offer(problem, _("Add a Link"), "place");
  cw_set_type(place, &cw_link_type);
  cw_value_set_point(place, "at", cw_round_to_millimetres(gap->ends[0]));
  cw_value_set_point(place, "to", cw_round_to_millimetres(gap->ends[1]));
}

void cw_problem_offer_crossing(CwProblem *problem, CwNavmesh *navmesh, const CwGap *gap) {
  if (gap->kind == CW_GAP_GROUND) {
    offer_link(problem, cw_navmesh_agent(navmesh), gap);
    return;
  }
  bool is_door = gap->kind == CW_GAP_CLOSED_DOOR;
  const CwEntity *entity = cw_level_entity(cw_navmesh_source(navmesh)->level, gap->entity);
  if (can_change(entity) &&
      cw_fields_find(entity->type->schema.fields, is_door ? CW_KEY_OPEN : CW_KEY_TWO_WAY))
    cw_value_set_bool(cw_problem_offer_for(problem,
                                           is_door ? _("Open the Door") : _("Make It Two-Way"),
                                           "set", gap->entity),
                      is_door ? "open" : "two_way", true);
}

char *cw_part_title(const CwLevel *level, CwPartRef marker) {
  const char *type = _(cw_catalog_type(level->catalog, marker.part->type_name)->schema.label);
  const char *name = cw_part_text(marker.part, CW_KEY_NAME);
  return *name ? g_strdup_printf(_("%s \"%s\""), type, name)
               : g_strdup_printf("%s %u", type, marker.entity->id);
}
