/* Triggers: each activates its targets, once, when a player enters its box. */
#include "sim/sim.h"

typedef struct {
  int part;
  CwTransform inward;
  CwBox box;
  bool fired;
} Trigger;

static void fire(CwSim *sim, Trigger *trigger) {
  trigger->fired = true;
  cw_sim_activate(sim, cw_arena_part(sim->arena, trigger->part).part);
}

/* Those that had fired do so again, which brings their targets back to how they were. */
static void begin(CwSim *sim, void *triggers, const CwValue *carried) {
  for (int i = -1; cw_arena_next(sim->arena, &cw_trigger_type, &i);) {
    const CwPart *part = cw_arena_part(sim->arena, i).part;
    Trigger trigger = {i, cw_transform_invert(&part->transform), cw_part_box(part)};
    g_autofree char *key = cw_sim_part_key(sim, i);
    if (cw_value_get_bool(cw_value_get(carried, "triggers"), key))
      fire(sim, &trigger);
    g_array_append_val(triggers, trigger);
  }
}

static bool holds(const Trigger *trigger, const CwPlayer *player, double height) {
  CwRay spine = {cw_transform_point(&trigger->inward, player->body.at),
                 cw_transform_vector(&trigger->inward, cw_vec3(0, 1, 0))};
  return player->health > 0 && cw_ray_clip(spine, trigger->box, &(double){0}, &height);
}

static void step(CwSim *sim, void *triggers) {
  CW_EACH_RECORD (Trigger, trigger, triggers)
    CW_EACH_PLAYER (player, sim)
      if (!trigger->fired && holds(trigger, player, sim->arena->rules.height))
        fire(sim, trigger);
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
