/* A host with guests, honest and not. */
#include "formats/archive.h"
#include "formats/package.h"
#include "online/party.h"
#include "sim/fixture.h"

#include <enet/enet.h>

#define SPEED 5.0 /* the player's, in metres a second */

static Party *yard_party(const char *password) {
  static GBytes *package;
  if (!package) {
    g_autoptr(CwLevel) level = yard_new(cw_grid(CW_GRID_SQUARE, 4), 24);
    package = cw_package_format(level, NULL, NULL);
  }
  return party_new(package, cw_setup_default(), password);
}

static const CwScore *score_of(const CwScoreboard *board, int number) {
  g_assert_cmpint(number, <=, board->scores->len);
  return &g_array_index(board->scores, CwScore, number - 1);
}

static const CwPlayer *player_of(const Party *party, const CwGuest *guest) {
  return cw_sim_player(cw_server_sim(party->server), guest->run->client->player.id);
}

static void assert_sent_away(Party *party, CwGuest *guest, CwParting parting) {
  party_await(party, guest, CW_GUEST_GONE);
  g_assert_nonnull(guest->error);
  g_assert_cmpstr(guest->error->message, ==, cw_parting_text(parting));
}

static int count_of(const GArray *events, CwEventKind kind, CwActorId actor) {
  int count = 0;
  CW_EACH_RECORD (CwEvent, event, events)
    count += event->kind == (int)kind && event->actor == actor;
  return count;
}

/* Whatever is lost on the way, each step and shot is heard once. */
static void test_each_sees_and_hears_the_other(void) {
  g_autoptr(Party) party = yard_party(NULL);
  party->channel = (CwChannelSettings){200, 30, 0.3, true};
  g_autoptr(CwGuest) watcher = party_join(party, NULL);
  party_hold(party, NULL, 0.5);
  g_autoptr(CwGuest) walker = party_join(party, NULL);
  const CwPlayer *truth = player_of(party, walker);
  CwVec3 start = truth->body.at;
  g_assert_cmpfloat(cw_distance(start, player_of(party, watcher)->body.at), >=, 0.8);
  int heard[2] = {0}, made[2] = {0};
  for (int tick = 0; tick < 6 * CW_TICK_RATE; tick++) {
    CwInput input = {1, .look = 0.25F, .fire = true};
    party_tick(party, (CwInput[]){{0}, tick < 3 * CW_TICK_RATE ? input : (CwInput){0}});
    for (int i = 0; i < 2; i++) {
      CwEventKind kind = i == 0 ? CW_EVENT_SHOT : CW_EVENT_FOOTSTEP;
      heard[i] += count_of(watcher->run->client->events, kind, truth->id);
      made[i] += count_of(cw_server_sim(party->server)->events, kind, truth->id);
    }
  }
  g_assert_cmpint(made[0], >, 1);
  g_assert_cmpint(made[1], ==, (int)(3 * SPEED / party->arena->rules.stride));
  g_assert_cmpmem(heard, sizeof heard, made, sizeof made);
  g_assert_cmpint(score_of(&watcher->board, 2)->shots, ==, made[0]);
  g_assert_cmpuint(walker->run->client->mispredicted_shots, ==, 0);
  g_assert_cmpuint(walker->run->client->corrections, ==, 0);
  CwPlayer seen =
      cw_other_player(cw_actor_in(watcher->run->client->actors, truth->id), party->arena);
  g_assert_cmpfloat(cw_distance(seen.body.at, cw_add(start, cw_vec3(0, 0, -3 * SPEED))), <, 0.01);
  g_assert_cmpfloat(seen.pitch, ==, 45);
  g_assert_cmpstr(seen.slots[0].weapon, ==, "shotgun");
}

