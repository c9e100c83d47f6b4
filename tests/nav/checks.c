/* Each check on a level built to fail it, and each quick fix on the level that it is offered for.
 */
#include "nav/fixture.h"

#include "document/checks/checker.h"
#include "document/formats.h"
#include "edit/operation.h"
#include "formats/library.h"

static GPtrArray *find_problems(const CwLevel *level) {
  g_autoptr(CwChecker) checker = cw_checker_new();
  return cw_checker_run(checker, level, &(CwCheckOptions){0}, NULL);
}

static void assert_sound(const CwLevel *level) {
  g_autoptr(GPtrArray) problems = find_problems(level);
  if (problems->len > 0)
    g_error("unexpected problem: %s", ((const CwProblem *)problems->pdata[0])->message);
}

static void apply(CwLevel *level, const CwValue *operation) {
  g_autoptr(GError) error = NULL;
  cw_edit_apply(&(CwEdit){level}, operation, &error);
  g_assert_no_error(error);
}

static void edit(CwLevel *level, const char *json) {
  g_autoptr(CwValue) operation = cw_test_value(json);
  apply(level, operation);
}

/* Leaves the level as it is. */
static void assert_problem(const CwLevel *level, const char *kind, const char *says, bool fixable) {
  g_autoptr(GPtrArray) problems = find_problems(level);
  g_assert_cmpuint(problems->len, ==, 1);
  const CwProblem *problem = problems->pdata[0];
  if (!g_str_equal(problem->kind, kind) || !strstr(problem->message, says))
    g_error("expected %s with <%s>, but got %s: %s", kind, says, problem->kind, problem->message);
  g_assert_cmpint(problem->fix != NULL, ==, fixable);
  if (!fixable)
    return;
  g_autoptr(CwLevel) fixed = cw_level_copy(level);
  apply(fixed, problem->fix);
  assert_sound(fixed);
}

/* Two banks with a gap from x = 10 to 12, and a start on the western one. */
static CwLevel *edited_banks(const char *json) {
  CwLevel *level = cw_test_field(1, 10, 10);
  cw_test_add_slab(level, 12, 0, 44, 10, -1, 0, "grass");
  cw_test_place(level, "{'type': 'player_start', 'at': [3,0,5]}");
  edit(level, json);
  return level;
}

#define BRIDGE "{'op': 'fill', 'rect': [10,0,12,2], 'bottom': -1, 'top': 0}"
#define PLACE(fields) "{'op': 'place', " fields "}"

