#include "base/path.h"
#include "cli/navigation.h"
#include "document/checks/checker.h"
#include "formats/project.h"

static const CwField flags[] = {
    CW_THREADS_FLAG,
    {NULL},
};

static CwValue *describe_problem(CwCall *call, const CwProblem *problem) {
  g_autofree char *prefix =
      g_strconcat(problem->severity == CW_SEVERITY_ERROR ? _("error") : _("warning"), ": ", NULL);
  CwValue *item =
      cw_call_note(call, prefix, problem->message, problem->has_place ? &problem->at : NULL);
  cw_value_set_text(item, "severity", cw_severity_name(problem->severity));
  cw_value_set_text(item, "kind", problem->kind);
  if (problem->entity)
    cw_value_set_number(item, "id", problem->entity);
  cw_value_set(item, "fix", cw_value_ref(problem->fix));
  cw_value_set(item, "other_fix", cw_value_ref(problem->other_fix));
  return item;
}

typedef struct {
  CwCall *call;
  bool is_one_of_several;
  guint errors, warnings;
} Tally;

static void add_problem(Tally *tally, const char *map, const CwProblem *problem) {
  CwCall *call = tally->call;
  if (tally->is_one_of_several)
    g_string_append_printf(call->text, "%s: ", map);
  CwValue *item = describe_problem(call, problem);
  cw_value_set_text(item, "map", map);
  cw_value_append_to(call->result, "problems", item);
  tally->errors += problem->severity == CW_SEVERITY_ERROR;
  tally->warnings += problem->severity != CW_SEVERITY_ERROR;
}

static void fail_map(CwCall *call, const char *map, const char *cause) {
  call->status = EXIT_FAILURE;
  cw_warn(call->warnings, _("%s fails its checks: %s"), map, cause);
}

/* One that can't be read doesn't keep the others from being checked. */
static bool check_map(Tally *tally, const char *map, GError **error) {
  CwCall *call = tally->call;
  g_autoptr(GError) failure = NULL;
  g_autoptr(CwLevel) level =
      cw_call_open_map(call, map, tally->is_one_of_several ? &failure : error);
  if (failure) {
    add_problem(tally, map, &(CwProblem){CW_SEVERITY_ERROR, "unreadable", failure->message});
    fail_map(call, map, failure->message);
    return true;
  }
  g_autoptr(CwChecker) checker = cw_checker_new();
  CwCheckOptions options = {.threads = (int)cw_value_get_number(call->flags, CW_KEY_THREADS),
                            .progress = call->progress,
                            .with_bots = true};
  g_autoptr(GPtrArray) problems = level ? cw_checker_run(checker, level, &options, error) : NULL;
  if (!problems)
    return false;
  for (guint i = 0; i < problems->len; i++)
    add_problem(tally, map, problems->pdata[i]);
  const CwProblem *worst = problems->len > 0 ? problems->pdata[0] : NULL;
  if (worst &&
      (worst->severity == CW_SEVERITY_ERROR || cw_value_get_bool(call->flags, CW_KEY_STRICT)))
    fail_map(call, map, worst->message);
  return true;
}

static bool add_maps(GPtrArray *maps, const char *operand, GError **error) {
  if (!cw_path_is_project(operand)) {
    g_ptr_array_add(maps, g_strdup(operand));
    return true;
  }
  g_autoptr(CwProject) project = cw_project_open(operand, error);
  if (!project)
    return false;
  g_autoptr(GPtrArray) levels = cw_project_levels(project);
  g_autofree char *folder =
      g_file_test(operand, G_FILE_TEST_IS_DIR) ? g_strdup(operand) : g_path_get_dirname(operand);
  for (guint i = 0; i < levels->len; i++) {
    g_autofree char *inside = cw_path_relative(project->folder, levels->pdata[i]);
    g_ptr_array_add(maps, g_build_filename(folder, inside, NULL));
  }
  return levels->len > 0 ||
         cw_fail(error, CW_ERROR_INVALID, _("%s: there is no level here"), operand);
}

static bool run(CwCall *call, GError **error) {
  g_autoptr(GPtrArray) maps = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < call->operands->len; i++)
    if (!add_maps(maps, call->operands->pdata[i], error))
      return false;
  Tally tally = {call, maps->len > 1 || cw_path_is_project(call->operands->pdata[0])};
  cw_value_set(call->result, "problems", cw_value_new_list());
  for (guint i = 0; i < maps->len; i++)
    if (!check_map(&tally, maps->pdata[i], error))
      return false;
  g_string_append_printf(call->text, _("Errors: %u. Warnings: %u.\n"), tally.errors,
                         tally.warnings);
  return true;
}

const CwVerb cw_check_verb = {"check",
                              "MAP…|PROJECT",
                              N_("Lists the problems of levels, and fails if any is an error"),
                              1,
                              UINT_MAX,
                              flags,
                              NULL,
                              run};
