#include "app/dialogs/references.h"

#include "app/widgets/dialogs.h"
#include "app/widgets/field_editor.h"
#include "app/widgets/widgets.h"
#include "base/path.h"
#include "document/project_jobs.h"
#include "formats/library.h"
#include "tools/commands.h"
#include "workbench/job.h"
#include "world/references.h"

enum {
  MOST_ROWS = 300
};

typedef struct {
  CwWorkbench *workbench;
  const char *kind, *name, *with; /* interned */
  CwField field;
} Subject;

static Subject *subject_new(GtkWidget *owner, CwWorkbench *workbench, const char *kind,
                            const char *name) {
  Subject *subject = cw_state_new(owner, sizeof(Subject), NULL);
  *subject =
      (Subject){workbench, g_intern_string(kind), g_intern_string(name), g_intern_string(name)};
  return subject;
}

static void tell_of_others(CwWorkbench *workbench, size_t renames_before) {
  if (cw_value_count(cw_document_level(workbench->document)->renames) > renames_before)
    cw_workbench_tell(workbench, _("Other levels follow when this one is saved"));
}

static void on_renamed(GtkWidget *window, const char *name, void *data) {
  const Subject *subject = data;
  CwWorkbench *workbench = subject->workbench;
  size_t before = cw_value_count(cw_document_level(workbench->document)->renames);
  if (g_str_equal(name, subject->name) ||
      !cw_command_rename(workbench, subject->kind, subject->name, name))
    return;
  cw_workbench_inspect(workbench, subject->kind, name);
  tell_of_others(workbench, before);
}

void cw_ask_rename(CwWorkbench *workbench, const char *kind, const char *name) {
  GtkWidget *note = cw_note(_("Whatever uses it follows."));
  cw_ask_name(GTK_WIDGET(cw_window_of(workbench)), _("Rename"), name, note, on_renamed,
              subject_new(note, workbench, kind, name));
}

static void on_replacement(const CwField *field, const CwValue *value, int axis, void *subject) {
  ((Subject *)subject)->with = g_intern_string(cw_value_text(value));
}

static void replace(const Subject *subject) {
  CwWorkbench *workbench = subject->workbench;
  size_t before = cw_value_count(cw_document_level(workbench->document)->renames);
  g_autoptr(CwValue) operation = cw_operation_new("replace");
  cw_value_set_text(operation, CW_KEY_KIND, subject->kind);
  cw_value_set_text(operation, CW_KEY_NAME, subject->name);
  cw_value_set_text(operation, CW_KEY_WITH, subject->with);
  if (cw_workbench_apply(workbench, NULL, operation))
    tell_of_others(workbench, before);
}

void cw_ask_replace(CwWorkbench *workbench, const char *kind, const char *name) {
  GtkWidget *holder = adw_bin_new();
  Subject *subject = subject_new(holder, workbench, kind, name);
  subject->field = (CwField){"with",
                             CW_FIELD_REFERENCE,
                             N_("With"),
                             N_("The definition that takes its place"),
                             .refers_to = subject->kind,
                             .required = true};
  adw_bin_set_child(ADW_BIN(holder), cw_field_editor_new(&subject->field, on_replacement, subject));
  g_autoptr(CwValue) shown = cw_value_new_text(name);
  cw_field_editor_show(adw_bin_get_child(ADW_BIN(holder)), shown, 0,
                       cw_document_level(workbench->document)->catalog);
  g_autofree char *heading = g_strdup_printf(_("Replace “%s” Everywhere"), name);
  GtkWindow *dialog = cw_question_new(
      GTK_WIDGET(cw_window_of(workbench)), heading,
      _("In a project its other levels change too, unless either definition is this level's own."),
      holder,
      (CwResponse[]){
          {"close", _("_Cancel")}, {"replace", _("_Replace"), CW_SUGGESTED, true}, {NULL}});
  g_signal_connect_swapped(dialog, "response::replace", G_CALLBACK(replace), subject);
  gtk_window_present(dialog);
}

typedef struct {
  CwLevel *level;
  char *path; /* the level's, or NULL */
  const char *kind, *name;
  CwValue *uses;
  GPtrArray *warnings;
} Search;

static void search_free(void *data) {
  Search *search = data;
  cw_level_free(search->level);
  g_free(search->path);
  cw_value_unref(search->uses);
  g_ptr_array_unref(search->warnings);
  g_free(search);
}

static bool find(void *data, CwProgress *progress, GError **error) {
  Search *search = data;
  search->uses = cw_level_find_uses(search->level, search->kind, search->name);
  bool is_shared = cw_level_library_of(search->level, search->kind, search->name) ||
                   cw_value_get(cw_value_get(search->level->builtin, search->kind), search->name);
  g_autofree char *folder = search->path && is_shared ? cw_path_folder(search->path) : NULL;
  g_autoptr(CwValue) others = folder ? cw_find_uses_elsewhere(folder, search->path, search->kind,
                                                              search->name, search->warnings)
                                     : NULL;
  for (size_t i = 0; i < cw_value_count(others); i++)
    if (!cw_level_find_library(search->level,
                               cw_value_get_text(cw_value_item(others, i), CW_KEY_LIBRARY)))
      cw_value_append(search->uses, cw_value_ref(cw_value_item(others, i)));
  return true;
}

