#include "online/udp.h"

#include "net/handshake.h"

#include <enet/enet.h>
#include <errno.h>
#include <fcntl.h>

#define HEADER_BYTES 28 /* of IP and UDP */
#define MOST_FROM_ONE_ADDRESS 24
#define LEAST_FRAGMENT (ENET_PROTOCOL_MINIMUM_MTU / 2) /* bytes */
/* Hosts and guests time each other out, so ENet waits longer than any of them. In milliseconds. */
#define PATIENCE (3600 * 1000)
#define LINGER 2000
/* ENet's channels, so that a late reliable message holds up no other. */
enum {
  RELIABLE,
  UNRELIABLE,
  CHANNELS
};

typedef struct {
  CwTransport transport;
  ENetHost *host;
  size_t backlogs[CW_MOST_PEERS];
} Udp;

static ENetPeer *peer_of(const CwTransport *transport, int peer) {
  return &((const Udp *)transport)->host->peers[peer];
}

static bool next_event(CwTransport *transport, CwPeerEvent *event) {
  ENetEvent happened;
  if (enet_host_service(((Udp *)transport)->host, &happened, 0) <= 0)
    return false;
  *event = (CwPeerEvent){CW_PEER_GONE, happened.peer->incomingPeerID};
  if (happened.type == ENET_EVENT_TYPE_CONNECT) {
    event->kind = CW_PEER_CONNECTED;
    enet_peer_timeout(happened.peer, 0, PATIENCE, PATIENCE);
    /* The throttle would take a slow frame for congestion, and drop messages. */
    enet_peer_throttle_configure(happened.peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
  } else if (happened.type == ENET_EVENT_TYPE_RECEIVE) {
    event->kind = CW_PEER_SENT;
    event->message = g_bytes_new(happened.packet->data, happened.packet->dataLength);
    enet_packet_destroy(happened.packet);
  }
  return true;
}

static void forget_packet(ENetPacket *packet) {
  *(size_t *)packet->userData -= packet->dataLength;
}

static void send_message(CwTransport *transport, int peer, const GByteArray *message,
                         bool reliable) {
  ENetPacket *packet = enet_packet_create(message->data, message->len,
                                          reliable ? ENET_PACKET_FLAG_RELIABLE
                                                   : ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT);
  if (!packet)
    return;
  if (reliable) {
    packet->userData = &((Udp *)transport)->backlogs[peer];
    packet->freeCallback = forget_packet;
    *(size_t *)packet->userData += message->len;
  }
  if (enet_peer_send(peer_of(transport, peer), reliable ? RELIABLE : UNRELIABLE, packet) < 0)
    enet_packet_destroy(packet);
}

static void flush(CwTransport *transport) {
  enet_host_flush(((Udp *)transport)->host);
}

static size_t backlog(CwTransport *transport, int peer) {
  return ((Udp *)transport)->backlogs[peer];
}

static void close_peer(CwTransport *transport, int number) {
  ENetPeer *peer = peer_of(transport, number);
  if (peer->state != ENET_PEER_STATE_CONNECTED)
    return;
  enet_peer_timeout(peer, 0, LINGER, LINGER);
  enet_peer_disconnect_later(peer, 0);
}

static void wait_for_data(CwTransport *transport, double seconds) {
  enet_uint32 awaited = ENET_SOCKET_WAIT_RECEIVE | ENET_SOCKET_WAIT_INTERRUPT;
  enet_socket_wait(((Udp *)transport)->host->socket, &awaited,
                   (enet_uint32)ceil(CLAMP(seconds, 0, 1) * 1000));
}

static void free_udp(CwTransport *transport) {
  flush(transport);
  enet_host_destroy(((Udp *)transport)->host);
  g_free(transport);
}

/* The bytes that follow a command in its datagram. */
static size_t payload_of(const ENetProtocol *command) {
  switch (command->header.command & ENET_PROTOCOL_COMMAND_MASK) {
  case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
    return g_ntohs(command->sendReliable.dataLength);
  case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
    return g_ntohs(command->sendUnreliable.dataLength);
  case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
    return g_ntohs(command->sendUnsequenced.dataLength);
  case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
  case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT:
    return g_ntohs(command->sendFragment.dataLength);
  default:
    return 0;
  }
}

/* ENet sets memory aside for as many fragments as a message claims, and doesn't count that against
 * its limits, so a few bytes could take megabytes. Returns 1 to drop the datagram. */
static int refuse_slivers(ENetHost *host, ENetEvent *unused) {
  size_t size = host->receivedDataLength;
  bool has_time = size > 0 && host->receivedData[0] << 8 & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME;
  for (size_t at = has_time ? sizeof(ENetProtocolHeader) : offsetof(ENetProtocolHeader, sentTime);
       at < size;) {
    ENetProtocol command = {0};
    memcpy(&command, host->receivedData + at, MIN(sizeof command, size - at));
    int kind = command.header.command & ENET_PROTOCOL_COMMAND_MASK;
    if (kind == ENET_PROTOCOL_COMMAND_NONE || kind >= ENET_PROTOCOL_COMMAND_COUNT)
      return 1;
    if ((kind == ENET_PROTOCOL_COMMAND_SEND_FRAGMENT ||
         kind == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT) &&
        g_ntohl(command.sendFragment.fragmentCount) >
            g_ntohl(command.sendFragment.totalLength) / LEAST_FRAGMENT + 1)
      return 1;
    at += enet_protocol_command_size((enet_uint8)kind) + payload_of(&command);
  }
  return 0;
}

/* Leaves the cause in errno if it fails. `address` is NULL for a guest. */
static Udp *udp_new(const ENetAddress *address) {
  ENetHost *host = enet_initialize() == 0
                       ? enet_host_create(address, address ? CW_MOST_PEERS : 1, CHANNELS, 0, 0)
                       : NULL;
  if (!host)
    return NULL;
  /* A game that the editor starts would otherwise keep the port. */
  fcntl(host->socket, F_SETFD, FD_CLOEXEC);
  host->maximumPacketSize = CW_MAX_HOST_MESSAGE;
  host->maximumWaitingData = address ? 16 * CW_MAX_GUEST_MESSAGE : 4 * CW_MAX_HOST_MESSAGE;
  host->duplicatePeers = MOST_FROM_ONE_ADDRESS;
  host->intercept = refuse_slivers;
  Udp *udp = g_new(Udp, 1);
  *udp =
      (Udp){{next_event, send_message, flush, backlog, close_peer, wait_for_data, free_udp}, host};
  return udp;
}

static bool resolve(const char *name, ENetAddress *address, GError **error) {
  return (*name && (enet_address_set_host_ip(address, name) == 0 ||
                    enet_address_set_host(address, name) == 0)) ||
         cw_fail(error, CW_ERROR_INVALID, _("\"%s\" is no IPv4 address, nor a name that has one"),
                 name);
}

CwTransport *cw_udp_listen(const char *address, int port, bool has_password, GError **error) {
  ENetAddress place = {.port = (enet_uint16)port};
  if (!resolve(address, &place, error))
    return NULL;
  if (!has_password && g_ntohl(place.host) >> 24 != 127)
    return cw_fail_null(error, CW_ERROR_INVALID,
                        _("%s can be reached from other machines, so it needs a password"),
                        address);
  Udp *udp = udp_new(&place);
  int cause = errno;
  if (!udp)
    return cw_fail_null(error, CW_ERROR_IO, _("can't listen on %s:%d: %s"), address, port,
                        g_strerror(cause));
  return &udp->transport;
}

CwTransport *cw_udp_connect(const char *address, GError **error) {
  const char *colon = strrchr(address, ':');
  guint64 port = 0;
  if (!colon || !g_ascii_string_to_unsigned(colon + 1, 10, 1, UINT16_MAX, &port, NULL))
    return cw_fail_null(error, CW_ERROR_INVALID,
                        _("\"%s\" is not HOST:PORT, with a port from 1 to 65535"), address);
  g_autofree char *name = g_strndup(address, (size_t)(colon - address));
  ENetAddress place = {.port = (enet_uint16)port};
  if (!resolve(name, &place, error))
    return NULL;
  Udp *udp = udp_new(NULL);
  int cause = errno;
  if (!udp || !enet_host_connect(udp->host, &place, CHANNELS, 0)) {
    if (udp)
      free_udp(&udp->transport);
    return cw_fail_null(error, CW_ERROR_IO, "%s: %s", address, g_strerror(cause));
  }
  enet_peer_timeout(udp->host->peers, 0, PATIENCE, PATIENCE);
  return &udp->transport;
}

int cw_udp_port(const CwTransport *transport) {
  return ((const Udp *)transport)->host->address.port;
}

uint64_t cw_udp_received(const CwTransport *transport) {
  const ENetHost *host = ((const Udp *)transport)->host;
  return host->totalReceivedData + (uint64_t)host->totalReceivedPackets * HEADER_BYTES;
}