static void test_problems(void) {
  const struct {
    const char *edits, *kind, *says;
    bool fixable;
  } cases[] = {
      {"{'op': 'delete', 'ids': [1]}", "no_player_start", "no player start", true},
      {"{'op': 'set', 'ids': [1], 'at': [-5,0,5]}", "off_mesh", "Player start 1 is off the navmesh",
       true},
      {"{'op': 'fill', 'rect': [2,4,4,6], 'bottom': 0, 'top': 9}", "off_mesh", "inside the terrain",
       true},
      {PLACE("'type': 'volume', 'area': 'rough', 'points': [[1,0,1], [4,0,1]]"), "too_few_points",
       "needs three points"},
      {PLACE("'type': 'patrol', 'points': []"), "too_few_points", "has no points"},
      {PLACE("'type': 'spawner', 'at': [5,6,5]"), "off_mesh", "6 m below", true},
      {PLACE("'type': 'spawner', 'name': 'Camp', 'at': [20,0,5]"), "cut_off",
       "Spawner \"Camp\" is cut off", true},
      {"[{'op': 'fill', 'rect': [0,7,10,10], 'bottom': 2, 'top': 9}," PLACE(
           "'type': 'spawner', 'npc': 'brute', 'at': [5,0,9.4]") "]",
       "off_mesh", "(brute) is off the navmesh. Headroom is 2 m; brute needs", true},
      {"[" PLACE("'type': 'link', 'at': [9,0,5], 'to': [13,0,5]") "," PLACE(
           "'type': 'blocker', 'at': [11,0,5], 'size': [0.2,3,4]") "]",
       "dead_link", "passes through Blocker 3", false},
      {PLACE("'type': 'player_start', 'at': [20,0,5]"), "cut_off", "no ground for about 2", true},
      {"[" PLACE("'type': 'goal', 'at': [20,0,5]") "," PLACE(
           "'type': 'link', 'at': [13,0,5], 'to': [9,0,5], 'two_way': false") "]",
       "cut_off", "only the other way", true},
      {PLACE("'type': 'link', 'at': [9,0,5], 'to': [13,3,5]"), "dead_link", "its far end is off",
       true},
      {PLACE("'type': 'link', 'at': [5,0,14], 'to': [13,0,5]"), "dead_link", "its start is off",
       true},
      {PLACE("'type': 'link', 'at': [5,0,5], 'to': [40,0,5]"), "dead_link", "35.0 m away", true},
      {PLACE("'type': 'promise', 'at': [5,0,8], 'to': [20,0,8]"), "broken_promise", "no path",
       true},
      {PLACE("'type': 'promise', 'at': [5,0,8], 'to': [20,9,8]"), "broken_promise", "goal is off",
       false},
      {"[" BRIDGE "," PLACE("'type': 'promise', 'at': [5,0,8], 'to': [20,0,8], 'within': 16") "]",
       "broken_promise", "within 16 m", false},
      {"[" BRIDGE
       "," PLACE("'type': 'promise', 'at': [5,0,8], 'to': [20,0,8], 'reachable': false") "]",
       "broken_promise", "should be no path", false},
      {"[" BRIDGE "," PLACE("'type': 'promise', 'at': [5,0,8], 'to': [20,0,8]") "," PLACE(
           "'type': 'door', 'at': [11,0,1], 'yaw': 90, 'open': false") "]",
       "broken_promise", "is closed", true},
      {"{'op': 'fill', 'rect': [30,0,44,10], 'bottom': 0, 'top': 0.625}", "near_miss",
       "A step just fails", false},
      {"{'op': 'agent', 'climb': 0.2, 'voxel': 0.2}", "settings", "manages only 26.6°", true},
      {"{'op': 'agent', 'radius': 0.1, 'voxel': 0.25}", "settings", "round that up to 0.25 m",
       true},
      {"{'op': 'agent', 'climb': 2}", "settings", "only 1.8 m tall", false},
      {"{'op': 'agent', 'avoids': 'watre'}", "settings", "water", false},
      {"{'op': 'agent', 'name': 'giant', 'height': 40, 'voxel_height': 0.01}", "bake_failed",
       "giant", false},
      {"[{'op': 'define', 'kind': 'model', 'name': 'hut', 'mesh': '/nowhere/hut.obj'}," PLACE(
           "'type': 'prop', 'model': 'hut', 'at': [20,0,5]") "," PLACE("'type': 'prop', 'model': "
                                                                       "'hut', 'at': [30,0,5]") "]",
       "missing_asset", "hut.obj", false},
      {"{'op': 'define', 'kind': 'material', 'name': 'grass', 'texture': '/nowhere/lawn.png'}",
       "missing_asset", "lawn.png", false},
      {"[{'op': 'define', 'kind': 'area', 'name': 'ice'}, {'op': 'area', 'area': 'ice', 'rect': "
       "[0,0,2,2]}, {'op': 'undefine', 'kind': 'area', 'name': 'ice'}]",
       "unknown_definition", "ice", false},
      {"{'op': 'set', 'ids': [1], 'loadout': 'sword, rifel'}", "unknown_definition", "rifle",
       false},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_test_message("%s", cases[i].edits);
    g_autoptr(CwLevel) level = edited_banks(cases[i].edits);
    assert_problem(level, cases[i].kind, cases[i].says, cases[i].fixable);
  }
}

