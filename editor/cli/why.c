#include "nav/diagnose/why.h"
#include "cli/navigation.h"

static const CwField flags[] = {
    {"at", CW_FIELD_POINT, N_("At"), N_("The point, as x,y,z"), .required = true},
    CW_AGENT_FLAG,
    CW_THREADS_FLAG,
    {NULL},
};

static bool run(CwCall *call, GError **error) {
  g_autoptr(CwLevel) level = cw_call_open_level(call, error);
  g_autoptr(CwNavmesh) navmesh = level ? cw_call_bake(call, level, error) : NULL;
  if (!navmesh)
    return false;
  g_auto(CwWhy) why = cw_why(navmesh, cw_value_get_point(call->flags, CW_KEY_AT));
  cw_value_set_bool(call->result, "walkable", why.reason == CW_REASON_NONE);
  cw_value_set_text(call->result, "message", why.message);
  cw_value_set_point(call->result, "at", cw_round_to_millimetres(why.at));
  if (why.reason != CW_REASON_NONE)
    cw_value_set_text(call->result, "reason", cw_reasons[why.reason].name);
  g_string_append_printf(call->text, "%s\n", why.message);
  return true;
}

const CwVerb cw_why_verb = {"why", "MAP", N_("Says why a point is or isn't walkable"), 1, 1, flags,
                            NULL,  run};
