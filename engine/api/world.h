/* A world, as its queries, crowds and games know it. */
#pragma once

#include "api/api.h"
#include "nav/query/rebaker.h"
#include "sim/arena/arena.h"

#include <stdatomic.h>

/* What the latest poll found. */
typedef struct {
  CwLevel *level;
  GHashTable *tiles; /* an agent's name -> a CwTree from cw_navmesh_tile_versions() */
  uint64_t revision;
  GArray *changes;
  CausewayMesh *terrain;
  CwValue *entity;
} CwWorldPoll;

struct CausewayWorld {
  atomic_int references;
  int threads;
  CwRebaker *rebaker;

  /* The rest is for the thread that edits. */
  CwLevel *base, *level; /* as the map had it, and with every edit */
  GArray *placed;
  CwWorldPoll poll;
};

CausewayWorld *cw_api_world_ref(CausewayWorld *world);

/* An arena of the world as queries see it. `revision` tells which that was, and while it has not
 * changed the result is NULL, with no error. `earlier` may be NULL, and saves baking. */
CwArena *cw_api_world_arena(CausewayWorld *world, CwSetup setup, const CwArena *earlier,
                            uint64_t *revision, GError **error);

/* changes.c */
CwWorldPoll cw_world_poll_new(const CwLevel *level);
void cw_world_poll_clear(CwWorldPoll *poll);
