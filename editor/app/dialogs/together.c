#include "app/dialogs/together.h"

#include "app/widgets/dialogs.h"
#include "app/widgets/widgets.h"
#include "online/udp.h"
#include "workbench/job.h"

typedef struct {
  CwWindow *window;
  GtkEditable *address, *password;
  GtkSpinButton *port;
} Form;

static void *add_row(GtkWidget *grid, int row, const char *name, const char *help,
                     GtkWidget *control) {
  gtk_grid_attach(GTK_GRID(grid), cw_label(name, NULL), 0, row, 1, 1);
  gtk_grid_attach(GTK_GRID(grid), control, 1, row, 1, 1);
  gtk_widget_set_hexpand(control, true);
  g_object_set(GTK_IS_SPIN_BUTTON(control)
                   ? G_OBJECT(gtk_editable_get_delegate(GTK_EDITABLE(control)))
                   : G_OBJECT(control),
               "activates-default", true, NULL);
  cw_describe(control, name, help);
  return control;
}

static GtkWidget *grid_new(void) {
  return g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, NULL);
}

static GtkWidget *entry_new(const char *text) {
  return g_object_new(GTK_TYPE_ENTRY, "text", text, NULL);
}

static GtkWidget *password_entry_new(void) {
  return g_object_new(GTK_TYPE_PASSWORD_ENTRY, "show-peek-icon", true, NULL);
}

static char *address_of(const Form *form) {
  return g_strstrip(g_strdup(gtk_editable_get_text(form->address)));
}

static void ask(Form form, const char *heading, const char *body, GtkWidget *grid, const char *verb,
                GCallback agreed) {
  GtkWindow *dialog = cw_question_new(
      GTK_WIDGET(form.window), heading, body, grid,
      (CwResponse[]){{"close", _("_Cancel")}, {"agree", verb, CW_SUGGESTED, true}, {NULL}});
  *(Form *)cw_state_new(GTK_WIDGET(dialog), sizeof form, NULL) = form;
  g_signal_connect(dialog, "response::agree", agreed, NULL);
  gtk_window_present(dialog);
  gtk_widget_grab_focus(GTK_WIDGET(form.address));
}

typedef struct {
  CwHostRequest request; /* owns its members */
  CwSharedGame *game;
} Hosting;

static bool host(void *data, CwProgress *progress, GError **error) {
  Hosting *hosting = data;
  hosting->request.setup.progress = progress;
  hosting->game = cw_shared_game_host(&hosting->request, error);
  return hosting->game && cw_progress_check(progress, error);
}

static void on_hosted(CwWorkbench *workbench, void *data, const GError *error) {
  GtkWidget *window = GTK_WIDGET(cw_window_of(workbench));
  if (window && !error)
    cw_playtest_share(workbench->session->playtest, g_steal_pointer(&((Hosting *)data)->game));
  else if (window && !g_error_matches(error, CW_ERROR, CW_ERROR_CANCELLED))
    cw_show_error(window, _("The Game Can't Be Hosted"), error->message);
}

static void hosting_free(void *data) {
  Hosting *hosting = data;
  g_free((char *)hosting->request.address);
  g_free((char *)hosting->request.password);
  cw_level_free((CwLevel *)hosting->request.level);
  cw_shared_game_free(hosting->game);
  g_free(hosting);
}

static void on_host_agreed(GtkWidget *dialog) {
  static const CwJobKind kind = {host, on_hosted, hosting_free, .can_cancel = true};
  const Form *form = cw_state(dialog);
  CwWindow *window = form->window;
  if (!window->workbench)
    return;
  cw_playtest_stop(window->session->playtest);
  gtk_spin_button_update(form->port);
  Hosting hosting = {{address_of(form), gtk_spin_button_get_value_as_int(form->port),
                      g_strdup(gtk_editable_get_text(form->password)),
                      cw_level_copy(cw_document_level(window->document)),
                      cw_playtest_setup(window->session->playtest)}};
  cw_job_start(window->workbench, &kind, _("Packing the level for the others"),
               g_memdup2(&hosting, sizeof hosting));
}

void cw_ask_to_host(CwWindow *window) {
  CwPlaytest *playtest = window->session->playtest;
  if (cw_level_index(cw_document_level(window->document), &cw_player_start_type)->count == 0) {
    cw_window_tell(window, _("The level has no player start. Place one from the library."));
    return;
  }
  cw_playtest_set_paused(playtest, true);
  GtkWidget *grid = grid_new();
  Form form = {window};
  form.address = add_row(grid, 0, _("Listen on"), NULL, entry_new(CW_LOOPBACK));
  form.port = add_row(grid, 1, _("Port"), _("The UDP port; 0 is any that is free"),
                      gtk_spin_button_new_with_range(0, UINT16_MAX, 1));
  form.password = add_row(grid, 2, _("Password"), NULL, password_entry_new());
  gtk_spin_button_set_value(form.port, CW_USUAL_PORT);
  ask(form, _("Host a Game"),
      playtest->shared ? _("This stops the shared game that is under way, and begins one in the "
                           "level as it is now.")
                       : _("Up to 8 others can join, and are sent the level. For other machines to "
                           "reach it, listen "
                           "on 0.0.0.0 and set a password. Traffic is not encrypted."),
      grid, _("_Host"), G_CALLBACK(on_host_agreed));
}

