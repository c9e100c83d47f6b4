/* A host and an honest guest play a short game through memory, while the bytes interfere. They are
 * a list of steps, one before each tick: a byte that says what to do, a length, and so many bytes.
 */
#include "fuzz/network.h"

#include "import/import.h"
#include "net/guest.h"
#include "net/host.h"
#include "present/event_sounds.h"
#include "present/particles.h"
#include "present/player_animator.h"

#define TICKS 48
#define TICK (1.0 / CW_TICK_RATE)

/* What it sends to peer 0 arrives at the other end, and all else is lost. */
typedef struct End {
  CwTransport transport;
  GArray *events;
  struct End *other;
} End;

static void arrive(End *end, CwPeerEventKind kind, int peer, GBytes *message) {
  g_array_append_vals(end->events, &(CwPeerEvent){kind, peer, message}, 1);
}

static bool next_event(CwTransport *transport, CwPeerEvent *event) {
  GArray *events = ((End *)transport)->events;
  if (events->len == 0)
    return false;
  *event = g_array_index(events, CwPeerEvent, 0);
  g_array_remove_index(events, 0);
  return true;
}

static void send_message(CwTransport *transport, int peer, const GByteArray *message,
                         bool reliable) {
  if (peer == 0)
    arrive(((End *)transport)->other, CW_PEER_SENT, 0, g_bytes_new(message->data, message->len));
}

static void do_nothing(CwTransport *transport) {
}

static size_t no_backlog(CwTransport *transport, int peer) {
  return 0;
}

static void stay_open(CwTransport *transport, int peer) {
}

typedef struct {
  End ends[2]; /* the host's and the guest's */
  CwServer *server;
  CwHost *host;
  CwGuest *guest;
} Game;

static const CwArena *shared_arena(void) {
  static CwArena *arena;
  if (arena)
    return arena;
  g_autoptr(CwLevel) level = cw_level_create(cw_grid(CW_GRID_SQUARE, 2), &cw_import_loader);
  cw_test_apply(
      level, "{'op': 'fill', 'rect': [-8,-8,8,8], 'top': 0, 'material': 'stone'}\n"
             "{'op': 'place', 'type': 'player_start', 'at': [0,0,0], 'loadout': 'rifle,shotgun'}\n"
             "{'op': 'place', 'type': 'dummy', 'at': [0,0,-6]}\n"
             "{'op': 'place', 'type': 'pickup', 'at': [0,0,-1], 'gives': 'key', 'key': 'red'}\n"
             "{'op': 'place', 'type': 'door', 'name': 'Gate', 'at': [3,0,0], 'open': false}\n"
             "{'op': 'place', 'type': 'trigger', 'name': 'Mat', 'at': [0,0,-2]}\n"
             "{'op': 'wire', 'from': 'Mat', 'on': 'enter', 'to': 'Gate', 'do': 'open'}\n"
             "{'op': 'place', 'type': 'spawner', 'at': [-3,0,-4], 'count': 3, 'radius': 1}");
  arena = cw_arena_new(level, &(CwSetup){.tick_rate = CW_TICK_RATE, .threads = 1}, NULL);
  g_assert_nonnull(arena);
  return arena;
}

/* The package is only sent. The target of its name opens packages. */
static void game_init(Game *game) {
  for (int i = 0; i < 2; i++)
    game->ends[i] =
        (End){{next_event, send_message, do_nothing, no_backlog, stay_open, NULL, do_nothing},
              g_array_new(FALSE, FALSE, sizeof(CwPeerEvent)),
              &game->ends[1 - i]};
  g_autoptr(GBytes) package = g_bytes_new_static("package", 7);
  game->server = cw_server_new(shared_arena());
  cw_server_join(game->server);
  game->host = cw_host_new(&game->ends[0].transport, game->server, package,
                           (CwHostOptions){.timeout = 30 * TICK, .plays = true});
  game->guest = cw_guest_new(&game->ends[1].transport, NULL, 1);
  arrive(&game->ends[0], CW_PEER_CONNECTED, 0, NULL);
}

static void game_clear(Game *game) {
  cw_guest_free(game->guest);
  cw_host_free(game->host);
  cw_server_free(game->server);
  for (int i = 0; i < 2; i++) {
    CW_EACH_RECORD (CwPeerEvent, event, game->ends[i].events)
      g_bytes_unref(event->message);
    g_array_unref(game->ends[i].events);
  }
}

static void game_tick(Game *game) {
  cw_guest_listen(game->guest, TICK);
  cw_guest_enter(game->guest, shared_arena());
  if (game->guest->stage == CW_GUEST_PLAYING)
    cw_guest_tick(game->guest, (CwInput){.forward = 1, .fire = true},
                  (CwChannelSettings){.predict = true});
  cw_host_listen(game->host, TICK);
  cw_server_tick(game->server, true);
  cw_host_report(game->host);
}

static GBytes *take_step(CwWireReader *script, unsigned *action) {
  *action = (unsigned)cw_wire_take_bytes(script, 1);
  size_t length = cw_wire_take_bytes(script, 1);
  length = MIN(length, (size_t)(script->end - script->next));
  GBytes *bytes = g_bytes_new(script->next, length);
  if (length > 0)
    script->next += length;
  return bytes;
}

