/* A server with several clients, and messages that no honest peer sends. */
#include "sim/fixture.h"

typedef struct {
  CwConnection *connection;
  CwClient *client;
} Peer;

static Peer join(CwServer *server) {
  CwConnection *connection = cw_server_join(server);
  g_autoptr(GBytes) welcome = cw_server_report(connection);
  return (Peer){connection, cw_client_new(cw_server_sim(server)->arena, welcome)};
}

static void send_input(Peer peer, CwInput input) {
  cw_client_tick(peer.client, input, true);
  g_autoptr(GBytes) message = cw_client_report(peer.client);
  cw_server_receive(peer.connection, message);
}

static void exchange(CwServer *server, const Peer *peers, const CwInput *inputs, int count) {
  for (int i = 0; i < count; i++)
    send_input(peers[i], inputs[i]);
  cw_server_tick(server, true);
  for (int i = 0; i < count; i++) {
    g_autoptr(GBytes) message = cw_server_report(peers[i].connection);
    cw_client_receive(peers[i].client, message);
    cw_client_look(peers[i].client);
  }
}

static void test_clients_see_each_other(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  g_autoptr(CwSim) alone = sim_new(level, cw_setup_default());
  CwServer *server = cw_server_new(alone->arena);
  const CwInput inputs[] = {{.forward = 1}, {.right = 1}, {.right = -1}}, still[3] = {{0}};
  Peer peers[3];
  for (int count = 1; count <= 3; count++) {
    peers[count - 1] = join(server);
    for (int i = 0; i < 40; i++)
      exchange(server, peers, inputs, count);
  }
  for (int i = 0; i < 60; i++)
    exchange(server, peers, still, 3);
  const CwSim *sim = cw_server_sim(server);
  for (int i = 0; i < 3; i++) {
    const CwClient *client = peers[i].client;
    g_assert_cmpfloat(cw_length(client->player.body.at), >, 2);
    g_assert_cmphex(
        cw_layout_changes(cw_player_layout, &client->player, cw_sim_player(sim, client->player.id)),
        ==, 0);
    g_assert_cmpuint(client->actors->len, ==, 2);
    CW_EACH_RECORD (CwActor, other, client->actors)
      g_assert_cmpfloat(cw_distance(other->at, cw_sim_player(sim, other->id)->body.at), <, 0.001);
  }
  cw_server_leave(peers[2].connection);
  for (int i = 0; i < 5; i++)
    exchange(server, peers, still, 2);
  g_assert_cmpuint(peers[0].client->actors->len, ==, 1);
  for (int i = 0; i < 3; i++)
    cw_client_free(peers[i].client);
  cw_server_free(server);
}

static void test_a_flood_of_commands_gains_nothing(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  g_autoptr(CwSim) honest = sim_new(level, cw_setup_default());
  CwServer *server = cw_server_new(honest->arena);
  Peer peer = join(server);
  CwInput input = {.forward = 1};
  for (int tick = 0; tick < 20; tick++) {
    for (int i = 0; i < 10; i++)
      send_input(peer, input);
    cw_server_tick(server, true);
    cw_sim_step(honest, &input);
  }
  g_assert_cmphex(cw_sim_hash(cw_server_sim(server)), ==, cw_sim_hash(honest));
  cw_client_free(peer.client);
  cw_server_free(server);
}

static GByteArray *message_with(const CwSim *sim, CwActor actor) {
  g_autoptr(GArray) actors = g_array_new(FALSE, FALSE, sizeof actor);
  g_array_append_val(actors, actor);
  GByteArray *message = g_byte_array_new();
  cw_wire_put_snapshot(message, NULL, &(CwSnapshot){1, *cw_first_player(sim), actors});
  return message;
}

static bool is_taken(const CwSim *sim, GByteArray *message) {
  g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(message);
  CwWireReader reader = cw_wire_reader(bytes);
  g_array_unref(cw_wire_take_snapshot(&reader, sim->arena, NULL, 1).actors);
  return !reader.failed;
}

static void test_snapshots_are_checked(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  cw_test_place(level, "{'type': 'door', 'at': [0, 0, 8], 'open': false}");
  g_autoptr(CwSim) sim = sim_new(level, cw_setup_default());
  const CwActor door = *cw_sim_actor(sim, 1);
  g_assert_true(is_taken(sim, message_with(sim, door)));
  CwActor bad[] = {door, door, door, door, door, door};
  bad[0].state = -1;
  bad[1].state = 2;
  bad[2].state = 0; /* the player start */
  bad[3].kind = CW_ACTOR_KINDS;
  bad[4].id = 7;
  bad[5].yaw = NAN;
  for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
    g_assert_false(is_taken(sim, message_with(sim, bad[i])));

  CwActor named = door;
  named.model = "never heard of";
  is_taken(sim, message_with(sim, named));
  g_assert_cmpuint(g_quark_try_string(named.model), ==, 0);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/server/clients-see-each-other", test_clients_see_each_other);
  g_test_add_func("/server/a-flood-of-commands-gains-nothing",
                  test_a_flood_of_commands_gains_nothing);
  g_test_add_func("/server/snapshots-are-checked", test_snapshots_are_checked);
  return g_test_run();
}
