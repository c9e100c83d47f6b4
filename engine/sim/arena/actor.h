/* Actors are all that moves or changes in a run: players, NPCs, dummies, pickups, props, doors. The
 * server owns them, and clients are sent them. In a list, an actor's number is its index plus one,
 * and any players come last. */
#pragma once

#include "base/layout.h"
#include "sim/arena/arena.h"
#include "sim/arena/events.h"

G_BEGIN_DECLS

typedef enum {
  CW_ACTOR_GONE, /* a number that is not in use for now */
  CW_ACTOR_DUMMY,
  CW_ACTOR_PICKUP,
  CW_ACTOR_NPC,
  CW_ACTOR_PLAYER, /* only as cw_player_actor() gives it */
  CW_ACTOR_PROP,   /* one that moves, or may go */
  CW_ACTOR_DOOR,   /* while it is closed; its state is its index among the arena's `parts` */
  CW_ACTOR_SWITCH,
  CW_ACTOR_LIFT,
  CW_ACTOR_INDICATOR, /* of a light, emitter, sound or goal that is wired */
  CW_ACTOR_KINDS,
} CwActorKind;

typedef enum {
  CW_ACTOR_OFF = 1 << 0, /* or not there */
  CW_ACTOR_USABLE = 1 << 1,
  CW_ACTOR_LOCKED = 1 << 2,
  CW_ACTOR_CHANGES_LEVEL = 1 << 3, /* its part is not as the level has it; see live_level.h */
} CwActorFlag;

/* A new member needs a line in cw_actor_layout. Strings are interned, or NULL. */
typedef struct {
  CwVec3 at;
  float yaw, health;
  float radius, height; /* an upright cylinder; with a radius of 0 nothing meets it */
  int kind;             /* a CwActorKind */
  int state;            /* means what its system wants */
  CwId entity;
  const char *model, *emitter, *material;
  CwActorId id;
  uint32_t member; /* the index of its part in `entity` */
  uint32_t flags;
} CwActor;

extern const CwMember cw_actor_layout[], cw_event_layout[];

/* Adds the errors of scripts among some events to an array that owns sentences. */
void cw_events_warn(const GArray *events, GPtrArray *warnings);

/* NULL if it is gone, and its place may be another's. */
const CwActor *cw_actor_find(const CwActor *actors, size_t count, CwActorId id);
static inline const CwActor *cw_actor_in(const GArray *actors, CwActorId id) {
  return actors ? cw_actor_find((const CwActor *)(const void *)actors->data, actors->len, id)
                : NULL;
}

#define CW_MOST_PLAYERS 1024

/* An NPC's `state` holds its team above this many bits. */
#define CW_TEAM_SHIFT 12

/* Its index among the roster's; -1 for what is on no side. */
static inline int cw_actor_team(const CwActor *actor) {
  if (actor->kind == CW_ACTOR_NPC)
    return actor->state >> CW_TEAM_SHIFT & (CW_MOST_TEAMS - 1);
  return actor->kind == CW_ACTOR_PLAYER ? CW_PLAYERS_TEAM : -1;
}

/* A corpse lies this high, and stops no one. */
#define CW_CORPSE_HEIGHT 0.35

/* What a player or a shot meets: the arena, and the actors as someone sees them. */
typedef struct {
  const CwArena *arena;
  const CwActor *actors;
  size_t actor_count;
  const CwActor *players; /* those that are not among `actors` */
  size_t player_count;
  const CwLevel *level; /* the arena's, or that as it is played */
} CwScene;

static inline CwScene cw_scene(const CwArena *arena, const GArray *actors) {
  CwScene scene = {arena,       (const CwActor *)(const void *)actors->data, actors->len, NULL, 0,
                   arena->level};
  return scene;
}

/* The players and then the actors; NULL after the last. */
static inline const CwActor *cw_scene_at(const CwScene *scene, size_t index) {
  if (index < scene->player_count)
    return &scene->players[index];
  index -= scene->player_count;
  return index < scene->actor_count ? &scene->actors[index] : NULL;
}

static inline const CwPart *cw_door_part(const CwArena *arena, const CwActor *door) {
  return cw_arena_part(arena, door->state).part;
}

/* For a lift, or one that has flags. */
static inline const CwPart *cw_actor_part(const CwArena *arena, const CwActor *actor) {
  return &cw_level_entity(arena->source, actor->entity)->parts[actor->member];
}

static inline bool cw_actor_is_alive(const CwActor *actor) {
  return actor->radius > 0 && actor->health > 0;
}

G_END_DECLS
