/* The commands for the play-test. Theirs are the only shortcuts that act while it runs. */
#include "app/dialogs/run_in_game.h"
#include "app/dialogs/together.h"
#include "app/panels/weapon_page.h"
#include "app/shell/menu.h"
#include "app/widgets/dialogs.h"
#include "base/file.h"
#include "document/level_files.h"

#define SLOW_MOTION 0.2

static const char *const extensions[] = {CW_RECORDING_EXTENSION, NULL};

static void play(CwWindow *window) {
  CwPlaytest *playtest = window->session->playtest;
  if (playtest->mode == CW_PLAY_PAUSED && !cw_playtest_has_ended(playtest))
    cw_playtest_set_paused(playtest, false);
  else
    cw_playtest_play(playtest);
}

static void play_here(CwWorkbench *workbench) {
  cw_playtest_play_from_pointer(workbench->session->playtest);
}

static bool is_paused(CwWorkbench *workbench, int unused) {
  return workbench->session->playtest->mode == CW_PLAY_PAUSED;
}

static void switch_pause(CwWorkbench *workbench) {
  cw_playtest_set_paused(workbench->session->playtest, !is_paused(workbench, 0));
}

static void step(CwWorkbench *workbench) {
  cw_playtest_step(workbench->session->playtest);
}

static void take_over(CwWorkbench *workbench) {
  cw_playtest_take_over(workbench->session->playtest);
}

static void stop(CwWorkbench *workbench) {
  cw_playtest_stop(workbench->session->playtest);
}

static bool is_slow(CwWorkbench *workbench, int unused) {
  return cw_value_get_number(workbench->session->playtest->options, CW_KEY_SPEED) < 1;
}

static void switch_slow(CwWorkbench *workbench) {
  cw_playtest_set_option(workbench->session->playtest, "speed",
                         is_slow(workbench, 0) ? NULL : cw_value_new_number(SLOW_MOTION));
}

static const char *const switches[] = {"predict", "truth"};

static bool is_on(CwWorkbench *workbench, int which) {
  return cw_value_get_bool(workbench->session->playtest->options, switches[which]);
}

static void flip(CwWorkbench *workbench, int which) {
  cw_playtest_set_option(workbench->session->playtest, switches[which],
                         cw_value_new_bool(!is_on(workbench, which)));
}

static void replay(CwWorkbench *workbench) {
  CwPlaytest *playtest = workbench->session->playtest;
  cw_playtest_replay(playtest, cw_playtest_recording(playtest));
}

static void on_save_chosen(GtkWidget *asker, const char *path, void *unused) {
  CwWindow *window = CW_WINDOW(asker);
  const CwRecording *recording =
      window->workbench ? cw_playtest_recording(window->session->playtest) : NULL;
  g_autoptr(GError) error = NULL;
  g_autoptr(CwTransaction) transaction = cw_transaction_begin();
  if (recording && !(cw_recording_save(recording, path, &error) &&
                     cw_level_commit(cw_document_level(window->document),
                                     cw_document_source(window->document), transaction, &error)))
    cw_show_error(asker, _("The Recording Was Not Saved"), error->message);
  else if (recording)
    cw_workbench_tell(window->workbench, _("Saved the run, which ends with the state hash %s"),
                      recording->state_hash);
}

static void on_open_chosen(GtkWidget *asker, const char *path, void *unused) {
  g_autoptr(GError) error = NULL;
  g_autoptr(CwRecording) recording = cw_recording_load(path, &error);
  if (!recording)
    cw_show_error(asker, _("The Recording Can't Be Read"), error->message);
  else if (recording->ticks == 0)
    cw_show_error(
        asker, _("The Recording Can't Be Read"),
        _("The file holds no run. causeway-cli play --record makes one from a file of inputs."));
  else if (CW_WINDOW(asker)->workbench)
    cw_playtest_replay(CW_WINDOW(asker)->workbench->session->playtest, recording);
}

static void choose_recording(CwWindow *window, const char *title, const char *name,
                             CwAnswer answered) {
  g_autofree char *folder = cw_window_folder(window);
  g_autoptr(GPtrArray) filters = cw_filters_add(NULL, _("Recordings"), extensions);
  cw_playtest_set_paused(window->session->playtest, true);
  cw_choose_file(GTK_WIDGET(window), &(CwFileRequest){title, name, folder, filters}, answered,
                 NULL);
}

