/* What sets NPCs off: triggers, with the doors that they open, and what NPCs see and hear. */
#include "sim/npc/swarm_parts.h"

#include "nav/bake/zones.h"
#include "schema/schemas.h"
#include "sim/weapons/shot.h"

#define LOOK_SECONDS 0.2
#define WIDEST_GLANCE 0.2 /* the cosine of half the field of view */
#define STEP_LOUDNESS 0.25

typedef struct {
  CwPartRef placed;
  CwTransform inward;
  CwBox box;
  bool fired;
} Trigger;

typedef struct {
  CwPartRef placed;
  int actor; /* only for one that stops the player */
} Door;

static void set_door(CwSwarm *swarm, const Door *door, bool shut) {
  uint64_t key = cw_part_key((CwPartRef){door->placed.entity, door->placed.part});
  for (guint i = 0; i < swarm->roster->meshes->len; i++) {
    const CwTerritory *territory = &swarm->territories[i];
    for (uint32_t polygon = 0; polygon < territory->mesh->polygon_count; polygon++)
      if (territory->mesh->polygons[polygon].door == key)
        territory->shut[polygon] = shut;
  }
  if (door->actor)
    cw_sim_actor(swarm->sim, door->actor)->kind = shut ? CW_ACTOR_DOOR : CW_ACTOR_GONE;
  swarm->doors_changed = true;
}

static bool is_among(const CwPart *part, GStrv names) {
  return g_strv_contains((const char *const *)names, cw_value_get_text(part->values, CW_KEY_NAME));
}

static void fire(CwSwarm *swarm, Trigger *trigger) {
  g_auto(GStrv) names = cw_names_split(cw_part_text(trigger->placed.part, CW_KEY_TARGETS));
  trigger->fired = true;
  for (guint i = 0; i < swarm->doors->len; i++)
    if (is_among(g_array_index(swarm->doors, Door, i).placed.part, names))
      set_door(swarm, &g_array_index(swarm->doors, Door, i), false);
  for (guint i = 0; i < swarm->spawners->len; i++) {
    CwSpawner *spawner = &g_array_index(swarm->spawners, CwSpawner, i);
    if (!is_among(spawner->placed.part, names))
      continue;
    /* The NPCs of one that was dormant appear, and then do as it says. */
    spawner->alert |= !cw_part_bool(spawner->placed.part, CW_KEY_DORMANT);
    spawner->dormant = false;
  }
}

static void add_closed_door(CwSwarm *swarm, guint index) {
  Door door = {g_array_index(swarm->sim->arena->placed, CwPartRef, index)};
  if (cw_part_concerns(door.placed.part, CW_DEFAULT_AGENT))
    door.actor = cw_sim_add_actor(swarm->sim,
                                  (CwActor){door.placed.part->transform.origin, .state = (int)index,
                                            .entity = door.placed.entity->id});
  g_array_append_val(swarm->doors, door);
  set_door(swarm, &door, true);
}

void cw_triggers_start(CwSwarm *swarm, const CwValue *saved) {
  const GArray *placed = swarm->sim->arena->placed;
  swarm->doors = g_array_new(FALSE, FALSE, sizeof(Door));
  swarm->triggers = g_array_new(FALSE, FALSE, sizeof(Trigger));
  for (guint i = 0; i < placed->len; i++) {
    const CwPart *part = g_array_index(placed, CwPartRef, i).part;
    if (part->type == &cw_door_type && !cw_part_bool(part, CW_KEY_OPEN))
      add_closed_door(swarm, i);
  }
  g_autoptr(GArray) triggers = cw_arena_find(swarm->sim->arena, &cw_trigger_type);
  for (guint i = 0; i < triggers->len; i++) {
    CwPartRef own = g_array_index(triggers, CwPartRef, i);
    Trigger trigger = {own, cw_transform_invert(&own.part->transform), cw_part_box(own.part)};
    g_autofree char *key = cw_placed_key(own);
    if (cw_value_get_bool(saved, key))
      fire(swarm, &trigger);
    g_array_append_val(swarm->triggers, trigger);
  }
  swarm->doors_changed = true;
}

