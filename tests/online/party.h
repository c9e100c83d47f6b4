/* A host and its guests in one thread, over real sockets on the loopback address. Time passes only
 * in ticks, so nothing depends on the machine's speed. */
#pragma once

#include "net/host.h"
#include "online/sent_level.h"
#include "online/udp.h"
#include "support/support.h"

#define PARTY_TICK (1.0 / CW_TICK_RATE)
#define PARTY_TIMEOUT 2.0

typedef struct {
  GBytes *package;
  CwArena *arena, *guests_arena; /* each from a package of its own */
  CwServer *server;
  CwHost *host;
  char *address;
  GPtrArray *guests; /* those that tick; it doesn't own them */
  CwChannelSettings channel;
} Party;

/* `password` may be NULL. */
Party *party_new(GBytes *package, CwSetup setup, const char *password);
void party_free(Party *party);

/* Lets messages pass between the host and one guest, in no time, until that reaches a stage. */
void party_await(Party *party, CwGuest *guest, CwGuestStage stage);
/* Returns once the guest has the package, or is gone. */
CwGuest *party_knock(Party *party, const char *password);
/* Returns a guest that plays, and is among `guests`. */
CwGuest *party_join(Party *party, const char *password);

/* `inputs` has one for each of `guests`, or is NULL. */
void party_tick(Party *party, const CwInput *inputs);
void party_hold(Party *party, const CwInput *inputs, double seconds);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Party, party_free)
