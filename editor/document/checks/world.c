/* Features with no world to shape, and things that the bake and exports will leave out. */
#include "document/checks/checks.h"

#include "gen/landscape.h"
#include "world/schemas.h"

static void check_world(CwInspection *inspection) {
  const CwLevel *level = inspection->level;
  const CwEntity *feature = cw_tree_get(&level->features, cw_tree_last_key(&level->features));
  if (feature && !level->terrain.source) {
    CwProblem *problem = cw_report(inspection, CW_SEVERITY_WARNING, "no_world", "%s",
                                   _("Features shape a generated world, and this level has none."));
    cw_problem_place(problem, feature->at, feature);
    cw_problem_offer(problem, _("Add a Flat World"), "world");
  }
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
  g_autoptr(GPtrArray) entities = cw_level_entities(level);
  for (guint i = 0; i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    if (!g_strv_contains((const char *[]){"player_start", "spawner", NULL}, entity->type) ||
        cw_box_overlaps(region, (CwBox){entity->at, entity->at}))
      continue;
    g_autofree char *title = cw_marker_title(level, (CwMarker){entity, &entity->parts[0]});
    cw_problem_place(cw_report(inspection, CW_SEVERITY_WARNING, "outside_region",
                               _("%s is outside the playable region, where there is no navmesh."),
                               title),
                     entity->at, entity);
  }
}

const CwCheck cw_world_check = {check_world};
