/* Switches, which a player flips with the use key or a shot. */
#include "sim/logic/signals.h"

typedef struct {
  int part;
  CwActorId actor;
} Switch;

static void show(const CwSim *sim, const Switch *lever) {
  CwDevice device = *cw_sim_device(sim, lever->part);
  cw_sim_actor(sim, lever->actor)->flags =
      (cw_device_is(device, CW_DEVICE_ON) ? 0 : CW_ACTOR_OFF) |
      (cw_device_is(device, CW_DEVICE_ENABLED) ? CW_ACTOR_USABLE : 0);
}

static void begin(CwSim *sim, void *switches, const CwValue *carried) {
  for (int i = -1; cw_arena_next(sim->arena, &cw_switch_type, &i);) {
    CwActor actor = cw_sim_actor_of(sim, i, CW_ACTOR_SWITCH);
    CwBox box = cw_arena_part(sim->arena, i).part->bounds;
    actor.radius = (float)MAX(box.high.x - box.low.x, box.high.z - box.low.z) / 2;
    actor.height = (float)(box.high.y - box.low.y);
    actor.at.y = box.low.y;
    actor.material = g_intern_static_string("metal");
    Switch lever = {i, cw_sim_add_actor(sim, actor)};
    show(sim, &lever);
    g_array_append_val(switches, lever);
  }
}

/* All the pellets of a tick count as one. */
static CwActorId worked_by(const CwSim *sim, CwActorId actor) {
  CW_EACH_PLAYER (player, sim)
    if (player->uses == actor)
      return player->id;
  CW_EACH_RECORD (CwEvent, event, sim->events)
    if (event->kind == CW_EVENT_IMPACT && event->other == actor && event->actor < 0)
      return event->actor;
  return CW_NOBODY;
}

static void step(CwSim *sim, void *switches) {
  CW_EACH_RECORD (Switch, lever, switches) {
    CwDevice *device = cw_sim_device(sim, lever->part);
    CwActorId by =
        cw_device_is(*device, CW_DEVICE_ENABLED) ? worked_by(sim, lever->actor) : CW_NOBODY;
    if (by) {
      device->flags ^= CW_DEVICE_ON;
      cw_sim_emit(sim, lever->part,
                  cw_device_is(*device, CW_DEVICE_ON) ? CW_SIGNAL_ON : CW_SIGNAL_OFF, by);
    }
    show(sim, lever);
  }
}

const CwSystem cw_switch_system = {"switches", sizeof(Switch), .begin = begin, step};
