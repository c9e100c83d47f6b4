/* A finding with its place, for people and for scripts. */
#include "cli/verb.h"
#include "nav/query/navmesh.h"

CwValue *cw_call_note(CwCall *call, const char *prefix, const char *message, const CwVec3 *at) {
  CwValue *item = cw_value_new_map();
  CwVec3 place = cw_round_to_millimetres(at ? *at : (CwVec3){0});
  cw_value_set_text(item, "message", message);
  cw_value_set(item, "at", at ? cw_value_new_point(place) : cw_value_new_null());
  g_string_append_printf(call->text, "%s%s", prefix, message);
  if (at)
    g_string_append_printf(call->text, _(" (at %.10g,%.10g,%.10g)"), place.x, place.y, place.z);
  g_string_append_c(call->text, '\n');
  return item;
}
