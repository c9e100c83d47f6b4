/* What stays the same throughout a run: a snapshot of the level, with the rules and weapons read
 * from it. Client and server share one, and nothing else. Immutable; any thread may read it. */
#pragma once

#include "base/jobs.h"
#include "sim/arena/weapon.h"
#include "sim/player/body.h"

G_BEGIN_DECLS

#define CW_TICK_RATE 60

/* How a run begins. Start from cw_setup_default(). */
typedef struct {
  CwId start;     /* a player start, or 0 for the first */
  bool elsewhere; /* the player has the start's loadout, but begins at `at`, facing `yaw` */
  CwVec3 at;
  double yaw;
  const char *weapon; /* interned; in hand before those of the loadout, or NULL */
  bool invulnerable;
  int tick_rate;
  uint32_t seed;
  int threads;          /* changes no result; 0 is one for each processor */
  const CwValue *state; /* from cw_sim_save(), to go on from there; may be NULL */
  bool still; /* for a preview that is never stepped: systems with much to set up may skip it */
  /* An NPC type, or NULL. No NPC appears, and only the ground round `at` is baked: enough to tell
   * which of that type's slots are open there. */
  const char *surveyed;
  /* Earlier CwBake, which change no result but save baking. Borrowed until the arena is made; may
   * be NULL. */
  const GPtrArray *bakes;
  /* Likewise, the CwNavmesh of this very level, from its package. */
  const GPtrArray *navmeshes;
  /* These two are passed to its bakes, and likewise forgotten. */
  CwProgress *progress;
  bool brief;
} CwSetup;

static inline CwSetup cw_setup_default(void) {
  CwSetup setup = {.tick_rate = CW_TICK_RATE, .seed = 1};
  return setup;
}

typedef struct CwRoster CwRoster;

typedef struct {
  CwLevel *source; /* as it was given */
  CwLevel *level;  /* without the props that move, which are actors */
  CwSetup setup;
  double tick_seconds, kill_height;
  CwBodyRules rules;
  CwVec3 start;
  double start_yaw;
  GArray *weapons;    /* CwWeapon: all that the level knows */
  GPtrArray *loadout; /* those of them that the player starts with */
  GArray *placed;     /* CwPartRef: every part that is no prop, by id */
  CwRoster *roster;
} CwArena;

/* Fails if there is nowhere to start, a weapon is unknown, or for a reason in roster.h. */
CwArena *cw_arena_new(const CwLevel *level, const CwSetup *setup, GError **error);
CwArena *cw_arena_ref(const CwArena *arena);
void cw_arena_unref(CwArena *arena);

/* NULL if there is none. `name` is interned. */
const CwWeapon *cw_arena_weapon(const CwArena *arena, const char *name);
/* A new array of the CwPartRef of one type. */
GArray *cw_arena_find(const CwArena *arena, const CwEntityType *type);
/* The whole ticks that are nearest to a time. */
int cw_arena_ticks(const CwArena *arena, double seconds);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwArena, cw_arena_unref)

G_END_DECLS