static void test_missing_library(void) {
  g_autoptr(CwLevel) level = edited_banks("[]");
  g_autoptr(CwValue) link = cw_library_link("/nowhere/shared.cwlib");
  cw_level_put_library(level, "/nowhere/shared.cwlib", link);
  assert_problem(level, "missing_library", "shared.cwlib", false);
}

static void test_sound_levels(void) {
  const char *const cases[] = {
      "[]",
      "{'op': 'set', 'ids': [1], 'at': [0.1,1,0.1]}",
      "[" PLACE("'type': 'spawner', 'at': [20,0,5]") "," PLACE(
          "'type': 'link', 'at': [13,0,5], 'to': [9,0,5], 'two_way': false") "]",
      "[" BRIDGE "," PLACE("'type': 'promise', 'at': [5,0,8], 'to': [20,0,8], 'within': 22") "]",
      "[" PLACE("'type': 'goal', 'at': [20,0,5]") ", {'op': 'propose_links'}]",
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(CwLevel) level = edited_banks(cases[i]);
    assert_sound(level);
  }
}

static void test_samples_are_sound(void) {
  const char *const files[] = {"samples/keep.cwlevel", "samples/causeway.cwlevel",
                               "samples/range.cwlevel"};
  for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autofree char *path = cw_test_source_path(files[i]);
    g_autoptr(CwLevel) level = cw_level_open(path, &(CwImportOptions){1}, NULL);
    assert_sound(level);
  }
}

static void test_proposals_replace_their_own(void) {
  g_autoptr(CwLevel) level = edited_banks("{'op': 'propose_links'}");
  size_t count = level->entities.count;
  edit(level, "{'op': 'propose_links'}");
  g_assert_cmpuint(level->entities.count, ==, count);
  edit(level,
       "[" PLACE(
           "'type': 'link', 'at': [2,0,2], 'to': [5,0,5]") ", {'op': 'agent', 'jump_distance': 1}, "
                                                           "{'op': 'propose_links'}]");
  g_assert_cmpuint(level->entities.count, ==, 2);
}

static void test_area_brush(void) {
  g_autoptr(CwLevel) level = edited_banks("[]");
  double whole = cw_test_area(level);
  edit(level, "{'op': 'area', 'area': 'blocked', 'rect': [20,0,24,10]}");
  g_assert_cmpfloat_with_epsilon(whole - cw_test_area(level), (4 + 2 * 0.4) * 8.8, 0.01);
  edit(level, "{'op': 'area', 'rect': [0,0,44,10]}");
  g_assert_cmpfloat(cw_test_area(level), ==, whole);
}

static void test_misspellings(void) {
  static const char *const cases[][3] = {
      {"{'type': 'spawner', 'at': [5,0,5], 'cuont': 3, 'mood': 1}", "misspelt_field", "\"count\"?"},
      {"{'type': 'spwaner'}", "unknown_definition", "\"spawner\"?"},
      {"{'type': 'spawner', 'at': [5,0,5], 'npc': 'ape'}", "missing_asset", "ape.glb"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(CwLevel) level = edited_banks("[]");
    cw_test_define(level, "model", "ape", "{'mesh': '/nowhere/ape.glb'}");
    cw_test_define(level, "npc", "ape", "{'model': 'ape'}");
    g_autoptr(CwValue) values = cw_test_value(cases[i][0]);
    cw_level_set_entity(level, 2, values);
    assert_problem(level, cases[i][1], cases[i][2], false);
  }
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/checks/problems", test_problems);
  g_test_add_func("/checks/missing-library", test_missing_library);
  g_test_add_func("/checks/samples-are-sound", test_samples_are_sound);
  g_test_add_func("/checks/sound-levels", test_sound_levels);
  g_test_add_func("/checks/proposals-replace-their-own", test_proposals_replace_their_own);
  g_test_add_func("/checks/area-brush", test_area_brush);
  g_test_add_func("/checks/misspellings", test_misspellings);
  return g_test_run();
}
