#include "bots/explore.h"
#include "cli/navigation.h"

static const CwField flags[] = {
    {"record", CW_FIELD_FILE, N_("Record"), N_("A folder for the recordings")},
    CW_THREADS_FLAG,
    {NULL},
};

static bool report(CwCall *call, const CwExploit *exploit, guint number, GError **error) {
  CwValue *item = cw_value_new_map();
  CwVec3 at = cw_round_to_millimetres(exploit->at);
  cw_value_set_text(item, "kind", cw_exploit_name(exploit->kind));
  cw_value_set_point(item, "at", at);
  cw_value_set_text(item, "message", exploit->message);
  cw_value_set_text(item, "outcome", cw_outcome_name(exploit->outcome));
  cw_value_set_text(item, "state_hash", exploit->recording->state_hash);
  g_string_append_printf(call->text, "%s: %s", cw_exploit_name(exploit->kind), exploit->message);
  g_string_append_printf(call->text, _(" (at %.10g,%.10g,%.10g)"), at.x, at.y, at.z);
  g_string_append_c(call->text, '\n');
  g_autofree char *name = g_strdup_printf("%s-%u", cw_exploit_name(exploit->kind), number);
  bool is_saved = cw_call_record(call, item, exploit->recording, name, error);
  cw_value_append_to(call->result, "findings", item);
  return is_saved;
}

static bool run(CwCall *call, GError **error) {
  g_autoptr(CwLevel) level = cw_call_open_level(call, error);
  if (!level)
    return false;
  CwCourseOptions options = {
      {NULL, (int)cw_value_get_number(call->flags, CW_KEY_THREADS), call->progress},
      .explores = true};
  g_autoptr(CwCourse) course = cw_course_new(level, &options, error);
  g_autoptr(CwExploration) found = course ? cw_explore(course, call->progress, error) : NULL;
  if (!found) {
    g_prefix_error(error, "%s: ", (char *)call->operands->pdata[0]);
    return false;
  }
  cw_value_set(call->result, "findings", cw_value_new_list());
  cw_value_set_number(call->result, "places", found->places);
  for (guint i = 0; i < found->exploits->len; i++)
    if (!report(call, &g_array_index(found->exploits, CwExploit, i), i + 1, error))
      return false;
  for (guint i = 0; i < found->caveats->len; i++)
    cw_warn(call->warnings, "%s", (char *)found->caveats->pdata[i]);
  g_string_append_printf(call->text, _("Findings: %u. Places visited: %u.\n"), found->exploits->len,
                         found->places);
  return true;
}

const CwVerb cw_explore_verb = {
    "explore", "MAP", N_("Looks for escapes, traps and ways round locked doors"), 1, 1, flags,
    NULL,      run};
