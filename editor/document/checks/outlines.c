/* Volumes and routes with too few points to do anything. */
#include "document/checks/checks.h"

static void check_entity(uint64_t id, const void *value, void *data) {
  CwInspection *inspection = data;
  const CwEntity *entity = value;
  for (size_t i = 0; i < entity->part_count; i++) {
    CwMarker marker = {entity, &entity->parts[i]};
    bool is_volume = g_str_equal(marker.part->type, "volume");
    if (!(is_volume || g_str_equal(marker.part->type, "patrol")) ||
        cw_value_count(cw_part_get(marker.part, "points")) >= (is_volume ? 3U : 1U))
      continue;
    g_autofree char *title = cw_marker_title(inspection->level, marker);
    cw_problem_place(cw_report(inspection, CW_SEVERITY_WARNING, "too_few_points",
                               is_volume
                                   ? _("%s covers nothing: its outline needs three points or more")
                                   : _("%s leads nowhere: it has no points"),
                               title),
                     cw_marker_at(marker), entity);
  }
}

static void check_outlines(CwInspection *inspection) {
  cw_tree_each(&inspection->level->entities, 0, UINT64_MAX, check_entity, inspection);
}

const CwCheck cw_outlines_check = {check_outlines};
