#include "app/dialogs/exporting.h"

#include "app/dialogs/saving.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/widgets.h"
#include "document/export_cache.h"
#include "document/level_files.h"
#include "formats/package.h"
#include "workbench/job.h"

#define MOST_PROBLEMS_SHOWN 3

typedef struct {
  CwLevel *level;
  CwExport export;
  bool is_checked;
  GPtrArray *warnings;
  char *source;
  CwExportCache *cache;
  CwExportSequel sequel; /* may be zeroed */
} Writing;

/* What a worker finds out while the dialog is open. */
typedef struct {
  CwProgress progress;
  CwLevel *level;
  CwExportCache *cache;
  GPtrArray *problems;
  CwValue *contents;
  size_t packed_size;
  GError *error;
  GtkBox *checks; /* where it is shown */
} Survey;

typedef struct {
  CwWindow *window;
  Survey *survey;
  GtkDropDown *format, *agent;
  GtkBox *checks;
  GtkGrid *contents;
  GtkWidget *agent_row, *findings;
} Dialog;

static CwExportCache *share_cache(CwWindow *window) {
  if (!window->export_cache)
    window->export_cache = cw_export_cache_new();
  return cw_export_cache_ref(window->export_cache);
}

static void writing_free(void *data) {
  Writing *writing = data;
  cw_level_free(writing->level);
  cw_export_clear(&writing->export);
  g_ptr_array_unref(writing->warnings);
  g_free(writing->source);
  cw_export_cache_unref(writing->cache);
  if (writing->sequel.run)
    writing->sequel.free_data(writing->sequel.data);
  g_free(writing);
}

static bool write_export(void *data, CwProgress *progress, GError **error) {
  const Writing *writing = data;
  CwExportOptions options = {writing->export.agent, .progress = progress,
                             .warnings = writing->warnings, .is_checked = writing->is_checked,
                             .cache = writing->cache};
  g_autoptr(CwTransaction) transaction = cw_transaction_begin();
  g_autofree char *folder = g_path_get_dirname(writing->export.path);
  if (writing->sequel.run)
    cw_transaction_make_folder(folder);
  cw_level_warn_of_files(writing->level, writing->warnings);
  cw_level_warn_of_limits(writing->level, writing->warnings);
  return writing->export.exporter->write(writing->level, writing->export.path, &options, error) &&
         cw_level_commit(writing->level, writing->source, transaction, error);
}

static void on_exported(CwWorkbench *workbench, void *data, const GError *error) {
  const Writing *writing = data;
  GtkWidget *window = GTK_WIDGET(cw_window_of(workbench));
  g_autofree char *name = g_filename_display_basename(writing->export.path);
  g_application_release(g_application_get_default());
  if (!window || g_error_matches(error, CW_ERROR, CW_ERROR_CANCELLED))
    return;
  if (error) {
    cw_show_error(window, _("The Level Wasn't Exported"), error->message);
    return;
  }
  cw_workbench_tell(workbench, _("Exported %s"), name);
  cw_show_warnings(window, _("Exported, with Warnings"), writing->warnings);
  if (writing->sequel.run)
    writing->sequel.run(CW_WINDOW(window), writing->sequel.data);
}

static void repeat_export(CwWindow *window, bool is_checked, CwExportSequel sequel) {
  static const CwJobKind exporting = {write_export, on_exported, writing_free, .can_cancel = true};
  const CwExport *last = &window->last_export;
  Writing writing = {cw_level_copy(cw_document_origin(window->document)),
                     {last->exporter, g_strdup(last->path), g_strdup(last->agent)},
                     is_checked,
                     g_ptr_array_new_with_free_func(g_free),
                     g_strdup(cw_document_source(window->document)),
                     share_cache(window),
                     sequel};
  /* Quitting waits for the worker, so that it leaves no temporary file. */
  g_application_hold(g_application_get_default());
  cw_job_start(window->workbench, &exporting, _("Exporting"), g_memdup2(&writing, sizeof writing));
}

static void on_path_chosen(GtkWidget *asker, const char *path, void *unused) {
  CwWindow *window = CW_WINDOW(asker);
  CwExport *chosen = &window->chosen_export;
  cw_export_clear(&window->last_export);
  window->last_export = (CwExport){chosen->exporter, g_strdup(path), g_strdup(chosen->agent)};
  repeat_export(window, true, (CwExportSequel){0});
}

