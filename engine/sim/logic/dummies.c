/* Target dummies: they take damage, fall, and get up whole. An edit stands them all up again. */
#include "sim/sim.h"

typedef struct {
  CwActorId actor;
  CwVec3 home, sway;
  double sway_time;
  float health, last_health;
  int recovery, wait;
} Dummy;

static void start(CwSim *sim, void *dummies, const CwValue *carried) {
  const CwArena *arena = sim->arena;
  CwBodyRules size = cw_body_rules(arena->level->catalog, "default");
  for (int i = -1; cw_arena_next(arena, &cw_dummy_type, &i);) {
    const CwPart *part = cw_arena_part(arena, i).part;
    const CwTransform *pose = &part->transform;
    Dummy dummy = {.home = pose->origin,
                   .sway = cw_scale(cw_normalize(pose->x), cw_part_number(part, CW_KEY_SWAY)),
                   .sway_time = cw_part_number(part, CW_KEY_SWAY_TIME),
                   .health = (float)cw_part_number(part, CW_KEY_HEALTH),
                   .recovery = cw_arena_ticks(arena, cw_part_number(part, CW_KEY_RECOVERY))};
    dummy.last_health = dummy.health;
    dummy.actor = cw_sim_add_actor(
        sim, (CwActor){.at = dummy.home,
                       .yaw = (float)cw_yaw_of(cw_scale(pose->z, -1)),
                       .health = dummy.health,
                       .radius = (float)(size.radius * cw_length(pose->x)),
                       .height = (float)(size.height * cw_length(pose->y)),
                       .kind = CW_ACTOR_DUMMY,
                       .entity = cw_arena_part(arena, i).entity->id,
                       .model = g_intern_static_string(cw_dummy_type.marker),
                       .emitter = g_intern_string(cw_value_get_text(part->values, CW_KEY_EMITTER)),
                       .material = g_intern_static_string(cw_dummy_type.material)});
    g_array_append_val(dummies, dummy);
  }
}

static void step(CwSim *sim, void *dummies) {
  CW_EACH_RECORD (Dummy, dummy, dummies) {
    CwActor *actor = cw_sim_actor(sim, dummy->actor);
    if (actor->health < dummy->last_health) {
      dummy->wait = MAX(1, dummy->recovery);
    } else if (dummy->wait > 0 && --dummy->wait == 0) {
      actor->health = dummy->health;
      cw_events_add(sim->events, (CwEvent){CW_EVENT_SPAWN, dummy->actor, .at = actor->at});
    }
    dummy->last_health = actor->health;
    /* Its state counts the ticks for which it has swayed. */
    if (actor->health > 0 && cw_length(dummy->sway) > 0) {
      double fraction = cw_sine(360 * ++actor->state * sim->arena->tick_seconds / dummy->sway_time);
      actor->at = cw_add(dummy->home, cw_scale(dummy->sway, fraction));
      actor->state %= MAX(1, cw_arena_ticks(sim->arena, dummy->sway_time));
    }
  }
}

static uint64_t hash_dummies(const void *dummies, uint64_t hash) {
  CW_EACH_RECORD (Dummy, dummy, dummies)
    hash = cw_hash_bits(hash, (uint32_t)dummy->wait);
  return hash;
}

const CwSystem cw_dummy_system = {"dummies", sizeof(Dummy), start, .step = step,
                                  .hash = hash_dummies};
