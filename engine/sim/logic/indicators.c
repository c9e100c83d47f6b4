/* Tells clients whether the lights, emitters, sounds and goals that wires lead to are on. */
#include "sim/logic/signals.h"

typedef struct {
  int part;
  CwActorId actor;
  unsigned flag; /* of its device */
  bool was_on;   /* in the level */
} Indicator;

static void step(CwSim *sim, void *indicators) {
  CW_EACH_RECORD (Indicator, indicator, indicators) {
    bool on = cw_device_is(*cw_sim_device(sim, indicator->part), indicator->flag);
    cw_sim_actor(sim, indicator->actor)->flags =
        (on ? 0 : CW_ACTOR_OFF) |
        (on != indicator->was_on && indicator->flag == CW_DEVICE_ON ? CW_ACTOR_CHANGES_LEVEL : 0);
  }
}

static void begin(CwSim *sim, void *indicators, const CwValue *carried) {
  const CwWiring *wiring = sim->arena->wiring;
  g_autofree bool *listed = g_new0(bool, wiring->parts->len + 1);
  CW_EACH_RECORD (CwWire, wire, wiring->wires) {
    const CwPart *part = cw_wiring_part(wiring, wire->to).part;
    bool is_goal = part->type == &cw_goal_type;
    if (listed[wire->to] || (!is_goal && part->type->actions != cw_switching_actions))
      continue;
    listed[wire->to] = true;
    Indicator indicator = {
        wire->to, cw_sim_add_actor(sim, cw_sim_actor_of(sim, wire->to, CW_ACTOR_INDICATOR)),
        is_goal ? CW_DEVICE_ENABLED : CW_DEVICE_ON};
    indicator.was_on = cw_device_is(cw_device_initial(part), indicator.flag);
    g_array_append_val(indicators, indicator);
  }
  step(sim, indicators);
}

const CwSystem cw_indicator_system = {"indicators", sizeof(Indicator), .begin = begin, step};
