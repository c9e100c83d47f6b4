/* The simulation behind messages. It alone deals damage, judged against what the shooter saw. */
#pragma once

#include "sim/sim.h"

G_BEGIN_DECLS

typedef struct CwServer CwServer;

CwServer *cw_server_new(const CwArena *arena);
void cw_server_free(CwServer *server);

/* Keeps the commands that are new, for the next tick. */
void cw_server_receive(CwServer *server, GBytes *message);
/* Carries out those commands, and with `whole` runs the rest of the tick. */
void cw_server_tick(CwServer *server, bool whole);
/* The message for the client. */
GBytes *cw_server_report(CwServer *server);

CwSim *cw_server_sim(const CwServer *server);
/* The time that the simulation has taken, without that of the messages. */
double cw_server_seconds(const CwServer *server);

G_END_DECLS
