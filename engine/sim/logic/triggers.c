/* Triggers: each tells when the first player enters its box, and when the last leaves. */
#include "sim/logic/signals.h"

typedef struct {
  int part;
  CwTransform inward;
  CwBox box;
  bool fired;
} Trigger;

/* In a level of version 1 those that had fired do so again, which brings their targets back to how
 * they were. */
static void begin(CwSim *sim, void *triggers, const CwValue *carried) {
  for (int i = -1; cw_arena_next(sim->arena, &cw_trigger_type, &i);) {
    const CwPart *part = cw_arena_part(sim->arena, i).part;
    g_autofree char *key = cw_sim_part_key(sim, i);
    Trigger trigger = {i, cw_transform_invert(&part->transform), cw_part_box(part),
                       cw_value_get_bool(cw_value_get(carried, "triggers"), key)};
    if (trigger.fired && !cw_sim_devices_resumed(sim))
      cw_sim_emit(sim, i, CW_SIGNAL_ENTER, CW_NOBODY);
    g_array_append_val(triggers, trigger);
  }
}

static CwActorId occupant(const CwSim *sim, const Trigger *trigger) {
  CW_EACH_PLAYER (player, sim) {
    CwRay spine = {cw_transform_point(&trigger->inward, player->body.at),
                   cw_transform_vector(&trigger->inward, cw_vec3(0, 1, 0))};
    if (player->health > 0 &&
        cw_ray_clip(spine, trigger->box, &(double){0}, &(double){sim->arena->rules.height}))
      return player->id;
  }
  return CW_NOBODY;
}

/* One that is disabled forgets who is in it, and tells of no leaving. */
static void step(CwSim *sim, void *triggers) {
  CW_EACH_RECORD (Trigger, trigger, triggers) {
    CwDevice *device = cw_sim_device(sim, trigger->part);
    bool enabled = cw_device_is(*device, CW_DEVICE_ENABLED);
    CwActorId inside = enabled ? occupant(sim, trigger) : CW_NOBODY;
    if (enabled && cw_device_is(*device, CW_DEVICE_ON) != (inside != CW_NOBODY))
      cw_sim_emit(sim, trigger->part, inside ? CW_SIGNAL_ENTER : CW_SIGNAL_LEAVE, inside);
    cw_device_set(device, CW_DEVICE_ON, inside != CW_NOBODY);
    trigger->fired |= inside != CW_NOBODY;
  }
}

static void carry(const CwSim *sim, const void *triggers, CwValue *map) {
  CwValue *fired = cw_value_unshare_key(map, "triggers");
  CW_EACH_RECORD (Trigger, trigger, triggers) {
    g_autofree char *key = cw_sim_part_key(sim, trigger->part);
    if (trigger->fired)
      cw_value_set_bool(fired, key, true);
  }
}

/* Recordings keep triggers under the swarm's key. */
const CwSystem cw_trigger_system = {"swarm", sizeof(Trigger), .begin = begin, step, .carry = carry};
