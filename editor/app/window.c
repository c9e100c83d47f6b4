#include "app/window.h"

#include "app/actions.h"
#include "app/editor.h"
#include "app/files.h"
#include "app/preferences.h"
#include "app/widgets.h"
#include "workbench/job.h"

G_DEFINE_FINAL_TYPE(CwWindow, cw_window, ADW_TYPE_APPLICATION_WINDOW)

void cw_window_tell(CwWindow *window, const char *message) {
  g_autofree char *valid = g_utf8_make_valid(message, -1);
  g_autoptr(AdwToast) old = g_steal_pointer(&window->toast);
  if (old)
    adw_toast_dismiss(old);
  /* A toast's own title would be cut short. */
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "label", valid, "wrap", true, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                   "max-width-chars", 60, "justify", GTK_JUSTIFY_CENTER, NULL);
  gtk_widget_add_css_class(label, "heading");
  window->toast = g_object_new(ADW_TYPE_TOAST, "custom-title", label, NULL);
  adw_toast_set_timeout(window->toast, 3 + (unsigned)strlen(message) / 30);
  adw_toast_overlay_add_toast(window->toasts, g_object_ref(window->toast));
}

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
  g_autofree char *key = g_strconcat("shown-", preference, NULL);
  g_autoptr(CwValue) now = cw_value_copy(cw_preference(preference));
  if (cw_value_equal(now, g_object_get_data(G_OBJECT(self), key)))
    return false;
  g_object_set_data_full(G_OBJECT(self), key, g_steal_pointer(&now),
                         (GDestroyNotify)cw_value_unref);
  return true;
}