static void say(End *end, int peer, GByteArray *message) {
  arrive(end, CW_PEER_SENT, peer, g_byte_array_free_to_bytes(message));
}

static void act_as_stranger(Game *game, unsigned action, GBytes *bytes) {
  End *end = &game->ends[0];
  int peer = 1 + (int)(action % 4);
  switch (action / 4 % 6) {
  case 1:
    arrive(end, CW_PEER_CONNECTED, peer, NULL);
    break;
  case 2:
    arrive(end, CW_PEER_GONE, peer, NULL);
    break;
  case 3:
    arrive(end, CW_PEER_SENT, peer, g_bytes_ref(bytes));
    break;
  case 4: /* gets in as an honest guest would */
    arrive(end, CW_PEER_CONNECTED, peer, NULL);
    say(end, peer, cw_greeting_new(CW_MESSAGE_ANSWER, (uint8_t[CW_CHALLENGE_BYTES]){0}));
    cw_host_listen(game->host, 0);
    say(end, peer, cw_message_new(CW_MESSAGE_READY, NULL));
    break;
  case 5:
    say(end, peer, cw_message_new(CW_MESSAGE_COMMANDS, bytes));
    break;
  default:
    break;
  }
}

/* Whatever the others send, the honest guest stays in the game and misses no snapshot. */
bool cw_fuzz_host(GBytes *bytes) {
  Game game;
  game_init(&game);
  CwWireReader script = cw_wire_reader(bytes);
  for (int tick = 0; tick < TICKS; tick++) {
    unsigned action = 0;
    g_autoptr(GBytes) step = take_step(&script, &action);
    act_as_stranger(&game, action, step);
    game_tick(&game);
  }
  g_assert_cmpint(game.guest->stage, ==, CW_GUEST_PLAYING);
  g_assert_cmpuint(game.guest->run->client->snapshot + CW_REMOTE_STRIDE, >, TICKS);
  bool has_let_in = cw_host_scoreboard(game.host)->scores->len > 2;
  game_clear(&game);
  return has_let_in;
}

/* It changes the last message on its way to the guest, from the place in the action's upper bits
 * on, or adds one. */
static void act_as_forger(Game *game, unsigned action, GBytes *bytes) {
  GArray *events = game->ends[1].events;
  size_t size = 0;
  const uint8_t *data = g_bytes_get_data(bytes, &size);
  if (action % 4 == 1)
    arrive(&game->ends[1], CW_PEER_SENT, 0, g_bytes_ref(bytes));
  if (action % 4 < 2 || events->len == 0)
    return;
  GBytes **last = &g_array_index(events, CwPeerEvent, events->len - 1).message;
  GByteArray *message = g_bytes_unref_to_array(*last);
  /* What is added at the very end of a report is read as more events. */
  guint place = action / 4 == UINT8_MAX / 4 ? message->len : action / 4;
  if (action % 4 == 2)
    g_byte_array_append(g_byte_array_set_size(message, MIN(place, message->len)), data,
                        (guint)size);
  for (size_t i = 0; action % 4 == 3 && i < size && place + i < message->len; i++)
    message->data[place + i] ^= data[i];
  *last = g_byte_array_free_to_bytes(message);
}

typedef struct {
  CwAnimator *animator;
  CwPlayerAnimator *players;
  CwParticles *particles;
} View;

/* As the editor would. */
static void show(const View *view, const CwClient *client, double time) {
  CW_EACH_RECORD (CwEvent, event, client->events) {
    cw_animator_hear(view->animator, event, time);
    cw_player_animator_hear(view->players, event, time);
    cw_particles_hear(view->particles, event);
    cw_event_sound(client->arena->level->catalog, event, client->actors);
  }
  CwCamera camera = cw_camera_default(640, 480);
  g_autoptr(GArray) instances = g_array_new(FALSE, FALSE, sizeof(CwMeshInstance));
  g_autoptr(CwDebugDraw) drawing = cw_debug_draw_new();
  CwAnimatorFrame frame = {client->arena, client->actors, &camera, time, instances, drawing};
  cw_animator_show(view->animator, &frame);
  cw_player_animator_show(
      view->players, &frame,
      &(CwPlayerPose){&client->player, 0, client->player.body.at, cw_client_aim(client)});
  cw_particles_advance(view->particles, TICK);
}

bool cw_fuzz_guest(GBytes *bytes) {
  Game game;
  game_init(&game);
  View view = {cw_animator_new(), cw_player_animator_new(CW_FIRST_PLAYER - 1),
               cw_particles_new(shared_arena()->level)};
  CwWireReader script = cw_wire_reader(bytes);
  for (int tick = 0; tick < TICKS && game.guest->stage != CW_GUEST_GONE; tick++) {
    unsigned action = 0;
    g_autoptr(GBytes) step = take_step(&script, &action);
    act_as_forger(&game, action, step);
    game_tick(&game);
    if (game.guest->run)
      show(&view, game.guest->run->client, tick * TICK);
  }
  bool has_played = game.guest->stage == CW_GUEST_PLAYING && game.guest->run->shots > 0;
  cw_animator_free(view.animator);
  cw_player_animator_free(view.players);
  cw_particles_free(view.particles);
  game_clear(&game);
  return has_played;
}
