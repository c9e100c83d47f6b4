/* The commands for the navmesh. */
#include "app/shell/menu.h"
#include "tools/doors.h"
#include "tools/navigation_tools.h"

static void bake(CwWorkbench *workbench) {
  cw_navigator_bake(workbench->session->navigator);
}

static bool is_live(CwWorkbench *workbench, int unused) {
  return workbench->session->navigator->live;
}

static void switch_live(CwWorkbench *workbench) {
  cw_navigator_set_live(workbench->session->navigator, !is_live(workbench, 0));
}

static bool is_shown(CwWorkbench *workbench, int unused) {
  return workbench->session->navigator->shown;
}

static void switch_shown(CwWorkbench *workbench) {
  cw_navigator_set_shown(workbench->session->navigator, !is_shown(workbench, 0));
}

static void propose_links(CwWorkbench *workbench) {
  cw_navigator_propose_links(workbench->session->navigator);
}

const CwAction cw_navigation_actions[] = {
    {"bake", N_("Bake"), "<Control>b", .on_workbench = bake},
    {"live-bake", N_("Bake After Every Edit"), .on_workbench = switch_live, .is_on = is_live},
    {"show-navmesh", N_("Navmesh"), "n", .on_workbench = switch_shown, .is_on = is_shown},
    {"pin-path", N_("Pin Path as a Promise"), .flags = CW_STARTS_SECTION,
     .on_workbench = cw_command_pin_path},
    {"propose-links", N_("Propose Links"), .on_workbench = propose_links},
    {"switch-doors", N_("Open or Close Doors"), "<Shift>o",
     .on_workbench = cw_command_switch_doors},
    {"problems", N_("Problems"), "<Control><Shift>m", .flags = CW_STARTS_SECTION,
     .preference = "show_problems"},
    {NULL},
};
