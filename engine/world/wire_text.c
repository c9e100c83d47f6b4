/* Parts and wires in words. */
#include "world/wiring.h"

char *cw_capitalize(char *text) {
  g_autofree char *given = text;
  char first[8] = {0};
  g_unichar_to_utf8(g_unichar_totitle(g_utf8_get_char(given)), first);
  return g_strconcat(first, *given ? g_utf8_next_char(given) : "", NULL);
}

char *cw_part_name(CwPartRef ref) {
  const CwPart *part = ref.part;
  const char *key = cw_part_text(part, CW_KEY_KEY);
  if (*cw_part_text(part, CW_KEY_NAME))
    return g_strdup(cw_part_text(part, CW_KEY_NAME));
  if (part->type == &cw_door_type && *key)
    return g_strdup_printf(_("the %s door"), key);
  if (part->type == &cw_pickup_type && g_str_equal(cw_part_text(part, CW_KEY_GIVES), "key"))
    return g_strdup_printf(_("the %s key"), key);
  return g_strdup_printf("%s %u", part->type_name, ref.entity->id);
}

char *cw_wire_describe(const CwWiring *wiring, const CwWire *wire) {
  g_autofree char *from = cw_part_name(cw_wiring_part(wiring, wire->from)),
                  *to = cw_part_name(cw_wiring_part(wiring, wire->to)),
                  *event = cw_port_describe(wire->event, from),
                  *action = cw_port_describe(wire->action, to),
                  *later = wire->delay > 0
                               ? g_strdup_printf(_("%s after %g s"), action, wire->delay)
                               : g_strdup(action);
  return g_strdup_printf(wire->once ? _("The first time that %s, %s.") : _("When %s, %s."), event,
                         later);
}

char *cw_loose_wire_describe(const CwWiring *wiring, const CwLooseWire *wire) {
  static const char *const formats[] = {
      [CW_WIRE_NO_EVENT] = N_("%s has a wire from \"%s\", which is none of its events."),
      [CW_WIRE_NO_TARGET] =
          N_("%s is wired to \"%s\", but nothing that it can set off has that name."),
      [CW_WIRE_NO_ACTION] =
          N_("%s has a wire to do \"%s\", which is none of its target's actions."),
      [CW_WIRE_TOO_MANY] = N_("With %s the level passes the limit of a million wires.%s")};
  g_autofree char *from = cw_part_name(cw_wiring_part(wiring, wire->from));
  return cw_capitalize(g_strdup_printf(_(formats[wire->fault]), from, wire->name));
}
