/* How a run begins. */
#pragma once

#include "world/level.h"

G_BEGIN_DECLS

#define CW_TICK_RATE 60

/* Start from cw_setup_default(). */
typedef struct {
  CwId start;     /* a player start, or 0 for the first */
  bool elsewhere; /* the player has the start's loadout, but begins at `at`, facing `yaw` */
  CwVec3 at;
  double yaw;
  const char *weapon; /* interned; in hand before those of the loadout, or NULL */
  bool invulnerable;
  bool ghost;       /* players walk through NPCs */
  bool fixed_props; /* players push none, as in a recording of version 1 */
  int tick_rate;
  uint32_t seed;
  int threads;          /* changes no result; 0 is one for each processor */
  const CwValue *state; /* from cw_sim_carry_over(), to go on from there; may be NULL */
  bool still; /* for a preview that is never stepped: systems with much to set up may skip it */
  /* An NPC type, or NULL. No NPC appears, and only the ground round `at` is baked: enough to tell
   * which of that type's slots are open there. */
  const char *surveyed;
  /* The NPC types of a game's own crowd, separated by commas and interned; or NULL. The level then
   * has no logic, and no one is hurt. See sim/npc/crowd.h. */
  const char *crowd;
  bool is_driven; /* a game may set off any action, so all logic is kept, wired or not */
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

G_END_DECLS
