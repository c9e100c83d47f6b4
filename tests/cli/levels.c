/* new, edit, import, info and export, and what they do with bad files. */
#include "support/program.h"

#include "base/file.h"

static char *contents(const char *name) {
  g_autofree char *path = cw_test_path(name);
  return cw_file_read_text(path, NULL, NULL);
}

static void make_yard(void) {
  cw_test_write_json("yard.jsonl",
                     "{'op': 'fill', 'rect': [0, 0, 12, 8], 'material': 'grass'}\n\n"
                     "{'op': 'fill', 'rect': [0, 0, 2, 2], 'bottom': 3, 'top': 4}\r\n"
                     "{'op': 'place', 'type': 'point', 'name': 'Gate', 'at': [-1, 0, 2]}");
  cw_value_unref(cw_test_cli(0, "new yard.cwlevel --grid square --cell 2"));
  g_autoptr(CwValue) edited = cw_test_cli(0, "edit yard.cwlevel yard.jsonl");
  g_assert_cmpfloat(cw_value_get_number(edited, "applied"), ==, 3);
  g_assert_cmpfloat(cw_value_number(cw_value_item(cw_value_get(edited, "ids"), 0)), ==, 1);
}

static void test_level_to_package(void) {
  make_yard();
  cw_value_unref(cw_test_cli(0, "export yard.cwlevel -o yard.cwmap"));
  g_autoptr(CwValue) info = cw_test_cli(0, "info yard.cwmap");
  g_assert_cmpstr(cw_value_get_text(info, "grid"), ==, "square");
  g_assert_cmpfloat(cw_value_get_number(info, "cells"), ==, 6 * 4);
  g_assert_cmpfloat(cw_value_get_number(info, "spans"), ==, 6 * 4 + 1);
  const CwValue *gate = cw_value_item(cw_value_get(info, "entities"), 0);
  g_assert_cmpstr(cw_value_get_text(gate, "name"), ==, "Gate");
  g_assert_cmpfloat(cw_value_get_point(gate, "at").x, ==, -1);
}

static void test_generate(void) {
  cw_value_unref(
      cw_test_cli(0, "generate one.cwlevel --seed 5 --size 100000 --preset canyon --cell 2"));
  cw_value_unref(
      cw_test_cli(0, "generate two.cwlevel --seed 5 --size 100000 --preset canyon --cell 2"));
  g_autofree char *one = contents("one.cwlevel"), *two = contents("two.cwlevel");
  g_assert_cmpstr(one, ==, two);
  g_assert_cmpuint(strlen(one), <, 10000);
  g_autoptr(CwValue) info = cw_test_cli(0, "info one.cwlevel");
  g_assert_cmpfloat(cw_value_get_number(info, "cells"), ==, 128 * 128);
  g_assert_cmpfloat(cw_value_get_number(cw_value_get(info, "world"), "seed"), ==, 5);
  cw_test_cli_fails(2, "generate three.cwlevel --preset canyons", "canyon");
  cw_test_cli_fails(1, "generate three.cwlevel --closed small", "hexes");
}

static void test_nothing_is_overwritten(void) {
  make_yard();
  g_autofree char *before = contents("yard.cwlevel");
  cw_test_write_json("bad.jsonl", "{'op': 'erase', 'rect': [0, 0, 9, 9]}\n{'op': 'fil'}");
  cw_test_cli_fails(1, "edit yard.cwlevel bad.jsonl", "bad.jsonl:2: ");
  cw_test_cli_fails(1, "new yard.cwlevel", "yard.cwlevel");
  cw_test_cli_fails(1, "import bad.jsonl -o yard.cwlevel", "bad.jsonl");
  g_autofree char *after = contents("yard.cwlevel");
  g_assert_cmpstr(after, ==, before);
}

static void test_bad_files(void) {
  make_yard();
  g_autofree char *whole = contents("yard.cwlevel");
  g_autofree char *half = g_strndup(whole, strlen(whole) / 2);
  g_auto(GStrv) lines = g_strsplit(half, "\n", 0);
  g_autofree char *last_line = g_strdup_printf("bad.cwlevel:%u: ", g_strv_length(lines));
  g_autoptr(GString) newer = g_string_new(whole);
  g_string_replace(newer, "level version=\"1\"", "level version=\"99\"", 1);
  const char *const cases[][2] = {
      {half, last_line}, {"", "empty"}, {"<svg/>", "bad.cwlevel:1"}, {newer->str, "99"}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_free(cw_test_write("bad.cwlevel", cases[i][0]));
    cw_test_cli_fails(1, "info bad.cwlevel", cases[i][1]);
    cw_test_cli_fails(1, "edit bad.cwlevel yard.jsonl", "bad.cwlevel");
    g_autofree char *after = contents("bad.cwlevel");
    g_assert_cmpstr(after ? after : "", ==, cases[i][0]);
  }
}

static void test_wrong_usage(void) {
  cw_test_cli_fails(2, "new a.cwlevel --grid triangle", "grid");
  cw_test_cli_fails(2, "new a.cwlevel --gird hex", "Did you mean");
  cw_test_cli_fails(2, "export a.cwlevel", "output");
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/level-to-package", test_level_to_package);
  g_test_add_func("/nothing-is-overwritten", test_nothing_is_overwritten);
  g_test_add_func("/bad-files", test_bad_files);
  g_test_add_func("/wrong-usage", test_wrong_usage);
  g_test_add_func("/levels/generate", test_generate);
  return g_test_run();
}
