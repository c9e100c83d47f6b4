/* Safe writes, text encodings, numbers and JSON. */
#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "support/support.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

static void assert_holds(const char *path, const char *expected) {
  g_autofree char *text = cw_file_read_text(path, NULL, NULL);
  g_assert_cmpstr(text, ==, expected);
}

static void test_failed_write_keeps_old_file(void) {
  g_autofree char *path = cw_test_write("full/level", "old");
  struct rlimit before;
  getrlimit(RLIMIT_FSIZE, &before);
  signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, before.rlim_max});
  GError *error = NULL;
  bool written = cw_file_write(path, "too long to fit", 15, &error);
  setrlimit(RLIMIT_FSIZE, &before);
  g_assert_false(written);
  cw_test_assert_error_says(&error, path);
  assert_holds(path, "old");

  g_autofree char *folder = g_path_get_dirname(path);
  g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
  g_assert_cmpstr(g_dir_read_name(listing), ==, "level");
  g_assert_null(g_dir_read_name(listing));
}

static void test_write_follows_link_and_keeps_mode(void) {
  g_autofree char *target = cw_test_write("target", "old");
  g_autofree char *link = cw_test_path("link");
  g_assert_cmpint(g_chmod(target, 0640), ==, 0);
  g_assert_cmpint(symlink(target, link), ==, 0);
  g_assert_true(cw_file_write(link, "new", 3, NULL));
  assert_holds(target, "new");
  GStatBuf status;
  g_assert_cmpint(g_stat(target, &status), ==, 0);
  g_assert_cmpuint(status.st_mode & 0777, ==, 0640);
}

static void test_encodings(void) {
  static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
  static const char *const texts[] = {"<é ☃>", "\xef\xbb\xbf<é ☃>"};
  for (size_t i = 0; i < 2 * G_N_ELEMENTS(encodings); i++) {
    size_t size = 0;
    char *data = g_convert(texts[i % 2], -1, encodings[i / 2], "UTF-8", NULL, &size, NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_take(data, size);
    g_autofree char *text = cw_text_decode(bytes, "file", NULL, NULL);
    g_assert_cmpstr(text, ==, texts[0]);
  }
}

static void test_relative_paths(void) {
  static const char *const cases[][3] = {{"/a/b", "/a/b/c.png", "c.png"},
                                         {"/a/b", "/a/bc/d.png", "../bc/d.png"},
                                         {"/", "/a/b", "a/b"},
                                         {"/a/b", "/c", "../../c"}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *relative = cw_path_relative(cases[i][0], cases[i][1]);
    g_assert_cmpstr(relative, ==, cases[i][2]);
    g_autofree char *absolute = cw_path_resolve(cases[i][0], g_strdelimit(relative, "/", '\\'));
    g_assert_cmpstr(absolute, ==, cases[i][1]);
  }
}

static void test_json_round_trip(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  g_autoptr(CwValue) value =
      cw_test_value("{'a': [true, null, {}], /* note */ 'b': '// kept \\n \\\\'} // note");
  g_assert_cmpstr(cw_value_get_text(value, "b"), ==, "// kept \n \\");
  for (int i = 0; i < 200; i++) {
    g_autofree char *key = g_strdup_printf("\"%d", i);
    cw_value_set_number(value, key, ldexp(g_rand_double(random) - 0.5, i - 100));
  }
  for (int depth = 0; depth < 3; depth++) {
    g_autofree char *json = cw_json_format(value, depth);
    g_autoptr(CwValue) again = cw_json_parse(json, "file", 1, NULL);
    g_assert_true(cw_value_equal(value, again));
  }
}

static void test_json_errors(void) {
  g_autofree char *deep = g_strnfill(100, '[');
  const char *const cases[][2] = {
      {" ", "file:1:1: it is empty"}, {"{\n  \"a\": tru}", "file:2:8: this is not valid JSON"},
      {"{\"a\": [1,", "cut short"},   {"{\"a\": 1, \"a\": 2}", "\"a\" is given twice"},
      {"[1e999]", "too large"},       {deep, "file:1:65: nested deeper"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    GError *error = NULL;
    g_assert_null(cw_json_parse(cases[i][0], "file", 1, &error));
    cw_test_assert_error_says(&error, cases[i][1]);
  }
}

static void test_numbers(void) {
  g_autoptr(GArray) numbers = cw_parse_numbers(" -1, .5\t2e1 ");
  g_assert_cmpmem(numbers->data, numbers->len * sizeof(double), ((double[]){-1, 0.5, 20}),
                  3 * sizeof(double));
  static const char *const bad[] = {"1,,2", "1-2", "nan", "inf", "1 m"};
  for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
    g_assert_null(cw_parse_numbers(bad[i]));
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/files/failed-write-keeps-old-file", test_failed_write_keeps_old_file);
  g_test_add_func("/files/write-follows-link-and-keeps-mode",
                  test_write_follows_link_and_keeps_mode);
  g_test_add_func("/files/encodings", test_encodings);
  g_test_add_func("/files/relative-paths", test_relative_paths);
  g_test_add_func("/files/json-round-trip", test_json_round_trip);
  g_test_add_func("/files/json-errors", test_json_errors);
  g_test_add_func("/files/numbers", test_numbers);
  return g_test_run();
}
