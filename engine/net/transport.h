/* What carries messages between a host and its guests. online/udp.h has the real one. Only `wait`
 * blocks. One thread at a time uses each. */
#pragma once

#include "base/base.h"

G_BEGIN_DECLS

/* Peers are numbered below this. A guest has one, its host. */
#define CW_MOST_PEERS 64

typedef enum {
  CW_PEER_CONNECTED,
  CW_PEER_SENT,
  CW_PEER_GONE,
} CwPeerEventKind;

typedef struct {
  CwPeerEventKind kind;
  int peer;
  GBytes *message; /* what it sent, for the taker to free; otherwise NULL */
} CwPeerEvent;

typedef struct CwTransport CwTransport;

struct CwTransport {
  /* False if nothing more has happened. */
  bool (*next)(CwTransport *transport, CwPeerEvent *event);
  /* Reliable messages arrive, and in order. The others may be lost. */
  void (*send)(CwTransport *transport, int peer, const GByteArray *message, bool reliable);
  void (*flush)(CwTransport *transport);
  /* The bytes of reliable messages that the peer has yet to acknowledge. */
  size_t (*backlog)(CwTransport *transport, int peer);
  /* Hangs up once those have arrived, or have had a moment to. */
  void (*close)(CwTransport *transport, int peer);
  /* Returns early when something arrives. */
  void (*wait)(CwTransport *transport, double seconds);
  void (*free)(CwTransport *transport);
};

G_END_DECLS
