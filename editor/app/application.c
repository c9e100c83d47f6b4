#include "app/application.h"

#include "app/dialogs/opening.h"
#include "app/dialogs/recovery.h"
#include "app/shell/shell.h"
#include "app/widgets/gl_area.h"
#include "app/widgets/preferences.h"

static void sync_style(void) {
  static const AdwColorScheme schemes[] = {ADW_COLOR_SCHEME_DEFAULT, ADW_COLOR_SCHEME_FORCE_LIGHT,
                                           ADW_COLOR_SCHEME_FORCE_DARK};
  adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                     schemes[cw_preference_choice("style")]);
}

static void on_startup(GApplication *application) {
  g_set_application_name("Causeway");
  gtk_window_set_default_icon_name(CW_APPLICATION_ID);
  cw_preferences_load();
  g_signal_connect_object(cw_preferences(), "changed", G_CALLBACK(sync_style), application,
                          G_CONNECT_SWAPPED);
  sync_style();
}

static CwWindow *first_window(GApplication *application) {
  for (GList *item = gtk_application_get_windows(GTK_APPLICATION(application)); item;
       item = item->next)
    if (CW_IS_WINDOW(item->data))
      return item->data;
  CwWindow *window = cw_window_new(GTK_APPLICATION(application));
  gtk_window_present(GTK_WINDOW(window));
  cw_offer_recovery(window);
  return window;
}

static void on_activate(GApplication *application) {
  bool running = gtk_application_get_windows(GTK_APPLICATION(application)) != NULL;
  CwWindow *window = first_window(application);
  if (running)
    gtk_window_present(GTK_WINDOW(window));
}

static void on_open(GApplication *application, GFile **files, int count) {
  CwWindow *window = first_window(application);
  for (int i = 0; i < count; i++) {
    g_autofree char *uri = g_file_get_uri(files[i]);
    cw_open_path(window, g_file_peek_path(files[i]) ? g_file_peek_path(files[i]) : uri);
  }
}

static void on_window_added(GtkApplication *application, GtkWindow *window) {
  if (CW_IS_WINDOW(window))
    cw_shell_attach(CW_WINDOW(window));
}

AdwApplication *cw_application_new(void) {
  cw_prefer_desktop_gl();
  AdwApplication *application = adw_application_new(CW_APPLICATION_ID, G_APPLICATION_HANDLES_OPEN);
  g_application_set_option_context_parameter_string(G_APPLICATION(application), _("[LEVEL…]"));
  g_signal_connect_after(application, "startup", G_CALLBACK(on_startup), NULL);
  g_signal_connect_after(application, "window-added", G_CALLBACK(on_window_added), NULL);
  g_signal_connect(application, "activate", G_CALLBACK(on_activate), NULL);
  g_signal_connect(application, "open", G_CALLBACK(on_open), NULL);
  g_signal_connect(application, "shutdown", G_CALLBACK(cw_preferences_flush), NULL);
  return application;
}
