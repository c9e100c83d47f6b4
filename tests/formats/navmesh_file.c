#include "nav/fixture.h"

#include "formats/navmesh_file.h"

static const CwVec3 west = {20003, 0, 5}, east = {20027, 0, 5};

/* Far from the origin, with a link, a closed door and an area that the path goes round. */
static CwNavmesh *bake_sample(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 0, 0);
  cw_test_add_slab(level, 20000, 0, 20010, 10, -1, 0, "grass");
  cw_test_add_slab(level, 20012, 0, 20030, 10, -1, 0, "grass");
  cw_test_add_slab(level, 20018, 0, 20022, 7, 0, 0.5, "water");
  cw_test_place(level, "{'type': 'link', 'at': [20009,0,5], 'to': [20013,0,5]}");
  cw_test_place(level, "{'type': 'door', 'name': 'Hatch', 'at': [20005,0,2], 'open': false}");
  return cw_test_bake(level);
}

static void test_round_trip(void) {
  g_autoptr(CwNavmesh) baked = bake_sample();
  g_autofree char *path = cw_test_path("sample.navmesh");
  g_autoptr(GError) error = NULL;
  g_assert_true(cw_navmesh_save(baked, path, &error));
  g_autoptr(CwNavmesh) loaded = cw_navmesh_load(path, &error);
  g_assert_no_error(error);
  cw_test_assert_same_navmesh(baked, loaded);
  g_assert_cmpfloat(cw_navmesh_stats(loaded).area, ==, cw_navmesh_stats(baked).area);
  g_assert_cmpfloat(cw_test_distance(baked, west, east), >, 24.3);
  g_assert_cmpfloat_with_epsilon(cw_test_distance(loaded, west, east),
                                 cw_test_distance(baked, west, east), 1e-4);

  g_autoptr(CwValue) sidecar = cw_navmesh_sidecar(baked);
  const CwValue *door = cw_value_item(cw_value_get(sidecar, "doors"), 0);
  g_assert_cmpstr(cw_value_get_text(door, "name"), ==, "Hatch");
  g_assert_cmpuint(cw_value_count(cw_value_get(door, "polygons")), >, 0);
}

static void assert_refused(GBytes *bytes, const char *sidecar_json, const char *says) {
  g_autoptr(CwValue) sidecar = sidecar_json ? cw_test_value(sidecar_json) : NULL;
  g_autoptr(GError) error = NULL;
  g_assert_null(cw_navmesh_parse(bytes, sidecar, "bad.navmesh", &error));
  g_assert_true(g_str_has_prefix(error->message, "bad.navmesh: "));
  cw_test_assert_error_says(&error, says);
}

static GBytes *with_word(GBytes *bytes, size_t offset, uint32_t word) {
  size_t size = g_bytes_get_size(bytes);
  char *changed = g_memdup2(g_bytes_get_data(bytes, NULL), size);
  memcpy(changed + offset, &word, sizeof word);
  return g_bytes_new_take(changed, size);
}

static void test_bad_files(void) {
  g_autoptr(CwNavmesh) baked = bake_sample();
  g_autoptr(GBytes) good = cw_navmesh_format(baked);
  for (size_t size = 0; size < g_bytes_get_size(good); size += 7) {
    g_autoptr(GBytes) cut = g_bytes_new_from_bytes(good, 0, size);
    assert_refused(cut, NULL, size ? "cut short" : "empty");
  }
  const struct {
    size_t offset;
    uint32_t word;
    const char *says;
  } cases[] = {
      {0, 0x6c6d783c, "not a navmesh"}, {4, 2, "MSET version 2"},  {32, 1 << 30, "22 bits"},
      {40, 0, "byte 40: tile 1 of"},    {52, 8, "tile version 8"}, {72, 1000, "describes"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GBytes) bad = with_word(good, cases[i].offset, cases[i].word);
    assert_refused(bad, NULL, cases[i].says);
  }
  assert_refused(good, "[]", "not a navmesh");
  assert_refused(good, "{'format': 'causeway-navmesh', 'version': 2}", "version 2");
  assert_refused(
      good,
      "{'format': 'causeway-navmesh', 'version': 1, 'origin': [0,0,0], 'areas': [{'number': 99}]}",
      "area 1");
}

/* Whatever word is damaged, the file is either refused or safe to query. */
static void test_damage_is_harmless(void) {
  static const uint32_t words[] = {0, 1, 0x00ff00ff, 0x7fc00000, 0x80000000, 0xffffffff};
  g_autoptr(CwNavmesh) baked = bake_sample();
  g_autoptr(GBytes) good = cw_navmesh_format(baked);
  CwVec3 origin = cw_navmesh_source(baked)->origin, from = cw_subtract(west, origin),
         to = cw_subtract(east, origin);
  int refused = 0, reached = 0;
  for (size_t offset = 0; offset < g_bytes_get_size(good); offset += 4) {
    g_autoptr(GBytes) bad =
        with_word(good, offset, words[(offset / 4 + offset / 24) % G_N_ELEMENTS(words)]);
    g_autoptr(CwNavmesh) navmesh = cw_navmesh_parse(bad, NULL, "bad.navmesh", NULL);
    refused += !navmesh;
    reached +=
        navmesh && cw_navmesh_stats(navmesh).tiles > 0 && cw_test_distance(navmesh, from, to) > 0;
  }
  g_assert_cmpint(refused, >, 100);
  g_assert_cmpint(reached, >, 100);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/navmesh-file/round-trip", test_round_trip);
  g_test_add_func("/navmesh-file/bad-files", test_bad_files);
  g_test_add_func("/navmesh-file/damage-is-harmless", test_damage_is_harmless);
  return g_test_run();
}