typedef struct {
  CwWindow *window;
  GtkWindow *dialog; /* it holds a reference to both */
  char *address, *password;
  CwProgress progress;
  unsigned timer;
  GtkProgressBar *bar;
  CwSharedGame *game;
  GError *error;
  int frames;
} Joining;

static void joining_free(void *data) {
  Joining *joining = data;
  g_free(joining->address);
  g_free(joining->password);
  cw_shared_game_free(joining->game);
  g_clear_error(&joining->error);
  g_free(joining);
}

static void join(void *data) {
  Joining *joining = data;
  joining->game =
      cw_shared_game_join(joining->address, joining->password, &joining->progress, &joining->error);
}

/* After the first frame, which makes the window and sets the camera that play returns to. */
static gboolean begin_playing(GtkWidget *viewport, GdkFrameClock *clock, void *data) {
  Joining *joining = data;
  if (joining->frames++ == 0)
    return G_SOURCE_CONTINUE;
  cw_playtest_share(cw_workbench_of(viewport)->session->playtest, g_steal_pointer(&joining->game));
  return G_SOURCE_REMOVE;
}

static void show_game(CwWindow *asker, Joining *joining) {
  g_autoptr(CwDocument) document = cw_document_new(cw_level_copy(joining->game->level), NULL);
  cw_document_set_title(document, joining->address);
  CwWindow *window =
      asker->document ? cw_window_new(gtk_window_get_application(GTK_WINDOW(asker))) : asker;
  cw_window_show_document(window, document);
  gtk_window_present(GTK_WINDOW(window));
  gtk_widget_add_tick_callback(window->viewport, begin_playing, joining, joining_free);
}

static void on_joined(void *data) {
  Joining *joining = data;
  g_autoptr(CwWindow) window = joining->window;
  g_autoptr(GtkWindow) dialog = joining->dialog;
  bool is_wanted =
      cw_progress_check(&joining->progress, NULL) && gtk_widget_get_visible(GTK_WIDGET(window));
  g_source_remove(joining->timer);
  g_object_unref(joining->bar);
  g_signal_handlers_disconnect_by_data(dialog, &joining->progress);
  gtk_window_destroy(dialog);
  if (is_wanted && joining->game) {
    show_game(window, joining);
    return;
  }
  if (is_wanted)
    cw_show_error(GTK_WIDGET(window), _("The Game Can't Be Joined"), joining->error->message);
  joining_free(joining);
}

static gboolean show_progress(void *data) {
  Joining *joining = data;
  gtk_progress_bar_set_fraction(joining->bar, cw_progress_fraction(&joining->progress));
  return G_SOURCE_CONTINUE;
}

static void on_join_agreed(GtkWidget *dialog) {
  const Form *form = cw_state(dialog);
  Joining *joining = g_new(Joining, 1);
  *joining = (Joining){g_object_ref(form->window), NULL, address_of(form),
                       g_strdup(gtk_editable_get_text(form->password)),
                       .bar = g_object_ref_sink(GTK_PROGRESS_BAR(gtk_progress_bar_new()))};
  joining->dialog = g_object_ref(cw_question_new(GTK_WIDGET(form->window), _("Joining"),
                                                 joining->address, GTK_WIDGET(joining->bar),
                                                 (CwResponse[]){{"close", _("_Cancel")}, {NULL}}));
  g_signal_connect_swapped(joining->dialog, "response", G_CALLBACK(cw_progress_cancel),
                           &joining->progress);
  joining->timer = g_timeout_add(100, show_progress, joining);
  gtk_window_present(joining->dialog);
  cw_task_start_then(join, on_joined, joining);
}

void cw_ask_to_join(CwWindow *window) {
  if (window->session)
    cw_playtest_set_paused(window->session->playtest, true);
  GtkWidget *grid = grid_new();
  Form form = {window};
  form.address =
      add_row(grid, 0, _("Address"), _("The host's name or address, a colon, and its port"),
              entry_new(CW_LOOPBACK ":" G_STRINGIFY(CW_USUAL_PORT)));
  form.password = add_row(grid, 1, _("Password"), NULL, password_entry_new());
  ask(form, _("Join a Game"), _("The host's level opens as a copy, in a window of its own."), grid,
      _("_Join"), G_CALLBACK(on_join_agreed));
}
