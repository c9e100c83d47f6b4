/* spread and play, run as a build script runs them. */
#include "support/program.h"

#include "base/file.h"

static CwValue *play_range(const char *flags) {
  g_autofree char *range = cw_test_source_path("samples/range.cwlevel"),
                  *quoted = g_shell_quote(range),
                  *arguments = g_strdup_printf("play %s %s", quoted, flags);
  return cw_test_cli(0, arguments);
}

static void test_play(void) {
  cw_test_write_json("moves.jsonl", "{'time': 0, 'right': 1, 'turn': 180}\n"
                                    "{'time': 4, 'forward': 1, 'fire': true}\n{'time': 5}\n");
  g_autoptr(CwValue) run =
      play_range("--seconds 6 --inputs moves.jsonl --latency 200 --loss 0.2 --record run.cwrun");
  CwVec3 at = cw_value_get_point(cw_value_get(run, "player"), "at");
  g_assert_cmpfloat(cw_distance(at, cw_vec3(0, 0, -5)), <, 0.001);
  g_assert_cmpfloat(cw_value_get_number(run, "ticks"), ==, 360);
  g_assert_cmpfloat(cw_value_get_number(run, "shots"), ==, 2);
  g_assert_cmpfloat(cw_value_get_number(run, "mispredicted_shots"), ==, 0);
  g_assert_cmpfloat(cw_value_get_number(cw_value_get(run, "impacts"), "wood_splinters"), >, 0);

  g_autoptr(CwValue) again = play_range("--inputs run.cwrun");
  g_autoptr(CwValue) other = play_range("--inputs run.cwrun --weapon rifle");
  const char *hash = cw_value_get_text(run, "state_hash");
  g_assert_cmpstr(cw_value_get_text(again, "state_hash"), ==, hash);
  g_assert_cmpstr(cw_value_get_text(other, "state_hash"), !=, hash);
}

static void test_knights(void) {
  g_autofree char *keep = cw_test_source_path("samples/keep.cwlevel"),
                  *quoted = g_shell_quote(keep),
                  *arguments =
                      g_strdup_printf("play %s --seconds 21 --invulnerable --threads 2", quoted);
  g_autoptr(CwValue) run = cw_test_cli(0, arguments);
  const CwValue *npcs = cw_value_get(run, "npcs");
  int attacking = 0, waiting = 0;
  for (size_t i = 0; i < cw_value_count(npcs); i++) {
    attacking += g_str_equal(cw_value_get_text(cw_value_item(npcs, i), "state"), "attacking");
    waiting += g_str_equal(cw_value_get_text(cw_value_item(npcs, i), "state"), "waiting");
  }
  g_assert_cmpint(attacking, ==, 8);
  g_assert_cmpint(waiting, ==, 12);
  g_assert_cmpfloat(cw_value_get_number(cw_value_get(run, "slots"), "held"), ==, 8);
  g_assert_cmpfloat(cw_value_get_number(run, "first_contact"), >, 18 / 3.5);
}

/* Three of the eight bearings lead into the wall. */
static void test_slots_with_no_spawner(void) {
  cw_test_write_json("yard.jsonl", "{'op': 'fill', 'rect': [-9,-9,9,9], 'bottom': -1, 'top': 0}\n"
                                   "{'op': 'fill', 'rect': [-9,-2,9,0], 'bottom': 0, 'top': 3}\n"
                                   "{'op': 'place', 'type': 'player_start', 'at': [0,0,0.6]}\n");
  cw_value_unref(cw_test_cli(0, "new yard.cwlevel --grid square --cell 1"));
  cw_value_unref(cw_test_cli(0, "edit yard.cwlevel yard.jsonl"));
  g_autoptr(CwValue) run = cw_test_cli(0, "play yard.cwlevel --seconds 0.1");
  g_autoptr(CwValue) expected = cw_test_value("{'free': 5, 'held': 0, 'blocked': 3}");
  g_assert_true(cw_value_equal(cw_value_get(run, "slots"), expected));
}

static void test_refusals(void) {
  cw_value_unref(cw_test_cli(0, "new bare.cwlevel --grid square --cell 1"));
  cw_test_write_json("typo.jsonl", "{'time': 0}\n{'time': 1, 'forwrd': 1}\n");
  cw_test_write_json("back.jsonl", "{'time': 2}\n{'time': 1}\n");
  cw_test_cli_fails(1, "play bare.cwlevel --seconds 1", "start");
  cw_test_cli_fails(2, "play bare.cwlevel", "--seconds");
  cw_test_cli_fails(1, "play bare.cwlevel --seconds 1 --inputs typo.jsonl", "typo.jsonl:2");
  cw_test_cli_fails(1, "play bare.cwlevel --seconds 1 --inputs back.jsonl", "back.jsonl:2");
  cw_test_cli_fails(2, "new hex.cwlevel --grid hexx", "Did you mean \"hex\"?");
  cw_test_cli_fails(1, "spread shotgnu", "shotgun");
}

static void test_spread(void) {
  cw_test_write_json("define.jsonl",
                     "{'op': 'define', 'kind': 'weapon', 'name': 'sawn_off', 'base': 'shotgun', "
                     "'pellets': 12, 'damage_steps': 1}\n");
  cw_value_unref(cw_test_cli(0, "new arms.cwlevel --grid square --cell 1"));
  cw_value_unref(cw_test_cli(0, "edit arms.cwlevel define.jsonl"));
  g_autoptr(CwValue) near =
      cw_test_cli(0, "spread sawn_off --level arms.cwlevel --distance 2 -o pellets.csv");
  g_assert_cmpuint(cw_value_count(cw_value_get(near, "pellets")), ==, 12);
  g_assert_cmpfloat(cw_value_get_number(cw_value_get(near, "damage"), "mean"), ==, 60);
  g_assert_cmpfloat(cw_value_get_number(near, "on_target"), ==, 1);
  g_assert_cmpfloat(cw_value_get_number(near, "cycle"), ==, 32);
  g_autofree char *table_path = cw_test_path("pellets.csv"), *picture = cw_test_path("sheet.png");
  g_autofree char *table = cw_file_read_text(table_path, NULL, NULL);
  g_auto(GStrv) rows = g_strsplit(g_strchomp(table), "\n", -1);
  g_assert_cmpuint(g_strv_length(rows), ==, 1 + 256 * 12);

  /* A body 0.8 m wide takes up this much of the yaws, and at 10 m all of the pitches. */
  g_autoptr(CwValue) far = cw_test_cli(0, "spread shotgun --compare rifle --heat -o sheet.png");
  g_assert_cmpfloat_with_epsilon(cw_value_get_number(far, "on_target"),
                                 asin(0.04) * 180 / G_PI / 5.625, 1 / 128.0);
  g_autoptr(GBytes) bytes = cw_file_read(picture, NULL);
  g_assert_cmpmem(g_bytes_get_data(bytes, NULL), 4, "\x89PNG", 4);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/verbs/play", test_play);
  g_test_add_func("/verbs/play-refusals", test_refusals);
  g_test_add_func("/verbs/spread", test_spread);
  g_test_add_func("/play/knights", test_knights);
  g_test_add_func("/play/slots-with-no-spawner", test_slots_with_no_spawner);
  return g_test_run();
}
