/* Keeps a bake up to date on a worker. The owner hands over snapshots and never waits;
 * of those that arrive during a bake, only the newest is baked. */
#pragma once

#include "nav/bake/baker.h"

G_BEGIN_DECLS

typedef struct CwLiveBaker CwLiveBaker;

/* Both are called on the worker, and either may be NULL. */
typedef struct {
  /* After each request. `bake` is the latest that succeeded, or NULL; `error` tells of this one. */
  void (*baked)(const CwBake *bake, const GError *error, void *data);
  /* Once no request has come for a moment: the time for slower work. A request cancels it. */
  void (*settled)(CwProgress *progress, void *data);
  void *data;
} CwLiveListener;

CwLiveBaker *cw_live_baker_new(const CwLiveListener *listener, int threads);
/* Cancels, and waits for the tiles in hand. */
void cw_live_baker_free(CwLiveBaker *baker);

/* Asks for a bake of what has changed, or with `afresh` of everything. Copies the level. */
void cw_live_baker_submit(CwLiveBaker *baker, const CwLevel *level, const char *agent, bool afresh);
/* Has the listener called again, with no bake. */
void cw_live_baker_poke(CwLiveBaker *baker);
/* Stops the bake in hand, and drops the one that waits. */
void cw_live_baker_cancel(CwLiveBaker *baker);

/* From 0 to 1 while a bake is in hand or waiting; otherwise negative. */
double cw_live_baker_progress(CwLiveBaker *baker);
/* Blocks until every request so far has been baked and has settled. */
void cw_live_baker_wait(CwLiveBaker *baker);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwLiveBaker, cw_live_baker_free)

G_END_DECLS
