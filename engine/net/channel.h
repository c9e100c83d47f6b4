/* One direction of a pretended network, which delays, reorders and loses messages. The same seed
 * does the same to them every time. */
#pragma once

#include "base/base.h"

G_BEGIN_DECLS

/* The members mean what cw_channel_fields do. */
typedef struct {
  double latency, jitter, loss;
  bool predict;
} CwChannelSettings;

typedef struct CwChannel CwChannel;

CwChannel *cw_channel_new(uint32_t seed);
void cw_channel_free(CwChannel *channel);

/* Takes the message over. Times are in milliseconds. */
void cw_channel_send(CwChannel *channel, CwChannelSettings settings, double now, GBytes *message);
/* The next message to have arrived by now, or NULL. */
GBytes *cw_channel_receive(CwChannel *channel, double now);
/* All that was ever sent, lost or not. */
uint64_t cw_channel_bytes(const CwChannel *channel);

G_END_DECLS
