/* Actors are all that moves or changes in a run, other than the player: dummies, pickups, NPCs.
 * The server owns them, and clients are sent them. An actor's number is its index plus one. */
#pragma once

#include "sim/arena/arena.h"
#include "sim/arena/events.h"

G_BEGIN_DECLS

typedef enum {
  CW_ACTOR_GONE, /* a number that is not in use for now */
  CW_ACTOR_DUMMY,
  CW_ACTOR_PICKUP,
  CW_ACTOR_NPC,
  CW_ACTOR_PLAYER, /* only as cw_player_actor() gives it */
  CW_ACTOR_PROP,   /* one that NPCs can push */
  CW_ACTOR_DOOR,   /* while it is closed; its state is its index among the arena's `placed` */
} CwActorKind;

/* A new member needs a line in cw_actor_layout. Strings are interned, or NULL. */
typedef struct {
  CwVec3 at;
  float yaw, health;
  float radius, height; /* an upright cylinder; with a radius of 0 nothing meets it */
  int kind;             /* a CwActorKind */
  int state;            /* means what its system wants */
  CwId entity;
  const char *model, *emitter, *material;
} CwActor;

/* A corpse lies this high, and stops no one. */
#define CW_CORPSE_HEIGHT 0.35

/* What a player or a shot meets: the arena, and the actors as someone sees them. */
typedef struct {
  const CwArena *arena;
  const CwActor *actors;
  size_t actor_count;
  const CwActor *player; /* for the shots of others; may be NULL */
} CwScene;

static inline CwScene cw_scene(const CwArena *arena, const GArray *actors) {
  CwScene scene = {arena, (const CwActor *)(const void *)actors->data, actors->len, NULL};
  return scene;
}

static inline const CwPart *cw_door_part(const CwArena *arena, const CwActor *door) {
  return g_array_index(arena->placed, CwPartRef, door->state).part;
}

static inline bool cw_actor_is_alive(const CwActor *actor) {
  return actor->radius > 0 && actor->health > 0;
}

G_END_DECLS
