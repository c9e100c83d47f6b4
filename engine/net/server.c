#include "net/server.h"

#include "net/protocol.h"

/* More reliable events than this wait for those before them to be acknowledged. */
#define MOST_EVENTS 2048

typedef struct {
  uint32_t number;
  CwCommand command;
} Waiting;

struct CwServer {
  CwSim *sim;
  CwHistory history;
  uint32_t snapshot, known_snapshot; /* the latest, and the latest that the client has */
  uint32_t received, done;           /* commands */
  GArray *waiting;
  GArray *reliable; /* those after the client's count of `known_events` */
  uint32_t known_events;
  gint64 microseconds;
};

static bool same_actors(const GArray *a, const GArray *b) {
  for (guint i = 0; a->len == b->len && i < a->len; i++)
    if (cw_layout_changes(cw_actor_layout, &g_array_index(a, CwActor, i),
                          &g_array_index(b, CwActor, i)))
      return false;
  return a->len == b->len;
}

static void take_snapshot(CwServer *server) {
  GArray *actors = g_array_copy(server->sim->actors);
  for (guint i = 0; i < actors->len; i++) {
    CwVec3 *at = &g_array_index(actors, CwActor, i).at;
    *at = cw_vec3(cw_millimetres(at->x) / 1000, cw_millimetres(at->y) / 1000,
                  cw_millimetres(at->z) / 1000);
  }
  const CwSnapshot *last = cw_history_find(&server->history, server->snapshot);
  if (last && same_actors(last->actors, actors)) {
    g_array_unref(actors);
    actors = g_array_ref(last->actors);
  }
  cw_history_add(&server->history, &(CwSnapshot){++server->snapshot, server->sim->player, actors});
}

CwServer *cw_server_new(const CwArena *arena) {
  CwServer *server = g_new0(CwServer, 1);
  server->sim = cw_sim_new(arena);
  server->waiting = g_array_new(FALSE, FALSE, sizeof(Waiting));
  server->reliable = g_array_new(FALSE, FALSE, sizeof(CwReliableEvent));
  take_snapshot(server);
  return server;
}

void cw_server_free(CwServer *server) {
  cw_sim_free(server->sim);
  cw_history_clear(&server->history);
  g_array_unref(server->waiting);
  g_array_unref(server->reliable);
  g_free(server);
}

CwSim *cw_server_sim(const CwServer *server) {
  return server->sim;
}

double cw_server_seconds(const CwServer *server) {
  return (double)server->microseconds / G_USEC_PER_SEC;
}

void cw_server_receive(CwServer *server, GBytes *message) {
  CwWireReader reader = cw_wire_reader(message);
  uint32_t snapshot = (uint32_t)cw_wire_take(&reader), reliable = (uint32_t)cw_wire_take(&reader);
  server->known_snapshot = MAX(server->known_snapshot, snapshot);
  if (reliable > server->known_events && reliable - server->known_events <= server->reliable->len) {
    g_array_remove_range(server->reliable, 0, reliable - server->known_events);
    server->known_events = reliable;
  }
  Waiting next = {(uint32_t)cw_wire_take(&reader)};
  for (; reader.next < reader.end && !reader.failed; next.number++) {
    cw_wire_take_command(&reader, &next.command);
    if (next.number > server->received && !reader.failed) {
      g_array_append_val(server->waiting, next);
      server->received = next.number;
    }
  }
}

static bool client_can_predict(const CwEvent *event) {
  return event->actor == CW_THE_PLAYER && event->kind < CW_EVENT_DAMAGE;
}

/* `by` is the command that caused the events from `first` on, or NULL. */
static void queue_events(CwServer *server, guint first, const Waiting *by) {
  const GArray *events = server->sim->events;
  for (guint i = first; i < events->len; i++) {
    const CwEvent *event = &g_array_index(events, CwEvent, i);
    bool shown = by && by->command.predicted && client_can_predict(event);
    if (shown && event->kind == CW_EVENT_SHOT)
      g_array_append_vals(server->reliable,
                          &(CwReliableEvent){by->number, cw_shot_digest(event, events->len - i)},
                          1);
    else if (!shown && event->kind != CW_EVENT_IMPACT)
      g_array_append_vals(server->reliable, &(CwReliableEvent){.event = *event}, 1);
  }
}

void cw_server_tick(CwServer *server, bool whole) {
  CwSim *sim = server->sim;
  gint64 started = g_get_monotonic_time();
  cw_sim_begin_tick(sim);
  for (guint i = 0; i < server->waiting->len; i++) {
    const Waiting *next = &g_array_index(server->waiting, Waiting, i);
    g_autoptr(GArray) seen = cw_history_view(&server->history, next->command.window);
    guint first = sim->events->len;
    cw_sim_move_player(sim, next->command.input,
                       seen ? seen : cw_history_find(&server->history, server->snapshot)->actors);
    queue_events(server, first, next);
    server->done = next->number;
  }
  g_array_set_size(server->waiting, 0);
  guint first = sim->events->len;
  if (whole)
    cw_sim_end_tick(sim);
  server->microseconds += g_get_monotonic_time() - started;
  queue_events(server, first, NULL);
  take_snapshot(server);
}

GBytes *cw_server_report(CwServer *server) {
  const CwSnapshot *base = cw_history_find(&server->history, server->known_snapshot);
  GByteArray *message = g_byte_array_new();
  cw_wire_put(message, server->snapshot);
  cw_wire_put(message, base ? base->number : 0);
  cw_wire_put(message, server->done);
  cw_wire_put_snapshot(message, base, cw_history_find(&server->history, server->snapshot));
  cw_wire_put(message, server->known_events);
  cw_wire_put(message, server->reliable->len);
  CwEvent before = {0};
  for (guint i = 0; i < MIN(server->reliable->len, MOST_EVENTS); i++) {
    const CwReliableEvent *item = &g_array_index(server->reliable, CwReliableEvent, i);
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
