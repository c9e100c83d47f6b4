#include "app/shell/shell.h"

#include "app/dialogs/exporting.h"
#include "app/dialogs/opening.h"
#include "app/dialogs/project.h"
#include "app/dialogs/recovery.h"
#include "app/dialogs/saving.h"
#include "app/dialogs/welcome.h"
#include "app/shell/editor.h"
#include "app/shell/menu.h"
#include "app/widgets/preferences.h"

static void describe_step(GtkWidget *button, const char *verb, CwDocument *document, size_t step) {
  bool exists = step > 0 && step < cw_document_step_count(document);
  g_autofree char *help =
      exists ? g_strdup_printf("%s: %s", verb, cw_document_step_label(document, step)) : NULL;
  cw_describe(button, verb, help);
}

static void update_title(CwWindow *self) {
  CwDocument *document = self->document;
  const char *path = document ? cw_document_path(document) : NULL;
  g_autofree char *title = document ? g_strconcat(cw_document_is_modified(document) ? "• " : "",
                                                  cw_document_title(document), NULL)
                                    : g_strdup("Causeway");
  g_autofree char *folder = path ? g_path_get_dirname(path) : g_strdup("");
  g_autofree char *shown = g_filename_display_name(folder);
  gtk_window_set_title(GTK_WINDOW(self), title);
  adw_window_title_set_title(self->title, title);
  adw_window_title_set_subtitle(self->title, shown);
  gtk_widget_set_visible(self->editing_start, document != NULL);
  gtk_widget_set_visible(self->editing_end, document != NULL);
  if (document) {
    describe_step(self->undo_button, _("Undo"), document, cw_document_position(document));
    describe_step(self->redo_button, _("Redo"), document, cw_document_position(document) + 1);
  }
  cw_actions_update(self);
}

static void list_recent(CwWindow *self) {
  g_autoptr(GPtrArray) paths = cw_recent_paths();
  g_autoptr(GMenu) menu = g_menu_new();
  for (size_t i = 0; i < paths->len; i++) {
    g_autofree char *name = g_filename_display_basename(paths->pdata[i]);
    g_autoptr(GString) label = g_string_new(name);
    g_string_replace(label, "_", "__", 0);
    g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
    g_menu_item_set_action_and_target(item, "win.open-path", "^ay", paths->pdata[i]);
    g_menu_append_item(menu, item);
  }
  if (paths->len == 0)
    g_menu_append(menu, _("No recent levels"), "win.nothing");
  g_autoptr(GMenuModel) samples = cw_samples_menu_new();
  g_menu_append_section(menu, _("Samples"), samples);
  adw_split_button_set_menu_model(self->open_button, G_MENU_MODEL(menu));
}

/* Rebuilding a menu closes it, so each is rebuilt only when what it shows has changed. */
static bool take_change(CwWindow *self, const char *preference) {
  g_autoptr(CwValue) now = cw_value_copy(cw_preference(preference));
  if (cw_value_equal(now, cw_value_get(self->listed, preference)))
    return false;
  cw_value_set(self->listed, preference, g_steal_pointer(&now));
  return true;
}

static void sync_preferences(CwWindow *self) {
  /* A level that is saved in another place becomes the most recent. */
  if (take_change(self, "recent")) {
    list_recent(self);
    cw_project_button_update(self);
  }
  if (take_change(self, "keys"))
    cw_actions_bind(self);
  if (self->autosave)
    cw_autosave_set_delay(self->autosave, cw_value_number(cw_preference("autosave")));
  cw_actions_update(self);
}

static void remember_layout(CwWindow *self) {
  int width = 0;
  int height = 0;
  gtk_window_get_default_size(GTK_WINDOW(self), &width, &height);
  cw_preference_set_key("layout", "width", cw_value_new_number(width));
  cw_preference_set_key("layout", "height", cw_value_new_number(height));
  cw_preference_set_key("layout", "maximized",
                        cw_value_new_bool(gtk_window_is_maximized(GTK_WINDOW(self))));
  if (self->editor)
    cw_editor_remember_layout(self->editor);
}

static gboolean on_close_request(CwWindow *self) {
  if (!cw_may_close(self))
    return true;
  remember_layout(self);
  cw_window_drop_document(self);
  return false;
}

static void open_path(GSimpleAction *action, GVariant *path, void *window) {
  cw_open_path(CW_WINDOW(window), g_variant_get_bytestring(path));
}

static void focus_viewport(GSimpleAction *action, GVariant *unused, void *window) {
  if (CW_WINDOW(window)->editor)
    gtk_widget_grab_focus(CW_WINDOW(window)->viewport);
}

static void show_panel(GSimpleAction *action, GVariant *name, void *window) {
  if (CW_WINDOW(window)->editor)
    cw_editor_show_panel(CW_WINDOW(window)->editor, g_variant_get_string(name, NULL));
}

static void tell(GSimpleAction *action, GVariant *message, void *window) {
  cw_window_tell(CW_WINDOW(window), g_variant_get_string(message, NULL));
}

/* In full screen, play has the header bar's strip too. */
static void show_header(CwWindow *self) {
  gtk_widget_set_visible(self->header, !gtk_window_is_fullscreen(GTK_WINDOW(self)) ||
                                           !self->session ||
                                           self->session->playtest->mode != CW_PLAY_RUNNING);
}

static void on_opened(CwWindow *self) {
  self->watch = g_timeout_add_seconds(1, cw_watch_files, self);
  g_signal_connect_swapped(self->document, "state-changed", G_CALLBACK(update_title), self);
  g_signal_connect_swapped(self->document, "selection-changed", G_CALLBACK(cw_actions_update),
                           self);
  g_signal_connect_swapped(self->workbench, "tool-changed", G_CALLBACK(cw_actions_update), self);
  void *services[] = {self->session->navigator, self->session->playtest, self->session->swarm_view};
  for (size_t i = 0; i < G_N_ELEMENTS(services); i++)
    g_signal_connect_object(services[i], "changed", G_CALLBACK(cw_actions_update), self,
                            G_CONNECT_SWAPPED);
  g_signal_connect_object(self->session->playtest, "changed", G_CALLBACK(show_header), self,
                          G_CONNECT_SWAPPED);
  self->editor = cw_panel_new(&cw_editor, self->workbench);
  self->viewport = cw_editor_viewport(self->editor);
  gtk_window_set_focus(GTK_WINDOW(self), NULL);
  gtk_overlay_set_child(self->overlay, self->editor);
  cw_project_button_update(self);
  update_title(self);
}

void cw_shell_attach(CwWindow *self) {
  /* For widgets to call on; what users call on is in the tables of actions. */
  static const GActionEntry entries[] = {{"tell", tell, "s"},
                                         {"open-path", open_path, "ay"},
                                         {"focus-viewport", focus_viewport},
                                         {"show-panel", show_panel, "s"}};
  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
  g_signal_connect(self, "saved", G_CALLBACK(cw_export_if_wanted), NULL);
  g_signal_connect(self, "opened", G_CALLBACK(on_opened), NULL);
  g_signal_connect(self, "notify::fullscreened", G_CALLBACK(show_header), NULL);
  g_signal_connect(self, "close-request", G_CALLBACK(on_close_request), NULL);
  gtk_overlay_set_child(self->overlay, cw_panel_new(&cw_welcome, NULL));
  cw_actions_install(self);
  cw_accept_drops(self);
  g_signal_connect_swapped(cw_preferences(), "changed", G_CALLBACK(sync_preferences), self);
  sync_preferences(self);
  update_title(self);
}
