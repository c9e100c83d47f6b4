/* The commands for files, windows and help. */
#include "app/dialogs/exporting.h"
#include "app/dialogs/new_level.h"
#include "app/dialogs/opening.h"
#include "app/dialogs/palette.h"
#include "app/dialogs/preferences_window.h"
#include "app/dialogs/project.h"
#include "app/dialogs/saving.h"
#include "app/dialogs/shortcuts_window.h"
#include "app/shell/menu.h"
#include "app/widgets/dialogs.h"

static void close_window(CwWindow *window) {
  gtk_window_close(GTK_WINDOW(window));
}

static void quit(CwWindow *window) {
  g_autoptr(GList) windows =
      g_list_copy(gtk_application_get_windows(gtk_window_get_application(GTK_WINDOW(window))));
  for (GList *item = windows; item; item = item->next)
    gtk_window_close(item->data);
}

static bool exports_on_save(CwWorkbench *workbench, int unused) {
  return cw_window_of(workbench) && cw_window_of(workbench)->exports_on_save;
}

const CwAction cw_file_actions[] = {
    {"new", N_("New Level…"), "<Control>n", CW_NEEDS_NOTHING, .on_window = cw_new_level},
    {"new-project", N_("New Project…"), "<Control><Shift>n", CW_NEEDS_NOTHING,
     .on_window = cw_new_project},
    {"open", N_("Open…"), "<Control>o", CW_NEEDS_NOTHING, CW_NOT_IN_MENU, .on_window = cw_open},
    {"save", N_("Save"), "<Control>s", .on_window = cw_save},
    {"save-as", N_("Save As…"), "<Control><Shift>s", .on_window = cw_save_as},
    {"import", N_("Import…"), "<Control>i", .on_window = cw_import},
    {"import-folder", N_("Import a Folder…"), .on_window = cw_import_folder},
    {"check-project", N_("Check All Levels"), .flags = CW_NOT_IN_MENU,
     .on_window = cw_check_project},
    {"export-project", N_("Export All Levels"), .flags = CW_NOT_IN_MENU,
     .on_window = cw_export_project},
    {"project-settings", N_("Project Settings…"), .flags = CW_NOT_IN_MENU,
     .on_window = cw_show_project_settings},
    {"export", N_("Export…"), "<Control><Shift>e", .on_window = cw_export},
    {"export-again", N_("Export Again"), "<Control>e", .on_window = cw_export_again},
    {"export-on-save", N_("Export on Save"), .on_window = cw_switch_export_on_save,
     .is_on = exports_on_save},
    {"close", N_("Close Window"), "<Control>w", CW_NEEDS_NOTHING, CW_NOT_IN_MENU,
     .on_window = close_window},
    {"quit", N_("Quit"), "<Control>q", CW_NEEDS_NOTHING, CW_NOT_IN_MENU, .on_window = quit},
    {NULL},
};

static void show_about(CwWindow *window) {
  cw_show_about(GTK_WINDOW(window));
}

static void show_manual(CwWindow *window) {
  const char *built = CW_BUILT_MANUAL "/README.html",
             *installed = CW_INSTALLED_MANUAL "/README.html";
  const char *path = g_file_test(built, G_FILE_TEST_EXISTS) ? built : installed;
  g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
  g_autoptr(GError) error = NULL;
  if (g_app_info_launch_default_for_uri(uri, NULL, &error))
    return;
  g_autofree char *body =
      g_strdup_printf(_("%s\n\nOpen %s in a web browser."), error->message, path);
  cw_show_error(GTK_WIDGET(window), _("The Manual Can't Be Opened"), body);
}

const CwAction cw_help_actions[] = {
    {"manual", N_("Manual"), "F1", CW_NEEDS_NOTHING, .on_window = show_manual},
    {"palette", N_("Command Palette"), "<Control><Shift>p", CW_NEEDS_NOTHING,
     .on_window = cw_show_palette},
    {"preferences", N_("Preferences"), "<Control>comma", CW_NEEDS_NOTHING,
     .on_window = cw_show_preferences},
    {"shortcuts", N_("Keyboard Shortcuts"), "<Control>question", CW_NEEDS_NOTHING,
     .on_window = cw_show_shortcuts},
    {"about", N_("About Causeway"), NULL, CW_NEEDS_NOTHING, .on_window = show_about},
    {NULL},
};
