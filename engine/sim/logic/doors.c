#include "sim/logic/doors.h"

#include "nav/bake/markers.h"
#include "sim/logic/signals.h"
#include "sim/player/contact.h"
#include "sim/weapons/shot.h"

/* A body that leans on a door is not in it. */
#define LEANING 0.01

static bool opens(const CwPart *door, const char *how) {
  return !*cw_part_text(door, CW_KEY_KEY) && g_str_equal(cw_part_text(door, CW_KEY_OPENS), how);
}

static void show(const CwSim *sim, const CwDoor *door, bool is_usable) {
  bool locked = cw_device_is(*cw_sim_device(sim, door->part), CW_DEVICE_LOCKED);
  CwActor *actor = cw_sim_actor(sim, door->actor);
  actor->kind = door->shut ? CW_ACTOR_DOOR : CW_ACTOR_GONE;
  actor->flags = locked ? CW_ACTOR_LOCKED : is_usable ? CW_ACTOR_USABLE : 0;
}

void cw_sim_track_door(CwSim *sim, int part) {
  GArray *doors = cw_sim_state(sim, &cw_door_system);
  CW_EACH_RECORD (CwDoor, known, doors)
    if (known->part == part)
      return;
  CwPartRef ref = cw_arena_part(sim->arena, part);
  CwDoor door = {part, .shut = cw_device_shuts(*cw_sim_device(sim, part), ref.part), .changes = 1};
  if (cw_part_concerns(ref.part, CW_DEFAULT_AGENT)) {
    door.actor =
        cw_sim_add_actor(sim, (CwActor){cw_part_at(ref), .state = part, .entity = ref.entity->id,
                                        .member = (uint32_t)(ref.part - ref.entity->parts)});
    show(sim, &door, opens(ref.part, "use"));
  }
  g_array_append_val(doors, door);
}

/* In a level of version 1 nothing closes a door, so an open one needs no actor. */
static void begin(CwSim *sim, void *doors, const CwValue *carried) {
  for (int i = -1; cw_arena_next(sim->arena, &cw_door_type, &i);)
    if (sim->arena->wiring->is_logic || cw_part_starts_shut(cw_arena_part(sim->arena, i).part))
      cw_sim_track_door(sim, i);
}

bool cw_sim_is_occupied(const CwSim *sim, const CwPart *part) {
  const CwBodyRules *rules = &sim->arena->rules;
  CW_EACH_PLAYER (player, sim)
    if (!player->has_left &&
        cw_part_is_within(part, player->body.at, rules->height, rules->radius - LEANING))
      return true;
  CW_EACH_RECORD (CwActor, actor, sim->actors)
    if (cw_actor_is_alive(actor) &&
        cw_part_is_within(part, actor->at, actor->height, actor->radius - LEANING))
      return true;
  return false;
}

static void admit(const CwSim *sim, const CwDoor *door, const CwPlayer *player, CwDevice *device) {
  const CwPart *part = cw_arena_part(sim->arena, door->part).part;
  if (door->actor && player->uses == door->actor)
    device->flags ^= CW_DEVICE_ON;
  if (cw_device_is(*device, CW_DEVICE_ON) || player->health <= 0)
    return;
  int key = cw_wiring_key_of(sim->arena->wiring, part);
  if ((key >= 0 ? cw_keys_have(&player->keys, key) : opens(part, "approach")) &&
      cw_part_is_within(part, player->body.at, sim->arena->rules.height, CW_DOOR_REACH))
    cw_device_set(device, CW_DEVICE_ON, true);
}

static void step(CwSim *sim, void *doors) {
  CW_EACH_RECORD (CwDoor, door, doors) {
    const CwPart *part = cw_arena_part(sim->arena, door->part).part;
    if (part->type != &cw_door_type)
      continue;
    CwDevice *device = cw_sim_device(sim, door->part);
    CW_EACH_PLAYER (player, sim)
      if (sim->arena->wiring->is_logic && !cw_device_is(*device, CW_DEVICE_LOCKED))
        admit(sim, door, player, device);
    bool shut = cw_device_shuts(*device, part);
    if (shut != door->shut && !(shut && cw_sim_is_occupied(sim, part))) {
      door->shut = shut;
      door->changes++;
      cw_sim_emit(sim, door->part, shut ? CW_SIGNAL_CLOSED : CW_SIGNAL_OPENED, CW_NOBODY);
    }
    if (door->actor)
      show(sim, door, sim->arena->wiring->is_logic && opens(part, "use"));
  }
}

void cw_sim_bar(CwSim *sim, int part, bool shut) {
  GArray *doors = cw_sim_state(sim, &cw_door_system);
  CW_EACH_RECORD (CwDoor, door, doors)
    if (door->part == part) {
      door->changes += door->shut != shut;
      door->shut = shut;
      return;
    }
  g_array_append_vals(doors, &(CwDoor){part, .shut = shut, .changes = 1}, 1);
}

bool cw_sim_sees(const CwSim *sim, CwVec3 from, CwVec3 to) {
  CwRay ray = {from, cw_normalize(cw_subtract(to, from))};
  double reach = cw_distance(from, to);
  const GArray *doors = cw_sim_doors(sim);
  CwHit hit;
  CW_EACH_RECORD (CwDoor, door, doors)
    if (door->actor && door->shut &&
        cw_door_cast(cw_arena_part(sim->arena, door->part).part, ray, reach, &hit))
      return false;
  return !cw_level_cast(sim->level, ray, reach,
                        CW_RAY_SOLID | CW_RAY_SHAPES | (sim->arena->setup.crowd ? CW_RAY_DOORS : 0),
                        &hit);
}

const CwSystem cw_door_system = {"doors", sizeof(CwDoor), .begin = begin, step};
