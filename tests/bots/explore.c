/* Planted escapes, traps and skips, and the same levels mended. */
#include "bots/explore.h"
#include "import/import.h"
#include "net/local_run.h"
#include "support/support.h"

#define FILL(rect, top) "{'op': 'fill', 'rect': [" rect "], 'bottom': -9, 'top': " #top "}\n"
#define CARVE(rect, bottom) "{'op': 'carve', 'rect': [" rect "], 'bottom': " #bottom "}\n"
#define WINDOW(rect, bottom, top)                                                                  \
  "{'op': 'carve', 'rect': [" rect "], 'bottom': " #bottom ", 'top': " #top "}\n"
#define PLACE(type, at, more) "{'op': 'place', 'type': '" type "', 'at': [" at "]" more "}\n"
#define CRATE(at, height) PLACE("prop", at, ", 'model': 'crate', 'scale': [1.5," #height ",1.5]")
#define LADDER(at, to) PLACE("ladder", at, ", 'to': [" to "]")
#define WATER(rect, bottom, top)                                                                   \
  "{'op': 'fill', 'rect': [" rect "], 'bottom': " #bottom ", 'top': " #top                         \
  ", 'material': 'water'}\n"
#define PIT CARVE("4,10,7,13", -3)

/* Two yards, 10 by 14 m, within walls 4 m high and 1 m thick. The door between them needs the key.
 */
static const char yards[] =
    FILL("-1,-1,22,15", 4) CARVE("0,0,10,14", 0) CARVE("11,0,21,14", 0) WINDOW("10,6,11,8", 0, 2.5)
        PLACE("door", "10.5,0,7",
              ", 'yaw': 90, 'size': [2,2.5,0.2], 'open': false, 'key': 'red', 'name': 'Gate'")
            PLACE("player_start", "4,0,7", "")
                PLACE("pickup", "1,0,1", ", 'gives': 'key', 'key': 'red'")
                    PLACE("goal", "19,0,7", "");

typedef struct {
  const char *name;
  CwExploitKind kind;
  CwVec3 near;
  const char *fault, *mend;
} Plant;

static const Plant plants[] = {
    {"gap-in-a-wall", CW_EXPLOIT_ESCAPE, {5, 0, -1}, WINDOW("4,-1,6,0", 0, 3), FILL("4,-1,6,0", 4)},
    {"slit-in-a-wall",
     CW_EXPLOIT_ESCAPE,
     {-1, 0, 10},
     WINDOW("-1,10,0,11", 0, 2),
     FILL("-1,10,0,11", 4)},
    {"low-wall", CW_EXPLOIT_ESCAPE, {5, 1, 15}, CARVE("3,14,7,15", 1), FILL("3,14,7,15", 2)},
    {"hole-in-the-floor",
     CW_EXPLOIT_ESCAPE,
     {7, 0, 3},
     CARVE("6,2,7.5,3.5", -20),
     FILL("6,2,7.5,3.5", 0)},
    {"crate-under-a-window",
     CW_EXPLOIT_ESCAPE,
     {-1, 2, 11},
     WINDOW("-1,10,0,12", 1.9, 3.9) CRATE("0.8,0,11", 1),
     FILL("-1,10,0,12", 4)},
    {"behind-the-door",
     CW_EXPLOIT_ESCAPE,
     {22, 0, 12},
     WINDOW("21,11,22,13", 0.8, 3),
     FILL("21,11,22,13", 4)},
    {"up-a-lift",
     CW_EXPLOIT_ESCAPE,
     {16, 4, 15},
     FILL("15,12,18,14", 4) PLACE("lift", "16.5,0,10.9", ", 'to': [16.5,4,13]"),
     FILL("14,14,19,15", 9) FILL("14,9,15,14", 9) FILL("18,9,19,14", 9)},
    {"pit", CW_EXPLOIT_TRAP, {5, -3, 11}, PIT, LADDER("5.5,-3,10.5", "5.5,0,9.5")},
    {"pit-too-deep-to-jump",
     CW_EXPLOIT_TRAP,
     {5, -1.7, 11},
     CARVE("4,10,7,13", -1.7),
     FILL("4,10,5.5,13", -0.8)},
    {"well", CW_EXPLOIT_TRAP, {7, -4, 3}, CARVE("6.5,2.5,7.5,3.5", -4), FILL("6.5,2.5,7.5,3.5", 0)},
    {"pool-with-high-sides",
     CW_EXPLOIT_TRAP,
     {5, -3, 11},
     CARVE("4,10,7,13", -5) WATER("4,10,7,13", -5, -2.5),
     WATER("4,10,7,13", -5, -0.1)},
    {"pit-behind-the-door",
     CW_EXPLOIT_TRAP,
     {14, -3, 2},
     CARVE("13,1,16,4", -3),
     PLACE("teleporter", "14.5,-3,2.5", ", 'to': [14,0,10]")},
    {"cell-by-teleporter",
     CW_EXPLOIT_TRAP,
     {32, 0, 2},
     FILL("29,-1,35,5", 4) CARVE("30,0,34,4", 0) PLACE("teleporter", "2,0,12", ", 'to': [31,0,2]"),
     PLACE("teleporter", "33,0,2", ", 'to': [5,0,12]")},
    {"pen",
     CW_EXPLOIT_TRAP,
     {1, 0, 12},
     FILL("0,10,4,14", 2) CARVE("0,11,3,14", 0) FILL("4,10,5,12", 1),
     FILL("0,11,1.5,12.5", 1)},
    {"low-wall-by-the-door",
     CW_EXPLOIT_SKIP,
     {11, 0, 11},
     CARVE("10,10,11,13", 1),
     FILL("10,10,11,13", 2)},
    {"crate-by-a-wall",
     CW_EXPLOIT_SKIP,
     {11, 0, 11},
     CARVE("10,10,11,13", 1.8) CRATE("9,0,11.5", 1),
     FILL("10,10,11,13", 4)},
    {"window",
     CW_EXPLOIT_SKIP,
     {11, 0, 3},
     WINDOW("10,2,11,4", 0.9, 3.2),
     WINDOW("10,2,11,4", 0, 0.1) FILL("10,2,11,3.5", 4)},
    {"running-jump",
     CW_EXPLOIT_SKIP,
     {11, 0, 11},
     CARVE("10,10,11,13", 2) FILL("4,10,5.5,13", 1) FILL("5.5,10,7.5,13", 2),
     FILL("10,10,11,13", 4)},
    {"ladder-to-a-balcony",
     CW_EXPLOIT_SKIP,
     {11, 0, 11},
     CARVE("10,10,11,13", 2.2) FILL("7,10,10,13", 2.2) LADDER("6.5,0,11.5", "7.5,2.2,11.5"),
     FILL("10,10,11,13", 4)},
    {"past-guards",
     CW_EXPLOIT_SKIP,
     {11, 0, 11},
     CARVE("10,10,11,13", 1) PLACE("spawner", "7,0,11", ", 'count': 6"),
     FILL("10,10,11,13", 2)},
};