static void sync_preferences(CwWindow *self) {
  if (take_change(self, "recent"))
    list_recent(self);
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

static void drop_document(CwWindow *self) {
  if (!self->workbench)
    return;
  cw_workbench_cancel(self->workbench);
  cw_jobs_cancel(self->workbench);
  g_signal_handlers_disconnect_by_data(self->document, self);
  g_signal_handlers_disconnect_by_data(self->workbench, self);
  g_clear_handle_id(&self->watch, g_source_remove);
  g_clear_pointer(&self->autosave, cw_autosave_free);
  cw_export_clear(&self->chosen_export);
  cw_export_clear(&self->last_export);
  g_clear_object(&self->session);
  self->workbench = NULL;
  self->document = NULL;
  self->editor = NULL;
}

static gboolean close_request(GtkWindow *window) {
  CwWindow *self = CW_WINDOW(window);
  if (!cw_may_close(self))
    return true;
  remember_layout(self);
  drop_document(self);
  return GTK_WINDOW_CLASS(cw_window_parent_class)->close_request(window);
}

static void dispose(GObject *object) {
  CwWindow *self = CW_WINDOW(object);
  g_signal_handlers_disconnect_by_data(cw_preferences(), self);
  drop_document(self);
  g_clear_object(&self->toast);
  gtk_widget_dispose_template(GTK_WIDGET(self), CW_TYPE_WINDOW);
  G_OBJECT_CLASS(cw_window_parent_class)->dispose(object);
}

static void tell(GtkWidget *window, const char *action, GVariant *message) {
  cw_window_tell(CW_WINDOW(window), g_variant_get_string(message, NULL));
}

static void open_path(GtkWidget *window, const char *action, GVariant *path) {
  cw_open_path(CW_WINDOW(window), g_variant_get_bytestring(path));
}

static void focus_viewport(GtkWidget *window, const char *action, GVariant *unused) {
  if (CW_WINDOW(window)->editor)
    gtk_widget_grab_focus(cw_editor_viewport(CW_WINDOW(window)->editor));
}

static void show_panel(GtkWidget *window, const char *action, GVariant *name) {
  if (CW_WINDOW(window)->editor)
    cw_editor_show_panel(CW_WINDOW(window)->editor, g_variant_get_string(name, NULL));
}

static void cw_window_class_init(CwWindowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dispose;
  GTK_WINDOW_CLASS(class)->close_request = close_request;
  gtk_widget_class_set_template_from_resource(widget_class, CW_RESOURCES "window.ui");
  gtk_widget_class_bind_template_child(widget_class, CwWindow, title);
  gtk_widget_class_bind_template_child(widget_class, CwWindow, open_button);
  gtk_widget_class_bind_template_child(widget_class, CwWindow, menu_button);
  gtk_widget_class_bind_template_child(widget_class, CwWindow, editing_start);
  gtk_widget_class_bind_template_child(widget_class, CwWindow, editing_end);
  gtk_widget_class_bind_template_child(widget_class, CwWindow, undo_button);
  gtk_widget_class_bind_template_child(widget_class, CwWindow, redo_button);
  gtk_widget_class_bind_template_child(widget_class, CwWindow, toasts);
  gtk_widget_class_bind_template_child(widget_class, CwWindow, overlay);
  /* For widgets to call on; what users call on is in actions.h. */
  gtk_widget_class_install_action(widget_class, "win.tell", "s", tell);
  gtk_widget_class_install_action(widget_class, "win.open-path", "ay", open_path);
  gtk_widget_class_install_action(widget_class, "win.focus-viewport", NULL, focus_viewport);
  gtk_widget_class_install_action(widget_class, "win.show-panel", "s", show_panel);
}

static void cw_window_init(CwWindow *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_widget_add_css_class(GTK_WIDGET(self), "editor");
  const CwValue *layout = cw_preference("layout");
  double width = cw_value_get_number(layout, CW_KEY_WIDTH);
  double height = cw_value_get_number(layout, CW_KEY_HEIGHT);
  if (width >= 400 && height >= 300 && width * height < 1e8)
    gtk_window_set_default_size(GTK_WINDOW(self), (int)width, (int)height);
  if (cw_value_get_bool(layout, "maximized"))
    gtk_window_maximize(GTK_WINDOW(self));
  gtk_overlay_set_child(self->overlay, cw_welcome_new());
  cw_actions_install(self);
  cw_accept_drops(self);
  g_signal_connect_swapped(cw_preferences(), "changed", G_CALLBACK(sync_preferences), self);
  sync_preferences(self);
  update_title(self);
  cw_name_controls(GTK_WIDGET(self));
}

CwWindow *cw_window_new(GtkApplication *application) {
  return g_object_new(CW_TYPE_WINDOW, "application", application, NULL);
}

static bool is_free(CwWindow *self) {
  return !self->document || (!cw_document_path(self->document) &&
                             !cw_document_is_modified(self->document) && !self->workbench->jobs);
}

CwWindow *cw_window_show_document(CwWindow *window, CwDocument *document) {
  CwWindow *self =
      is_free(window) ? window : cw_window_new(gtk_window_get_application(GTK_WINDOW(window)));
  g_autofree char *folder = cw_autosave_folder();
  drop_document(self);
  self->session = cw_session_open(document);
  self->workbench = self->session->workbench;
  self->document = document;
  self->autosave = cw_autosave_new(document, folder, cw_value_number(cw_preference("autosave")));
  self->watch = g_timeout_add_seconds(1, cw_watch_files, self);
  g_signal_connect_swapped(document, "state-changed", G_CALLBACK(update_title), self);
  g_signal_connect_swapped(document, "selection-changed", G_CALLBACK(cw_actions_update), self);
  g_signal_connect_swapped(self->workbench, "tool-changed", G_CALLBACK(cw_actions_update), self);
  g_signal_connect_swapped(self->workbench, "told", G_CALLBACK(cw_window_tell), self);
  g_signal_connect_object(self->session->navigator, "changed", G_CALLBACK(cw_actions_update), self,
                          G_CONNECT_SWAPPED);
  self->editor = cw_editor_new(self->workbench);
  gtk_window_set_focus(GTK_WINDOW(self), NULL);
  gtk_overlay_set_child(self->overlay, self->editor);
  update_title(self);
  if (self != window)
    gtk_window_present(GTK_WINDOW(self));
  gtk_widget_grab_focus(cw_editor_viewport(self->editor));
  return self;
}

CwWindow *cw_window_of(CwWorkbench *workbench) {
  g_autoptr(GList) windows = gtk_window_list_toplevels();
  for (GList *each = windows; each; each = each->next)
    if (CW_IS_WINDOW(each->data) && CW_WINDOW(each->data)->workbench == workbench)
      return each->data;
  return NULL;
}

char *cw_window_folder(CwWindow *window) {
  g_autoptr(GPtrArray) recent = cw_recent_paths();
  const char *path = window->document ? cw_document_path(window->document) : NULL;
  if (!path && recent->len > 0)
    path = recent->pdata[0];
  return path ? g_path_get_dirname(path) : NULL;
}
