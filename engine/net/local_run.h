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
  CwServer *server; /* these two are NULL if the server is remote */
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
/* Only the client's half, which it takes over; see guest.h. Its recording replays nothing. */
CwLocalRun *cw_local_run_of(CwClient *client);
void cw_local_run_free(CwLocalRun *run);

void cw_local_run_tick(CwLocalRun *run, CwInput input, CwChannelSettings channel);
/* The client's parts of that: up to sending, and from receiving on. The first returns the channels'
 * time, for the second. */
double cw_local_run_begin_tick(CwLocalRun *run, CwInput input, CwChannelSettings channel);
void cw_local_run_end_tick(CwLocalRun *run, double now);
/* Lets client and server hear the last of each other, with no further tick. This ends the run. */
void cw_local_run_settle(CwLocalRun *run);

/* NULL if the server is remote. */
static inline CwSim *cw_local_run_sim(const CwLocalRun *run) {
  return run->server ? cw_server_sim(run->server) : NULL;
}
/* The recording so far, with the present state hash. */
const CwRecording *cw_local_run_recording(CwLocalRun *run);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwLocalRun, cw_local_run_free)

G_END_DECLS
