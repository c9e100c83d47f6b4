/* A run: a client and a server with a channel between them, and its recording. It has no clock of
 * its own, so the same inputs give the same run. One thread uses each. */
#pragma once

#include "net/client.h"
#include "net/recording.h"
#include "net/server.h"

G_BEGIN_DECLS

/* Read the members freely. `client->events` are those to show and sound for the last tick. */
typedef struct {
  CwArena *arena;
  CwClient *client;
  CwServer *server;
  CwConnection *connection;
  CwChannel *up, *down;
  CwRecording *recording;
  size_t shots;          /* the player's, as the client showed them */
  GHashTable *impacts;   /* interned emitter -> count */
  GHashTable *footsteps; /* interned profile -> count, of the player's */
} CwLocalRun;

CwLocalRun *cw_local_run_new(const CwLevel *level, const CwSetup *setup, GError **error);
/* Takes the arena over. */
CwLocalRun *cw_local_run_in(CwArena *arena);
void cw_local_run_free(CwLocalRun *run);

void cw_local_run_tick(CwLocalRun *run, CwInput input, CwChannelSettings channel);
/* Lets client and server hear the last of each other, with no further tick. This ends the run. */
void cw_local_run_settle(CwLocalRun *run);

static inline CwSim *cw_local_run_sim(const CwLocalRun *run) {
  return cw_server_sim(run->server);
}
/* The recording so far, with the present state hash. */
const CwRecording *cw_local_run_recording(CwLocalRun *run);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwLocalRun, cw_local_run_free)

G_END_DECLS
