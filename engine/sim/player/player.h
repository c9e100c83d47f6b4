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

  /* Only the simulation knows these. */
  int respawn_wait;
  bool has_left; /* it stays dead, and its place is free */
} CwPlayer;

extern const CwMember cw_player_layout[], cw_input_layout[];

/* The nearest that a message can hold. */
CwInput cw_input_limited(CwInput input);

/* At the start, with full health and the loadout. */
CwPlayer cw_player_new(const CwArena *arena, CwActorId id);
/* Appends what happens to `events`, which is NULL for a replay. It deals no damage. */
void cw_player_step(CwPlayer *player, const CwScene *scene, CwInput input, GArray *events);

/* NULL with empty hands. */
const CwWeapon *cw_player_weapon(const CwPlayer *player, const CwArena *arena);
CwMuzzle cw_player_muzzle(const CwPlayer *player, const CwArena *arena);
/* As the shots of others meet it. */
CwActor cw_player_actor(const CwPlayer *player, const CwArena *arena);

/* Appends the footstep events, none to two, of a foot that comes down on a material. */
void cw_footstep(const CwLevel *level, const CwBodyRules *rules, CwActorId actor, CwVec3 feet,
                 GQuark material, bool right_foot, GArray *events);

G_END_DECLS
