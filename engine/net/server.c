#include "net/server.h"

#include "net/motion.h"

/* More reliable events than this wait for those before them to be acknowledged. */
#define MOST_EVENTS 2048
/* Enough to catch up after the longest silence that a client can make good. */
#define MOST_CREDIT (2 * CW_COMMAND_WINDOW)

/* The rest are for remote clients. */
#define MOST_REMOTE_EVENTS 512
#define MOST_KEPT_EVENTS 16384
#define SENDINGS 2        /* of an event, before the server waits to hear whether it arrived */
#define EARSHOT 30.0      /* metres, of an NPC's steps and cheers */
#define CLOCK_MARGIN 1.02 /* a client's clock may be this much faster */
#define CATCHING_UP 4     /* times the usual speed */
#define MOST_EARLY 30     /* commands that wait for their credit */

typedef struct {
  uint32_t number;
  CwCommand command;
} Waiting;

typedef struct {
  CwReliableEvent item;
  int sendings;
  uint32_t sent_with; /* the snapshot of the last */
} Unacknowledged;

struct CwConnection {
  CwServer *server;
  CwActorId player;
  CwHistory history;
  bool is_remote;
  uint32_t snapshot;       /* the latest in the history */
  uint32_t known_snapshot; /* the latest that the client has */
  uint32_t received, done; /* commands */
  double credit;           /* for so many more */
  double earned;           /* since the last tick */
  GArray *waiting;
  GArray *reliable; /* Unacknowledged: those after the client's count of `known_events` */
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
  GArray *actors = sim->players->len > 1 || connection->is_remote ? g_array_copy(server->actors)
                                                                  : g_array_ref(server->actors);
  if (connection->is_remote)
    cw_motion_quantise(actors);
  connection->snapshot = server->snapshot;
  CW_EACH_PLAYER (player, sim) {
    CwActor other = cw_other_player_actor(player, sim->arena);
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
  for (guint i = 0; i < server->connections->len; i++) {
    CwConnection *connection = server->connections->pdata[i];
    if (!connection->is_remote || server->snapshot - connection->snapshot >= CW_REMOTE_STRIDE)
      remember_snapshot(connection);
  }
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

static bool is_crowded(const CwSim *sim, const CwPlayer *newcomer) {
  CW_EACH_PLAYER (player, sim)
    if (player->id != newcomer->id && player->health > 0 &&
        cw_distance(player->body.at, newcomer->body.at) < 2.5 * sim->arena->rules.radius)
      return true;
  return false;
}

/* A body inside another would block its view and take its shots. The newcomer walks, unseen, to the
 * nearest free place, so that it ends up neither in a wall nor behind a door. */
static void step_aside(CwSim *sim, CwPlayer *player) {
  static const CwInput ways[] = {{0, 1}, {0, -1}, {-1, 0}, {-1, 1}, {-1, -1}, {1, 1}, {1, -1}};
  CwScene scene = cw_sim_scene(sim);
  scene.player_count = 0;
  CwPlayer walkers[G_N_ELEMENTS(ways)];
  for (size_t i = 0; i < G_N_ELEMENTS(ways); i++)
    walkers[i] = *player;
  for (int tick = 0; tick < sim->arena->setup.tick_rate && is_crowded(sim, player); tick++)
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
      CwBody before = walkers[i].body;
      cw_player_step(&walkers[i], &scene, ways[i], NULL);
      /* Over an edge, or through a teleporter. */
      if (!walkers[i].body.grounded || cw_distance(before.at, walkers[i].body.at) > 1)
        walkers[i].body = before;
      if (!is_crowded(sim, &walkers[i])) {
        player->body = walkers[i].body;
        return;
      }
    }
}

static CwConnection *join(CwServer *server, bool is_remote) {
  if (server->connections->len == CW_MOST_PLAYERS)
    return NULL;
  CwConnection *connection = g_new0(CwConnection, 1);
  connection->server = server;
  connection->player = server->has_had_client ? cw_sim_add_player(server->sim) : CW_FIRST_PLAYER;
  connection->waiting = g_array_new(FALSE, FALSE, sizeof(Waiting));
  connection->reliable = g_array_new(FALSE, FALSE, sizeof(Unacknowledged));
  connection->is_remote = is_remote;
  server->has_had_client = true;
  g_ptr_array_add(server->connections, connection);
  if (is_remote)
    step_aside(server->sim, cw_sim_player(server->sim, connection->player));
  remember_snapshot(connection);
  return connection;
}

CwConnection *cw_server_join(CwServer *server) {
  return join(server, false);
}

CwConnection *cw_server_join_remote(CwServer *server) {
  return join(server, true);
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

const CwPlayer *cw_server_player(const CwConnection *connection) {
  return cw_sim_player(connection->server->sim, connection->player);
}

void cw_server_pass_time(CwConnection *connection, double seconds) {
  connection->earned += CLOCK_MARGIN * seconds / connection->server->sim->arena->tick_seconds;
}

bool cw_server_has_report(const CwConnection *connection) {
  return connection->snapshot == connection->server->snapshot;
}

bool cw_server_has_commands(const CwConnection *connection) {
  return connection->waiting->len > 0;
}

bool cw_server_is_backed_up(const CwConnection *connection) {
  return connection->reliable->len > MOST_KEPT_EVENTS;
}

void cw_server_receive(CwConnection *connection, GBytes *message) {
  CwWireReader reader = cw_wire_reader(message);
  uint64_t snapshot = cw_wire_take(&reader), events = cw_wire_take(&reader),
           first = cw_wire_take(&reader);
  uint32_t now = connection->server->snapshot;
  uint64_t most = connection->is_remote ? INT32_MAX : now + CW_COMMAND_WINDOW;
  if (reader.failed || snapshot > now || first > most ||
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

/* A remote client isn't told of what it couldn't hear, and while much waits, only of what it can't
 * do without. */
static bool is_worth_telling(const CwConnection *connection, const CwEvent *event) {
  if (!connection->is_remote || event->actor == connection->player ||
      event->other == connection->player || event->text || event->kind == CW_EVENT_WON ||
      event->kind == CW_EVENT_LOST)
    return true;
  bool is_faint =
      event->actor > 0 && (event->kind == CW_EVENT_FOOTSTEP || event->kind == CW_EVENT_CHEER);
  return connection->reliable->len < MOST_REMOTE_EVENTS &&
         !(is_faint && cw_distance(event->at, cw_server_player(connection)->body.at) > EARSHOT);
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
                          &(Unacknowledged){{by->number, cw_shot_digest(event, events->len - i)}},
                          1);
    else if (!shown && event->kind != CW_EVENT_IMPACT && is_worth_telling(connection, event))
      g_array_append_vals(connection->reliable, &(Unacknowledged){{.event = *event}}, 1);
  }
}

static void tell_all(const CwServer *server, guint first, const CwConnection *sender,
                     const Waiting *by) {
  for (guint i = 0; i < server->connections->len; i++)
    queue_events(server->connections->pdata[i], first,
                 server->connections->pdata[i] == sender ? by : NULL);
}

/* Takes what it has earned, and returns how many of its commands may run in this tick. */
static guint count_due(CwConnection *connection) {
  double earned = connection->is_remote ? connection->earned : 1;
  connection->earned = 0;
  connection->credit = MIN(connection->credit + earned, MOST_CREDIT);
  guint paid = (guint)connection->credit;
  if (!connection->is_remote)
    return MIN(connection->waiting->len, paid);
  /* Kept, the excess would delay all that follows it, for good. */
  if (connection->waiting->len > paid + MOST_EARLY)
    g_array_remove_range(connection->waiting, 0, connection->waiting->len - paid - MOST_EARLY);
  return MIN(MIN(connection->waiting->len, paid),
             (guint)(CATCHING_UP * CLAMP(earned, 1, paid + 1)));
}

/* A reference to the actors as a command's sender saw them, or else as it was last told. */
static GArray *view_of(const CwConnection *connection, CwInterpolationWindow window) {
  bool is_stale = connection->is_remote && connection->snapshot - window.from >= CW_SNAPSHOT_WINDOW;
  GArray *seen = is_stale ? NULL : cw_history_view(&connection->history, window);
  return seen ? seen
              : g_array_ref(cw_history_find(&connection->history, connection->snapshot)->actors);
}

static void run_commands(CwConnection *connection) {
  const CwServer *server = connection->server;
  guint count = count_due(connection);
  for (guint i = 0; i < count; i++) {
    const Waiting *next = &g_array_index(connection->waiting, Waiting, i);
    g_autoptr(GArray) seen = view_of(connection, next->command.window);
    guint first = server->sim->events->len;
    cw_sim_move_player(server->sim, connection->player, next->command.input, seen);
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

/* Go-back-N: once the client has a snapshot that came with the oldest event or after it, and still
 * lacks that event, all are sent again. */
static guint first_to_send(CwConnection *connection) {
  Unacknowledged *events = (Unacknowledged *)(void *)connection->reliable->data;
  guint count = connection->reliable->len, first = 0;
  if (count > 0 && events->sendings >= SENDINGS && connection->known_snapshot >= events->sent_with)
    for (guint i = 0; i < count; i++)
      events[i].sendings = 0;
  while (first < count && events[first].sendings >= SENDINGS)
    first++;
  return first;
}

static void put_events(GByteArray *message, CwConnection *connection) {
  guint first = connection->is_remote ? first_to_send(connection) : 0,
        count = connection->reliable->len - first,
        most = connection->is_remote ? MOST_REMOTE_EVENTS : MOST_EVENTS;
  cw_wire_put(message, connection->known_events + first);
  cw_wire_put(message, count);
  CwEventCoder coder = {connection->is_remote};
  for (guint i = first; i < first + MIN(count, most); i++) {
    Unacknowledged *event = &g_array_index(connection->reliable, Unacknowledged, i);
    cw_wire_put_event(message, &coder, &event->item);
    event->sendings++;
    event->sent_with = connection->snapshot;
  }
}

GBytes *cw_server_report(CwConnection *connection) {
  const CwSnapshot *base = cw_history_find(&connection->history, connection->known_snapshot),
                   *now = cw_history_find(&connection->history, connection->snapshot);
  GByteArray *message = g_byte_array_new();
  cw_wire_put(message, now->number);
  cw_wire_put(message, base ? base->number : 0);
  cw_wire_put(message, connection->done);
  g_autoptr(GArray) moved =
      base && connection->is_remote ? cw_wire_put_motion(message, base->actors, now->actors) : NULL;
  cw_wire_put_snapshot(message, moved ? &(CwSnapshot){0, base->player, moved} : base, now);
  put_events(message, connection);
  return g_byte_array_free_to_bytes(message);
}
