/* A player's state, and the one function that steps it, on client and server alike. */
#pragma once

#include "sim/arena/actor.h"
#include "sim/player/body.h"

G_BEGIN_DECLS

#define CW_STEEPEST_LOOK 89.0

/* What the player does during one tick. */
typedef struct {
  float forward, right; /* from -1 to 1 */
  float turn, look;     /* degrees in this tick, to the left and up */
  bool fire, jump, reload;
  int weapon; /* takes up the one in this slot, counting from 1; 0 keeps the one in hand */
  bool use;
  bool alt_fire; /* where the weapon has a second trigger, and `fire` is not held */
} CwInput;

typedef enum {
  CW_HANDS_READY,
  CW_HANDS_FIRING,
  CW_HANDS_COOLING,
  CW_HANDS_RELOADING,
  CW_HANDS_SWITCHING,
} CwHands;

typedef struct {
  const char *weapon; /* interned; NULL for an empty slot */
  int loaded, spare;
} CwWeaponSlot;

/* A bit for each of a wiring's `keys`. */
typedef struct {
  uint32_t bits[CW_MAX_KEYS / 32];
} CwKeys;

static inline bool cw_keys_have(const CwKeys *keys, int key) {
  return keys->bits[key / 32] >> key % 32 & 1;
}
static inline void cw_keys_add(CwKeys *keys, int key) {
  keys->bits[key / 32] |= 1U << key % 32;
}

/* A new member needs a line in cw_player_layout. */
typedef struct {
  CwBody body;
  double yaw, pitch;
  double walked; /* since the last footstep */
  bool right_foot;
  int hands;      /* a CwHands */
  int hands_wait; /* the ticks until that ends */
  int slot;
  uint8_t index; /* into the random table */
  double health;
  CwWeaponSlot slots[CW_MAX_CARRIED];
  CwActorId id;
  CwKeys keys;
  CwActorId ride;        /* the lift underfoot */
  double ride_x, ride_z; /* where that was */
  CwBurst burst;         /* zeroed, unless a round is to come when the hands are done */

  /* Only the simulation knows these. */
  int respawn_wait;
  bool has_left;  /* it stays dead, and its place is free */
  CwActorId uses; /* in this tick */
  bool has_used;  /* since the key went down */
  CwVec3 wish;    /* the velocity that it tried for in this tick */
} CwPlayer;

extern const CwMember cw_player_layout[], cw_input_layout[];

/* The nearest that a message can hold. */
CwInput cw_input_limited(CwInput input);

/* At the start, with full health and the loadout. */
CwPlayer cw_player_new(const CwArena *arena, CwActorId id);
/* Appends what happens to `events`, which is NULL for a replay. It deals no damage. */
void cw_player_step(CwPlayer *player, const CwScene *scene, CwInput input, GArray *events);

/* The step that an input asks for, before anything is in the way. */
CwVec3 cw_player_wish(const CwPlayer *player, const CwArena *arena, CwInput input);

/* NULL with empty hands. */
const CwWeapon *cw_player_weapon(const CwPlayer *player, const CwArena *arena);
CwMuzzle cw_player_muzzle(const CwPlayer *player, const CwArena *arena);
/* As the shots of others meet it. */
CwActor cw_player_actor(const CwPlayer *player, const CwArena *arena);

/* Appends the footstep events, none to two, of a foot that comes down on a material. */
void cw_footstep(const CwLevel *level, const CwBodyRules *rules, CwActorId actor, CwVec3 feet,
                 GQuark material, bool right_foot, GArray *events);

/* For player.c, from carriers.c. Before the move: climbing, and keeping up with a lift. */
void cw_carriers_shape_stride(const CwPlayer *player, const CwScene *scene, CwInput input,
                              CwStride *stride);
/* After it: notes the lift underfoot, and teleports one who has stepped onto a pad. */
void cw_carriers_follow_move(CwPlayer *player, const CwScene *scene, CwVec3 from, GArray *events);

G_END_DECLS
