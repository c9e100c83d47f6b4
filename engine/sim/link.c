#include "sim/link.h"

#include "base/noise.h"

typedef struct {
  double arrival;
  GBytes *message;
} Packet;

struct CwLink {
  uint32_t seed;
  int sent;
  uint64_t bytes;
  GArray *packets; /* by arrival */
};

CwLink *cw_link_new(uint32_t seed) {
  CwLink *link = g_new(CwLink, 1);
  *link = (CwLink){.seed = seed, .packets = g_array_new(FALSE, FALSE, sizeof(Packet))};
  return link;
}

void cw_link_free(CwLink *link) {
  for (guint i = 0; i < link->packets->len; i++)
    g_bytes_unref(g_array_index(link->packets, Packet, i).message);
  g_array_unref(link->packets);
  g_free(link);
}

void cw_link_send(CwLink *link, CwLinkSettings settings, double now, GBytes *message) {
  link->bytes += g_bytes_get_size(message);
  if (cw_random_at(link->seed, ++link->sent, 0) < settings.loss) {
    g_bytes_unref(message);
    return;
  }
  Packet packet = {now + settings.latency / 2 +
                       settings.jitter * cw_random_at(link->seed, link->sent, 1),
                   message};
  guint place = link->packets->len;
  while (place > 0 && g_array_index(link->packets, Packet, place - 1).arrival > packet.arrival)
    place--;
  g_array_insert_val(link->packets, place, packet);
}

GBytes *cw_link_receive(CwLink *link, double now) {
  if (link->packets->len == 0 || g_array_index(link->packets, Packet, 0).arrival > now + 1e-6)
    return NULL;
  GBytes *message = g_array_index(link->packets, Packet, 0).message;
  g_array_remove_index(link->packets, 0);
  return message;
}

uint64_t cw_link_bytes(const CwLink *link) {
  return link->bytes;
}
