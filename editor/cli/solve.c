#include "bots/solver.h"
#include "cli/navigation.h"

static const CwField flags[] = {CW_THREADS_FLAG, {NULL}};

static CwValue *describe(const GArray *findings, bool numbered, GString *text) {
  CwValue *list = cw_value_new_list();
  for (guint i = 0; i < findings->len; i++) {
    const CwFinding *finding = &g_array_index(findings, CwFinding, i);
    CwValue *item = cw_value_new_map();
    if (finding->entity)
      cw_value_set_number(item, "entity", finding->entity);
    cw_value_set_point(item, "at", cw_round_to_millimetres(finding->at));
    cw_value_set_text(item, "message", finding->message);
    cw_value_append(list, item);
    if (numbered)
      g_string_append_printf(text, "%3u. %s\n", i + 1, finding->message);
    else
      g_string_append_printf(text, _("Soft lock: %s\n"), finding->message);
  }
  return list;
}

static bool run(CwCall *call, GError **error) {
  g_autoptr(CwLevel) level = cw_call_open_level(call, error);
  CwSolveOptions options = {.threads = (int)cw_value_get_number(call->flags, CW_KEY_THREADS),
                            call->progress};
  g_autoptr(CwSolution) solution = level ? cw_solve(level, &options, error) : NULL;
  if (!solution)
    return false;
  cw_value_set(call->result, "winnable",
               solution->winnability == CW_UNDECIDED
                   ? cw_value_new_null()
                   : cw_value_new_bool(solution->winnability == CW_WINNABLE));
  cw_value_set_text(call->result, "message", solution->verdict.message);
  g_string_append_printf(call->text, "%s\n", solution->verdict.message);
  cw_value_set(call->result, "steps", describe(solution->steps, true, call->text));
  cw_value_set(call->result, "soft_locks", describe(solution->soft_locks, false, call->text));
  cw_value_set_number(call->result, "states", (double)solution->states);
  return true;
}

const CwVerb cw_solve_verb = {
    "solve", "MAP", N_("Says whether a level can be won, how, and where a player can get stuck"),
    1,       1,     flags,
    NULL,    run};
