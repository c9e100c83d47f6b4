#include "net/server.h"

#include "net/protocol.h"

/* More reliable events than this wait for those before them to be acknowledged. */
#define MOST_EVENTS 2048
/* Enough to catch up after the longest silence that a client can make good. */
#define MOST_CREDIT (2 * CW_COMMAND_WINDOW)

typedef struct {
  uint32_t number;
  CwCommand command;
} Waiting;

struct CwConnection {
  CwServer *server;
  CwActorId player;
  CwHistory history;
  uint32_t known_snapshot; /* the latest that the client has */
  uint32_t received, done; /* commands */
  uint32_t credit;         /* for so many more */
  GArray *waiting;
  GArray *reliable; /* those after the client's count of `known_events` */
  uint32_t known_events;
};

struct CwServer {
  CwSim *sim;
  GPtrArray *connections;
  bool has_had_client;
  uint32_t snapshot; /* the latest */
  GArray *actors;    /* as it has them */
  gint64 microseconds;
};

static bool same_actors(const GArray *a, const GArray *b) {
  for (guint i = 0; a->len == b->len && i < a->len; i++)
    if (cw_layout_changes(cw_actor_layout, &g_array_index(a, CwActor, i),
                          &g_array_index(b, CwActor, i)))
      return false;
  return a->len == b->len;
}

static void round_place(CwActor *actor) {
  actor->at = cw_vec3(cw_millimetres(actor->at.x) / 1000, cw_millimetres(actor->at.y) / 1000,
                      cw_millimetres(actor->at.z) / 1000);
}

static void remember_snapshot(CwConnection *connection) {
  const CwServer *server = connection->server;
  const CwSim *sim = server->sim;
  GArray *actors =
      sim->players->len > 1 ? g_array_copy(server->actors) : g_array_ref(server->actors);
  CW_EACH_PLAYER (player, sim) {
    CwActor other = cw_player_actor(player, sim->arena);
    round_place(&other);
    if (player->id != connection->player && !player->has_left)
      g_array_append_val(actors, other);
  }
  cw_history_add(&connection->history,
                 &(CwSnapshot){server->snapshot, *cw_sim_player(sim, connection->player), actors});
}

static void take_snapshot(CwServer *server) {
  g_autoptr(GArray) actors = g_array_copy(server->sim->actors);
  CW_EACH_RECORD (CwActor, actor, actors)
    round_place(actor);
  if (!server->actors || !same_actors(server->actors, actors)) {
    g_clear_pointer(&server->actors, g_array_unref);
    server->actors = g_steal_pointer(&actors);
  }
  server->snapshot++;
  for (guint i = 0; i < server->connections->len; i++)
    remember_snapshot(server->connections->pdata[i]);
}

static void free_connection(void *data) {
  CwConnection *connection = data;
  cw_history_clear(&connection->history);
  g_array_unref(connection->waiting);
  g_array_unref(connection->reliable);
  g_free(connection);
}

CwServer *cw_server_new(const CwArena *arena) {
  CwServer *server = g_new(CwServer, 1);
  *server = (CwServer){cw_sim_new(arena), g_ptr_array_new_with_free_func(free_connection)};
  take_snapshot(server);
  return server;
}

void cw_server_free(CwServer *server) {
  cw_sim_free(server->sim);
  g_ptr_array_unref(server->connections);
  g_array_unref(server->actors);
  g_free(server);
}

CwConnection *cw_server_join(CwServer *server) {
  if (server->connections->len == CW_MOST_PLAYERS)
    return NULL;
  CwConnection *connection = g_new0(CwConnection, 1);
  connection->server = server;
  connection->player = server->has_had_client ? cw_sim_add_player(server->sim) : CW_FIRST_PLAYER;
  connection->waiting = g_array_new(FALSE, FALSE, sizeof(Waiting));
  connection->reliable = g_array_new(FALSE, FALSE, sizeof(CwReliableEvent));
  server->has_had_client = true;
  g_ptr_array_add(server->connections, connection);
  remember_snapshot(connection);
  return connection;
}

void cw_server_leave(CwConnection *connection) {
  cw_sim_remove_player(connection->server->sim, connection->player);
  g_ptr_array_remove(connection->server->connections, connection);
}

CwSim *cw_server_sim(const CwServer *server) {
  return server->sim;
}

double cw_server_seconds(const CwServer *server) {
  return (double)server->microseconds / G_USEC_PER_SEC;
}

