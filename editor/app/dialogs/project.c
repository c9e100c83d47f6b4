#include "app/dialogs/project.h"

#include "app/dialogs/new_level.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/form.h"
#include "app/widgets/widgets.h"
#include "base/path.h"
#include "document/project_jobs.h"
#include "workbench/job.h"

static void on_folder_chosen(GtkWidget *window, const char *path, void *unused) {
  g_autoptr(GError) error = NULL;
  g_autoptr(CwProject) project = cw_project_open_or_begin(path, &error);
  if (project && (project->has_file || cw_project_save(project, NULL, &error)))
    cw_new_level_in(CW_WINDOW(window), project);
  else
    cw_show_error(window, _("The Project Wasn't Made"), error->message);
}

void cw_new_project(CwWindow *window) {
  cw_choose_file(
      GTK_WIDGET(window),
      &(CwFileRequest){_("Choose or Make the Project's Folder"), .is_for_a_folder = true},
      on_folder_chosen, NULL);
}

static CwProject *require_project(CwWindow *window) {
  CwProject *project = cw_window_project(window);
  if (!project)
    cw_window_tell(window, _("This level is in no project. New Project makes one of its folder."));
  return project;
}

typedef struct {
  CwWindow *window;
  CwProject *project;
  GtkWidget *form;
} Settings;

static void clear_settings(void *settings) {
  cw_project_free(((Settings *)settings)->project);
}

static void show_settings(const Settings *settings) {
  cw_form_show(settings->form, &(CwFormValues){settings->project->values, settings->project->own});
}

static void on_edited(const CwField *field, const CwValue *value, int axis, void *data) {
  const Settings *settings = data;
  g_autoptr(CwValue) change = cw_value_new_map();
  g_autoptr(GError) error = NULL;
  cw_value_set(change, field->name, value ? cw_value_ref(value) : cw_value_new_null());
  if (!cw_project_save(settings->project, change, &error))
    cw_window_tell(settings->window, error->message);
  show_settings(settings);
  cw_project_button_update(settings->window);
}

static void leave_field(GtkWindow *dialog) {
  gtk_window_set_focus(dialog, NULL);
}

void cw_show_project_settings(CwWindow *window) {
  CwProject *project = require_project(window);
  if (!project)
    return;
  GtkWidget *holder = adw_bin_new();
  g_autofree char *folder = g_filename_display_name(project->folder);
  GtkWindow *dialog = cw_question_new(GTK_WIDGET(window), _("Project Settings"), folder, holder,
                                      (CwResponse[]){{"close", _("_Close"), NULL, true}, {NULL}});
  Settings *settings = cw_state_new(GTK_WIDGET(dialog), sizeof(Settings), clear_settings);
  *settings = (Settings){window, project, cw_form_new(CW_FORM_ROWS, on_edited, settings)};
  cw_form_add(settings->form, cw_project_fields, NULL);
  adw_bin_set_child(ADW_BIN(holder), settings->form);
  show_settings(settings);
  g_signal_connect(dialog, "response", G_CALLBACK(leave_field), NULL);
  gtk_window_present(dialog);
}

typedef struct {
  CwProject *project;
  GPtrArray *warnings;
  size_t count;
} Work;

static void work_free(void *data) {
  Work *work = data;
  cw_project_free(work->project);
  g_ptr_array_unref(work->warnings);
  g_free(work);
  g_application_release(g_application_get_default());
}

/* Both jobs read the levels' files. */
static void start(CwWindow *window, const CwJobKind *kind, const char *label) {
  if (cw_document_is_modified(window->document)) {
    cw_window_tell(window,
                   _("Save this level first: the project's levels are taken from their files"));
    return;
  }
  Work work = {require_project(window)};
  if (!work.project)
    return;
  work.warnings = g_ptr_array_new_with_free_func(g_free);
  /* Quitting waits for the worker, so that it leaves no temporary file. */
  g_application_hold(g_application_get_default());
  cw_job_start(window->workbench, kind, label, g_memdup2(&work, sizeof work));
}

