/* One who joins a host: it answers the challenge, fetches the level, and then runs a client, whose
 * messages pass the run's channels on their way to and from the transport. It trusts nothing that
 * it is sent, never blocks, and has no clock of its own. One thread at a time uses each. */
#pragma once

#include "net/handshake.h"
#include "net/local_run.h"
#include "net/transport.h"

G_BEGIN_DECLS

typedef enum {
  CW_GUEST_CONNECTING,
  CW_GUEST_ANSWERED,
  CW_GUEST_FETCHING,
  CW_GUEST_FETCHED, /* it waits for cw_guest_enter() */
  CW_GUEST_ENTERING,
  CW_GUEST_PLAYING,
  CW_GUEST_LEAVING,
  CW_GUEST_GONE,
} CwGuestStage;

/* Read the members down to `error` freely. */
typedef struct {
  CwGuestStage stage;
  GByteArray *package; /* as much as has come, until it enters */
  size_t package_size;
  CwId start;      /* for the arena's setup */
  CwLocalRun *run; /* once it plays */
  int number;      /* its own, on the scoreboard */
  CwScoreboard board;
  bool has_left; /* of its own accord */
  GError *error; /* why it is gone; NULL if it left, or if the host ended a game that it was in */

  CwTransport *transport;
  char *password;
  double timeout, silence;
  CwArena *arena;
  GPtrArray *reports; /* GBytes, since the last tick */
} CwGuest;

/* Takes the transport over. `password` may be NULL. */
CwGuest *cw_guest_new(CwTransport *transport, const char *password, double timeout);
/* Leaves without waiting for an answer. */
void cw_guest_free(CwGuest *guest);

/* Before each tick, and as often besides as is wanted. `seconds` have passed since the last call.
 */
void cw_guest_listen(CwGuest *guest, double seconds);
/* The arena is that of the package. */
void cw_guest_enter(CwGuest *guest, const CwArena *arena);
/* While it plays. */
void cw_guest_tick(CwGuest *guest, CwInput input, CwChannelSettings channel);
/* It is gone once the host has carried out its last commands, and sent the last scores. */
void cw_guest_leave(CwGuest *guest);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwGuest, cw_guest_free)

G_END_DECLS