static void save_recording(CwWindow *window) {
  g_autofree char *stem = cw_path_stem(cw_document_title(window->document));
  g_autofree char *name = g_strconcat(stem, CW_RECORDING_EXTENSION, NULL);
  if (cw_playtest_recording(window->session->playtest))
    choose_recording(window, _("Save Recording"), name, on_save_chosen);
  else
    cw_window_tell(window, _("Nothing has been played yet"));
}

static void open_recording(CwWindow *window) {
  choose_recording(window, _("Replay Recording"), NULL, on_open_chosen);
}

static bool shows_jumps(CwWorkbench *workbench, int unused) {
  return workbench->session->jump_arc.shown;
}

static void switch_jumps(CwWorkbench *workbench) {
  cw_jump_arc_show(&workbench->session->jump_arc, !workbench->session->jump_arc.shown);
}

static bool shows_route(CwWorkbench *workbench, int unused) {
  return workbench->session->navigator->shows_route;
}

static void switch_route(CwWindow *window) {
  bool shown = !shows_route(window->workbench, 0);
  cw_navigator_show_route(window->session->navigator, shown);
  if (shown)
    gtk_widget_activate_action(GTK_WIDGET(window), "win.show-panel", "s", "play");
}

static void show_weapons(CwWindow *window) {
  cw_playtest_set_paused(window->session->playtest, true);
  cw_show_weapons(window, NULL);
}

static void switch_full_screen(CwWindow *window) {
  g_object_set(window, "fullscreened", !gtk_window_is_fullscreen(GTK_WINDOW(window)), NULL);
}

/* F6 and F8 belong to the panes. */
const CwAction cw_play_actions[] = {
    {"play", N_("Play"), "F5", .on_window = play},
    {"play-here", N_("Play from the Pointer"), "<Shift>F5", .on_workbench = play_here},
    {"run-in-game", N_("Run in Game"), "<Control><Shift>F5", .on_window = cw_run_in_game},
    {"pause", N_("Pause"), "F7|Pause", CW_NEEDS_PLAY, .on_workbench = switch_pause,
     .is_on = is_paused},
    {"step", N_("Step One Tick"), "<Shift>F7", CW_NEEDS_PLAY, .on_workbench = step},
    {"take-over", N_("Take Over"), NULL, CW_NEEDS_PLAY, .on_workbench = take_over},
    {"slow-motion", N_("Slow Motion"), "<Control>F7", .on_workbench = switch_slow,
     .is_on = is_slow},
    {"stop", N_("Stop Playing"), "Escape", CW_NEEDS_PLAY, .on_workbench = stop},
    {"full-screen", N_("Full Screen"), "F11", CW_NEEDS_NOTHING, .on_window = switch_full_screen},
    {"prediction", N_("Prediction"), "F12", .flags = CW_STARTS_SECTION, .with_argument = flip,
     .is_on = is_on},
    {"server-view", N_("Server's View"), "<Shift>F12", .with_argument = flip, .argument = 1,
     .is_on = is_on},
    {"replay", N_("Replay the Last Run"), "<Control>F5", .flags = CW_STARTS_SECTION,
     .on_workbench = replay},
    {"save-recording", N_("Save Recording…"), .on_window = save_recording},
    {"open-recording", N_("Replay a Recording…"), .on_window = open_recording},
    {"host", N_("Host a Game…"), .flags = CW_STARTS_SECTION, .on_window = cw_ask_to_host,
     .help = N_("Plays this level, and lets up to 8 others join")},
    {"join", N_("Join a Game…"), NULL, CW_NEEDS_NOTHING, .on_window = cw_ask_to_join,
     .help = N_("Plays in someone else's level, in a window of its own")},
    {"weapons", N_("Weapons"), "F4", .flags = CW_STARTS_SECTION, .on_window = show_weapons},
    {"jump-arc", N_("Jump Arc"), "<Shift>j", .on_workbench = switch_jumps, .is_on = shows_jumps},
    {"route", N_("Route to a Win"), "<Shift>F4", .on_window = switch_route, .is_on = shows_route},
    {NULL},
};
