#include "app/widgets/deprecated.h"

GtkWidget *cw_color_button_new(GCallback changed, void *data) {
  GtkWidget *button =
      g_object_new(GTK_TYPE_COLOR_BUTTON, "use-alpha", true, "show-editor", true, NULL);
  g_signal_connect(button, "color-set", changed, data);
  return button;
}

CwColor cw_color_button_get(GtkWidget *button) {
  GdkRGBA color;
  gtk_color_chooser_get_rgba(GTK_COLOR_CHOOSER(button), &color);
  return (CwColor){color.red, color.green, color.blue, color.alpha};
}

void cw_color_button_set(GtkWidget *button, CwColor color) {
  gtk_color_chooser_set_rgba(GTK_COLOR_CHOOSER(button),
                             &(GdkRGBA){color.red, color.green, color.blue, color.alpha});
}

GdkRGBA cw_text_color(GtkWidget *widget) {
  GdkRGBA color;
  gtk_style_context_get_color(gtk_widget_get_style_context(widget), &color);
  return color;
}

GtkWindow *cw_preferences_window_new(GtkWindow *parent, AdwPreferencesPage *page) {
  AdwPreferencesWindow *window = g_object_new(ADW_TYPE_PREFERENCES_WINDOW, "transient-for", parent,
                                              "destroy-with-parent", true, NULL);
  adw_preferences_window_add(window, page);
  return GTK_WINDOW(window);
}

void cw_preferences_window_tell(GtkWindow *window, const char *markup) {
  adw_preferences_window_add_toast(ADW_PREFERENCES_WINDOW(window), adw_toast_new(markup));
}

void cw_show_about(GtkWindow *parent) {
  adw_show_about_window(parent, "application-name", "Causeway", "application-icon",
                        CW_APPLICATION_ID, "version", CW_VERSION, "developer-name",
                        _("The Causeway contributors"), "comments",
                        _("A level editor and navmesh authoring tool."), "license",
                        _("Free software, under the zlib licence."), NULL);
}

typedef struct {
  CwFileChosen chosen;
  void *data;
} Choosing;

static void on_file_response(GtkFileChooser *chooser, int response, void *data) {
  g_autofree Choosing *choosing = data;
  g_autoptr(GListModel) files =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_files(chooser) : NULL;
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  for (unsigned i = 0; files && i < g_list_model_get_n_items(files); i++) {
    g_autoptr(GFile) file = g_list_model_get_item(files, i);
    if (g_file_peek_path(file))
      g_strv_builder_add(builder, g_file_peek_path(file));
  }
  g_auto(GStrv) paths = g_strv_builder_end(builder);
  GtkFileFilter *filter = gtk_file_chooser_get_filter(chooser);
  g_autofree char *name = filter ? g_strdup(gtk_file_filter_get_name(filter)) : NULL;
  g_object_unref(chooser);
  choosing->chosen((const char *const *)paths, name, choosing->data);
}

void cw_file_chooser_show(GtkWindow *parent, const CwFileRequest *request, CwFileChosen chosen,
                          void *data) {
  GtkFileChooserNative *native =
      gtk_file_chooser_native_new(request->title, parent,
                                  request->name              ? GTK_FILE_CHOOSER_ACTION_SAVE
                                  : request->is_for_a_folder ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER
                                                             : GTK_FILE_CHOOSER_ACTION_OPEN,
                                  NULL, NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER(native);
  for (size_t i = 0; request->filters && i < request->filters->len; i++)
    gtk_file_chooser_add_filter(chooser, request->filters->pdata[i]);
  g_autoptr(GFile) folder = request->folder ? g_file_new_for_path(request->folder) : NULL;
  if (folder)
    gtk_file_chooser_set_current_folder(chooser, folder, NULL);
  if (request->takes_many)
    gtk_file_chooser_set_select_multiple(chooser, true);
  if (request->name)
    gtk_file_chooser_set_current_name(chooser, request->name);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(native), true);
  g_signal_connect(native, "response", G_CALLBACK(on_file_response),
                   g_memdup2(&(Choosing){chosen, data}, sizeof(Choosing)));
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(native));
}

void cw_translate_point(GtkWidget *from, GtkWidget *to, double x, double y, double *to_x,
                        double *to_y) {
  gtk_widget_translate_coordinates(from, to, x, y, to_x, to_y);
}
