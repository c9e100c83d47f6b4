/* One direction of a pretended network, which delays, reorders and loses messages. The same seed
 * does the same to them every time. */
#pragma once

#include "base/base.h"

G_BEGIN_DECLS

/* The members mean what cw_link_fields do. */
typedef struct {
  double latency, jitter, loss;
  bool predict;
} CwLinkSettings;

typedef struct CwLink CwLink;

CwLink *cw_link_new(uint32_t seed);
void cw_link_free(CwLink *link);

/* Takes the message over. Times are in milliseconds. */
void cw_link_send(CwLink *link, CwLinkSettings settings, double now, GBytes *message);
/* The next message to have arrived by now, or NULL. */
GBytes *cw_link_receive(CwLink *link, double now);
/* All that was ever sent, lost or not. */
uint64_t cw_link_bytes(const CwLink *link);

G_END_DECLS