static void choose_path(GtkWidget *widget) {
  const Dialog *dialog = cw_state(widget);
  CwWindow *window = dialog->window;
  const CwExporter *exporter = cw_exporters[gtk_drop_down_get_selected(dialog->format)];
  cw_export_clear(&window->chosen_export);
  window->chosen_export = (CwExport){
      exporter, NULL,
      g_strdup(gtk_string_object_get_string(gtk_drop_down_get_selected_item(dialog->agent)))};
  g_autoptr(GPtrArray) filters =
      cw_filters_add(NULL, _(exporter->label), (const char *[]){exporter->extension, NULL});
  g_autofree char *name = cw_suggested_name(window, exporter->extension);
  g_autofree char *folder = window->last_export.path ? g_path_get_dirname(window->last_export.path)
                                                     : cw_window_folder(window);
  cw_choose_file(GTK_WIDGET(window), &(CwFileRequest){_("Export To"), name, folder, filters},
                 on_path_chosen, NULL);
}

static void survey_clear(void *data) {
  Survey *survey = data;
  cw_level_free(survey->level);
  cw_export_cache_unref(survey->cache);
  g_clear_pointer(&survey->problems, g_ptr_array_unref);
  cw_value_unref(survey->contents);
  g_clear_error(&survey->error);
}

static void survey_release(void *survey) {
  g_atomic_rc_box_release_full(survey, survey_clear);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Survey, survey_release)

static void run_survey(void *data) {
  Survey *survey = data;
  survey->problems =
      cw_export_check(survey->cache, survey->level, (CwCheckOptions){.progress = &survey->progress},
                      &survey->error);
  CwPackageOptions options = {.progress = &survey->progress, .contents = survey->contents};
  g_autoptr(GBytes) bytes =
      survey->problems ? cw_export_pack(survey->cache, survey->level, options, &survey->error)
                       : NULL;
  survey->packed_size = bytes ? g_bytes_get_size(bytes) : 0;
}

static void add_finding(GtkBox *checks, const char *icon, const char *style, const char *text) {
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
  gtk_box_append(GTK_BOX(row),
                 g_object_new(GTK_TYPE_IMAGE, "icon-name", icon, "valign", GTK_ALIGN_START,
                              "margin-top", 2, "css-classes", (const char *[]){style, NULL}, NULL));
  gtk_box_append(GTK_BOX(row), g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap",
                                            true, "lines", 2, "ellipsize", PANGO_ELLIPSIZE_END,
                                            "max-width-chars", 1, "hexpand", true, NULL));
  gtk_box_append(checks, row);
}

static void show_problems(GtkBox *checks, const GPtrArray *problems) {
  if (problems->len == 0)
    add_finding(checks, "object-select-symbolic", "success", _("The level passes its checks"));
  for (guint i = 0; i < MIN(problems->len, MOST_PROBLEMS_SHOWN); i++) {
    const CwProblem *problem = problems->pdata[i];
    bool is_error = problem->severity == CW_SEVERITY_ERROR;
    add_finding(checks, is_error ? "dialog-error-symbolic" : "dialog-warning-symbolic",
                is_error ? "error" : "warning", problem->message);
  }
  g_autofree char *more =
      g_strdup_printf(_("The Problems panel has %u more"), problems->len - MOST_PROBLEMS_SHOWN);
  if (problems->len > MOST_PROBLEMS_SHOWN)
    add_finding(checks, "view-more-horizontal-symbolic", "dim-label", more);
}

static void add_size(GtkGrid *grid, int row, const char *what, double bytes, const char *style) {
  g_autofree char *size = g_format_size((guint64)bytes);
  const char *styles[] = {"numeric", style, NULL};
  gtk_grid_attach(grid,
                  g_object_new(GTK_TYPE_LABEL, "label", what, "xalign", 0.0, "hexpand", true,
                               "css-classes", styles + 1, NULL),
                  0, row, 1, 1);
  gtk_grid_attach(
      grid, g_object_new(GTK_TYPE_LABEL, "label", size, "xalign", 1.0, "css-classes", styles, NULL),
      1, row, 1, 1);
}

static void on_surveyed(void *data) {
  g_autoptr(Survey) survey = data;
  g_autoptr(GtkBox) checks = survey->checks;
  const GError *error = survey->error;
  if (!cw_progress_check(&survey->progress, NULL))
    return;
  const Dialog *dialog = cw_state(gtk_widget_get_root(GTK_WIDGET(checks)));
  cw_box_clear(checks);
  if (survey->problems)
    show_problems(checks, survey->problems);
  if (error) {
    add_finding(checks, "dialog-error-symbolic", "error", error->message);
    return;
  }
  int count = (int)cw_value_count(survey->contents);
  gtk_grid_attach(dialog->contents, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL), 0, -1, 2, 1);
  for (int i = 0; i < count; i++) {
    const CwValue *item = cw_value_item(survey->contents, (size_t)i);
    add_size(dialog->contents, i, cw_value_get_text(item, "label"),
             cw_value_get_number(item, "bytes"), "dim-label");
  }
  add_size(dialog->contents, count, _("The package, compressed"), (double)survey->packed_size,
           "heading");
}

static void stop_survey(GtkWidget *widget) {
  cw_progress_cancel(&((Dialog *)cw_state(widget))->survey->progress);
}

