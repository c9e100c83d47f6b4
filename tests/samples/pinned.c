/* The same on any machine: each level's navmesh and two runs in it are held to hashes, which change
 * only when the rules are meant to. It uses only the command line and the installed API. */
#include "base/file.h"
#include "support/program.h"

#include <causeway/causeway.h>

#define SECONDS 40

typedef struct {
  const char *name, *path;
  const char *navmesh; /* the start of its SHA-256 */
  const char *game;    /* likewise, of every actor and event in every tick */
  const char *replay;  /* the state_hash behind a slow and lossy channel */
  const char *edits;   /* take out what the level has gained since; may be NULL */
} Pin;

static const Pin pins[] = {
    {"keep", "samples/keep.cwlevel", "583a1d04296c5ed8", "df39067793f58b2d", "48420d1d6053ec9a",
     "{'op': 'delete', 'ids': [207, 208, 209, 210]}\n{'op': 'set', 'ids': [35], 'logic_wires': "
     "null}\n"
     "{'op': 'set', 'ids': [12], 'at': [-5.9,0,-5.2]}\n{'op': 'set', 'ids': [13], 'at': "
     "[-5.9,0.9,-5.2]}"},
    {"causeway", "samples/causeway.cwlevel", "2ad1647cd96ccc20", "213d5852dacce32a",
     "c5533a6972b3a120"},
    {"range", "samples/range.cwlevel", "96d3b26dbf5c3553", "00e2cb40842c1a08", "d0adaf75588d9893"},
    {"isles", "samples/isles.cwlevel", "e9b4005396fbf89d", "9a557cca30cc0f56", "d582b00aa9473f41"},
    {"gauntlet", "tests/samples/gauntlet.cwlevel", "07001acb64b823f0", "467d9521feb1a5f5",
     "6a6fea3786411b52", "{'op': 'define', 'kind': 'player', 'name': 'default', 'strength': 0}"},
};

static CwValue *run_verb(const char *verb, const Pin *pin, const char *flags) {
  g_autofree char *path = cw_test_source_path(pin->path), *copy = cw_test_path("pinned.cwlevel"),
                  *arguments = g_strjoin(" ", verb, "pinned.cwlevel", flags, NULL);
  g_autoptr(GBytes) bytes = cw_file_read(path, NULL);
  g_assert_true(g_file_set_contents(copy, g_bytes_get_data(bytes, NULL),
                                    (gssize)g_bytes_get_size(bytes), NULL));
  if (pin->edits) {
    cw_test_write_json("edits", pin->edits);
    cw_value_unref(cw_test_cli(0, "edit pinned.cwlevel edits"));
  }
  return cw_test_cli(0, arguments);
}

static void assert_starts(const char *hash, const char *pinned) {
  if (!g_str_has_prefix(hash, pinned))
    g_test_fail_printf("the hash is %.16s, and was %s", hash, pinned);
}

static void test_navmesh(const void *data) {
  const Pin *pin = data;
  cw_value_unref(run_verb("bake", pin, "-o pinned.navmesh"));
  g_autofree char *path = cw_test_path("pinned.navmesh");
  g_autoptr(GBytes) bytes = cw_file_read(path, NULL);
  g_autofree char *hash = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
  assert_starts(hash, pin->navmesh);
}

/* It walks in, and then weaves, jumps, shoots and changes weapons. */
static CausewayInput input_in(int second) {
  return (CausewayInput){sizeof(CausewayInput),
                         .forward = second < 2 ? 1 : (float)(second % 3 - 1) / 2,
                         .right = second % 4 == 3 ? 0.5F : 0,
                         .turn = second < 4 ? 0 : (float)(second % 5 - 2) * 0.75F,
                         .fire = second > 2 && second % 7 != 0,
                         .jump = second % 9 == 8,
                         .weapon = second % 6 == 5 ? second / 6 % 4 + 1 : 0};
}

static void add_text(GChecksum *sum, const char *text) {
  g_checksum_update(sum, (const guchar *)text, (gssize)strlen(text) + 1);
}

static void add_numbers(GChecksum *sum, CausewayPoint at, double first, double second) {
  const double numbers[] = {at.x, at.y, at.z, first, second};
  for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
    uint64_t bits = 0;
    memcpy(&bits, &(double){numbers[i] + 0.0}, sizeof bits);
    g_checksum_update(sum, (const guchar *)&(uint64_t){GUINT64_TO_LE(bits)}, sizeof bits);
  }
}

static void add_tick(GChecksum *sum, const CausewayGame *game) {
  static const char *const later_kinds[] = {"signal", "action", "won", "lost", NULL};
  const CausewayActor *actor = causeway_actor(game, CAUSEWAY_PLAYER);
  for (int number = 1; actor; actor = causeway_actor(game, number++)) {
    add_text(sum, actor->kind);
    add_numbers(sum, actor->at, actor->yaw, actor->health);
  }
  const CausewayEvent *event = causeway_event(game, 0);
  for (size_t i = 1; event; event = causeway_event(game, i++)) {
    if (g_strv_contains(later_kinds, event->kind))
      continue;
    add_text(sum, event->kind);
    add_text(sum, event->name);
    add_numbers(sum, event->at, event->amount, event->actor * 1e6 + event->other);
  }
}

static void test_game(const void *data) {
  const Pin *pin = data;
  cw_value_unref(run_verb("export", pin, "-o pinned.cwmap"));
  g_autofree char *path = cw_test_path("pinned.cwmap");
  CausewayMap *map = causeway_open(path);
  CausewayGame *game = causeway_start(map, 0);
  g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
  for (int tick = 0; tick < SECONDS * CAUSEWAY_TICK_RATE; tick++) {
    CausewayInput input = input_in(tick / CAUSEWAY_TICK_RATE);
    causeway_step(game, &input);
    add_tick(sum, game);
  }
  assert_starts(g_checksum_get_string(sum), pin->game);
  causeway_stop(game);
  causeway_close(map);
}

static void test_replay(const void *data) {
  const Pin *pin = data;
  g_autoptr(GString) lines = g_string_new(NULL);
  for (int second = 0; second < SECONDS; second++) {
    CausewayInput input = input_in(second);
    g_string_append_printf(
        lines, "{'time': %d, 'forward': %g, 'right': %g, 'turn': %g, 'fire': %s, 'weapon': %d}\n",
        second, input.forward, input.right, input.turn * CAUSEWAY_TICK_RATE,
        input.fire ? "true" : "false", input.weapon);
  }
  cw_test_write_json("inputs", lines->str);
  g_autoptr(CwValue) result = run_verb(
      "play", pin,
      "--inputs inputs --latency 120 --jitter 40 --loss 0.1 --seconds " G_STRINGIFY(SECONDS));
  assert_starts(cw_value_get_text(result, "state_hash"), pin->replay);
}

int main(int argc, char **argv) {
  static const struct {
    const char *name;
    GTestDataFunc test;
  } kinds[] = {{"navmesh", test_navmesh}, {"game", test_game}, {"replay", test_replay}};
  cw_test_init(&argc, &argv);
  g_test_set_nonfatal_assertions();
  for (const Pin *pin = pins; pin < pins + G_N_ELEMENTS(pins); pin++)
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
      g_autofree char *path = g_strdup_printf("/pinned/%s/%s", pin->name, kinds[i].name);
      g_test_add_data_func(path, pin, kinds[i].test);
    }
  return g_test_run();
}
