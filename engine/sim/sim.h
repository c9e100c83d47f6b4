/* The authoritative simulation: a function of its state and one input a tick, which emits events.
 * A game without a link steps it directly; session.h runs it behind one. One thread uses each. */
#pragma once

#include "sim/player/player.h"

G_BEGIN_DECLS

/* Read the members freely. Systems change them. */
typedef struct {
  CwArena *arena;
  uint32_t tick;
  CwPlayer player;
  int respawn_wait;
  GArray *actors;    /* CwActor */
  GArray *events;    /* CwEvent, since the tick began */
  GPtrArray *states; /* of the systems */
} CwSim;

/* What runs in each tick beside the player. A new one is a file and a line in sim.c. */
typedef struct {
  const char *name;
  /* Adds its actors, and returns its state. `saved` is what `save` gave before the level was
   * edited, or NULL; it may come from a file. */
  void *(*start)(CwSim *sim, const CwValue *saved);
  void (*step)(CwSim *sim, void *state);
  void (*free)(void *state);
  /* These may be NULL. Its actors are hashed without its help. */
  CwValue *(*save)(const CwSim *sim, const void *state);
  uint64_t (*hash)(const void *state, uint64_t hash);
} CwSystem;

extern const CwSystem cw_dummy_system, cw_pickup_system;

CwSim *cw_sim_new(const CwArena *arena);
void cw_sim_free(CwSim *sim);

/* One whole tick, whose events are then in `events`. */
void cw_sim_step(CwSim *sim, CwInput input);

/* The parts of a tick, for a server: it may get no input in one tick and several in the next.
 * `seen` are the actors as the player saw them. */
void cw_sim_begin_tick(CwSim *sim);
void cw_sim_move_player(CwSim *sim, CwInput input, const GArray *seen);
void cw_sim_end_tick(CwSim *sim);

uint64_t cw_sim_hash(const CwSim *sim);
/* For CwSetup's `state`: what carries over into a run on a changed level. */
CwValue *cw_sim_save(const CwSim *sim);
void *cw_sim_state(const CwSim *sim, const CwSystem *system);

/* For systems. Adding returns the actor's number, and moves the others in memory. */
int cw_sim_add_actor(CwSim *sim, CwActor actor);
static inline CwActor *cw_sim_actor(const CwSim *sim, int number) {
  return &g_array_index(sim->actors, CwActor, number - 1);
}
/* Tells of the damage, and of a death. The dead take none. `cause` is interned. */
void cw_sim_damage(CwSim *sim, int victim, int attacker, double amount, const char *cause);
/* A shot by an actor, with its events and its damage. */
void cw_sim_shoot(CwSim *sim, int shooter, const CwWeapon *weapon, CwMuzzle muzzle, uint8_t *index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwSim, cw_sim_free)

G_END_DECLS