static void test_a_late_guest_sees_the_swarm_as_it_is(void) {
  g_autoptr(CwLevel) level = yard_new(cw_grid(CW_GRID_SQUARE, 4), 24);
  cw_test_place(level, "{'type': 'spawner', 'at': [0, 0, -14], 'count': 20, 'radius': 4}");
  CwSetup setup = cw_setup_default();
  setup.invulnerable = true;
  g_autoptr(GBytes) package = cw_package_format(level, NULL, NULL);
  g_autoptr(Party) party = party_new(package, setup, NULL);
  g_autoptr(CwGuest) first = party_join(party, NULL);
  party->channel = (CwChannelSettings){200, 30, 0.2, true};
  const CwInput inputs[] = {{.fire = true}, {.right = 1, .turn = 1, .fire = true}};
  party_hold(party, inputs, 2);
  g_autoptr(CwGuest) late = party_join(party, NULL);
  const CwSim *sim = cw_server_sim(party->server);
  g_autoptr(GPtrArray) past = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  g_ptr_array_add(past, g_array_copy(sim->actors));
  for (uint32_t joined = sim->tick; sim->tick < joined + 4 * CW_TICK_RATE;) {
    party_tick(party, inputs);
    g_ptr_array_add(past, g_array_copy(sim->actors));
    const CwClient *client = late->run->client;
    const GArray *seen = cw_history_find(&client->history, client->snapshot)->actors,
                 *real = past->pdata[client->snapshot - 1 - joined];
    g_assert_cmpuint(seen->len, ==, 20 + 1);
    CW_EACH_RECORD (CwActor, npc, real) {
      const CwActor *shown = cw_actor_in(seen, npc->id);
      g_assert_cmpfloat(cw_distance(shown->at, npc->at), <, sqrt(3) * 0.0106);
      g_assert_cmpfloat(fabs((double)shown->yaw - npc->yaw), <=, 1);
      g_assert_true(shown->state == npc->state && shown->health == npc->health);
    }
  }
  g_assert_cmpint(count_npcs(sim, CW_NPC_DEAD), >, 0);
  g_assert_cmpuint(late->run->shots, >, 2);
  g_assert_cmpuint(first->run->client->mispredicted_shots + late->run->client->mispredicted_shots,
                   ==, 0);
}

static void test_seats(void) {
  g_autoptr(Party) party = yard_party(NULL);
  CwGuest *guests[CW_MOST_GUESTS];
  for (int i = 0; i < CW_MOST_GUESTS; i++) {
    guests[i] = party_join(party, NULL);
    for (int j = 0; j < i; j++)
      g_assert_cmpfloat(
          cw_distance(player_of(party, guests[i])->body.at, player_of(party, guests[j])->body.at),
          >=, 0.8);
  }
  g_autoptr(CwGuest) ninth = party_knock(party, NULL);
  assert_sent_away(party, ninth, CW_PARTING_FULL);

  /* What was still on its way when it left counts too. */
  party->channel.latency = 400;
  party_hold(party, (CwInput[CW_MOST_GUESTS]){{.jump = true, .look = 5, .fire = true}}, 0.1);
  cw_guest_leave(guests[0]);
  party_hold(party, NULL, 1);
  party_await(party, guests[0], CW_GUEST_GONE);
  g_assert_no_error(guests[0]->error);
  g_assert_cmpfloat(
      cw_distance(score_of(&guests[0]->board, 1)->at, guests[0]->run->client->player.body.at), <,
      0.001);
  g_assert_cmpuint(guests[1]->run->client->actors->len, ==, CW_MOST_GUESTS - 2);

  g_autoptr(CwGuest) next = party_join(party, NULL);
  g_assert_cmpint(next->number, ==, CW_MOST_GUESTS + 1);
  g_assert_cmpint(score_of(&next->board, 1)->shots, ==, 1);
  g_assert_false(score_of(&next->board, 1)->is_present);
  g_clear_pointer(&party->host, cw_host_free);
  for (int i = 0; i < CW_MOST_GUESTS; i++) {
    party_await(party, guests[i], CW_GUEST_GONE);
    g_assert_no_error(guests[i]->error);
    cw_guest_free(guests[i]);
  }
}

