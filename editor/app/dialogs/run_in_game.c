/* A project may come from anyone, so its command is shown, and runs only once the user has agreed
 * to that very command in that folder. */
#include "app/dialogs/run_in_game.h"

#include "app/dialogs/exporting.h"
#include "app/dialogs/project.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/preferences.h"
#include "app/widgets/widgets.h"
#include "document/game_command.h"
#include "document/project_jobs.h"

#define MOST_TRUSTED 64

typedef struct {
  char *folder, *trust;
  GStrv words;
} Launch;

static void launch_free(void *data) {
  Launch *launch = data;
  g_free(launch->folder);
  g_free(launch->trust);
  g_strfreev(launch->words);
  g_free(launch);
}

static void on_game_ended(GObject *game, GAsyncResult *result, void *data) {
  g_autofree GWeakRef *reference = data;
  g_autoptr(GObject) window = g_weak_ref_get(reference);
  g_autoptr(GError) error = NULL;
  g_weak_ref_clear(reference);
  if (!g_subprocess_wait_check_finish(G_SUBPROCESS(game), result, &error) && window &&
      CW_WINDOW(window)->workbench)
    cw_workbench_tell(CW_WINDOW(window)->workbench, _("The game failed: %s"), error->message);
}

static void start_game(CwWindow *window, void *data) {
  const Launch *launch = data;
  g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
  g_autoptr(GError) error = NULL;
  g_subprocess_launcher_set_cwd(launcher, launch->folder);
  g_autoptr(GSubprocess) game =
      g_subprocess_launcher_spawnv(launcher, (const char *const *)launch->words, &error);
  if (!game) {
    cw_show_error(GTK_WIDGET(window), _("The Game Wasn't Started"), error->message);
    return;
  }
  GWeakRef *reference = g_new0(GWeakRef, 1);
  g_weak_ref_init(reference, window);
  g_subprocess_wait_check_async(game, NULL, on_game_ended, reference);
}

typedef struct {
  CwWindow *window;
  Launch *launch; /* NULL once it is under way */
  char *package;
} Question;

static void question_clear(void *data) {
  Question *question = data;
  g_clear_pointer(&question->launch, launch_free);
  g_free(question->package);
}

static void on_agreed(GtkWidget *dialog) {
  Question *question = cw_state(dialog);
  cw_preference_put_first("trusted_commands", question->launch->trust, true, MOST_TRUSTED);
  cw_export_package(question->window, question->package,
                    (CwExportSequel){start_game, g_steal_pointer(&question->launch), launch_free});
}

static void ask(Question question) {
  g_autofree char *folder = g_filename_display_name(question.launch->folder),
                  *shown = cw_command_describe(question.launch->words);
  g_autofree char *body =
      g_strdup_printf(_("The project in %s wants to run this. It can do anything that you can, so "
                        "run it only if you trust the project."),
                      folder);
  GtkWidget *command = g_object_new(GTK_TYPE_LABEL, "label", shown, "wrap", true, "wrap-mode",
                                    PANGO_WRAP_WORD_CHAR, "max-width-chars", 50, "xalign", 0.0,
                                    "css-classes", (const char *[]){"monospace", NULL}, NULL);
  GtkWindow *dialog = cw_question_new(
      GTK_WIDGET(question.window), _("Run This Command?"), body, command,
      (CwResponse[]){
          {"close", _("_Cancel"), NULL, true}, {"run", _("_Run"), CW_SUGGESTED}, {NULL}});
  *(Question *)cw_state_new(GTK_WIDGET(dialog), sizeof question, question_clear) = question;
  g_signal_connect(dialog, "response::run", G_CALLBACK(on_agreed), NULL);
  gtk_window_present(dialog);
}

void cw_run_in_game(CwWindow *window) {
  g_autoptr(CwProject) project = cw_window_project(window);
  const char *command = project ? cw_value_get_text(project->values, CW_KEY_GAME_COMMAND) : "";
  if (!*command) {
    cw_show_project_settings(window);
    if (project)
      cw_window_tell(window, _("Give the project a game command first"));
    return;
  }
  CwGameStart start;
  if (!cw_workbench_pointed_place(window->workbench, &start.at, &start.yaw))
    return;
  g_autofree char *package =
      cw_project_export_path(project, NULL, cw_document_path(window->document), "cwmap");
  start.package = package;
  g_autoptr(GError) error = NULL;
  GStrv words = cw_game_command_words(command, &start, &error);
  if (!words) {
    cw_show_error(GTK_WIDGET(window), _("The Game Wasn't Started"), error->message);
    return;
  }
  g_autofree char *both = g_strconcat(project->folder, "\n", command, NULL);
  Launch *launch = g_new(Launch, 1);
  *launch = (Launch){g_strdup(project->folder),
                     g_compute_checksum_for_string(G_CHECKSUM_SHA256, both, -1), words};
  if (cw_preference_lists("trusted_commands", launch->trust))
    cw_export_package(window, package, (CwExportSequel){start_game, launch, launch_free});
  else
    ask((Question){window, launch, g_steal_pointer(&package)});
}
