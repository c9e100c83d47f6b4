#include "app/dialogs/kit_import.h"

#include "app/dialogs/import_options.h"
#include "app/widgets/dialogs.h"
#include "document/kit.h"
#include "workbench/job.h"

/* The library of a project that gets what is imported singly. */
#define ODDMENTS "art"

typedef struct {
  GStrv sources;
  char *library, *project;
  CwImportOptions options;
  CwLevel *level;
  CwValue *kit;
} Import;

static void import_free(void *data) {
  Import *import = data;
  g_strfreev(import->sources);
  g_free(import->library);
  g_free(import->project);
  g_ptr_array_unref(import->options.warnings);
  cw_level_free(import->level);
  cw_value_unref(import->kit);
  g_free(import);
}

static bool read_kit(void *data, CwProgress *progress, GError **error) {
  Import *import = data;
  import->kit = cw_kit_read(import->level,
                            &(CwKitRequest){(const char *const *)import->sources, import->library,
                                            import->options, progress},
                            error);
  return import->kit != NULL;
}

static void take_up_one(CwWorkbench *workbench, const CwValue *definition) {
  const char *kind = cw_value_get_text(definition, CW_KEY_KIND),
             *name = cw_value_get_text(definition, CW_KEY_NAME);
  g_autoptr(CwValue) thing = cw_definition_thing(kind, name);
  if (thing)
    cw_choose_thing(workbench, thing);
  else
    cw_choose_material(workbench, name);
  cw_workbench_inspect(workbench, kind, name);
  cw_workbench_tell(workbench, _("“%s” is in the library, and in your hand"), name);
}

static void show_kit(CwWorkbench *workbench, const Import *import) {
  g_autofree char *name = cw_kit_name((const char *const *)import->sources);
  cw_workbench_browse(workbench, name);
  size_t count = cw_value_count(cw_value_get(import->kit, CW_KEY_MODELS)) +
                 cw_value_count(cw_value_get(import->kit, "materials"));
  size_t tilesets = cw_value_count(cw_value_get(import->kit, "tilesets"));
  g_autoptr(GString) news = g_string_new(NULL);
  g_string_printf(news, _("%zu pieces are in the library."), count);
  if (tilesets > 0)
    g_string_append_printf(news, " %s", _("Those that join up are a tileset: click it, and draw."));
  if (import->project && !g_str_has_prefix(import->sources[0], import->project))
    g_string_append_printf(news, " %s", _("Their files stay outside the project's folder."));
  cw_workbench_tell(workbench, "%s", news->str);
}

static void on_read(CwWorkbench *workbench, void *data, const GError *error) {
  const Import *import = data;
  GtkWidget *window = GTK_WIDGET(cw_window_of(workbench));
  if (!window || g_error_matches(error, CW_ERROR, CW_ERROR_CANCELLED))
    return;
  if (error) {
    cw_show_error(window, _("The File Can't Be Imported"), error->message);
    return;
  }
  const CwValue *operations = cw_value_get(import->kit, "operations");
  cw_workbench_cancel(workbench);
  if (!cw_workbench_apply(workbench, _("Import"), operations))
    return;
  if (cw_value_count(operations) == 1)
    take_up_one(workbench, cw_value_item(operations, 0));
  else
    show_kit(workbench, import);
  cw_show_warnings(window, _("Imported, with Warnings"), import->options.warnings);
}

static void start(CwWindow *window, const char *const *paths, const CwValue *options) {
  static const CwJobKind job = {read_kit, on_read, import_free, .can_cancel = true};
  g_autoptr(CwProject) project = cw_window_project(window);
  g_autofree char *name = paths[1] || g_file_test(paths[0], G_FILE_TEST_IS_DIR)
                              ? cw_kit_name(paths)
                              : g_strdup(ODDMENTS);
  cw_document_refresh_assets(window->document);
  Import import = {g_strdupv((char **)paths),
                   project ? g_strconcat(project->folder, "/", name, ".cwlib", NULL) : NULL,
                   project ? g_strconcat(project->folder, "/", NULL) : NULL,
                   cw_import_options(options, g_ptr_array_new_with_free_func(g_free)),
                   cw_level_copy(cw_document_level(window->document))};
  cw_job_start(window->workbench, &job, _("Importing"), g_memdup2(&import, sizeof import));
}

void cw_import_kit(CwWindow *window, const char *const *paths) {
  cw_ask_import_options(window, paths, true, start);
}
