#include "net/local_run.h"

#include "sim/logic/pushing.h"

CwLocalRun *cw_local_run_new(const CwLevel *level, const CwSetup *setup, GError **error) {
  CwArena *arena = cw_arena_new(level, setup, error);
  return arena ? cw_local_run_in(arena) : NULL;
}

CwLocalRun *cw_local_run_of(CwClient *client) {
  const CwSetup *setup = &client->arena->setup;
  CwLocalRun *run = g_new(CwLocalRun, 1);
  *run = (CwLocalRun){.arena = cw_arena_ref(client->arena),
                      .client = client,
                      .up = cw_channel_new(setup->seed),
                      .down = cw_channel_new(~setup->seed),
                      .recording = cw_recording_new(setup, (CwChannelSettings){.predict = true}),
                      .impacts = g_hash_table_new(NULL, NULL),
                      .footsteps = g_hash_table_new(NULL, NULL)};
  return run;
}

CwLocalRun *cw_local_run_in(CwArena *arena) {
  CwServer *server = cw_server_new(arena);
  CwConnection *connection = cw_server_join(server);
  g_autoptr(GBytes) welcome = cw_server_report(connection);
  CwLocalRun *run = cw_local_run_of(cw_client_new(arena, welcome));
  cw_arena_unref(arena);
  run->server = server;
  run->connection = connection;
  g_autoptr(GBytes) answer = cw_client_report(run->client);
  cw_server_receive(connection, answer);
  return run;
}

void cw_local_run_free(CwLocalRun *run) {
  if (!run)
    return;
  cw_client_free(run->client);
  g_clear_pointer(&run->server, cw_server_free);
  cw_channel_free(run->up);
  cw_channel_free(run->down);
  cw_recording_free(run->recording);
  g_hash_table_unref(run->impacts);
  g_hash_table_unref(run->footsteps);
  cw_arena_unref(run->arena);
  g_free(run);
}

static void count(GHashTable *counts, const char *name) {
  g_hash_table_insert(counts, (char *)name,
                      GSIZE_TO_POINTER(GPOINTER_TO_SIZE(g_hash_table_lookup(counts, name)) + 1));
}

static void count_events(CwLocalRun *run) {
  const GArray *events = run->client->events;
  for (guint i = 0; i < events->len; i++) {
    const CwEvent *event = &g_array_index(events, CwEvent, i);
    run->shots += event->kind == CW_EVENT_SHOT && event->actor == run->client->player.id;
    if (event->kind == CW_EVENT_IMPACT)
      count(run->impacts, event->name);
    if (event->kind == CW_EVENT_FOOTSTEP && event->actor == run->client->player.id)
      count(run->footsteps, event->name);
  }
}

double cw_local_run_begin_tick(CwLocalRun *run, CwInput input, CwChannelSettings channel) {
  double now = run->recording->ticks * run->arena->tick_seconds * 1000;
  cw_recording_add(run->recording, input, channel);
  cw_client_tick(run->client, input, channel.predict);
  cw_channel_send(run->up, channel, now, cw_client_report(run->client));
  return now;
}

void cw_local_run_end_tick(CwLocalRun *run, double now) {
  for (GBytes *message; (message = cw_channel_receive(run->down, now)); g_bytes_unref(message))
    cw_client_receive(run->client, message);
  cw_client_look(run->client);
  count_events(run);
}

void cw_local_run_tick(CwLocalRun *run, CwInput input, CwChannelSettings channel) {
  double now = cw_local_run_begin_tick(run, input, channel);
  for (GBytes *message; (message = cw_channel_receive(run->up, now)); g_bytes_unref(message))
    cw_server_receive(run->connection, message);
  cw_server_tick(run->server, true);
  cw_channel_send(run->down, channel, now, cw_server_report(run->connection));
  cw_local_run_end_tick(run, now);
}

void cw_local_run_settle(CwLocalRun *run) {
  g_array_set_size(run->client->events, 0);
  g_autoptr(GBytes) commands = cw_client_report(run->client);
  cw_server_receive(run->connection, commands);
  cw_server_tick(run->server, false);
  g_autoptr(GBytes) report = cw_server_report(run->connection);
  cw_client_receive(run->client, report);
  count_events(run);
}

const CwRecording *cw_local_run_recording(CwLocalRun *run) {
  CwRecording *recording = run->recording;
  recording->has_npcs = run->arena->roster->types->len > 0 && !run->arena->setup.surveyed;
  recording->has_pushes = cw_sim_has_pushed(cw_local_run_sim(run));
  g_snprintf(recording->state_hash, sizeof recording->state_hash, "%016" G_GINT64_MODIFIER "x",
             cw_sim_hash(cw_local_run_sim(run)));
  return recording;
}
