#include "net/client.h"

#include "net/motion.h"
#include "sim/weapons/shot.h"

#define LONGEST_BUFFER 12
#define CALM_TICKS 180

/* A remote client keeps far enough behind to go on when one snapshot is lost. */
static int shortest_buffer(const CwClient *client) {
  return client->is_remote ? 2 * CW_REMOTE_STRIDE - 1 : 0;
}

static CwClient *client_new(const CwArena *arena, GBytes *welcome, bool is_remote) {
  CwClient *client = g_new0(CwClient, 1);
  client->arena = cw_arena_ref(arena);
  client->actors = g_array_new(FALSE, FALSE, sizeof(CwActor));
  client->events = cw_events_new();
  client->live = cw_live_level_new();
  client->is_remote = is_remote;
  client->buffer = shortest_buffer(client);
  cw_client_receive(client, welcome);
  if (client->snapshot)
    cw_client_look(client);
  else
    g_clear_pointer(&client, cw_client_free);
  return client;
}

CwClient *cw_client_new(const CwArena *arena, GBytes *welcome) {
  return client_new(arena, welcome, false);
}

CwClient *cw_client_new_remote(const CwArena *arena, GBytes *welcome) {
  return client_new(arena, welcome, true);
}

void cw_client_free(CwClient *client) {
  cw_arena_unref(client->arena);
  g_array_unref(client->actors);
  g_array_unref(client->events);
  cw_live_level_free(client->live);
  cw_history_clear(&client->history);
  g_free(client);
}

CwScene cw_client_scene(const CwClient *client) {
  return cw_live_scene(client->live, client->arena, client->actors);
}

static CwClientTick *tick_of(const CwClient *client, uint32_t command) {
  return (CwClientTick *)&client->ticks[command % CW_COMMAND_WINDOW];
}

static bool is_kept(const CwClient *client, uint32_t command) {
  return command <= client->sent && client->sent - command < CW_COMMAND_WINDOW;
}

static uint32_t first_unacknowledged(const CwClient *client) {
  return is_kept(client, client->done + 1) || client->done == client->sent
             ? client->done + 1
             : client->sent - CW_COMMAND_WINDOW + 1;
}

/* Starts from the server's player and repeats what the server has yet to do, telling of nothing. */
static void replay(CwClient *client) {
  client->player = cw_history_find(&client->history, client->snapshot)->player;
  if (is_kept(client, client->done))
    tick_of(client, client->done)->after = client->player;
  for (uint32_t command = first_unacknowledged(client); client->predicts && command <= client->sent;
       command++) {
    CwClientTick *tick = tick_of(client, command);
    g_autoptr(GArray) seen = cw_history_view(&client->history, tick->command.window);
    CwScene scene = cw_live_scene(client->live, client->arena, seen ? seen : client->actors);
    cw_player_step(&client->player, &scene, tick->command.input, NULL);
    tick->after = client->player;
  }
}

void cw_client_tick(CwClient *client, CwInput input, bool predict) {
  g_array_set_size(client->events, 0);
  input = cw_input_limited(input);
  if (predict != client->predicts) {
    client->predicts = predict;
    replay(client);
  }
  CwScene scene = cw_client_scene(client);
  if (predict)
    cw_player_step(&client->player, &scene, input, client->events);
  uint32_t digest =
      cw_shot_digest((const CwEvent *)(void *)client->events->data, client->events->len);
  *tick_of(client, ++client->sent) =
      (CwClientTick){{input, client->window, predict}, client->player, digest};
}

CwMuzzle cw_client_aim(const CwClient *client) {
  CwMuzzle aim = cw_player_muzzle(&client->player, client->arena);
  if (client->predicts || client->player.health <= 0)
    return aim;
  for (uint32_t command = first_unacknowledged(client); command <= client->sent; command++) {
    const CwInput *input = &tick_of(client, command)->command.input;
    aim.yaw += input->turn;
    aim.pitch = CLAMP(aim.pitch + input->look, -CW_STEEPEST_LOOK, CW_STEEPEST_LOOK);
  }
  return aim;
}

GBytes *cw_client_report(const CwClient *client) {
  GByteArray *message = g_byte_array_new();
  cw_wire_put(message, client->snapshot);
  cw_wire_put(message, client->reliable);
  cw_wire_put(message, first_unacknowledged(client));
  const CwCommand *before = &(CwCommand){0};
  for (uint32_t command = first_unacknowledged(client); command <= client->sent; command++) {
    cw_wire_put_command(message, before, &tick_of(client, command)->command);
    before = &tick_of(client, command)->command;
  }
  return g_byte_array_free_to_bytes(message);
}