static bool export_all(void *data, CwProgress *progress, GError **error) {
  Work *work = data;
  g_autoptr(CwValue) written = cw_project_export(
      work->project, NULL, &(CwExportOptions){.progress = progress, .warnings = work->warnings},
      error);
  work->count = cw_value_count(written);
  return written != NULL;
}

static void on_exported(CwWorkbench *workbench, void *data, const GError *error) {
  const Work *work = data;
  GtkWidget *window = GTK_WIDGET(cw_window_of(workbench));
  if (!window || g_error_matches(error, CW_ERROR, CW_ERROR_CANCELLED))
    return;
  if (error) {
    cw_show_error(window, _("The Project Wasn't Exported"), error->message);
    return;
  }
  cw_workbench_tell(workbench, _("Levels exported to “%s”: %zu"),
                    cw_value_get_text(work->project->values, CW_KEY_EXPORT_FOLDER), work->count);
  cw_show_warnings(window, _("Exported, with Warnings"), work->warnings);
}

void cw_export_project(CwWindow *window) {
  static const CwJobKind job = {export_all, on_exported, work_free, .can_cancel = true};
  start(window, &job, _("Exporting"));
}

static bool check_all(void *data, CwProgress *progress, GError **error) {
  const Work *work = data;
  return cw_project_check(work->project, progress, work->warnings, error);
}

static void on_checked(CwWorkbench *workbench, void *data, const GError *error) {
  const Work *work = data;
  GtkWidget *window = GTK_WIDGET(cw_window_of(workbench));
  if (window && !error && work->warnings->len == 0)
    cw_workbench_tell(workbench, _("No level of the project has a problem"));
  else if (window && !error)
    cw_show_warnings(window, _("The Project's Problems"), work->warnings);
}

void cw_check_project(CwWindow *window) {
  static const CwJobKind job = {check_all, on_checked, work_free, .can_cancel = true};
  start(window, &job, _("Checking"));
}

static void append_level(GMenu *menu, const CwProject *project, const char *path) {
  g_autofree char *inside = cw_path_relative(project->folder, path),
                  *shown = g_filename_display_name(inside);
  g_autoptr(GString) label = g_string_new(shown);
  g_string_replace(label, ".cwlevel", "", 0);
  g_string_replace(label, "_", "__", 0);
  g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
  g_menu_item_set_action_and_target(item, "win.open-path", "^ay", path);
  g_menu_append_item(menu, item);
}

static void list_levels(GtkMenuButton *button, void *window) {
  g_autoptr(CwProject) project = cw_window_project(window);
  g_autoptr(GPtrArray) paths = project ? cw_project_levels(project) : g_ptr_array_new();
  g_autoptr(GMenu) menu = g_menu_new(), levels = g_menu_new(), commands = g_menu_new();
  for (guint i = 0; project && i < paths->len; i++)
    append_level(levels, project, paths->pdata[i]);
  g_menu_append(commands, _("New Level…"), "win.new");
  g_menu_append(commands, _("Import a Folder…"), "win.import-folder");
  g_menu_append(commands, _("Check All Levels"), "win.check-project");
  g_menu_append(commands, _("Export All Levels"), "win.export-project");
  g_menu_append(commands, _("Project Settings…"), "win.project-settings");
  g_menu_append_section(menu, _("Levels"), G_MENU_MODEL(levels));
  g_menu_append_section(menu, NULL, G_MENU_MODEL(commands));
  gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

void cw_project_button_update(CwWindow *window) {
  GtkMenuButton *button = GTK_MENU_BUTTON(window->project_button);
  g_autoptr(CwProject) project = cw_window_project(window);
  g_autofree char *title = project ? cw_project_title(project) : NULL;
  gtk_widget_set_visible(window->project_button, project != NULL);
  gtk_label_set_text(GTK_LABEL(gtk_menu_button_get_child(button)), title ? title : "");
  gtk_menu_button_set_create_popup_func(button, list_levels, window, NULL);
}
