/* Runs each target on its corpus: `good-` files must be accepted, and the findings end well. */
#include "fuzz/targets.h"

#include "base/file.h"

static void test_corpus(const void *data) {
  const CwFuzzTarget *target = data;
  g_autofree char *relative = g_build_filename("tests/fuzz/corpus", target->name, NULL);
  g_autofree char *folder = cw_test_source_path(relative);
  g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
  g_assert_nonnull(listing);
  for (const char *name = NULL; (name = g_dir_read_name(listing));) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GBytes) bytes = cw_file_read(path, NULL);
    g_test_message("%s", name);
    g_assert_true(target->read(bytes) || !g_str_has_prefix(name, "good-"));
  }
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  for (const CwFuzzTarget *target = cw_fuzz_targets; target->name; target++) {
    g_autofree char *path = g_strconcat("/fuzz/", target->name, NULL);
    g_test_add_data_func(path, target, test_corpus);
  }
  return g_test_run();
}