static void clear_use(void *use) {
  cw_value_unref(*(CwValue **)use);
}

static void select_users(CwWorkbench *workbench, const CwValue *use) {
  g_autoptr(CwSelection) selection = cw_selection_new();
  const CwValue *ids = cw_value_get(use, CW_KEY_IDS);
  for (size_t i = 0; i < cw_value_count(ids); i++)
    g_array_append_vals(selection->ids, &(CwId){(CwId)cw_value_number(cw_value_item(ids, i))}, 1);
  cw_document_select(workbench->document, selection, CW_SELECT_REPLACE);
  cw_command_frame(workbench);
}

static void go_to_use(GtkWidget *row, CwWorkbench *workbench) {
  const CwValue *use = *(CwValue **)cw_state(row);
  CwCamera camera = workbench->camera;
  camera.target = cw_value_get_point(use, CW_KEY_AT);
  if (cw_value_get(use, "map"))
    gtk_widget_activate_action(GTK_WIDGET(cw_window_of(workbench)), "win.open-path", "^ay",
                               cw_value_get_text(use, "map"));
  else if (cw_value_get(use, CW_KEY_KIND))
    cw_workbench_inspect(workbench, cw_value_get_text(use, CW_KEY_KIND),
                         cw_value_get_text(use, CW_KEY_NAME));
  else if (cw_value_get(use, CW_KEY_IDS))
    select_users(workbench, use);
  else if (cw_value_get(use, CW_KEY_AT))
    cw_workbench_set_camera(workbench, camera);
  else
    gtk_widget_activate_action(GTK_WIDGET(cw_window_of(workbench)), "win.show-panel", "s", "level");
  gtk_window_close(GTK_WINDOW(gtk_widget_get_root(row)));
}

static GtkWidget *row_new(CwWorkbench *workbench, const CwValue *use) {
  g_autofree char *level =
      cw_value_get(use, "map") ? g_filename_display_basename(cw_value_get_text(use, "map")) : NULL;
  g_autofree char *text =
      g_strdup_printf("%s%s%s × %.0f", level ? level : "", level ? ": " : "",
                      cw_value_get_text(use, "message"), cw_value_get_number(use, "count"));
  GtkWidget *row =
      g_object_new(GTK_TYPE_BUTTON, "child", cw_label(text, "body"), "has-frame", false, NULL);
  *(CwValue **)cw_state_new(row, sizeof(CwValue *), clear_use) = cw_value_ref(use);
  cw_describe(row, text, _("Go there"));
  g_signal_connect(row, "clicked", G_CALLBACK(go_to_use), workbench);
  return row;
}

static void on_found(CwWorkbench *workbench, void *data, const GError *error) {
  const Search *search = data;
  GtkWidget *window = GTK_WIDGET(cw_window_of(workbench));
  size_t count = cw_value_count(search->uses);
  if (!window || count + search->warnings->len == 0) {
    cw_workbench_tell(workbench, _("Nothing uses “%s”"), search->name);
    return;
  }
  GtkBox *rows = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
  for (guint i = 0; i < search->warnings->len; i++)
    gtk_box_append(rows, cw_note(search->warnings->pdata[i]));
  for (size_t i = 0; i < MIN(count, MOST_ROWS); i++)
    gtk_box_append(rows, row_new(workbench, cw_value_item(search->uses, i)));
  g_autofree char *heading = g_strdup_printf(_("Uses of “%s”"), search->name);
  g_autofree char *more =
      count > MOST_ROWS ? g_strdup_printf(_("The first %d of %zu"), MOST_ROWS, count) : NULL;
  GtkWidget *scrolled =
      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", rows, "hscrollbar-policy", GTK_POLICY_NEVER,
                   "width-request", 380, "height-request",
                   (int)MIN(340, 36 * count + 60 * (size_t)search->warnings->len), NULL);
  gtk_window_present(cw_question_new(window, heading, more, scrolled,
                                     (CwResponse[]){{"close", _("_Close"), NULL, true}, {NULL}}));
}

void cw_show_uses(CwWorkbench *workbench, const char *kind, const char *name) {
  static const CwJobKind job = {find, on_found, search_free};
  Search search = {cw_level_copy(cw_document_level(workbench->document)),
                   g_strdup(cw_document_path(workbench->document)),
                   g_intern_string(kind),
                   g_intern_string(name),
                   NULL,
                   g_ptr_array_new_with_free_func(g_free)};
  cw_job_start(workbench, &job, _("Searching"), g_memdup2(&search, sizeof search));
}