static void test_silence(void) {
  g_autoptr(Party) party = yard_party(NULL);
  g_autoptr(CwGuest) steady = party_join(party, NULL), silent = party_join(party, NULL);
  const CwScoreboard *board = cw_host_scoreboard(party->host);
  g_ptr_array_remove(party->guests, silent);
  /* A host that has stalled blames no one. */
  cw_host_listen(party->host, 10 * PARTY_TIMEOUT);
  party_hold(party, NULL, PARTY_TIMEOUT - 0.5);
  g_assert_cmpint(cw_scoreboard_count_present(board), ==, 2);
  party_hold(party, NULL, 0.6);
  g_assert_true(score_of(board, 1)->is_present && !score_of(board, 2)->is_present);
  assert_sent_away(party, silent, CW_PARTING_SILENT);
  for (int tick = 0; tick < (PARTY_TIMEOUT + 0.1) * CW_TICK_RATE; tick++)
    cw_guest_listen(steady, PARTY_TICK);
  cw_test_assert_error_says(&steady->error, "nothing was heard from the host for 2 s");
}

static void test_password(void) {
  g_autoptr(Party) party = yard_party("open sesame");
  g_autoptr(CwGuest) none = party_knock(party, NULL), wrong = party_knock(party, "open sesam");
  assert_sent_away(party, none, CW_PARTING_PASSWORD);
  assert_sent_away(party, wrong, CW_PARTING_PASSWORD);
  g_assert_cmpuint(none->package->len + wrong->package->len, ==, 0);
  g_autoptr(CwGuest) right = party_join(party, "open sesame");
  g_assert_cmpint(right->number, ==, 1);

  /* From `head -c 32 /dev/zero | openssl dgst -sha256 -hmac key`. */
  uint8_t answer[CW_CHALLENGE_BYTES];
  cw_answer_challenge("key", (uint8_t[CW_CHALLENGE_BYTES]){0}, answer);
  g_assert_cmpmem(answer, 8, "\xf7\xce\x44\x35\x54\xb6\x2f\x0a", 8);
}

static void send_raw(CwGuest *guest, CwMessageKind kind, size_t size) {
  g_autoptr(GByteArray) message =
      g_byte_array_set_size(cw_message_new(kind, NULL), 1 + (guint)size);
  memset(message->data + 1, 0xff, size);
  guest->transport->send(guest->transport, 0, message, true);
}

/* The first message that a bare connection gets after it has sent `said`, which may be NULL. */
static GBytes *hear_after(Party *party, CwTransport *transport, GByteArray *said) {
  if (said)
    transport->send(transport, 0, said, true);
  CwPeerEvent event = {0};
  while (!transport->next(transport, &event) || !event.message) {
    cw_host_listen(party->host, 0);
    transport->wait(transport, 0.001);
  }
  return event.message;
}

static void test_strangers(void) {
  g_autoptr(Party) party = yard_party("secret");
  static const CwParting partings[] = {CW_PARTING_NONSENSE, CW_PARTING_VERSION,
                                       CW_PARTING_PASSWORD};
  uint8_t challenge[CW_CHALLENGE_BYTES] = {0}, overheard[CW_CHALLENGE_BYTES];
  for (size_t i = 0; i < G_N_ELEMENTS(partings); i++) {
    /* It answers the challenge of the connection before. */
    cw_answer_challenge("secret", challenge, overheard);
    CwTransport *transport = cw_udp_connect(party->address, NULL);
    g_autoptr(GBytes) greeting = hear_after(party, transport, NULL);
    CwWireReader reader = cw_wire_reader(greeting);
    g_assert_cmpuint(cw_wire_take(&reader), ==, CW_MESSAGE_CHALLENGE);
    g_free(cw_wire_take_greeting(&reader, challenge));
    g_autoptr(GByteArray) said =
        cw_greeting_new(i == 0 ? CW_MESSAGE_READY : CW_MESSAGE_ANSWER, overheard);
    said->data[1] += partings[i] == CW_PARTING_VERSION;
    g_autoptr(GBytes) reply = hear_after(party, transport, said);
    const uint8_t expected[] = {CW_MESSAGE_GOODBYE, partings[i]};
    g_assert_cmpmem(g_bytes_get_data(reply, NULL), g_bytes_get_size(reply), expected,
                    sizeof expected);
    transport->free(transport);
  }
  g_assert_cmpuint(cw_host_scoreboard(party->host)->scores->len, ==, 0);
}

