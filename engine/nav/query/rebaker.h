/* Keeps every agent's navmesh up to date with a level, for any number of threads to query while it
 * changes. Readers take a snapshot, which stays as it is until they give it back. The work is done
 * on workers, or by whoever calls for it. Any thread may call. */
#pragma once

#include "nav/query/cover.h"

G_BEGIN_DECLS

typedef struct CwRebaker CwRebaker;

typedef struct {
  CwLevel *level;
  GPtrArray *navmeshes; /* one for each agent; query them through views */
  uint64_t revision;    /* counts from 1 */

  /* The rest is private. */
  GPtrArray *covers;
  uint64_t covered; /* the revision that those are of */
  int readers;
} CwNavSnapshot;

/* Returns once the level is baked. `threads` is the number of workers that it may use. */
CwRebaker *cw_rebaker_new(const CwLevel *level, int threads, GError **error);
/* Waits for the tiles in hand. No snapshot may be out. */
void cw_rebaker_free(CwRebaker *rebaker);

/* Copies the level. Of those that come during a bake, only the newest is baked. */
void cw_rebaker_submit(CwRebaker *rebaker, const CwLevel *level);
/* Works until the time is up or others have the rest in hand; it ends the tile that it has begun.
 * True if the snapshots have caught up with every level so far. */
bool cw_rebaker_work(CwRebaker *rebaker, double milliseconds);
/* Works, and waits for the others, until they have. */
void cw_rebaker_wait(CwRebaker *rebaker);
/* False if the latest bake failed, which leaves the snapshots as they were. */
bool cw_rebaker_check(CwRebaker *rebaker, GError **error);

const CwNavSnapshot *cw_rebaker_acquire(CwRebaker *rebaker);
void cw_rebaker_release(CwRebaker *rebaker, const CwNavSnapshot *snapshot);
/* Its index among the navmeshes, or -1. */
int cw_snapshot_find(const CwNavSnapshot *snapshot, const char *agent);
/* Brought up to date by the first to ask. It lasts as long as the snapshot is held. */
const CwCover *cw_rebaker_cover(CwRebaker *rebaker, const CwNavSnapshot *snapshot, int index);

G_END_DECLS
