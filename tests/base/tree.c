/* The persistent tree against a plain array. */
#include "base/tree.h"
#include "support/support.h"

enum {
  KEYS = 200
};

typedef struct {
  CwTree tree;
  int expected[KEYS]; /* 0 where the key is absent */
} Version;

/* Rises with the index, and spreads over all 64 bits in clusters. */
static uint64_t key_at(int index) {
  return (uint64_t)(index / 13) << 60 | (uint64_t)(index % 13) << (index / 13 * 3);
}

static int index_of(uint64_t key) {
  int index = 0;
  while (key_at(index) != key)
    index++;
  return index;
}

static int number_in(const void *value) {
  return value ? *(const int *)value : 0;
}

static void apply_change(uint64_t key, const void *before, const void *after, void *data) {
  int *slot = (int *)data + index_of(key);
  g_assert_cmpint(*slot, ==, number_in(before));
  g_assert_cmpint(*slot, !=, number_in(after));
  *slot = number_in(after);
}

static void list_index(uint64_t key, const void *value, void *data) {
  g_string_append_printf(data, "%d ", index_of(key));
}

static void check_version(const Version *version, int low, int high) {
  g_autoptr(GString) visited = g_string_new(NULL);
  g_autoptr(GString) expected = g_string_new(NULL);
  size_t count = 0;
  uint64_t last = 0;
  for (int i = 0; i < KEYS; i++) {
    g_assert_cmpint(number_in(cw_tree_get(&version->tree, key_at(i))), ==, version->expected[i]);
    if (!version->expected[i])
      continue;
    count++;
    last = key_at(i);
    if (i >= low && i <= high)
      g_string_append_printf(expected, "%d ", i);
  }
  cw_tree_each(&version->tree, key_at(low), key_at(high), list_index, visited);
  g_assert_cmpstr(visited->str, ==, expected->str);
  g_assert_cmpuint(version->tree.count, ==, count);
  g_assert_cmpuint(cw_tree_last_key(&version->tree), ==, last);
}

static void test_copies_stay_apart(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  Version versions[3] = {
      {{.free_value = g_free}}, {{.free_value = g_free}}, {{.free_value = g_free}}};
  for (int step = 1; step <= 4000; step++) {
    Version *one = &versions[g_rand_int_range(random, 0, 3)];
    Version *other = &versions[g_rand_int_range(random, 0, 3)];
    int index = g_rand_int_range(random, 0, KEYS);
    if (step % 100 == 0 && one != other) {
      cw_tree_clear(&one->tree);
      *one = *other;
      one->tree = cw_tree_copy(&other->tree);
      g_assert_null(cw_tree_get_unshared(&one->tree, key_at(index)));
    }
    one->expected[index] = g_rand_double(random) < (step < 2000 ? 0.7 : 0.05) ? step : 0;
    cw_tree_set(&one->tree, key_at(index),
                one->expected[index] ? g_memdup2(&step, sizeof step) : NULL);
    g_assert_true(cw_tree_get_unshared(&one->tree, key_at(index)) ==
                  cw_tree_get(&one->tree, key_at(index)));
    check_version(other, index / 2, index);

    Version patched = *one;
    cw_tree_compare(&one->tree, &other->tree, apply_change, patched.expected);
    g_assert_cmpmem(patched.expected, sizeof patched.expected, other->expected,
                    sizeof other->expected);
  }
  for (int i = 0; i < 3; i++)
    cw_tree_clear(&versions[i].tree);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/tree/copies-stay-apart", test_copies_stay_apart);
  return g_test_run();
}
