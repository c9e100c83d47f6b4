#include "cli/navigation.h"
#include "document/checks/checker.h"

static const CwField flags[] = {
    CW_THREADS_FLAG,
    {NULL},
};

static CwValue *describe_problem(const CwProblem *problem, GString *text) {
  CwValue *item = cw_value_new_map();
  CwVec3 at = cw_round_to_millimetres(problem->at);
  cw_value_set_text(item, "severity", cw_severity_name(problem->severity));
  cw_value_set_text(item, "kind", problem->kind);
  cw_value_set_text(item, "message", problem->message);
  cw_value_set(item, "at", problem->has_place ? cw_value_new_point(at) : cw_value_new_null());
  if (problem->entity)
    cw_value_set_number(item, "id", problem->entity);
  if (problem->fix)
    cw_value_set(item, "fix", cw_value_ref(problem->fix));
  g_string_append_printf(text, "%s: %s",
                         problem->severity == CW_SEVERITY_ERROR ? _("error") : _("warning"),
                         problem->message);
  if (problem->has_place)
    g_string_append_printf(text, _(" (at %.10g,%.10g,%.10g)"), at.x, at.y, at.z);
  g_string_append_c(text, '\n');
  return item;
}

static bool run(CwCall *call, GError **error) {
  g_autoptr(CwLevel) level = cw_call_open_level(call, error);
  g_autoptr(CwChecker) checker = cw_checker_new();
  CwCheckOptions options = {.threads = (int)cw_value_get_number(call->flags, CW_KEY_THREADS),
                            .progress = call->progress};
  g_autoptr(GPtrArray) problems = level ? cw_checker_run(checker, level, &options, error) : NULL;
  if (!problems)
    return false;
  CwValue *list = cw_value_new_list();
  guint errors = 0;
  for (guint i = 0; i < problems->len; i++) {
    const CwProblem *problem = problems->pdata[i];
    errors += problem->severity == CW_SEVERITY_ERROR;
    cw_value_append(list, describe_problem(problem, call->text));
  }
  cw_value_set(call->result, "problems", list);
  g_string_append_printf(call->text, _("Errors: %u. Warnings: %u.\n"), errors,
                         problems->len - errors);
  guint failures = cw_value_get_bool(call->flags, CW_KEY_STRICT) ? problems->len : errors;
  if (failures > 0) {
    call->status = EXIT_FAILURE;
    g_ptr_array_add(call->warnings,
                    g_strdup_printf(_("%s fails its checks: %s"),
                                    (const char *)call->operands->pdata[0],
                                    ((const CwProblem *)problems->pdata[0])->message));
  }
  return true;
}

const CwVerb cw_check_verb = {
    "check", "MAP", N_("Lists a level's problems, and fails if any is an error"), 1, 1, flags,
    NULL,    run};
