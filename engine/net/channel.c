#include "net/channel.h"

#include "base/noise.h"

typedef struct {
  double arrival;
  GBytes *message;
} Packet;

struct CwChannel {
  uint32_t seed;
  int sent;
  uint64_t bytes;
  GArray *packets; /* by arrival */
};

CwChannel *cw_channel_new(uint32_t seed) {
  CwChannel *channel = g_new(CwChannel, 1);
  *channel = (CwChannel){.seed = seed, .packets = g_array_new(FALSE, FALSE, sizeof(Packet))};
  return channel;
}

void cw_channel_free(CwChannel *channel) {
  for (guint i = 0; i < channel->packets->len; i++)
    g_bytes_unref(g_array_index(channel->packets, Packet, i).message);
  g_array_unref(channel->packets);
  g_free(channel);
}

void cw_channel_send(CwChannel *channel, CwChannelSettings settings, double now, GBytes *message) {
  channel->bytes += g_bytes_get_size(message);
  if (cw_random_at(channel->seed, ++channel->sent, 0) < settings.loss) {
    g_bytes_unref(message);
    return;
  }
  Packet packet = {now + settings.latency / 2 +
                       settings.jitter * cw_random_at(channel->seed, channel->sent, 1),
                   message};
  guint place = channel->packets->len;
  while (place > 0 && g_array_index(channel->packets, Packet, place - 1).arrival > packet.arrival)
    place--;
  g_array_insert_val(channel->packets, place, packet);
}

GBytes *cw_channel_receive(CwChannel *channel, double now) {
  if (channel->packets->len == 0 || g_array_index(channel->packets, Packet, 0).arrival > now + 1e-6)
    return NULL;
  GBytes *message = g_array_index(channel->packets, Packet, 0).message;
  g_array_remove_index(channel->packets, 0);
  return message;
}

uint64_t cw_channel_bytes(const CwChannel *channel) {
  return channel->bytes;
}
