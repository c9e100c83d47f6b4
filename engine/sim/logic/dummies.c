/* Target dummies: they take damage, fall, and get up whole. An edit stands them all up again. */
#include "net/wire.h"
#include "sim/sim.h"

typedef struct {
  int actor;
  CwVec3 home, sway;
  double sway_time;
  float health, last_health;
  int recovery, wait;
} Dummy;

static void *start(CwSim *sim, const CwValue *saved) {
  const CwArena *arena = sim->arena;
  CwBodyRules size = cw_body_rules(arena->level->catalog, "default");
  g_autoptr(GArray) placed = cw_arena_find(arena, &cw_dummy_type);
  GArray *dummies = g_array_new(FALSE, FALSE, sizeof(Dummy));
  for (guint i = 0; i < placed->len; i++) {
    const CwPart *part = g_array_index(placed, CwPartRef, i).part;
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
                       .entity = g_array_index(placed, CwPartRef, i).entity->id,
                       .model = g_intern_static_string("dummy"),
                       .emitter = g_intern_string(cw_value_get_text(part->values, CW_KEY_EMITTER)),
                       .material = g_intern_static_string("wood")});
    g_array_append_val(dummies, dummy);
  }
  return dummies;
}

static void step(CwSim *sim, void *state) {
  const GArray *dummies = state;
  for (guint i = 0; i < dummies->len; i++) {
    Dummy *dummy = &g_array_index(dummies, Dummy, i);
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

static uint64_t hash_dummies(const void *state, uint64_t hash) {
  const GArray *dummies = state;
  for (guint i = 0; i < dummies->len; i++)
    hash = cw_hash_bits(hash, (uint32_t)g_array_index(dummies, Dummy, i).wait);
  return hash;
}

const CwSystem cw_dummy_system = {"dummies", start,       step, (GDestroyNotify)g_array_unref,
                                  NULL,      hash_dummies};
