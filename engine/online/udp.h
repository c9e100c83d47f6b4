/* The transport over a real network: ENet, on UDP and IPv4. Nothing is encrypted. */
#pragma once

#include "net/transport.h"

G_BEGIN_DECLS

#define CW_LOOPBACK "127.0.0.1"
#define CW_USUAL_PORT 24680

/* These two may wait for a name server. Errors name the address. */

/* Port 0 is any that is free. Without a password it refuses all but a loopback address. */
CwTransport *cw_udp_listen(const char *address, int port, bool has_password, GError **error);
/* `address` is HOST:PORT. */
CwTransport *cw_udp_connect(const char *address, GError **error);

int cw_udp_port(const CwTransport *transport);
/* In bytes, with the headers of ENet, UDP and IP. */
uint64_t cw_udp_received(const CwTransport *transport);

G_END_DECLS
