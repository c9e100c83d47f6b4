/* The commands for impacts and sound. */
#include "app/shell/menu.h"

static bool is_listening(CwWorkbench *workbench, int unused) {
  return workbench->session->effects->options.listening;
}

static void switch_listening(CwWorkbench *workbench) {
  CwEffectsPlayerOptions options = workbench->session->effects->options;
  options.listening = !options.listening;
  cw_effects_player_set_options(workbench->session->effects, options);
}

static bool has_surfaces(CwWorkbench *workbench, int view) {
  return cw_surfaces_view(workbench->session->surfaces) == (CwSurfaceView)view;
}

static void switch_surfaces(CwWorkbench *workbench, int view) {
  cw_surfaces_set_view(workbench->session->surfaces,
                       has_surfaces(workbench, view) ? CW_SURFACES_PLAIN : (CwSurfaceView)view);
}

const CwAction cw_effect_actions[] = {
    {"listen", N_("Listen from the Camera"), "<Shift>h", .on_workbench = switch_listening,
     .is_on = is_listening},
    {"show-moving-emitters", N_("Moving Emitters"), .preference = "animate_emitters"},
    {"show-impacts", N_("Surfaces by Emitter"), "<Shift>e", .flags = CW_STARTS_SECTION,
     .with_argument = switch_surfaces, .argument = CW_SURFACES_BY_EMITTER, .is_on = has_surfaces},
    {"show-footsteps", N_("Surfaces by Footstep"), "<Shift>f", .with_argument = switch_surfaces,
     .argument = CW_SURFACES_BY_FOOTSTEP, .is_on = has_surfaces},
    {NULL},
};
