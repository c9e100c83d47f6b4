/* The simulation behind messages. It alone deals damage, judged against what the shooter saw. */
#pragma once

#include "sim/sim.h"

G_BEGIN_DECLS

typedef struct CwServer CwServer;
/* What the server keeps for one client. It lasts until that leaves, or as long as the server. */
typedef struct CwConnection CwConnection;

CwServer *cw_server_new(const CwArena *arena);
void cw_server_free(CwServer *server);

/* The first to join gets the player that the simulation began with. NULL when it is full. */
CwConnection *cw_server_join(CwServer *server);
/* The same for a client across a real network, which is sent less; docs/together.md says how. Its
 * player begins beside the start if someone stands there. */
CwConnection *cw_server_join_remote(CwServer *server);
void cw_server_leave(CwConnection *connection);

/* Keeps the commands that are new, for the next tick. */
void cw_server_receive(CwConnection *connection, GBytes *message);
/* Carries out those commands, and with `whole` runs the rest of the tick. A client earns one
 * command a tick, and may spend what it has earned late. */
void cw_server_tick(CwServer *server, bool whole);
/* The message for the client. */
GBytes *cw_server_report(CwConnection *connection);

/* A remote client earns its commands by the clock, so a server that falls behind doesn't keep it
 * waiting. */
void cw_server_pass_time(CwConnection *connection, double seconds);
/* Whether the last tick made a snapshot for it. Only then is there a report to send. */
bool cw_server_has_report(const CwConnection *connection);
/* Whether commands of the client's wait to be carried out. */
bool cw_server_has_commands(const CwConnection *connection);
/* Whether it has left more events unacknowledged than are worth keeping. */
bool cw_server_is_backed_up(const CwConnection *connection);
const CwPlayer *cw_server_player(const CwConnection *connection);

CwSim *cw_server_sim(const CwServer *server);
/* The time that the simulation has taken, without that of the messages. */
double cw_server_seconds(const CwServer *server);

G_END_DECLS
