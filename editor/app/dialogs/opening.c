#include "app/dialogs/opening.h"

#include "app/dialogs/import_options.h"
#include "app/dialogs/kit_import.h"
#include "app/dialogs/new_level.h"
#include "app/dialogs/welcome.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/preferences.h"
#include "base/file.h"
#include "document/formats.h"
#include "import/import.h"
#include "workbench/job.h"

typedef struct {
  char *path;
  GPtrArray *warnings;
  CwImportOptions options;
  CwLevel *level;
  CwWindow *window; /* these two are for opening */
  GError *error;
} Reading;

static Reading *reading_new(const char *path, const CwValue *options) {
  Reading *reading = g_new0(Reading, 1);
  reading->path = g_canonicalize_filename(path, NULL);
  reading->warnings = g_ptr_array_new_with_free_func(g_free);
  reading->options = cw_import_options(options, reading->warnings);
  return reading;
}

static void reading_free(void *data) {
  Reading *reading = data;
  g_free(reading->path);
  g_ptr_array_unref(reading->warnings);
  cw_level_free(reading->level);
  g_free(reading);
}

static bool read_level(void *data, CwProgress *progress, GError **error) {
  Reading *reading = data;
  reading->level = cw_level_open(reading->path, &reading->options, error);
  return reading->level != NULL;
}

static void read_to_open(void *reading) {
  read_level(reading, NULL, &((Reading *)reading)->error);
}

/* Anything but a level of the user's own opens as a copy, so that saving can't overwrite it. */
static void show_level(CwWindow *window, Reading *reading) {
  bool is_own = cw_path_has_extension(reading->path, ".cwlevel") && !cw_is_sample(reading->path);
  g_autoptr(CwDocument) document =
      cw_document_new(g_steal_pointer(&reading->level), is_own ? reading->path : NULL);
  g_autofree char *stem = cw_path_stem(reading->path);
  g_autofree char *title = g_filename_display_name(stem);
  if (is_own)
    cw_recent_add(reading->path);
  else
    cw_document_set_title(document, title);
  cw_document_set_source(document, reading->path);
  window = cw_window_show_document(window, document);
  cw_show_warnings(GTK_WIDGET(window), _("Opened, with Warnings"), reading->warnings);
}

static void on_read(void *data) {
  Reading *reading = data;
  g_autoptr(CwWindow) window = reading->window;
  g_autoptr(GError) error = reading->error;
  if (gtk_widget_get_visible(GTK_WIDGET(window))) {
    gtk_widget_set_cursor(GTK_WIDGET(window), NULL);
    if (error)
      cw_show_error(GTK_WIDGET(window), _("The File Can't Be Opened"), error->message);
    else
      show_level(window, reading);
  }
  reading_free(reading);
}

static CwWindow *window_with(CwWindow *any, const char *path) {
  for (GList *item = gtk_application_get_windows(gtk_window_get_application(GTK_WINDOW(any))); item;
       item = item->next) {
    CwWindow *window = CW_IS_WINDOW(item->data) ? item->data : NULL;
    if (window && window->document && g_strcmp0(cw_document_path(window->document), path) == 0)
      return window;
  }
  return NULL;
}

static void open_with(CwWindow *window, const char *const *paths, const CwValue *options) {
  Reading *reading = reading_new(paths[0], options);
  CwWindow *other = window_with(window, reading->path);
  if (other) {
    reading_free(reading);
    gtk_window_present(GTK_WINDOW(other));
    return;
  }
  gtk_widget_set_cursor_from_name(GTK_WIDGET(window), "progress");
  reading->window = g_object_ref(window);
  cw_task_start_then(read_to_open, on_read, reading);
}

/* The level that was open last, or else the first, or else a new one. */
static void open_project(CwWindow *window, const char *path) {
  g_autoptr(GError) error = NULL;
  g_autoptr(CwProject) project = cw_project_open(path, &error);
  g_autoptr(GPtrArray) levels = project ? cw_project_levels(project) : NULL;
  g_autoptr(GPtrArray) recent = cw_recent_paths();
  if (!project || (levels->len == 0 && !project->has_file)) {
    cw_show_error(GTK_WIDGET(window), _("The Folder Can't Be Opened"),
                  error ? error->message
                        : _("It has no levels. To bring a kit in, make a project or a level first, "
                            "and drop the folder on that."));
    return;
  }
  const char *level = levels->len > 0 ? levels->pdata[0] : NULL;
  for (guint i = recent->len; i-- > 0;)
    if (g_ptr_array_find_with_equal_func(levels, recent->pdata[i], g_str_equal, NULL))
      level = recent->pdata[i];
  if (level)
    open_with(window, (const char *[]){level, NULL}, NULL);
  else
    cw_new_level_in(window, project);
}

void cw_open_path(CwWindow *window, const char *path) {
  if (cw_path_is_project(path))
    open_project(window, path);
  else
    cw_ask_import_options(window, (const char *[]){path, NULL}, false, open_with);
}

static void on_chosen_to_open(GtkWidget *window, const char *path, void *unused) {
  cw_open_path(CW_WINDOW(window), path);
}

