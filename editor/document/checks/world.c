/* What the bake and exports of a generated world will leave out. */
#include "document/checks/checks.h"

#include "gen/landscape.h"
#include "schema/schemas.h"

static bool has_body(const CwEntityType *type) {
  return type->body != NULL;
}

static void check_world(CwInspection *inspection) {
  const CwLevel *level = inspection->level;
  if (!level->terrain.source)
    return;
  bool cut = false;
  CwBox region = cw_world_region(cw_catalog_find(level->catalog, "world", CW_WORLD_NAME),
                                 &level->terrain.grid, &cut);
  if (cut)
    cw_report(inspection, CW_SEVERITY_WARNING, "region_cut",
              _("The playable region is cut down to %.0f by %.0f m, to lie within one lap and hold "
                "at most 64 million cells."),
              region.high.x - region.low.x, region.high.z - region.low.z);
  g_autoptr(GArray) starts = cw_level_parts_where(level, has_body);
  CW_EACH_PART (start, starts)
    if (!cw_box_overlaps(region, (CwBox){cw_part_at(*start), cw_part_at(*start)}))
      cw_report_part(inspection, CW_SEVERITY_WARNING, "outside_region", *start,
                     _("%s is outside the playable region, where there is no navmesh."), NULL);
}

const CwCheck cw_world_check = {check_world};
