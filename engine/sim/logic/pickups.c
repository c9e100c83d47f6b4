/* Pickups: health, ammunition or a weapon, taken by a player who needs it. */
#include "net/wire.h"
#include "schema/schemas.h"
#include "sim/sim.h"

#define REACH 0.5
#define NEVER INT32_MAX

typedef struct {
  int actor;
  const CwPart *part;
  const CwWeapon *weapon; /* may be NULL */
  int wait;               /* the ticks until it is back */
} Pickup;

static bool gives(const Pickup *pickup, const char *what) {
  return g_str_equal(cw_part_text(pickup->part, CW_KEY_GIVES), what);
}

static char *key_of(const CwActor *actor) {
  return g_strdup_printf("%u at %.0f,%.0f,%.0f", actor->entity, cw_millimetres(actor->at.x),
                         cw_millimetres(actor->at.y), cw_millimetres(actor->at.z));
}

static void *start(CwSim *sim, const CwValue *saved) {
  g_autoptr(GArray) placed = cw_arena_find(sim->arena, &cw_pickup_type);
  GArray *pickups = g_array_new(FALSE, FALSE, sizeof(Pickup));
  for (guint i = 0; i < placed->len; i++) {
    const CwPart *part = g_array_index(placed, CwPartRef, i).part;
    Pickup pickup = {
        0, part, cw_arena_weapon(sim->arena, g_intern_string(cw_part_text(part, CW_KEY_WEAPON)))};
    CwActor actor = {part->transform.origin,
                     .entity = g_array_index(placed, CwPartRef, i).entity->id,
                     .model = g_intern_string(g_quark_to_string(part->model->name))};
    g_autofree char *key = key_of(&actor);
    pickup.wait = (int)fmax(0, fmin(NEVER, cw_value_get_number(saved, key)));
    actor.kind = pickup.wait > 0 ? CW_ACTOR_GONE : CW_ACTOR_PICKUP;
    pickup.actor = cw_sim_add_actor(sim, actor);
    g_array_append_val(pickups, pickup);
  }
  return pickups;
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
static bool give(CwSim *sim, const Pickup *pickup, CwEvent *event) {
  CwPlayer *player = &sim->player;
  double amount = cw_part_number(pickup->part, CW_KEY_AMOUNT);
  if (gives(pickup, "health")) {
    event->name = g_intern_static_string("health");
    event->amount = MIN(amount, sim->arena->rules.health - player->health);
    player->health += event->amount;
    return event->amount > 0;
  }
  const CwWeapon *weapon = pickup->weapon ? pickup->weapon : cw_player_weapon(player, sim->arena);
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

static bool is_touched(const CwSim *sim, CwVec3 at) {
  CwVec3 feet = sim->player.body.at;
  return sim->player.health > 0 &&
         cw_distance_across(feet, at) <= sim->arena->rules.radius + REACH &&
         at.y >= feet.y - 2 * REACH && at.y <= feet.y + sim->arena->rules.height;
}

static void step(CwSim *sim, void *state) {
  const GArray *pickups = state;
  for (guint i = 0; i < pickups->len; i++) {
    Pickup *pickup = &g_array_index(pickups, Pickup, i);
    CwActor *actor = cw_sim_actor(sim, pickup->actor);
    CwEvent event = {CW_EVENT_PICKUP, CW_THE_PLAYER, pickup->actor, actor->entity, actor->at};
    if (pickup->wait > 0) {
      pickup->wait -= pickup->wait != NEVER;
    } else if (is_touched(sim, actor->at) && give(sim, pickup, &event)) {
      double seconds = cw_part_number(pickup->part, CW_KEY_RESPAWN_TIME);
      pickup->wait = seconds > 0 ? MAX(1, cw_arena_ticks(sim->arena, seconds)) : NEVER;
      cw_events_add(sim->events, event);
    }
    actor->kind = pickup->wait > 0 ? CW_ACTOR_GONE : CW_ACTOR_PICKUP;
  }
}

static CwValue *save(const CwSim *sim, const void *state) {
  const GArray *pickups = state;
  CwValue *saved = cw_value_new_map();
  for (guint i = 0; i < pickups->len; i++) {
    const Pickup *pickup = &g_array_index(pickups, Pickup, i);
    g_autofree char *key = key_of(cw_sim_actor(sim, pickup->actor));
    if (pickup->wait > 0)
      cw_value_set_number(saved, key, pickup->wait);
  }
  return saved;
}

static uint64_t hash_pickups(const void *state, uint64_t hash) {
  const GArray *pickups = state;
  for (guint i = 0; i < pickups->len; i++)
    hash = cw_hash_bits(hash, (uint32_t)g_array_index(pickups, Pickup, i).wait);
  return hash;
}

const CwSystem cw_pickup_system = {"pickups", start,       step, (GDestroyNotify)g_array_unref,
                                   save,      hash_pickups};
