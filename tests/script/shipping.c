/* Scripts through the command line, packages and the installed API. */
#include "api/fixture.h"

#include "base/file.h"

#include <glib/gstdio.h>
#include <sys/stat.h>

#define FAN                                                                                        \
  "{'op': 'define', 'kind': 'weapon', 'name': 'fan', 'base': 'rifle', 'script': 'fan.lua'}\n"      \
  "{'op': 'set', 'ids': [1], 'loadout': 'fan'}\n"

static void write_script(const char *name, const char *text) {
  g_free(cw_test_write(name, text));
}

static void remove_file(const char *name) {
  g_autofree char *path = cw_test_path(name);
  g_assert_cmpint(g_unlink(path), ==, 0);
}

static int count_in(const CausewayGame *game, const char *kind) {
  int count = 0;
  for (size_t i = 0; causeway_event(game, i); i++)
    count += g_str_equal(causeway_event(game, i)->kind, kind);
  return count;
}

static void test_package(void) {
  write_script(
      "fan.lua",
      "function on_fire(shot) for i = -2, 2 do shot:pellet{yaw = i, pitch = -30} end end\n"
      "function on_alt_fire(shot) shot:pellet{pitch = -30} shot:pellet{pitch = -40} end\n");
  write_script("twice.lua", "function on_run(self) self:emit('done') self:emit('done') end");
  write_script("broken.lua", "function on_run(self)\nerror('no') end");
  causeway_close(
      yard_open(FAN "{'op': 'place', 'type': 'script', 'at': [2,0,2], 'script': 'broken.lua'}\n"
                    "{'op': 'define', 'kind': 'prefab', 'name': 'box', 'entities': [{'type': "
                    "'script', 'script': 'twice.lua'}]}\n"
                    "{'op': 'place', 'type': 'prefab', 'prefab': 'box', 'at': [3,0,2]}\n"));
  g_autofree char *level = cw_test_path("yard.cwlevel"),
                  *text = cw_file_read_text(level, NULL, NULL), *folder = g_path_get_dirname(level),
                  *package = cw_test_path("yard.cwmap");
  g_assert_null(strstr(text, folder));
  remove_file("fan.lua");
  remove_file("twice.lua");
  remove_file("broken.lua");

  g_autoptr(CwValue) spread = cw_test_cli(0, "spread fan --level yard.cwmap --alt-fire");
  g_assert_cmpfloat(cw_value_get_number(cw_value_get(spread, "damage"), "mean"), ==, 2 * 60);
  for (int bare = 0; bare < 2; bare++) {
    g_autoptr(CausewayMap) map = (bare ? causeway_open_for_navigation : causeway_open)(package);
    g_autoptr(CausewayGame) game = causeway_start(map, 0);
    /* A released program's input ends before the second trigger. */
    causeway_step(game, &(CausewayInput){offsetof(CausewayInput, use), .alt_fire = 1});
    g_assert_cmpint(count_in(game, "shot"), ==, 0);
    causeway_step(game, &(CausewayInput){sizeof(CausewayInput), .alt_fire = 1});
    g_assert_cmpint(count_in(game, "impact"), ==, 2);
    g_assert_true(causeway_act(game, DUMMY + 1, "run") && causeway_act(game, DUMMY + 2, "run"));
    causeway_step(game, NULL);
    g_assert_cmpint(count_in(game, "signal"), ==, 2);
    g_assert_cmpint(count_in(game, "script_error"), ==, 1);
  }
  g_autoptr(CwValue) checked = cw_test_cli(1, "check yard.cwmap");
  g_assert_true(g_str_has_suffix(
      cw_value_get_text(cw_value_item(cw_value_get(checked, "problems"), 0), "message"),
      "/broken.lua:2: no"));
}

static void assert_check_says(const char *says) {
  g_autoptr(CwValue) checked = cw_test_cli(1, "check yard.cwlevel");
  const CwValue *problem = cw_value_item(cw_value_get(checked, "problems"), 0);
  g_assert_cmpstr(cw_value_get_text(problem, "kind"), ==, "script");
  g_assert_nonnull(strstr(cw_value_get_text(problem, "message"), says));
}

static void test_errors(void) {
  /* It fails at one index of the 256. */
  write_script("fan.lua", "function on_fire(shot)\nshot:pellet{yaw = 1 // (shot:draw() - 77)} end");
  causeway_close(yard_open(FAN));
  assert_check_says("fan.lua:2: attempt to");
  cw_test_cli_fails(1, "spread fan --level yard.cwlevel", "fan.lua:2: ");
  cw_test_cli_fails(1, "spread rifle --alt-fire", "no second trigger");
  write_script("fan.lua", "function on_alt_fire()\nerror('jammed') end");
  cw_test_write_json("inputs", "{'alt_fire': true}");
  cw_test_cli_fails(1, "play yard.cwlevel --seconds 1 --inputs inputs --strict",
                    "fan.lua:2: jammed");

  /* Reading a pipe would never end. */
  g_autofree char *path = cw_test_path("fan.lua");
  remove_file("fan.lua");
  g_assert_cmpint(mkfifo(path, 0600), ==, 0);
  assert_check_says("must be a .lua file");
  remove_file("fan.lua");
  yard_edit(
      "{'op': 'define', 'kind': 'weapon', 'name': 'fan', 'base': 'rifle', 'script': 'inputs'}");
  assert_check_says("must be a .lua file");
  cw_test_cli_fails(1, "spread fan --level yard.cwmap", "the package lacks this script");
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/shipping/package", test_package);
  g_test_add_func("/shipping/errors", test_errors);
  return g_test_run();
}
