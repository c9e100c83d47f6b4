#include "app/widgets/window.h"

#include "document/export_cache.h"

#include "app/widgets/preferences.h"
#include "app/widgets/widgets.h"
#include "base/path.h"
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

void cw_export_clear(CwExport *export) {
  g_free(export->path);
  g_free(export->agent);
  *export = (CwExport){0};
}

void cw_window_drop_document(CwWindow *self) {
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
  g_clear_pointer(&self->export_cache, cw_export_cache_unref);
  g_clear_object(&self->session);
  self->workbench = NULL;
  self->document = NULL;
  self->editor = self->viewport = NULL;
  g_clear_object(&self->thumbnails);
}

static void dispose(GObject *object) {
  CwWindow *self = CW_WINDOW(object);
  g_signal_handlers_disconnect_by_data(cw_preferences(), self);
  cw_window_drop_document(self);
  g_clear_object(&self->toast);
  g_clear_pointer(&self->listed, cw_value_unref);
  gtk_widget_dispose_template(GTK_WIDGET(self), CW_TYPE_WINDOW);
  G_OBJECT_CLASS(cw_window_parent_class)->dispose(object);
}

static void cw_window_class_init(CwWindowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dispose;
  gtk_widget_class_set_template_from_resource(widget_class, CW_RESOURCES "window.ui");
  gtk_widget_class_bind_template_child(widget_class, CwWindow, title);
  gtk_widget_class_bind_template_child(widget_class, CwWindow, open_button);
  gtk_widget_class_bind_template_child(widget_class, CwWindow, menu_button);
  gtk_widget_class_bind_template_child(widget_class, CwWindow, header);
  gtk_widget_class_bind_template_child(widget_class, CwWindow, editing_start);
  gtk_widget_class_bind_template_child(widget_class, CwWindow, editing_end);
  gtk_widget_class_bind_template_child(widget_class, CwWindow, project_button);
  gtk_widget_class_bind_template_child(widget_class, CwWindow, undo_button);
  gtk_widget_class_bind_template_child(widget_class, CwWindow, redo_button);
  gtk_widget_class_bind_template_child(widget_class, CwWindow, toasts);
  gtk_widget_class_bind_template_child(widget_class, CwWindow, overlay);
  g_signal_new("saved", CW_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new("opened", CW_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void cw_window_init(CwWindow *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->listed = cw_value_new_map();
  gtk_widget_add_css_class(GTK_WIDGET(self), "editor");
  const CwValue *layout = cw_preference("layout");
  double width = cw_value_get_number(layout, CW_KEY_WIDTH);
  double height = cw_value_get_number(layout, CW_KEY_HEIGHT);
  if (width >= 400 && height >= 300 && width * height < 1e8)
    gtk_window_set_default_size(GTK_WINDOW(self), (int)width, (int)height);
  if (cw_value_get_bool(layout, "maximized"))
    gtk_window_maximize(GTK_WINDOW(self));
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
  cw_window_drop_document(self);
  self->session = cw_session_open(document);
  self->workbench = self->session->workbench;
  self->document = document;
  self->thumbnails = cw_thumbnails_new();
  self->autosave = cw_autosave_new(document, folder, cw_value_number(cw_preference("autosave")));
  g_signal_connect_swapped(self->workbench, "told", G_CALLBACK(cw_window_tell), self);
  g_signal_emit_by_name(self, "opened");
  if (self != window)
    gtk_window_present(GTK_WINDOW(self));
  gtk_widget_grab_focus(self->viewport);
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

CwWorkbench *cw_workbench_of(GtkWidget *widget) {
  GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(widget));
  while (window && !CW_IS_WINDOW(window))
    window = gtk_window_get_transient_for(window);
  return window ? CW_WINDOW(window)->workbench : NULL;
}

CwProject *cw_window_project(CwWindow *window) {
  const char *path = window->document ? cw_document_path(window->document) : NULL;
  g_autofree char *own = path ? cw_path_folder(path) : NULL,
                  *folder = own ? cw_project_folder_of(own) : NULL;
  return folder ? cw_project_open(folder, NULL) : NULL;
}
