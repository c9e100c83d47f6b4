#include "app/dialogs/opening.h"

#include "app/dialogs/import_options.h"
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
  CwLevel *level;      /* what was read, or for an asset the level that it is for */
  CwValue *definition; /* of an asset */
  CwWindow *window;    /* these two are for opening */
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
  cw_value_unref(reading->definition);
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

static void open_with(CwWindow *window, const char *path, const CwValue *options) {
  Reading *reading = reading_new(path, options);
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

void cw_open_path(CwWindow *window, const char *path) {
  cw_ask_import_options(window, path, open_with);
}

static void on_chosen_to_open(GtkWidget *window, const char *path, void *unused) {
  cw_open_path(CW_WINDOW(window), path);
}

void cw_open(CwWindow *window) {
  g_autoptr(GPtrArray) all = g_ptr_array_new();
  for (const CwImporter *const *importer = cw_importers; *importer; importer++)
    for (const char *const *extension = (*importer)->extensions; *extension; extension++)
      g_ptr_array_add(all, (char *)*extension);
  g_ptr_array_add(all, NULL);
  g_autoptr(GPtrArray) filters =
      cw_filters_add(NULL, _("All that Causeway opens"), (const char *const *)all->pdata);
  for (const CwImporter *const *importer = cw_importers; *importer; importer++)
    cw_filters_add(filters, _((*importer)->label), (*importer)->extensions);
  g_autofree char *folder = cw_window_folder(window);
  cw_choose_file(GTK_WIDGET(window), &(CwFileRequest){_("Open"), NULL, folder, filters},
                 on_chosen_to_open, NULL);
}

static bool read_asset(void *data, CwProgress *progress, GError **error) {
  Reading *reading = data;
  reading->definition =
      cw_asset_definition(reading->level, reading->path, &reading->options, error);
  return reading->definition != NULL;
}

static void take_up_asset(CwWorkbench *workbench, const CwValue *definition) {
  const char *kind = cw_value_get_text(definition, CW_KEY_KIND);
  const char *name = cw_value_get_text(definition, CW_KEY_NAME);
  g_autoptr(CwValue) thing = cw_value_new_map();
  cw_set_type(thing, &cw_prop_type);
  cw_value_set_text(thing, "model", name);
  if (g_str_equal(kind, "material"))
    cw_choose_material(workbench, name);
  else
    cw_choose_thing(workbench, thing);
  cw_workbench_inspect(workbench, kind, name);
  cw_workbench_tell(workbench, _("“%s” is in the library, and in your hand"), name);
}

static void on_imported(CwWorkbench *workbench, void *data, const GError *error) {
  Reading *reading = data;
  GtkWidget *window = GTK_WIDGET(cw_window_of(workbench));
  if (!window)
    return;
  if (error)
    cw_show_error(window, _("The File Can't Be Imported"), error->message);
  else if (!reading->definition)
    cw_choose_paste(workbench, g_steal_pointer(&reading->level));
  else if (cw_workbench_apply(workbench, _("Import"), reading->definition))
    take_up_asset(workbench, reading->definition);
  cw_show_warnings(window, _("Imported, with Warnings"), reading->warnings);
}

static bool is_asset(const char *path) {
  return cw_import_is_mesh_file(path) || cw_import_is_image_file(path);
}

static void import_with(CwWindow *window, const char *path, const CwValue *options) {
  static const CwJobKind asset_job = {read_asset, on_imported, reading_free};
  static const CwJobKind level_job = {read_level, on_imported, reading_free};
  Reading *reading = reading_new(path, options);
  if (is_asset(path))
    reading->level = cw_level_copy(cw_document_level(window->document));
  cw_job_start(window->workbench, is_asset(path) ? &asset_job : &level_job, _("Importing"),
               reading);
}

static void import_path(GtkWidget *asker, const char *path, void *unused) {
  CwWindow *window = CW_WINDOW(asker);
  if (cw_path_has_extension(path, ".cwlib")) {
    g_autoptr(CwValue) link = cw_operation_new("library");
    cw_value_set_text(link, "path", path);
    if (cw_workbench_apply(window->workbench, NULL, link))
      cw_workbench_tell(window->workbench, _("The library is linked"));
  } else if (cw_import_is_image_file(path)) {
    /* Here an image is a texture, not heights. */
    import_with(window, path, NULL);
  } else {
    cw_ask_import_options(window, path, import_with);
  }
}

void cw_import(CwWindow *window) {
  g_autofree char *folder = cw_window_folder(window);
  cw_choose_file(GTK_WIDGET(window),
                 &(CwFileRequest){_("Import a Model, Image, Library or Level"), NULL, folder},
                 import_path, NULL);
}

static gboolean on_drop(GtkDropTarget *target, const GValue *value, double x, double y,
                        CwWindow *window) {
  for (GSList *file = g_value_get_boxed(value); file; file = file->next) {
    const char *path = g_file_peek_path(file->data);
    if (path && window->workbench && (is_asset(path) || cw_path_has_extension(path, ".cwlib")))
      import_path(GTK_WIDGET(window), path, NULL);
    else if (path)
      cw_open_path(window, path);
  }
  return true;
}

void cw_accept_drops(CwWindow *window) {
  GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  g_signal_connect(target, "drop", G_CALLBACK(on_drop), window);
  gtk_widget_add_controller(GTK_WIDGET(window), GTK_EVENT_CONTROLLER(target));
}
