#include "sim/session.h"

CwSession *cw_session_new(const CwLevel *level, const CwSetup *setup, GError **error) {
  CwArena *arena = cw_arena_new(level, setup, error);
  return arena ? cw_session_in(arena) : NULL;
}

CwSession *cw_session_in(CwArena *arena) {
  const CwSetup *setup = &arena->setup;
  CwServer *server = cw_server_new(arena);
  g_autoptr(GBytes) welcome = cw_server_report(server);
  CwSession *session = g_new(CwSession, 1);
  *session = (CwSession){.arena = arena,
                         .client = cw_client_new(arena, welcome),
                         .server = server,
                         .up = cw_link_new(setup->seed),
                         .down = cw_link_new(~setup->seed),
                         .recording = cw_recording_new(setup, (CwLinkSettings){.predict = true}),
                         .impacts = g_hash_table_new(NULL, NULL),
                         .footsteps = g_hash_table_new(NULL, NULL)};
  g_autoptr(GBytes) answer = cw_client_report(session->client);
  cw_server_receive(server, answer);
  return session;
}

void cw_session_free(CwSession *session) {
  if (!session)
    return;
  cw_client_free(session->client);
  cw_server_free(session->server);
  cw_link_free(session->up);
  cw_link_free(session->down);
  cw_recording_free(session->recording);
  g_hash_table_unref(session->impacts);
  g_hash_table_unref(session->footsteps);
  cw_arena_unref(session->arena);
  g_free(session);
}

static void count(GHashTable *counts, const char *name) {
  g_hash_table_insert(counts, (char *)name,
                      GSIZE_TO_POINTER(GPOINTER_TO_SIZE(g_hash_table_lookup(counts, name)) + 1));
}

static void count_events(CwSession *session) {
  const GArray *events = session->client->events;
  for (guint i = 0; i < events->len; i++) {
    const CwEvent *event = &g_array_index(events, CwEvent, i);
    session->shots += event->kind == CW_EVENT_SHOT && event->actor == CW_THE_PLAYER;
    if (event->kind == CW_EVENT_IMPACT)
      count(session->impacts, event->name);
    if (event->kind == CW_EVENT_FOOTSTEP && event->actor == CW_THE_PLAYER)
      count(session->footsteps, event->name);
  }
}

void cw_session_tick(CwSession *session, CwInput input, CwLinkSettings link) {
  double now = session->recording->ticks * session->arena->tick_seconds * 1000;
  cw_recording_add(session->recording, input, link);
  cw_client_tick(session->client, input, link.predict);
  cw_link_send(session->up, link, now, cw_client_report(session->client));
  for (GBytes *message; (message = cw_link_receive(session->up, now)); g_bytes_unref(message))
    cw_server_receive(session->server, message);
  cw_server_tick(session->server, true);
  cw_link_send(session->down, link, now, cw_server_report(session->server));
  for (GBytes *message; (message = cw_link_receive(session->down, now)); g_bytes_unref(message))
    cw_client_receive(session->client, message);
  cw_client_look(session->client);
  count_events(session);
}

void cw_session_settle(CwSession *session) {
  g_array_set_size(session->client->events, 0);
  g_autoptr(GBytes) commands = cw_client_report(session->client);
  cw_server_receive(session->server, commands);
  cw_server_tick(session->server, false);
  g_autoptr(GBytes) report = cw_server_report(session->server);
  cw_client_receive(session->client, report);
  count_events(session);
}

const CwRecording *cw_session_recording(CwSession *session) {
  CwRecording *recording = session->recording;
  g_snprintf(recording->state_hash, sizeof recording->state_hash, "%016" G_GINT64_MODIFIER "x",
             cw_sim_hash(cw_session_sim(session)));
  return recording;
}