static void dialog_clear(void *dialog) {
  survey_release(((Dialog *)dialog)->survey);
}

static void start_survey(GtkWidget *widget, Dialog *dialog) {
  dialog->survey = g_atomic_rc_box_new0(Survey);
  dialog->survey->level = cw_level_copy(cw_document_origin(dialog->window->document));
  dialog->survey->cache = share_cache(dialog->window);
  dialog->survey->contents = cw_value_new_list();
  g_signal_connect(widget, "unrealize", G_CALLBACK(stop_survey), NULL);
  dialog->survey->checks = g_object_ref(dialog->checks);
  cw_task_start_then(run_survey, on_surveyed, g_atomic_rc_box_acquire(dialog->survey));
}

static void sync_format(const Dialog *dialog) {
  guint index = gtk_drop_down_get_selected(dialog->format);
  guint agents = g_list_model_get_n_items(gtk_drop_down_get_model(dialog->agent));
  gtk_widget_set_visible(dialog->agent_row, cw_exporters[index]->takes_agent && agents > 1);
  bool is_package = g_str_equal(cw_exporters[index]->extension, ".cwmap");
  gtk_widget_set_visible(GTK_WIDGET(dialog->contents), is_package);
  /* The room is kept from the start, or the dialog would grow off a small screen. */
  gtk_widget_set_size_request(dialog->findings, -1, is_package ? 250 : 100);
}

static void list_choices(Dialog *dialog) {
  const CwExport *last = &dialog->window->chosen_export;
  for (guint i = 0; cw_exporters[i]; i++) {
    g_autofree char *label =
        g_strdup_printf("%s (%s)", _(cw_exporters[i]->label), cw_exporters[i]->extension);
    gtk_string_list_append(GTK_STRING_LIST(gtk_drop_down_get_model(dialog->format)), label);
    if (cw_exporters[i] == last->exporter)
      gtk_drop_down_set_selected(dialog->format, i);
  }
  g_autoptr(GPtrArray) agents = cw_agent_names(cw_document_origin(dialog->window->document));
  for (guint i = 0; i < agents->len; i++) {
    gtk_string_list_append(GTK_STRING_LIST(gtk_drop_down_get_model(dialog->agent)),
                           agents->pdata[i]);
    if (g_strcmp0(agents->pdata[i], last->agent) == 0)
      gtk_drop_down_set_selected(dialog->agent, i);
  }
}

void cw_export(CwWindow *window) {
  g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(CW_RESOURCES "export.ui");
  GtkWidget *widget = GTK_WIDGET(cw_question_new(
      GTK_WIDGET(window), _("Export"), NULL, GTK_WIDGET(gtk_builder_get_object(builder, "form")),
      (CwResponse[]){
          {"close", _("_Cancel")}, {"export", _("_Export…"), CW_SUGGESTED, true}, {NULL}}));
  Dialog *dialog = cw_state_new(widget, sizeof(Dialog), dialog_clear);
  *dialog = (Dialog){window,
                     NULL,
                     GTK_DROP_DOWN(gtk_builder_get_object(builder, "format")),
                     GTK_DROP_DOWN(gtk_builder_get_object(builder, "agent")),
                     GTK_BOX(gtk_builder_get_object(builder, "checks")),
                     GTK_GRID(gtk_builder_get_object(builder, "contents")),
                     GTK_WIDGET(gtk_builder_get_object(builder, "agent_row")),
                     GTK_WIDGET(gtk_builder_get_object(builder, "findings"))};
  list_choices(dialog);
  sync_format(dialog);
  start_survey(widget, dialog);
  cw_name_controls(widget);
  g_signal_connect_swapped(dialog->format, "notify::selected", G_CALLBACK(sync_format), dialog);
  g_signal_connect(widget, "response::export", G_CALLBACK(choose_path), NULL);
  gtk_window_present(GTK_WINDOW(widget));
  /* Otherwise Enter would open the list of formats. */
  gtk_window_set_focus(GTK_WINDOW(widget), gtk_window_get_default_widget(GTK_WINDOW(widget)));
}

void cw_export_again(CwWindow *window) {
  if (window->last_export.path)
    repeat_export(window, false, (CwExportSequel){0});
  else
    cw_export(window);
}

void cw_switch_export_on_save(CwWindow *window) {
  window->exports_on_save = !window->exports_on_save;
  if (window->exports_on_save && !window->last_export.path)
    cw_export(window);
}

void cw_export_if_wanted(CwWindow *window) {
  if (window->exports_on_save && window->last_export.path)
    cw_export_again(window);
}

void cw_export_package(CwWindow *window, const char *path, CwExportSequel sequel) {
  cw_export_clear(&window->last_export);
  window->last_export =
      (CwExport){cw_exporter_for(path, NULL, NULL), g_strdup(path), g_strdup(CW_DEFAULT_AGENT)};
  repeat_export(window, false, sequel);
}
