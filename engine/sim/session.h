/* A run: a client and a server with a link between them, and its recording. It has no clock of its
 * own, so the same inputs give the same run. One thread uses each. */
#pragma once

#include "sim/client.h"
#include "sim/recording.h"
#include "sim/server.h"

G_BEGIN_DECLS

/* Read the members freely. `client->events` are those to show and sound for the last tick. */
typedef struct {
  CwArena *arena;
  CwClient *client;
  CwServer *server;
  CwLink *up, *down;
  CwRecording *recording;
  size_t shots;          /* the player's, as the client showed them */
  GHashTable *impacts;   /* interned emitter -> count */
  GHashTable *footsteps; /* interned profile -> count, of the player's */
} CwSession;

CwSession *cw_session_new(const CwLevel *level, const CwSetup *setup, GError **error);
/* Takes the arena over. */
CwSession *cw_session_in(CwArena *arena);
void cw_session_free(CwSession *session);

void cw_session_tick(CwSession *session, CwInput input, CwLinkSettings link);
/* Lets client and server hear the last of each other, with no further tick. This ends the run. */
void cw_session_settle(CwSession *session);

static inline CwSim *cw_session_sim(const CwSession *session) {
  return cw_server_sim(session->server);
}
/* The recording so far, with the present state hash. */
const CwRecording *cw_session_recording(CwSession *session);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwSession, cw_session_free)

G_END_DECLS
