/* A run of operations puts work off and changes definitions in place. It must come to what they do
 * one by one, each on a copy, where nothing can be changed in place. */
#include "gen/making.h"
#include "schema/schemas.h"

static int pick(int count) {
  return g_test_rand_int_range(0, count);
}

static char *random_definition(void) {
  static const char *const libraries[] = {"", "", ", 'library':'/none/a.cwlib'",
                                          ", 'library':'/none/b.cwlib'"};
  const char *library = libraries[pick(4)];
  int name = pick(12), other = pick(12);
  switch (pick(7)) {
  case 0:
    return g_strdup_printf("{'op':'define', 'kind':'material', 'name':'m%d', 'texture_size':%d%s}",
                           name, other + 1, library);
  case 1:
    return g_strdup_printf("{'op':'define', 'kind':'material', 'name':'m%d', 'base':'m%d'%s}", name,
                           other, library);
  case 2:
    return g_strdup_printf(
        "{'op':'define', 'kind':'model', 'name':'o%d', 'base':'crate', 'scale':%d%s}", name,
        other + 1, library);
  case 3:
    return g_strdup_printf("{'op':'define', 'kind':'prefab', 'name':'p%d', 'entities':[{'type':"
                           "'prop', 'model':'o%d'}, {'type':'prefab', 'prefab':'p%d'}, "
                           "{'type':'t%d'}]%s}",
                           name, other, pick(20), pick(12), library);
  case 4:
    return g_strdup_printf("{'op':'define', 'kind':'entity_type', 'name':'t%d', 'fields':[{'name':"
                           "'n', 'kind':'number', 'default':%d}]%s}",
                           name, other, library);
  case 5:
    return g_strdup_printf("{'op':'define', 'kind':'layer', 'name':'l%d', 'isolated':%s}", name % 2,
                           other % 2 ? "true" : "false");
  default:
    return g_strdup_printf("{'op':'undefine', 'kind':'model', 'name':'o%d'%s}", name, library);
  }
}

static char *random_operation(void) {
  int x = pick(60) - 30, z = pick(60) - 30, id = 1 + pick(20);
  switch (pick(16)) {
  case 0:
    return g_strdup_printf("{'op':'place', 'type':'feature', 'pattern':'%s', 'at':[%d,0,%d]}",
                           (const char *[]){"hill", "road", "grove"}[pick(3)], x, z);
  case 1:
    return g_strdup_printf("{'op':'place', 'type':'prefab', 'prefab':'p%d'}", pick(12));
  case 2:
    return g_strdup_printf("{'op':'place', 'type':'prop', 'model':'o%d'}", pick(12));
  case 3:
    return g_strdup_printf("{'op':'fill', 'circle':[%d,%d,6], 'top':%d}", x, z, id);
  case 4:
    return g_strdup_printf("{'op':'transform', 'ids':[%d], 'about':[0,0,0], '%s':10}", id,
                           pick(4) ? "yaw" : "pitch");
  case 5:
    return g_strdup_printf("{'op':'%s', 'ids':[%d]}", pick(2) ? "drop" : "delete", id);
  default:
    return random_definition();
  }
}

static void assert_same_catalog(const CwCatalog *a, const CwCatalog *b) {
  for (const CwSchema *const *kind = cw_definition_kinds; *kind; kind++)
    g_assert_true(
        cw_value_equal(cw_catalog_list(a, (*kind)->name), cw_catalog_list(b, (*kind)->name)));
  const CwValue *materials = cw_catalog_list(a, "material");
  for (size_t i = 0; i < cw_value_count(materials); i++) {
    GQuark name = g_quark_from_string(cw_value_key(materials, i));
    g_assert_cmpfloat(cw_catalog_material(a, name)->texture_size, ==,
                      cw_catalog_material(b, name)->texture_size);
  }
  g_assert_true(cw_catalog_isolates(a) == cw_catalog_isolates(b));
  g_assert_cmpuint(cw_catalog_type_count(a), ==, cw_catalog_type_count(b));
  for (size_t i = 0; i < cw_catalog_type_count(a); i++)
    g_assert_cmpstr(cw_catalog_type_at(a, i)->schema.name, ==,
                    cw_catalog_type_at(b, i)->schema.name);
}

static void compare_entity(uint64_t id, const void *value, void *level) {
  const CwEntity *a = value, *b = cw_level_entity(level, (CwId)id);
  g_assert_cmpuint(a->part_count, ==, b->part_count);
  g_assert_true(cw_box_equal(a->bounds, b->bounds));
  for (size_t i = 0; i < a->part_count; i++)
    g_assert_true(cw_value_equal(a->parts[i].defaults, b->parts[i].defaults));
}

static void test_same_as_one_by_one(void) {
  CwGrid grid = cw_grid(CW_GRID_SQUARE, 2);
  for (int round = 0; round < 6; round++) {
    g_autoptr(CwLevel) stepped = cw_test_world(&grid, "'size':200"),
                       batched = cw_test_world(&grid, "'size':200");
    g_autoptr(CwValue) run = cw_value_new_list();
    while (cw_value_count(run) < 150) {
      g_autofree char *json = random_operation();
      g_autoptr(CwValue) operation = cw_test_value(json);
      g_autoptr(CwLevel) next = cw_level_copy(stepped);
      if (!cw_edit_apply(&(CwEdit){next}, operation, NULL))
        continue;
      cw_level_free(stepped);
      stepped = g_steal_pointer(&next);
      cw_value_append(run, g_steal_pointer(&operation));
    }
    g_assert_true(cw_edit_apply(&(CwEdit){batched}, run, NULL));
    cw_test_assert_same_file(stepped, batched);
    g_assert_true(cw_value_equal(stepped->libraries, batched->libraries));
    assert_same_catalog(stepped->catalog, batched->catalog);
    g_assert_cmpuint(stepped->part_count, ==, batched->part_count);
    cw_tree_each(&stepped->entities, 0, UINT64_MAX, compare_entity, batched);
  }
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/batches/same-as-one-by-one", test_same_as_one_by_one);
  return g_test_run();
}