/* Why the host sends away one who says a kilobyte of nonsense, in datagrams of some size. */
static int parting_after_fragments(Party *party, enet_uint32 mtu) {
  ENetAddress address = {
      .port = (enet_uint16)g_ascii_strtoull(strchr(party->address, ':') + 1, NULL, 10)};
  enet_address_set_host_ip(&address, CW_LOOPBACK);
  ENetHost *own = enet_host_create(NULL, 1, 2, 0, 0);
  ENetPeer *peer = enet_host_connect(own, &address, 2, 0);
  enet_peer_timeout(peer, 0, INT32_MAX, INT32_MAX);
  int parting = -1;
  for (double step = 0; parting < 0;) {
    ENetEvent event;
    cw_host_listen(party->host, step);
    if (enet_host_service(own, &event, 1) <= 0 || event.type != ENET_EVENT_TYPE_RECEIVE)
      continue;
    if (event.packet->data[0] == CW_MESSAGE_GOODBYE)
      parting = event.packet->data[1];
    enet_packet_destroy(event.packet);
    peer->mtu = mtu;
    enet_peer_send(peer, 0,
                   enet_packet_create((uint8_t[1000]){0}, 1000, ENET_PACKET_FLAG_RELIABLE));
    enet_host_flush(own);
    step = PARTY_TIMEOUT / 50;
  }
  enet_host_destroy(own);
  return parting;
}

static void test_slivers_are_dropped(void) {
  g_autoptr(Party) party = yard_party(NULL);
  g_assert_cmpint(parting_after_fragments(party, ENET_PROTOCOL_MINIMUM_MTU), ==,
                  CW_PARTING_NONSENSE);
  g_assert_cmpint(parting_after_fragments(party, 64), ==, CW_PARTING_SILENT);
}

static void test_bad_guests_disturb_no_one(void) {
  g_autoptr(Party) party = yard_party(NULL);
  party->channel.latency = 100;
  g_autoptr(CwGuest) good = party_join(party, NULL), large = party_join(party, NULL),
                     flood = party_join(party, NULL), liar = party_join(party, NULL),
                     hasty = party_join(party, NULL), idle = party_knock(party, NULL);
  CwVec3 hasty_start = player_of(party, hasty)->body.at;
  send_raw(large, CW_MESSAGE_COMMANDS, CW_MAX_GUEST_MESSAGE);
  send_raw(liar, CW_MESSAGE_SCORES, 20);
  for (int i = 0; i < 3000; i++)
    send_raw(flood, CW_MESSAGE_COMMANDS, 3);
  const CwInput inputs[] = {{.forward = 1}, {0}, {0}, {0}, {.forward = -1}};
  for (int tick = 0; tick < 2 * CW_TICK_RATE; tick++) {
    for (int i = 0; i < 2; i++)
      cw_guest_tick(hasty, inputs[4], party->channel);
    party_tick(party, inputs);
  }
  g_assert_cmpfloat(cw_distance(player_of(party, hasty)->body.at, hasty_start), <=,
                    2 * SPEED * 1.02);
  party_hold(party, NULL, 0.5);
  assert_sent_away(party, large, CW_PARTING_FLOOD);
  assert_sent_away(party, flood, CW_PARTING_FLOOD);
  assert_sent_away(party, liar, CW_PARTING_NONSENSE);
  g_assert_cmpint(idle->stage, ==, CW_GUEST_FETCHED);
  g_assert_cmpfloat(cw_distance(player_of(party, good)->body.at, cw_vec3(0, 0, -2 * SPEED)), <,
                    0.001);
  g_assert_cmpuint(good->run->client->corrections, ==, 0);
}

