/* Live props: those that players' shots break, and those that wires show and hide. */
#include "sim/logic/doors.h"
#include "sim/logic/signals.h"
#include "sim/weapons/shot.h"

typedef struct {
  int part;
  CwActorId actor;
  bool present;
} Prop;

static void show(CwSim *sim, const Prop *prop) {
  const CwPart *part = cw_arena_part(sim->arena, prop->part).part;
  CwActor *actor = cw_sim_actor(sim, prop->actor);
  bool has_moved = cw_distance(actor->at, part->transform.origin) > 0;
  actor->kind = prop->present ? CW_ACTOR_PROP : CW_ACTOR_GONE;
  actor->flags = !prop->present ? CW_ACTOR_OFF | CW_ACTOR_CHANGES_LEVEL
                 : has_moved    ? CW_ACTOR_CHANGES_LEVEL
                                : 0;
  cw_sim_bar(sim, prop->part, prop->present != cw_part_is_floor(part));
}

static void begin(CwSim *sim, void *props, const CwValue *carried) {
  for (int i = -1; cw_arena_next(sim->arena, &cw_live_prop_type, &i);) {
    CwActor actor = cw_sim_actor_of(sim, i, CW_ACTOR_PROP);
    g_autofree char *key = cw_sim_part_key(sim, i);
    double whole = cw_part_number(cw_arena_part(sim->arena, i).part, CW_KEY_HEALTH);
    actor.health = (float)CLAMP(whole - cw_value_get_number(carried, key), 0, whole);
    Prop prop = {i, cw_sim_add_actor(sim, actor), cw_device_is_present(*cw_sim_device(sim, i))};
    show(sim, &prop);
    g_array_append_val(props, prop);
  }
}

static CwBox bounds_now(const CwPart *part, const CwActor *actor) {
  CwVec3 shift = cw_subtract(actor->at, part->transform.origin);
  return (CwBox){cw_add(part->bounds.low, shift), cw_add(part->bounds.high, shift)};
}

/* Returns who broke it. */
static CwActorId take_hits(const CwSim *sim, const CwPart *part, CwActor *actor) {
  CW_EACH_RECORD (CwEvent, hit, sim->events) {
    if (hit->kind != CW_EVENT_IMPACT || hit->entity != actor->entity || hit->actor >= 0 ||
        hit->other ||
        !cw_box_overlaps(bounds_now(part, actor), cw_box_grow((CwBox){hit->at, hit->at}, 0.01)))
      continue;
    actor->health = (float)MAX(0, actor->health - hit->amount);
    if (actor->health == 0)
      return hit->actor;
  }
  return CW_NOBODY;
}

static void tell_of_debris(CwSim *sim, const CwPart *part, const CwActor *actor) {
  CwBox box = bounds_now(part, actor);
  const char *material = g_intern_string(cw_value_get_text(part->model->values, CW_KEY_MATERIAL));
  CwEvent debris = {CW_EVENT_DEBRIS,
                    actor->id,
                    .entity = actor->entity,
                    cw_box_centre(box),
                    .name = cw_impact_emitter(sim->level, cw_part_text(part, CW_KEY_EMITTER),
                                              g_quark_try_string(material)),
                    .material = material,
                    .amount = box.high.y - box.low.y};
  cw_events_add(sim->events, debris);
}

static void step(CwSim *sim, void *props) {
  CW_EACH_RECORD (Prop, prop, props) {
    const CwPart *part = cw_arena_part(sim->arena, prop->part).part;
    CwActor *actor = cw_sim_actor(sim, prop->actor);
    CwDevice *device = cw_sim_device(sim, prop->part);
    CwActorId by = prop->present && actor->health > 0 ? take_hits(sim, part, actor) : CW_NOBODY;
    if (by) {
      cw_device_set(device, CW_DEVICE_DONE, true);
      tell_of_debris(sim, part, actor);
      cw_sim_emit(sim, prop->part, CW_SIGNAL_BROKEN, by);
    }
    bool present = cw_device_is_present(*device);
    if (present == prop->present ||
        (present && !cw_part_is_floor(part) && cw_sim_is_occupied(sim, part)))
      continue;
    prop->present = present;
    show(sim, prop);
  }
}

static void carry(const CwSim *sim, const void *props, CwValue *map) {
  CW_EACH_RECORD (Prop, prop, props) {
    g_autofree char *key = cw_sim_part_key(sim, prop->part);
    double damage = cw_part_number(cw_arena_part(sim->arena, prop->part).part, CW_KEY_HEALTH) -
                    cw_sim_actor(sim, prop->actor)->health;
    if (damage > 0)
      cw_value_set_number(map, key, damage);
  }
}

const CwSystem cw_prop_system = {"damaged", sizeof(Prop), .begin = begin, step, carry};
