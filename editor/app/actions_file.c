/* The commands for files, windows and help. */
#include "app/actions.h"
#include "app/files.h"

static void close_window(CwWindow *window) {
  gtk_window_close(GTK_WINDOW(window));
}

static void quit(CwWindow *window) {
  g_autoptr(GList) windows =
      g_list_copy(gtk_application_get_windows(gtk_window_get_application(GTK_WINDOW(window))));
  for (GList *item = windows; item; item = item->next)
    gtk_window_close(item->data);
}

const CwAction cw_file_actions[] = {
    {"new", N_("New Level…"), "<Control>n", CW_NEEDS_NOTHING, .on_window = cw_new_level},
    {"open", N_("Open…"), "<Control>o", CW_NEEDS_NOTHING, CW_NOT_IN_MENU, .on_window = cw_open},
    {"save", N_("Save"), "<Control>s", .on_window = cw_save},
    {"save-as", N_("Save As…"), "<Control><Shift>s", .on_window = cw_save_as},
    {"import", N_("Import…"), "<Control>i", .on_window = cw_import},
    {"export", N_("Export…"), "<Control><Shift>e", .on_window = cw_export},
    {"export-again", N_("Export Again"), "<Control>e", .on_window = cw_export_again},
    {"close", N_("Close Window"), "<Control>w", CW_NEEDS_NOTHING, CW_NOT_IN_MENU,
     .on_window = close_window},
    {"quit", N_("Quit"), "<Control>q", CW_NEEDS_NOTHING, CW_NOT_IN_MENU, .on_window = quit},
    {NULL},
};

static void show_about(CwWindow *window) {
  adw_show_about_window(GTK_WINDOW(window), "application-name", "Causeway", "application-icon",
                        CW_APPLICATION_ID, "version", CW_VERSION, "developer-name",
                        _("The Causeway contributors"), "comments",
                        _("A level editor and navmesh authoring tool."), "license",
                        _("Free software, under the zlib licence."), NULL);
}

const CwAction cw_help_actions[] = {
    {"palette", N_("Command Palette"), "<Control><Shift>p", CW_NEEDS_NOTHING,
     .on_window = cw_show_palette},
    {"preferences", N_("Preferences"), "<Control>comma", CW_NEEDS_NOTHING,
     .on_window = cw_show_preferences},
    {"shortcuts", N_("Keyboard Shortcuts"), "<Control>question", CW_NEEDS_NOTHING,
     .on_window = cw_show_shortcuts},
    {"about", N_("About Causeway"), NULL, CW_NEEDS_NOTHING, .on_window = show_about},
    {NULL},
};
