/* Wires and patrols that name what isn't there, loops, and spawners that nothing wakes. */
#include "document/checks/checks.h"

#include "world/wiring.h"

static bool has_route(const CwWiring *wiring, int index, const char *name) {
  g_autoptr(GArray) named = cw_wiring_resolve(wiring, index, name);
  for (guint i = 0; i < named->len; i++)
    if (cw_wiring_part(wiring, g_array_index(named, int, i)).part->type->traits & CW_TRAIT_ROUTE)
      return true;
  return false;
}

static void check_spawner(CwInspection *inspection, const CwWiring *wiring, int index,
                          bool is_woken) {
  CwPartRef ref = cw_wiring_part(wiring, index);
  const char *patrol = cw_part_text(ref.part, CW_KEY_PATROL);
  if (*patrol && !has_route(wiring, index, patrol))
    cw_report_part(inspection, CW_SEVERITY_WARNING, "wiring", ref,
                   _("%s patrols \"%s\", but no route has that name"), patrol);
  if (cw_part_bool(ref.part, CW_KEY_DORMANT) && !is_woken)
    cw_report_part(inspection, CW_SEVERITY_WARNING, "wiring", ref,
                   _("%s is dormant, and no wire wakes it to spawn \"%s\""),
                   cw_part_text(ref.part, CW_KEY_NPC));
}

/* Whether one wire's action can make its target fire another at once. */
static bool sets_off(const CwWire *wire, const CwWire *next) {
  CwSignal action = wire->action->signal, event = next->event->signal;
  if (next->once || next->delay > 0)
    return false;
  if (event == CW_SIGNAL_OPENED)
    return action == CW_SIGNAL_OPEN || action == CW_SIGNAL_TOGGLE || action == CW_SIGNAL_UNLOCK;
  if (event == CW_SIGNAL_CLOSED)
    return action == CW_SIGNAL_CLOSE || action == CW_SIGNAL_TOGGLE || action == CW_SIGNAL_LOCK;
  return event == CW_SIGNAL_REACHED && action == CW_SIGNAL_ADD;
}

typedef struct {
  guint wire, next;
} Visit;

/* Depth first, with a stack of its own since a chain may be long. */
static void check_loops(CwInspection *inspection, const CwWiring *wiring) {
  enum {
    UNSEEN,
    ON_THE_WAY,
    DONE
  };
  g_autofree uint8_t *states = g_new0(uint8_t, wiring->wires->len + 1);
  g_autofree Visit *stack = g_new(Visit, wiring->wires->len + 1);
  for (guint first = 0; first < wiring->wires->len; first++) {
    guint depth = 0;
    if (states[first] == UNSEEN)
      stack[depth++] = (Visit){first, wiring->first_wires[cw_wiring_wire(wiring, first)->to]};
    while (depth > 0) {
      Visit *top = &stack[depth - 1];
      const CwWire *wire = cw_wiring_wire(wiring, top->wire);
      guint next = top->next++;
      bool has_more = next < wiring->first_wires[wire->to + 1];
      states[top->wire] = has_more ? ON_THE_WAY : DONE;
      depth -= !has_more;
      if (!has_more || states[next] == DONE || !sets_off(wire, cw_wiring_wire(wiring, next)))
        continue;
      if (states[next] == UNSEEN) {
        stack[depth++] = (Visit){next, wiring->first_wires[cw_wiring_wire(wiring, next)->to]};
        continue;
      }
      g_autofree char *sentence = cw_wire_describe(wiring, wire);
      cw_report_part(
          inspection, CW_SEVERITY_WARNING, "wire_loop", cw_wiring_part(wiring, wire->from),
          _("%s is in a loop of wires with no delay, which play may cut short. %s"), sentence);
      return;
    }
  }
}

static void check_wiring(CwInspection *inspection) {
  g_autoptr(CwWiring) wiring = cw_wiring_new(inspection->level);
  for (guint i = 0; i < wiring->loose->len; i++) {
    const CwLooseWire *loose = &g_array_index(wiring->loose, CwLooseWire, i);
    CwPartRef from = cw_wiring_part(wiring, loose->from);
    g_autofree char *message = cw_loose_wire_describe(wiring, loose);
    CwSeverity severity =
        loose->fault == CW_WIRE_TOO_MANY ? CW_SEVERITY_ERROR : CW_SEVERITY_WARNING;
    cw_problem_place(cw_report(inspection, severity, "wiring", "%s", message), cw_part_at(from),
                     from.entity);
  }
  g_autofree bool *is_woken = g_new0(bool, wiring->parts->len + 1);
  for (guint i = 0; i < wiring->wires->len; i++)
    is_woken[cw_wiring_wire(wiring, i)->to] |=
        cw_wiring_wire(wiring, i)->action->signal != CW_SIGNAL_STOP;
  for (int i = 0; i < (int)wiring->parts->len; i++)
    if (cw_wiring_part(wiring, i).part->type == &cw_spawner_type)
      check_spawner(inspection, wiring, i, is_woken[i]);
  check_loops(inspection, wiring);
  if (wiring->keys->len > CW_MAX_KEYS)
    cw_report(inspection, CW_SEVERITY_ERROR, "wiring",
              _("The level passes the limit of %d different keys."), CW_MAX_KEYS);
}

const CwCheck cw_wiring_check = {check_wiring};
