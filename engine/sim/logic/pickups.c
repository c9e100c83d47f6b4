/* Pickups: health, ammunition, a weapon or a key. A player takes one who needs it, or whenever
 * wires lead from it. */
#include "sim/logic/signals.h"

#define REACH 0.5
#define NEVER INT32_MAX

typedef struct {
  CwActorId actor;
  int part;
  int wait; /* the ticks until it is back */
} Pickup;

static bool gives(const CwPart *pickup, const char *what) {
  return g_str_equal(cw_part_text(pickup, CW_KEY_GIVES), what);
}

static char *key_of(const CwActor *actor) {
  return g_strdup_printf("%u at %.0f,%.0f,%.0f", actor->entity, cw_millimetres(actor->at.x),
                         cw_millimetres(actor->at.y), cw_millimetres(actor->at.z));
}

static void start(CwSim *sim, void *pickups, const CwValue *carried) {
  for (int i = -1; cw_arena_next(sim->arena, &cw_pickup_type, &i);) {
    CwPartRef ref = cw_arena_part(sim->arena, i);
    CwActor actor = {cw_part_at(ref), .entity = ref.entity->id,
                     .model = g_intern_string(cw_pickup_type.choose_model(
                         ref.part->values, cw_catalog_definitions(sim->arena->level->catalog)))};
    g_autofree char *key = key_of(&actor);
    int wait = (int)fmax(0, fmin(NEVER, cw_value_get_number(carried, key)));
    actor.kind =
        wait > 0 || !cw_part_bool(ref.part, CW_KEY_ENABLED) ? CW_ACTOR_GONE : CW_ACTOR_PICKUP;
    g_array_append_vals(pickups, &(Pickup){cw_sim_add_actor(sim, actor), i, wait}, 1);
  }
}

/* The slot that holds a weapon, else the first empty one, else NULL. */
static CwWeaponSlot *slot_for(CwPlayer *player, const CwWeapon *weapon) {
  CwWeaponSlot *empty = NULL;
  for (int i = CW_MAX_CARRIED - 1; i >= 0; i--) {
    if (player->slots[i].weapon == weapon->name)
      return &player->slots[i];
    empty = player->slots[i].weapon ? empty : &player->slots[i];
  }
  return empty;
}

/* Fills in the event's name and amount. False if the player has no use for it. */
static bool give(CwSim *sim, CwPlayer *player, const CwPart *pickup, CwEvent *event) {
  double amount = cw_part_number(pickup, CW_KEY_AMOUNT);
  if (gives(pickup, "key")) {
    int key = cw_wiring_key_of(sim->arena->wiring, pickup);
    event->name = g_intern_static_string("key");
    event->text = key >= 0 ? sim->arena->wiring->keys->pdata[key] : NULL;
    if (key >= 0)
      cw_keys_add(&player->keys, key);
    return true;
  }
  if (gives(pickup, "health")) {
    event->name = g_intern_static_string("health");
    event->amount = MIN(amount, sim->arena->rules.health - player->health);
    player->health += event->amount;
    return event->amount > 0;
  }
  const CwWeapon *weapon =
      cw_arena_weapon(sim->arena, g_intern_string(cw_part_text(pickup, CW_KEY_WEAPON)));
  weapon = weapon ? weapon : cw_player_weapon(player, sim->arena);
  CwWeaponSlot *slot = weapon ? slot_for(player, weapon) : NULL;
  if (!slot || (!slot->weapon && !gives(pickup, "weapon")))
    return false;
  event->name = weapon->name;
  if (!slot->weapon) {
    *slot = (CwWeaponSlot){weapon->name, weapon->magazine, (int)amount};
    return true;
  }
  event->amount = weapon->magazine > 0 ? MIN(amount, CW_MAX_AMMUNITION - slot->spare) : 0;
  slot->spare += (int)event->amount;
  return event->amount > 0;
}

static bool touches(const CwBodyRules *rules, const CwPlayer *player, CwVec3 at) {
  CwVec3 feet = player->body.at;
  return player->health > 0 && cw_distance_across(feet, at) <= rules->radius + REACH &&
         at.y >= feet.y - 2 * REACH && at.y <= feet.y + rules->height;
}

static void offer(CwSim *sim, Pickup *pickup, const CwActor *actor) {
  const CwPart *part = cw_arena_part(sim->arena, pickup->part).part;
  CW_EACH_PLAYER (player, sim) {
    CwEvent event = {CW_EVENT_PICKUP, player->id, pickup->actor, actor->entity, actor->at};
    if (!touches(&sim->arena->rules, player, actor->at))
      continue;
    bool is_given = give(sim, player, part, &event);
    if (!is_given && !cw_wiring_leads_from(sim->arena->wiring, pickup->part))
      continue;
    double seconds = gives(part, "key") ? 0 : cw_part_number(part, CW_KEY_RESPAWN_TIME);
    pickup->wait = seconds > 0 ? MAX(1, cw_arena_ticks(sim->arena, seconds)) : NEVER;
    if (is_given)
      cw_events_add(sim->events, event);
    cw_sim_emit(sim, pickup->part, CW_SIGNAL_TAKEN, player->id);
    return;
  }
}

static void step(CwSim *sim, void *pickups) {
  CW_EACH_RECORD (Pickup, pickup, pickups) {
    CwActor *actor = cw_sim_actor(sim, pickup->actor);
    bool enabled = cw_device_is(*cw_sim_device(sim, pickup->part), CW_DEVICE_ENABLED);
    if (pickup->wait > 0)
      pickup->wait -= pickup->wait != NEVER;
    else if (enabled)
      offer(sim, pickup, actor);
    actor->kind = pickup->wait > 0 || !enabled ? CW_ACTOR_GONE : CW_ACTOR_PICKUP;
  }
}

static void carry(const CwSim *sim, const void *pickups, CwValue *map) {
  CW_EACH_RECORD (Pickup, pickup, pickups) {
    g_autofree char *key = key_of(cw_sim_actor(sim, pickup->actor));
    if (pickup->wait > 0)
      cw_value_set_number(map, key, pickup->wait);
  }
}

static uint64_t hash_pickups(const void *pickups, uint64_t hash) {
  CW_EACH_RECORD (Pickup, pickup, pickups)
    hash = cw_hash_bits(hash, (uint32_t)pickup->wait);
  return hash;
}

const CwSystem cw_pickup_system = {"pickups",    sizeof(Pickup), start,
                                   .step = step, .carry = carry, hash_pickups};
