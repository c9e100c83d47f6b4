/* The commands for bots. */
#include "app/shell/menu.h"
#include "app/widgets/preferences.h"
#include "play/watching.h"

static void watch(CwWorkbench *workbench) {
  CwTrials *trials = workbench->session->trials;
  cw_watch_bot(trials, trials->skill, ++trials->watched);
}

static void explore(CwWindow *window) {
  cw_trials_explore(window->session->trials);
  gtk_widget_activate_action(GTK_WIDGET(window), "win.show-panel", "s", "bots");
}

static bool runs_trials(CwWorkbench *workbench, int unused) {
  return cw_preference_on("run_trials");
}

static void switch_trials(CwWorkbench *workbench) {
  cw_preference_set("run_trials", cw_value_new_bool(!runs_trials(workbench, 0)));
}

const CwAction cw_bot_actions[] = {
    {"watch-bot", N_("Watch a Bot"), "<Control><Shift>b", .on_workbench = watch},
    {"trials", N_("Run Trials"), .on_workbench = switch_trials, .is_on = runs_trials},
    {"explore", N_("Explore the Level"), .on_window = explore},
    {NULL},
};