void cw_open(CwWindow *window) {
  g_autoptr(GPtrArray) all = g_ptr_array_new();
  for (const CwImporter *const *importer = cw_importers; *importer; importer++)
    for (const char *const *extension = (*importer)->extensions; *extension; extension++)
      g_ptr_array_add(all, (char *)*extension);
  g_ptr_array_add(all, ".cwproject");
  g_ptr_array_add(all, NULL);
  g_autoptr(GPtrArray) filters =
      cw_filters_add(NULL, _("All that Causeway opens"), (const char *const *)all->pdata);
  for (const CwImporter *const *importer = cw_importers; *importer; importer++)
    cw_filters_add(filters, _((*importer)->label), (*importer)->extensions);
  g_autofree char *folder = cw_window_folder(window);
  cw_choose_file(GTK_WIDGET(window), &(CwFileRequest){_("Open"), NULL, folder, filters},
                 on_chosen_to_open, NULL);
}

static void on_read_to_paste(CwWorkbench *workbench, void *data, const GError *error) {
  Reading *reading = data;
  GtkWidget *window = GTK_WIDGET(cw_window_of(workbench));
  if (!window)
    return;
  if (error)
    cw_show_error(window, _("The File Can't Be Imported"), error->message);
  else
    cw_choose_paste(workbench, g_steal_pointer(&reading->level));
  cw_show_warnings(window, _("Imported, with Warnings"), reading->warnings);
}

static void paste_with(CwWindow *window, const char *const *paths, const CwValue *options) {
  static const CwJobKind job = {read_level, on_read_to_paste, reading_free};
  cw_job_start(window->workbench, &job, _("Importing"), reading_new(paths[0], options));
}

static void link_library(CwWindow *window, const char *path) {
  g_autoptr(CwValue) link = cw_operation_new("library");
  cw_value_set_text(link, "path", path);
  if (cw_workbench_apply(window->workbench, NULL, link))
    cw_workbench_tell(window->workbench, _("The library is linked"));
}

/* Here an image is a texture, not heights. */
static bool is_art(const char *path) {
  g_autofree char *project = g_build_filename(path, CW_PROJECT_FILE, NULL);
  return g_file_test(path, G_FILE_TEST_IS_DIR)
             ? !g_file_test(project, G_FILE_TEST_EXISTS)
             : cw_import_is_mesh_file(path) || cw_import_is_image_file(path);
}

/* All the art among them is one kit, with the files that come with it. A level is opened, or else
 * held ready to paste. */
static void take_files(CwWindow *window, const char *const *paths, bool opens) {
  g_autoptr(GPtrArray) art = g_ptr_array_new();
  bool has_art = false;
  for (size_t i = 0; window->workbench && paths[i]; i++)
    has_art |= is_art(paths[i]);
  for (; *paths; paths++) {
    if (has_art &&
        (is_art(*paths) || !(cw_importer_for(*paths) || cw_path_has_extension(*paths, ".cwlib"))))
      g_ptr_array_add(art, (char *)*paths);
    else if (window->workbench && cw_path_has_extension(*paths, ".cwlib"))
      link_library(window, *paths);
    else if (opens || cw_path_is_project(*paths))
      cw_open_path(window, *paths);
    else
      cw_ask_import_options(window, (const char *[]){*paths, NULL}, false, paste_with);
  }
  g_ptr_array_add(art, NULL);
  if (has_art)
    cw_import_kit(window, (const char *const *)art->pdata);
}

static void on_chosen_to_import(GtkWidget *window, const char *const *paths) {
  take_files(CW_WINDOW(window), paths, false);
}

void cw_import(CwWindow *window) {
  g_autofree char *folder = cw_window_folder(window);
  cw_choose_files(GTK_WIDGET(window),
                  &(CwFileRequest){_("Import Models, Images, a Library or a Level"), NULL, folder,
                                   .takes_many = true},
                  on_chosen_to_import);
}

void cw_import_folder(CwWindow *window) {
  g_autofree char *folder = cw_window_folder(window);
  cw_choose_files(
      GTK_WIDGET(window),
      &(CwFileRequest){_("Import a Folder of Models"), NULL, folder, .is_for_a_folder = true},
      on_chosen_to_import);
}

static gboolean on_drop(GtkDropTarget *target, const GValue *value, double x, double y,
                        CwWindow *window) {
  g_autoptr(GPtrArray) paths = g_ptr_array_new();
  for (GSList *file = g_value_get_boxed(value); file; file = file->next)
    if (g_file_peek_path(file->data))
      g_ptr_array_add(paths, (char *)g_file_peek_path(file->data));
  g_ptr_array_add(paths, NULL);
  take_files(window, (const char *const *)paths->pdata, true);
  return true;
}

void cw_accept_drops(CwWindow *window) {
  GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  g_signal_connect(target, "drop", G_CALLBACK(on_drop), window);
  gtk_widget_add_controller(GTK_WIDGET(window), GTK_EVENT_CONTROLLER(target));
}
