/* The commands for working with others: comparing, merging and git. */
#include "app/shell/menu.h"
#include "app/widgets/dialogs.h"
#include "document/git.h"
#include "merge/conflicts.h"
#include "workbench/job.h"

typedef struct {
  char *path;
  bool is_committed;
  CwLevel *level;
} Reading;

static void reading_free(void *data) {
  Reading *reading = data;
  g_free(reading->path);
  cw_level_free(reading->level);
  g_free(reading);
}

static bool read_other(void *data, CwProgress *progress, GError **error) {
  Reading *reading = data;
  reading->level = reading->is_committed ? cw_git_committed_level(reading->path, error)
                                         : cw_level_open(reading->path, NULL, error);
  return reading->level != NULL;
}

static void on_read(CwWorkbench *workbench, void *data, const GError *error) {
  const Reading *reading = data;
  g_autofree char *name = g_filename_display_basename(reading->path);
  g_autoptr(GError) refusal = NULL;
  if (!cw_window_of(workbench))
    return;
  if (error || !cw_comparison_begin(workbench->session->comparison, reading->level,
                                    reading->is_committed ? _("the last commit") : name, &refusal))
    cw_show_error(GTK_WIDGET(cw_window_of(workbench)), _("The Levels Can't Be Compared"),
                  (error ? error : refusal)->message);
}

static void compare(CwWindow *window, const char *path, bool is_committed) {
  static const CwJobKind job = {read_other, on_read, reading_free};
  cw_job_start(window->workbench, &job, _("Comparing"),
               g_memdup2(&(Reading){g_strdup(path), is_committed}, sizeof(Reading)));
}

static void on_chosen(GtkWidget *window, const char *path, void *unused) {
  if (CW_WINDOW(window)->workbench)
    compare(CW_WINDOW(window), path, false);
}

static void compare_with_file(CwWindow *window) {
  g_autofree char *folder = cw_window_folder(window);
  g_autoptr(GPtrArray) filters =
      cw_filters_add(NULL, _("Levels"), (const char *[]){".cwlevel", NULL});
  cw_choose_file(GTK_WIDGET(window), &(CwFileRequest){_("Compare With"), NULL, folder, filters},
                 on_chosen, NULL);
}

static const char *saved_path(CwWindow *window) {
  const char *path = cw_document_path(window->document);
  if (!path)
    cw_window_tell(window, _("Save the level in a git repository first"));
  return path;
}

static void compare_with_commit(CwWindow *window) {
  const char *path = saved_path(window);
  if (path)
    compare(window, path, true);
}

static void stop_comparing(CwWorkbench *workbench) {
  cw_comparison_end(workbench->session->comparison);
}

static void resolve_all(CwWorkbench *workbench, int takes_theirs) {
  g_autoptr(GArray) conflicts = cw_level_conflicts(cw_document_level(workbench->document));
  g_autoptr(CwValue) resolve = cw_operation_new("resolve");
  cw_value_set_text(resolve, CW_KEY_KEEP, takes_theirs ? "theirs" : "mine");
  if (conflicts->len == 0)
    cw_workbench_tell(workbench, _("There are no conflicts"));
  else
    cw_workbench_apply(workbench, NULL, resolve);
}

static void set_up_git(CwWindow *window) {
  const char *path = saved_path(window);
  if (!path)
    return;
  g_autoptr(GError) error = NULL;
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *attributes = cw_git_set_up(
      folder, g_file_test(CW_BUILT_CLI, G_FILE_TEST_EXISTS) ? CW_BUILT_CLI : CW_INSTALLED_CLI,
      &error);
  if (attributes)
    cw_window_tell(window, _("Git now merges levels with Causeway. Commit .gitattributes."));
  else
    cw_show_error(GTK_WIDGET(window), _("Git Can't Be Set Up"), error->message);
}

const CwAction cw_team_actions[] = {
    {"compare-with-commit", N_("Compare With Last Commit"), .on_window = compare_with_commit},
    {"compare-with-file", N_("Compare With File…"), .on_window = compare_with_file},
    {"stop-comparing", N_("Stop Comparing"), .on_workbench = stop_comparing},
    {"keep-mine", N_("Keep Mine in All Conflicts"), .flags = CW_STARTS_SECTION,
     .with_argument = resolve_all},
    {"take-theirs", N_("Take Theirs in All Conflicts"), .with_argument = resolve_all,
     .argument = true},
    {"set-up-git", N_("Set Up Git to Merge Levels"), .flags = CW_STARTS_SECTION,
     .on_window = set_up_git},
    {NULL},
};
