/* Lets guests into a server: checks their password, sends them the level, passes their messages on,
 * and sends away those who break the rules. It never blocks, and has no clock of its own. One
 * thread at a time uses each. */
#pragma once

#include "net/handshake.h"
#include "net/server.h"
#include "net/transport.h"

G_BEGIN_DECLS

typedef struct {
  const char *password;               /* NULL or empty lets anyone in */
  double timeout;                     /* the seconds of silence after which a guest is gone */
  bool plays;                         /* the server's first player is the host's own */
  void (*tell)(const char *sentence); /* of each coming and going; may be NULL */
} CwHostOptions;

typedef struct CwHost CwHost;

/* Takes the transport over, and borrows the server, whose arena is that of the package. */
CwHost *cw_host_new(CwTransport *transport, CwServer *server, GBytes *package,
                    CwHostOptions options);
/* Tells the guests that the game has ended. */
void cw_host_free(CwHost *host);

/* Before each tick of the server's, and as often besides as is wanted. `seconds` have passed since
 * the last call. */
void cw_host_listen(CwHost *host, double seconds);
/* After each tick. */
void cw_host_report(CwHost *host);

/* It has all who have joined. */
const CwScoreboard *cw_host_scoreboard(const CwHost *host);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwHost, cw_host_free)

G_END_DECLS
