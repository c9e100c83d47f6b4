/* The authoritative simulation: a function of its state and one input a tick for each player, which
 * emits events. A game steps it directly, or through net/server.h. One thread uses each. */
#pragma once

#include "base/state_stream.h"
#include "sim/arena/live_level.h"
#include "sim/player/player.h"

G_BEGIN_DECLS

/* Read the members freely. Systems change them. */
typedef struct {
  CwArena *arena;
  uint32_t tick;
  GArray *players;      /* CwPlayer, by number; never empty */
  GArray *actors;       /* CwActor, by number */
  GArray *events;       /* CwEvent, since the tick began */
  GPtrArray *states;    /* of the systems */
  const CwLevel *level; /* as the latest cw_sim_scene() had it */

  /* The rest is private. */
  const CwValue *carried; /* only while the systems start */
  GArray *player_actors;
  CwLiveLevel *live, *live_as_seen;
} CwSim;

/* What runs in each tick beside the players. A new one is a file and a line in engine/meson.build.
 * Its state is a GArray of records with no pointers in them, which the simulation copies and saves.
 * Any function may be NULL. */
typedef struct {
  const char *name; /* its key in what is carried over */
  size_t record_size;
  /* Adds its records and actors. `carried` is what `carry` gave before the level was edited, or
   * NULL; it may come from a file. */
  void (*start)(CwSim *sim, void *state, const CwValue *carried);
  void (*begin)(CwSim *sim, void *state, const CwValue *carried); /* once all have started */
  void (*step)(CwSim *sim, void *state);
  void (*carry)(const CwSim *sim, const void *state, CwValue *map);
  uint64_t (*hash)(const void *state, uint64_t hash); /* its actors are hashed without its help */

  /* For a state of another kind. */
  void *(*create)(CwSim *sim);
  void (*free)(void *state);
  void (*transfer)(void *state, CwStateStream *stream);
  void (*swapped)(void *state); /* the arena has been */
} CwSystem;

/* In the order of a tick. Ends with NULL. */
extern const CwSystem *const cw_systems[];

/* It has one player, CW_FIRST_PLAYER. */
CwSim *cw_sim_new(const CwArena *arena);
/* The same, from what was carried over in place of the setup's `state`. */
CwSim *cw_sim_resume(const CwArena *arena, const CwValue *carried);
void cw_sim_free(CwSim *sim);

/* At the arena's start. Adding moves the others in memory. */
CwActorId cw_sim_add_player(CwSim *sim);
void cw_sim_remove_player(CwSim *sim, CwActorId id);
/* The one in that place, whatever its generation. */
static inline CwPlayer *cw_sim_player(const CwSim *sim, CwActorId id) {
  return &g_array_index(sim->players, CwPlayer, -cw_actor_number(id) - 1);
}
static inline CwPlayer *cw_first_player(const CwSim *sim) {
  return cw_sim_player(sim, CW_FIRST_PLAYER);
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CW_EACH_PLAYER(player, sim)                                                                \
  for (CwPlayer *player = cw_first_player(sim);                                                    \
       (player) < cw_first_player(sim) + (sim)->players->len; (player)++)
// NOLINTEND(bugprone-macro-parentheses)

/* One whole tick, with an input for each of `players`. Its events are then in `events`. */
void cw_sim_step(CwSim *sim, const CwInput *inputs);

/* The parts of a tick, for a server: it may get no input in one tick and several in the next.
 * `seen` are the actors and other players as the player saw them; NULL is as they are. */
void cw_sim_begin_tick(CwSim *sim);
void cw_sim_move_player(CwSim *sim, CwActorId id, CwInput input, const GArray *seen);
void cw_sim_end_tick(CwSim *sim);

/* Between ticks: goes on with other terrain, scenery and navigation, and all the rest as it is.
 * False, with nothing done, unless cw_arena_acts_like() holds. */
bool cw_sim_swap_arena(CwSim *sim, const CwArena *arena);
/* For CwSetup's `state`: what carries over into a run on a level that has changed in any way. It
 * has the players, and enough of the rest to look the same. */
CwValue *cw_sim_carry_over(const CwSim *sim);

/* state.c: the whole state, between ticks. A copy, or one that is restored, goes on exactly as the
 * original would. */
uint64_t cw_sim_hash(const CwSim *sim);
CwSim *cw_sim_copy(const CwSim *sim);
/* It is no file format: only this build restores it, with the same level and setup. Restoring
 * refuses damaged bytes, but is no defence against forged ones. */
GBytes *cw_sim_save(const CwSim *sim);
CwSim *cw_sim_restore(const CwArena *arena, GBytes *saved, GError **error);
/* For state.c: one with no player, whose systems haven't started. */
CwSim *cw_sim_new_empty(const CwArena *arena);

/* The rest is for systems. */

void *cw_sim_state(const CwSim *sim, const CwSystem *system);
/* Adding moves the others in memory. Replacing gives a place to the next generation. */
CwActorId cw_sim_add_actor(CwSim *sim, CwActor actor);
CwActorId cw_sim_replace_actor(CwSim *sim, CwActorId id, CwActor actor);
/* The one in that place, whatever its generation. */
static inline CwActor *cw_sim_actor(const CwSim *sim, CwActorId id) {
  return &g_array_index(sim->actors, CwActor, cw_actor_number(id) - 1);
}
/* Tells of the damage, and of a death. The dead and the gone take none. `cause` is interned. */
void cw_sim_damage(CwSim *sim, CwActorId victim, CwActorId attacker, double amount,
                   const char *cause);
/* A shot by an actor, with its events and its damage. */
void cw_sim_shoot(CwSim *sim, CwActorId shooter, const CwWeapon *weapon, CwMuzzle muzzle,
                  uint8_t *index);
/* As things are now. It lasts until the next is made, or an actor is added. */
CwScene cw_sim_scene(CwSim *sim);
/* Names one of the arena's parts in what is carried over. */
char *cw_sim_part_key(const CwSim *sim, int part);

/* Goes over a system's GArray. */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define CW_EACH_RECORD(Type, record, records)                                                      \
  for (Type *record = (Type *)(void *)((const GArray *)(records))->data;                           \
       record &&                                                                                   \
       record < &g_array_index((const GArray *)(records), Type, ((const GArray *)(records))->len); \
       record++)
// NOLINTEND(bugprone-macro-parentheses)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwSim, cw_sim_free)

G_END_DECLS
