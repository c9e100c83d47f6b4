/* What no tick changes: a snapshot of the level, with the rules and weapons read
 * from it. Client and server share one, and nothing else. Immutable; any thread may read it. */
#pragma once

#include "sim/arena/body_rules.h"
#include "sim/arena/roster.h"
#include "world/wiring.h"

G_BEGIN_DECLS

/* A ladder from its foot to its top, or one way through a teleporter. */
typedef struct {
  CwVec3 from, to;
  CwId entity;
} CwPassage;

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
  CwWiring *wiring;
  GArray *parts;                 /* the wiring's */
  GArray *ladders, *teleporters; /* CwPassage */
  GArray *goals, *spawners;      /* indices of parts, as int; the goals are the player's */
  CwRoster *roster;
} CwArena;

/* Fails if there is nowhere to start, a weapon is unknown, there are too many keys or wires, or for
 * a reason in roster.h. */
CwArena *cw_arena_new(const CwLevel *level, const CwSetup *setup, GError **error);
CwArena *cw_arena_ref(const CwArena *arena);
void cw_arena_unref(CwArena *arena);

/* NULL if there is none. `name` is interned. */
const CwWeapon *cw_arena_weapon(const CwArena *arena, const char *name);
static inline CwPartRef cw_arena_part(const CwArena *arena, int index) {
  return g_array_index(arena->parts, CwPartRef, index);
}
/* Moves an index that starts at -1 on to the next part of a type. False after the last. */
bool cw_arena_next(const CwArena *arena, const CwEntityType *type, int *index);
/* Whether two differ only in their terrain and scenery, and so in their navigation. */
bool cw_arena_acts_like(const CwArena *a, const CwArena *b);
/* The whole ticks that are nearest to a time. */
int cw_arena_ticks(const CwArena *arena, double seconds);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwArena, cw_arena_unref)

G_END_DECLS
