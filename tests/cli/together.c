/* `serve` and `play --join`, as programs of their own and in real time. */
#include "support/program.h"

#include <signal.h>

/* However slow the machine is. */
#define PATIENT " --timeout 600"

static void make_yard(void) {
  cw_test_write_json("yard.jsonl",
                     "{'op': 'fill', 'rect': [-12,-12,12,12], 'top': 0, 'material': 'stone'}\n"
                     "{'op': 'place', 'type': 'player_start', 'at': [0,0,0]}");
  cw_value_unref(cw_test_cli(0, "new yard.cwlevel --grid square --cell 4"));
  cw_value_unref(cw_test_cli(0, "edit yard.cwlevel yard.jsonl"));
}

static GSubprocess *join(const char *address, const char *flags) {
  g_autofree char *arguments = g_strdup_printf("play --join %s %s" PATIENT, address, flags);
  return cw_test_cli_start(arguments);
}

static void expect(GSubprocess *server, const char *line) {
  g_autofree char *said = cw_test_cli_read_line(server);
  g_assert_cmpstr(said, ==, line);
}

static void test_a_game(void) {
  make_yard();
  cw_test_write_json("walk.jsonl", "{'time': 0, 'forward': 1, 'fire': true}");
  GSubprocess *server = cw_test_cli_start("serve yard.cwlevel --port 0 --password secret" PATIENT);
  g_autofree char *address = cw_test_cli_address(server);
  g_assert_true(g_str_has_prefix(address, "127.0.0.1:"));

  g_autoptr(CwValue) refused = cw_test_cli_finish(join(address, "--seconds 1"), 1);
  g_assert_nonnull(strstr(cw_value_get_text(refused, "error"), "password is wrong or missing"));
  expect(server, "Someone didn't get in: the password is wrong or missing");
  g_autofree char *again =
      g_strdup_printf("serve yard.cwlevel --port %s", strchr(address, ':') + 1);
  cw_test_cli_fails(1, again, "can't listen on 127.0.0.1:");

  g_autoptr(CwValue) walker =
      cw_test_cli_finish(join(address, "absent.cwlevel --password secret --seconds 0.6 --inputs "
                                       "walk.jsonl --latency 200 --loss 0.2"),
                         0);
  expect(server, "Player 1 has joined");
  expect(server, "Player 1 is gone: the player left");
  const CwValue *first = cw_value_item(cw_value_get(walker, "players"), 0);
  /* 5 m/s, and the shotgun's cycle is longer than that. */
  g_assert_cmpfloat(cw_distance(cw_value_get_point(first, "at"), cw_vec3(0, 0, -3)), <, 0.002);
  g_assert_cmpfloat(cw_value_get_number(first, "shots"), ==, 1);
  g_assert_cmpfloat(cw_value_get_number(first, "health"), ==, 100);

  g_setenv("CAUSEWAY_PASSWORD", "secret", true);
  GSubprocess *stayer = join(address, "--seconds 600");
  g_unsetenv("CAUSEWAY_PASSWORD");
  expect(server, "Player 2 has joined");
  /* A change to the file is no reason to serve it again. */
  cw_value_unref(cw_test_cli(0, "edit yard.cwlevel yard.jsonl"));
  g_subprocess_send_signal(server, SIGINT);
  g_autoptr(CwValue) served = cw_test_cli_finish(server, 0), stayed = cw_test_cli_finish(stayer, 0);
  const CwValue *players = cw_value_get(served, "players");
  g_assert_cmpuint(cw_value_count(players), ==, 2);
  g_assert_true(cw_value_equal(cw_value_item(players, 0), first));
  g_assert_true(cw_value_equal(players, cw_value_get(stayed, "players")));
  g_assert_nonnull(strstr(cw_value_text(cw_value_item(cw_value_get(stayed, "warnings"), 0)),
                          "the host ended the game"));
}

static void test_refusals(void) {
  make_yard();
  cw_test_cli_fails(2, "serve yard.cwlevel", "--port is missing");
  cw_test_cli_fails(2, "serve yard.cwlevel --port 0 --seconds 0 --listen 0.0.0.0",
                    "needs a password");
  cw_test_cli_fails(1, "serve absent.cwlevel --port 0", "absent.cwlevel");
  cw_test_cli_fails(1, "play --join 127.0.0.1 --seconds 1", "is not HOST:PORT");
  cw_test_cli_fails(2, "play --join 127.0.0.1 --seconds 1 --invulnerable",
                    "--invulnerable doesn't go");
  cw_test_cli_fails(2, "play --seconds 1", "expected MAP");
  cw_value_unref(cw_test_cli(0, "export yard.cwlevel -o yard.cwmap"));
  g_autoptr(CwValue) idle = cw_test_cli(0, "serve yard.cwmap --port 0 --seconds 0.05");
  g_assert_cmpint(cw_value_kind(cw_value_get(idle, "players")), ==, CW_VALUE_LIST);
  g_assert_cmpfloat(cw_value_get_number(idle, "ticks"), ==, 0);

  /* The port is the test's own, and nothing reads it. */
  g_autoptr(GSocket) deaf = g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_DATAGRAM, 0, NULL);
  g_autoptr(GSocketAddress) any = g_inet_socket_address_new_from_string("127.0.0.1", 0);
  g_assert_true(g_socket_bind(deaf, any, false, NULL));
  g_autoptr(GSocketAddress) bound = g_socket_get_local_address(deaf, NULL);
  g_autofree char *arguments =
      g_strdup_printf("play --join 127.0.0.1:%d --seconds 1 --timeout 0.5",
                      g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound)));
  cw_test_cli_fails(1, arguments, "no host answered within 0.5 s");
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_unsetenv("CAUSEWAY_PASSWORD");
  g_test_add_func("/together/a-game", test_a_game);
  g_test_add_func("/together/refusals", test_refusals);
  return g_test_run();
}