/* A guest keeps its pace, and loses no input, when the host manages only a third of its ticks. */
static void test_a_slow_host(void) {
  g_autoptr(Party) party = yard_party(NULL);
  g_autoptr(CwGuest) guest = party_join(party, NULL);
  for (int tick = 0; tick < 4 * CW_TICK_RATE; tick++) {
    cw_guest_listen(guest, PARTY_TICK);
    cw_guest_tick(guest, (CwInput){.forward = tick < 3 * CW_TICK_RATE}, party->channel);
    cw_host_listen(party->host, PARTY_TICK);
    if (tick % 3 > 0)
      continue;
    cw_server_tick(party->server, true);
    cw_host_report(party->host);
  }
  g_assert_cmpfloat(cw_distance(player_of(party, guest)->body.at, cw_vec3(0, 0, -3 * SPEED)), <,
                    0.001);
  g_assert_cmpuint(guest->run->client->corrections, ==, 0);
}

static void test_the_level_is_checked(void) {
  g_autoptr(CwLevel) level = yard_new(cw_grid(CW_GRID_SQUARE, 4), 8);
  g_autoptr(GBytes) good = cw_package_format(level, NULL, NULL);
  g_autoptr(CwArchive) archive = cw_archive_open(good, "good", NULL);
  g_autoptr(GTree) entries = cw_archive_entries_new(), assets = cw_archive_entries_new();
  for (size_t i = 0; i < cw_archive_count(archive); i++)
    g_tree_insert(entries, g_strdup(cw_archive_name(archive, i)),
                  cw_archive_read(archive, cw_archive_name(archive, i), NULL));
  g_tree_insert(entries, g_strdup("level.cwlevel"), g_bytes_new_static("other", 5));
  g_autoptr(GBytes) forged = cw_archive_format(entries, (CwArchiveOptions){0}, NULL);
  GError *error = NULL;
  g_assert_null(cw_sent_level_open(forged, "there:1", NULL, cw_setup_default(), &error));
  cw_test_assert_error_says(&error, "there:1: level.cwlevel: the file doesn't match its checksum");

  /* It can't make the guest read a file, even one that is there. */
  g_autoptr(GBytes) sharing = cw_package_format(level, &(CwPackageOptions){.shared = assets}, NULL),
                    shared = cw_archive_format(assets, (CwArchiveOptions){0}, NULL);
  g_autofree char *beside = cw_test_path(CW_SHARED_ARCHIVE), *name = cw_test_path("there");
  g_assert_true(g_file_set_contents(beside, g_bytes_get_data(shared, NULL),
                                    (gssize)g_bytes_get_size(shared), NULL));
  g_assert_null(cw_sent_level_open(sharing, name, NULL, cw_setup_default(), &error));
  cw_test_assert_error_says(&error, "\"shared\"");
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/together/each-sees-and-hears-the-other", test_each_sees_and_hears_the_other);
  g_test_add_func("/together/a-late-guest-sees-the-swarm-as-it-is",
                  test_a_late_guest_sees_the_swarm_as_it_is);
  g_test_add_func("/together/seats", test_seats);
  g_test_add_func("/together/silence", test_silence);
  g_test_add_func("/together/password", test_password);
  g_test_add_func("/together/strangers", test_strangers);
  g_test_add_func("/together/bad-guests-disturb-no-one", test_bad_guests_disturb_no_one);
  g_test_add_func("/together/slivers-are-dropped", test_slivers_are_dropped);
  g_test_add_func("/together/a-slow-host", test_a_slow_host);
  g_test_add_func("/together/the-level-is-checked", test_the_level_is_checked);
  return g_test_run();
}