static bool holds_player(const CwSwarm *swarm, const Trigger *trigger) {
  CwRay spine = {cw_transform_point(&trigger->inward, swarm->sim->player.body.at),
                 cw_transform_vector(&trigger->inward, cw_vec3(0, 1, 0))};
  double near = 0, far = swarm->sim->arena->rules.height;
  return swarm->sim->player.health > 0 && cw_ray_clip(spine, trigger->box, &near, &far);
}

static void listen_to_player(CwSwarm *swarm) {
  const GArray *events = swarm->sim->events;
  swarm->loudness = 0;
  for (guint i = 0; i < events->len; i++) {
    const CwEvent *event = &g_array_index(events, CwEvent, i);
    if (event->actor != CW_THE_PLAYER)
      continue;
    const CwWeapon *weapon =
        event->kind == CW_EVENT_SHOT ? cw_arena_weapon(swarm->sim->arena, event->name) : NULL;
    if (weapon || event->kind == CW_EVENT_FOOTSTEP || event->kind == CW_EVENT_LAND)
      swarm->loudness = MAX(swarm->loudness, weapon && !weapon->melee ? 1 : STEP_LOUDNESS);
  }
}

void cw_triggers_step(CwSwarm *swarm) {
  listen_to_player(swarm);
  for (guint i = 0; i < swarm->triggers->len; i++) {
    Trigger *trigger = &g_array_index(swarm->triggers, Trigger, i);
    if (!trigger->fired && holds_player(swarm, trigger))
      fire(swarm, trigger);
  }
}

CwValue *cw_triggers_save(const CwSwarm *swarm) {
  CwValue *saved = cw_value_new_map();
  for (guint i = 0; i < swarm->triggers->len; i++) {
    const Trigger *trigger = &g_array_index(swarm->triggers, Trigger, i);
    g_autofree char *key = cw_placed_key(trigger->placed);
    if (trigger->fired)
      cw_value_set_bool(saved, key, true);
  }
  return saved;
}

bool cw_swarm_sees(const CwSwarm *swarm, CwVec3 from, CwVec3 to) {
  CwRay ray = {from, cw_normalize(cw_subtract(to, from))};
  double reach = cw_distance(from, to);
  CwHit hit;
  for (guint i = 0; i < swarm->doors->len; i++) {
    const Door *door = &g_array_index(swarm->doors, Door, i);
    if (door->actor && cw_sim_actor(swarm->sim, door->actor)->kind == CW_ACTOR_DOOR &&
        cw_door_cast(door->placed.part, ray, reach, &hit))
      return false;
  }
  return !cw_level_cast(swarm->sim->arena->level, ray, reach, CW_RAY_SOLID | CW_RAY_SHAPES, &hit);
}

static bool notices_player(const CwSwarm *swarm, const CwNpc *npc) {
  const CwSim *sim = swarm->sim;
  CwVec3 eye = cw_add(npc->spot.at, cw_vec3(0, 0.9 * npc->type->height, 0)),
         head = cw_player_muzzle(&sim->player, sim->arena).at;
  double distance = cw_distance(eye, head);
  if (distance < swarm->loudness * npc->type->hearing)
    return true;
  CwVec2 way = cw_vec2_unit(cw_vec2_between(cw_xz(eye), cw_xz(head)));
  return (sim->tick + (uint32_t)npc->actor) % (uint32_t)cw_swarm_ticks(swarm, LOOK_SECONDS) == 0 &&
         distance < npc->type->sight && cw_vec2_dot(way, npc->facing) > WIDEST_GLANCE &&
         cw_swarm_sees(swarm, eye, head);
}

/* One who notices the player, or is hurt, rouses all of its spawner. */
void cw_npc_watch(CwSwarm *swarm, const CwNpc *npc) {
  CwSpawner *spawner = cw_spawner_of(swarm, npc);
  spawner->alert = spawner->alert ||
                   cw_sim_actor(swarm->sim, npc->actor)->health < (float)npc->type->health ||
                   (swarm->sim->player.health > 0 && notices_player(swarm, npc));
}
