/* The commands for generated worlds and the map. */
#include "app/dialogs/naming.h"
#include "app/shell/menu.h"
#include "session/world_overlay.h"

static void apply_to_selection(CwWorkbench *workbench, const char *name) {
  g_autoptr(CwValue) operation =
      cw_selection_operation(cw_document_selection(workbench->document), name);
  cw_workbench_apply(workbench, NULL, operation);
}

static void freeze(CwWorkbench *workbench) {
  apply_to_selection(workbench, "freeze");
}

static void reseed(CwWorkbench *workbench) {
  const CwLevel *level = cw_document_level(workbench->document);
  const GArray *ids = cw_document_selection(workbench->document)->ids;
  g_autoptr(CwValue) operations = cw_value_new_list();
  for (guint i = 0; i < ids->len; i++) {
    if (!cw_tree_get(cw_level_index(level, &cw_feature_type), g_array_index(ids, CwId, i)))
      continue;
    CwValue *operation = cw_operation_new("set");
    cw_value_set(operation, "ids",
                 cw_value_new_numbers((double[]){g_array_index(ids, CwId, i)}, 1));
    cw_value_set_number(operation, "seed", g_random_int_range(2, 100000));
    cw_value_append(operations, operation);
  }
  if (cw_value_count(operations) > 0)
    cw_workbench_apply(workbench, _("Re-seed"), operations);
  else
    cw_workbench_tell(workbench, _("Select a feature to re-seed it"));
}

static bool shows_footprints(CwWorkbench *workbench, int unused) {
  return workbench->shows_footprints;
}

static void switch_footprints(CwWorkbench *workbench) {
  workbench->shows_footprints = !workbench->shows_footprints;
  cw_workbench_outline_world(workbench);
}

static bool shows_map(CwWorkbench *workbench, int unused) {
  return workbench->shows_map;
}

static void switch_map(CwWorkbench *workbench) {
  workbench->shows_map = !workbench->shows_map;
  cw_workbench_redraw(workbench);
}

const CwAction cw_world_actions[] = {
    {"map", N_("Map"), "<Control>m", .on_workbench = switch_map, .is_on = shows_map},
    {"map-facing", N_("Maps Point the Way the Camera Faces"), .preference = "map_facing"},
    {"show-footprints", N_("Footprints and Graphs"), .on_workbench = switch_footprints,
     .is_on = shows_footprints},
    {"reseed", N_("Re-seed Feature"), "<Control>r", CW_NEEDS_ENTITIES, CW_STARTS_SECTION,
     .on_workbench = reseed},
    {"freeze", N_("Freeze into Terrain"), NULL, CW_NEEDS_ENTITIES, .on_workbench = freeze},
    {"make-pattern", N_("Save as Pattern…"), NULL, CW_NEEDS_ENTITIES, .on_window = cw_ask_pattern},
    {NULL},
};