static CwExploration *explore(const CwLevel *level) {
  g_autoptr(CwCourse) course =
      cw_course_new(level, &(CwCourseOptions){.solving.threads = 1, .explores = true}, NULL);
  CwExploration *found = cw_explore(course, NULL, NULL);
  CW_EACH_RECORD (CwExploit, exploit, found->exploits)
    g_test_message("%s at %.1f,%.1f,%.1f", cw_exploit_name(exploit->kind), exploit->at.x,
                   exploit->at.y, exploit->at.z);
  g_assert_cmpstr(found->caveats->len ? found->caveats->pdata[0] : NULL, ==, NULL);
  return found;
}

static void assert_replays(const CwLevel *level, const CwExploit *exploit) {
  g_autofree char *text = cw_recording_format(exploit->recording);
  g_autoptr(CwRecording) read = cw_recording_parse(text, "", NULL);
  g_autoptr(CwLocalRun) run = cw_local_run_new(level, &read->setup, NULL);
  for (uint32_t tick = 0; tick < read->ticks; tick++)
    cw_local_run_tick(run, cw_recording_cue(read, tick)->input,
                      cw_recording_cue(read, tick)->channel);
  const CwSim *sim = cw_local_run_sim(run);
  const CwPlayer *player = cw_first_player(sim);
  static const CwOutcome outcomes[] = {CW_OUTCOME_LOST, CW_OUTCOME_NONE, CW_OUTCOME_WON};
  g_assert_cmpstr(cw_local_run_recording(run)->state_hash, ==, read->state_hash);
  g_assert_cmpint(cw_sim_tally(sim)->outcome, ==, outcomes[exploit->kind]);
  if (exploit->kind == CW_EXPLOIT_ESCAPE)
    g_assert_cmpfloat(player->body.at.y, <, -100);
  if (exploit->kind == CW_EXPLOIT_TRAP)
    g_assert_cmpfloat(cw_distance(player->body.at, exploit->at), <, 0.6);
  if (exploit->kind == CW_EXPLOIT_SKIP)
    g_assert_false(cw_keys_have(&player->keys, 0));
}

static CwLevel *build_yards(const char *more) {
  CwLevel *level = cw_level_create(cw_grid(CW_GRID_SQUARE, 0.5), &cw_import_loader);
  cw_test_apply(level, yards);
  cw_test_apply(level, more);
  return level;
}

static void test_plant(const void *data) {
  const Plant *plant = data;
  g_autoptr(CwLevel) level = build_yards(plant->fault);
  g_autoptr(CwExploration) found = explore(level);
  g_assert_cmpuint(found->exploits->len, ==, 1);
  const CwExploit *exploit = &g_array_index(found->exploits, CwExploit, 0);
  g_assert_cmpint(exploit->kind, ==, plant->kind);
  g_assert_cmpfloat(cw_distance(exploit->at, plant->near), <, 4);
  assert_replays(level, exploit);

  cw_test_apply(level, plant->mend);
  g_autoptr(CwExploration) mended = explore(level);
  g_assert_cmpuint(mended->exploits->len, ==, 0);
}

static void test_jump_that_is_meant(void) {
  g_autoptr(CwLevel) level =
      build_yards(CARVE("10,10,11,13", 1) "{'op': 'transform', 'ids': [3], 'by': [14,0,0]}\n");
  g_autoptr(CwExploration) found = explore(level);
  g_assert_cmpuint(found->exploits->len, ==, 0);
}

static void test_havens(void) {
  g_autoptr(CwLevel) level =
      build_yards(FILL("0,10,4,14", 1) PLACE("spawner", "7,0,3", ", 'count': 1"));
  g_autoptr(CwExploration) found = explore(level);
  /* The block's 64 squares, and those at its edge over which the body can stand. */
  g_assert_cmpuint(found->havens->len, >=, 49);
  CW_EACH_RECORD (CwVec3, at, found->havens)
    g_assert_true(at->x < 4.5 && at->z > 9.5 && at->y > 0.9);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  for (size_t i = 0; i < G_N_ELEMENTS(plants); i++) {
    g_autofree char *path =
        g_strdup_printf("/explore/%s/%s", cw_exploit_name(plants[i].kind), plants[i].name);
    g_test_add_data_func(path, &plants[i], test_plant);
  }
  g_test_add_func("/explore/jump-that-is-meant", test_jump_that_is_meant);
  g_test_add_func("/explore/havens", test_havens);
  return g_test_run();
}