void cw_server_receive(CwConnection *connection, GBytes *message) {
  CwWireReader reader = cw_wire_reader(message);
  uint64_t snapshot = cw_wire_take(&reader), events = cw_wire_take(&reader),
           first = cw_wire_take(&reader);
  uint32_t now = connection->server->snapshot;
  if (reader.failed || snapshot > now || first > now + CW_COMMAND_WINDOW ||
      events > connection->known_events + connection->reliable->len)
    return;
  connection->known_snapshot = MAX(connection->known_snapshot, (uint32_t)snapshot);
  if (events > connection->known_events) {
    g_array_remove_range(connection->reliable, 0, (guint)events - connection->known_events);
    connection->known_events = (uint32_t)events;
  }
  for (Waiting next = {(uint32_t)first};
       reader.next < reader.end && !reader.failed && connection->waiting->len < MOST_CREDIT;
       next.number++) {
    cw_wire_take_command(&reader, &next.command);
    if (next.number > connection->received && !reader.failed) {
      g_array_append_val(connection->waiting, next);
      connection->received = next.number;
    }
  }
}

/* `by` is the client's own command that caused the events from `first` on, or NULL. */
static void queue_events(CwConnection *connection, guint first, const Waiting *by) {
  const GArray *events = connection->server->sim->events;
  for (guint i = first; i < events->len; i++) {
    const CwEvent *event = &g_array_index(events, CwEvent, i);
    bool shown = by && by->command.predicted && event->actor == connection->player &&
                 event->kind < CW_EVENT_DAMAGE;
    if (shown && event->kind == CW_EVENT_SHOT)
      g_array_append_vals(connection->reliable,
                          &(CwReliableEvent){by->number, cw_shot_digest(event, events->len - i)},
                          1);
    else if (!shown && event->kind != CW_EVENT_IMPACT)
      g_array_append_vals(connection->reliable, &(CwReliableEvent){.event = *event}, 1);
  }
}

static void tell_all(const CwServer *server, guint first, const CwConnection *sender,
                     const Waiting *by) {
  for (guint i = 0; i < server->connections->len; i++)
    queue_events(server->connections->pdata[i], first,
                 server->connections->pdata[i] == sender ? by : NULL);
}

static void run_commands(CwConnection *connection) {
  const CwServer *server = connection->server;
  connection->credit = MIN(connection->credit + 1, MOST_CREDIT);
  guint count = MIN(connection->waiting->len, connection->credit);
  for (guint i = 0; i < count; i++) {
    const Waiting *next = &g_array_index(connection->waiting, Waiting, i);
    g_autoptr(GArray) seen = cw_history_view(&connection->history, next->command.window);
    guint first = server->sim->events->len;
    cw_sim_move_player(server->sim, connection->player, next->command.input,
                       seen ? seen
                            : cw_history_find(&connection->history, server->snapshot)->actors);
    tell_all(server, first, connection, next);
    connection->done = next->number;
  }
  connection->credit -= count;
  g_array_remove_range(connection->waiting, 0, count);
}

void cw_server_tick(CwServer *server, bool whole) {
  CwSim *sim = server->sim;
  gint64 started = g_get_monotonic_time();
  cw_sim_begin_tick(sim);
  for (guint i = 0; i < server->connections->len; i++)
    run_commands(server->connections->pdata[i]);
  guint first = sim->events->len;
  if (whole)
    cw_sim_end_tick(sim);
  server->microseconds += g_get_monotonic_time() - started;
  tell_all(server, first, NULL, NULL);
  take_snapshot(server);
}

GBytes *cw_server_report(CwConnection *connection) {
  uint32_t now = connection->server->snapshot;
  const CwSnapshot *base = cw_history_find(&connection->history, connection->known_snapshot);
  GByteArray *message = g_byte_array_new();
  cw_wire_put(message, now);
  cw_wire_put(message, base ? base->number : 0);
  cw_wire_put(message, connection->done);
  cw_wire_put_snapshot(message, base, cw_history_find(&connection->history, now));
  cw_wire_put(message, connection->known_events);
  cw_wire_put(message, connection->reliable->len);
  CwEvent before = {0};
  for (guint i = 0; i < MIN(connection->reliable->len, MOST_EVENTS); i++) {
    const CwReliableEvent *item = &g_array_index(connection->reliable, CwReliableEvent, i);
    cw_wire_put(message, item->command);
    if (item->command) {
      cw_wire_put_bytes(message, item->digest, 4);
    } else {
      cw_wire_put_changes(message, cw_event_layout, &before, &item->event);
      before = item->event;
    }
  }
  return g_byte_array_free_to_bytes(message);
}