static void heed(CwClient *client, const CwReliableEvent *item) {
  if (item->command && is_kept(client, item->command)) {
    CwClientTick *tick = tick_of(client, item->command);
    client->mispredicted_shots += tick->digest != item->digest;
    tick->digest = 0;
  } else if (!item->command && item->event.kind == CW_EVENT_SHOT) {
    CwActor player = cw_player_actor(&client->player, client->arena);
    CwScene scene = cw_client_scene(client);
    scene.players = &player;
    scene.player_count = 1;
    cw_shoot_again(&scene, &item->event, client->events);
  } else if (!item->command) {
    cw_events_add(client->events, item->event);
  }
}

/* True if the server has no more of them. */
static bool take_events(CwClient *client, CwWireReader *reader) {
  uint64_t number = cw_wire_take(reader), total = number + cw_wire_take(reader);
  CwEventCoder coder = {client->is_remote};
  while (reader->next < reader->end && !reader->failed) {
    CwReliableEvent item = cw_wire_take_event(reader, &coder, client->arena,
                                              cw_history_find(&client->history, client->snapshot));
    if (number++ == client->reliable && !reader->failed) {
      client->reliable++;
      heed(client, &item);
    }
  }
  return client->reliable == total;
}

/* A shot that was shown and got no verdict was never fired. */
static void count_unfired(CwClient *client) {
  for (; client->judged < client->done; client->judged++)
    if (is_kept(client, client->judged + 1))
      client->mispredicted_shots += tick_of(client, client->judged + 1)->digest != 0;
}

/* Health and keys are the server's to say, so a change in them is news, and no error of the
 * client's. */
static void reconcile(CwClient *client, const CwPlayer *truth) {
  CwPlayer predicted = tick_of(client, client->done)->after;
  bool comparable = client->predicts && is_kept(client, client->done);
  if (comparable && !cw_layout_changes(cw_player_layout, &predicted, truth))
    return;
  predicted.health = truth->health;
  predicted.keys = truth->keys;
  client->corrections += comparable && cw_layout_changes(cw_player_layout, &predicted, truth);
  replay(client);
}

static CwSnapshot take_snapshot(const CwClient *client, CwWireReader *reader,
                                const CwSnapshot *base, uint32_t number) {
  if (!client->is_remote || !base)
    return cw_wire_take_snapshot(reader, client->arena, base, number);
  g_autoptr(GArray) moved = cw_wire_take_motion(reader, base->actors);
  return cw_wire_take_snapshot(reader, client->arena, &(CwSnapshot){0, base->player, moved},
                               number);
}

void cw_client_receive(CwClient *client, GBytes *message) {
  CwWireReader reader = cw_wire_reader(message);
  uint32_t number = (uint32_t)cw_wire_take(&reader), base_number = (uint32_t)cw_wire_take(&reader),
           done = (uint32_t)cw_wire_take(&reader);
  const CwSnapshot *base = cw_history_find(&client->history, base_number);
  if (number == 0 || (base_number && !base) || number + CW_SNAPSHOT_WINDOW / 2 < client->snapshot ||
      done > client->sent)
    return;
  CwSnapshot snapshot = take_snapshot(client, &reader, base, number);
  if (reader.failed || (client->snapshot && snapshot.player.id != client->player.id)) {
    g_array_unref(snapshot.actors);
    return;
  }
  cw_history_add(&client->history, &snapshot);
  /* One that was overtaken only helps to move the actors smoothly. */
  if (number <= client->snapshot)
    return;
  client->snapshot = number;
  client->done = done;
  reconcile(client, &snapshot.player);
  if (take_events(client, &reader))
    count_unfired(client);
}

/* The window stays as far behind the latest snapshot as it must to move on in every tick. */
static uint32_t next_window(CwClient *client) {
  uint32_t tick = client->window.tick + 1;
  if (tick > client->snapshot) {
    client->buffer = MIN(client->buffer + 1, shortest_buffer(client) + LONGEST_BUFFER);
    client->calm = 0;
    return client->snapshot;
  }
  if (++client->calm >= CALM_TICKS) {
    client->buffer = MAX(client->buffer - 1, shortest_buffer(client));
    client->calm = 0;
  }
  return client->snapshot - tick > (uint32_t)client->buffer
             ? client->snapshot - (uint32_t)client->buffer
             : tick;
}

void cw_client_look(CwClient *client) {
  uint32_t tick = next_window(client);
  CwInterpolationWindow window = {tick, tick, tick};
  /* The search ends with the history, however far a message says that the server has got. */
  uint32_t oldest = MAX(client->window.from, tick - MIN(tick, CW_SNAPSHOT_WINDOW));
  while (window.to < client->snapshot && !cw_history_find(&client->history, window.to))
    window.to++;
  while (window.from > oldest && !cw_history_find(&client->history, window.from))
    window.from--;
  if (!cw_history_find(&client->history, window.from))
    window.from = window.tick = window.to;
  client->window = window;
  g_array_unref(client->actors);
  client->actors = cw_history_view(&client->history, window);
}
