/* Volumes and routes with too few points to do anything. */
#include "document/checks/checks.h"

static bool has_points(const CwEntityType *type) {
  return type->outline == CW_OUTLINE_FENCE || type->outline == CW_OUTLINE_ROUTE;
}

static void check_outlines(CwInspection *inspection) {
  g_autoptr(GArray) markers = cw_level_parts_where(inspection->level, has_points);
  CW_EACH_PART (marker, markers) {
    bool encloses = marker->part->type->outline == CW_OUTLINE_FENCE;
    if (cw_value_count(cw_part_get(marker->part, CW_KEY_POINTS)) < (encloses ? 3U : 1U))
      cw_report_part(inspection, CW_SEVERITY_WARNING, "too_few_points", *marker,
                     encloses ? _("%s covers nothing: its outline needs three points or more")
                              : _("%s leads nowhere: it has no points"),
                     NULL);
  }
}

const CwCheck cw_outlines_check = {check_outlines};
