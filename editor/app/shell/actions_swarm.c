/* The commands for the swarm preview. */
#include "app/shell/menu.h"

static void switch_pause(CwWorkbench *workbench) {
  CwSwarmView *view = workbench->session->swarm_view;
  cw_swarm_preview_set_paused(view, !view->preview.paused);
}

static bool is_paused(CwWorkbench *workbench, int unused) {
  return workbench->session->swarm_view->preview.paused;
}

static void step(CwWorkbench *workbench) {
  CwSwarmView *view = workbench->session->swarm_view;
  cw_swarm_preview_set_paused(view, true);
  cw_swarm_preview_advance(view, 1);
}

static void stop(CwWorkbench *workbench) {
  cw_swarm_preview_stop(workbench->session->swarm_view);
}

static void forget(CwWorkbench *workbench) {
  cw_swarm_view_forget(workbench->session->swarm_view);
}

static bool is_shown(CwWorkbench *workbench, int field) {
  return cw_value_get_bool(workbench->session->swarm_view->options,
                           cw_swarm_view_fields[field].name);
}

static void flip(CwWorkbench *workbench, int field) {
  cw_swarm_view_set_option(workbench->session->swarm_view, cw_swarm_view_fields[field].name,
                           cw_value_new_bool(!is_shown(workbench, field)));
}

const CwAction cw_swarm_actions[] = {
    {"pause-swarm", N_("Pause the Swarm"), NULL, CW_NEEDS_SWARM, .on_workbench = switch_pause,
     .is_on = is_paused},
    {"step-swarm", N_("Step the Swarm"), NULL, CW_NEEDS_SWARM, .on_workbench = step},
    {"stop-swarm", N_("Remove the Swarm"), "<Control><Shift>w", CW_NEEDS_SWARM,
     .on_workbench = stop},
    {"show-slots", N_("Show Slots"), .flags = CW_STARTS_SECTION, .with_argument = flip,
     .is_on = is_shown},
    {"show-routes", N_("Show Routes"), .with_argument = flip, .argument = 1, .is_on = is_shown},
    {"show-velocities", N_("Show Velocities"), .with_argument = flip, .argument = 2,
     .is_on = is_shown},
    {"show-neighbours", N_("Show Neighbours"), .with_argument = flip, .argument = 3,
     .is_on = is_shown},
    {"forget-run", N_("Forget the Last Run"), .flags = CW_STARTS_SECTION, .on_workbench = forget},
    {NULL},
};
