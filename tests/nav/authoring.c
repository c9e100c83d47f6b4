/* Areas, blockers, doors, links and pruning, here and in the Detour of a game. */
#include "nav/fixture.h"

#include "formats/navmesh_file.h"
#include "nav/diagnose/crossings.h"
#include "nav/diagnose/gap.h"
#include "nav/query/links.h"

static const CwVec3 west = {3, 0, 5}, east = {27, 0, 5};

static bool stock_reaches(const CwNavmesh *navmesh, CwVec3 from, CwVec3 to) {
  g_autoptr(GBytes) bytes = cw_navmesh_format(navmesh);
  g_autoptr(CwStockNavmesh) stock = cw_stock_navmesh_new(bytes);
  return cw_stock_navmesh_path(stock, from, to) >= 0;
}

static void assert_reaches(CwNavmesh *navmesh, CwVec3 from, CwVec3 to, bool expected) {
  g_assert_cmpint(cw_test_distance(navmesh, from, to) >= 0, ==, expected);
  g_assert_cmpint(stock_reaches(navmesh, from, to), ==, expected);
}

/* Gives the number of tiles that were baked for it. */
static size_t follow(CwNavmesh *navmesh, const CwLevel *level) {
  g_autoptr(CwBake) bake =
      cw_bake_new(level, NULL, &(CwBakeOptions){cw_navmesh_source(navmesh)}, NULL);
  g_assert_true(cw_navmesh_sync(navmesh, bake, NULL));
  return bake->baked_count;
}

static void assert_area(CwNavmesh *navmesh, CwVec3 point, const char *name) {
  g_auto(CwWhy) why = cw_why(navmesh, point);
  g_assert_nonnull(strstr(why.message, name));
}

static CwLevel *two_banks(double gap_start, double gap_end) {
  CwLevel *level = cw_test_field(1, gap_start, 10);
  cw_test_add_slab(level, gap_end, 0, gap_end + 18, 10, -1, 0, "grass");
  return level;
}

static void test_sources_of_areas(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 30, 10);
  cw_test_define(level, "area", "carpet", "{'mesh_names': 'rug*, mat'}");
  cw_test_define(level, "material", "tarmac", "{'area': 'road'}");
  cw_test_add_slab(level, 0, 0, 5, 10, 0, 0.125, "tarmac");
  cw_test_add_slab(level, 5, 0, 10, 10, 0, 0.5, "water");
  cw_test_place(level, "{'type': 'volume', 'points': [[11,0,1], [15,0,1], [13,0,9]]}");
  g_autofree char *path = cw_test_write(
      "rug.obj", "o Rug.001\nv 20 .1 2\nv 20 .1 8\nv 26 .1 8\nv 26 .1 2\nf 1 2 3 4\n");
  cw_test_add_mesh(level, path, "");
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  assert_area(navmesh, cw_vec3(3, 0.2, 5), "road");
  assert_area(navmesh, cw_vec3(7, 0.5, 5), "water");
  assert_area(navmesh, cw_vec3(13, 0, 4), "rough");
  assert_area(navmesh, cw_vec3(17, 0, 5), "ground");
  assert_area(navmesh, cw_vec3(23, 0.1, 5), "carpet");
  assert_reaches(navmesh, west, east, true);

  cw_test_define(level, "agent", "default", "{'avoids': 'lava, water'}");
  follow(navmesh, level);
  assert_reaches(navmesh, west, east, false);
}

static void test_area_numbers(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 0, 0);
  CwAreas areas;
  g_autoptr(GError) error = NULL;
  cw_test_define(level, "area", "bog", "{'base': 'water'}");
  g_assert_true(cw_areas_resolve(level, "default", &areas, NULL));
  g_assert_cmpint(cw_areas_find(&areas, g_quark_from_string("water")), ==, 1);
  g_assert_cmpint(cw_areas_find(&areas, g_quark_from_string("bog")), >, 1);
  cw_test_define(level, "area", "bog", "{'number': 1}");
  g_assert_false(cw_areas_resolve(level, "default", &areas, &error));
  cw_test_assert_error_says(&error, "both have the number 1");
}

static void test_blocker(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 30, 10);
  cw_test_define(level, "agent", "ghost", "{}");
  cw_test_place(
      level,
      "{'type': 'blocker', 'at': [15,0,5], 'yaw': 70, 'size': [14,2,0.01], 'agent': 'default'}");
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  g_autoptr(CwNavmesh) for_ghosts = cw_navmesh_bake(level, "ghost", NULL, NULL);
  assert_reaches(navmesh, west, east, false);
  assert_reaches(for_ghosts, west, east, true);
}

static void test_door_needs_no_bake(void) {
  g_autoptr(CwLevel) level = cw_test_field(1, 30, 10);
  cw_test_add_wall(level, 12, 0, 13, 4, 3);
  cw_test_add_wall(level, 12, 6, 13, 10, 3);
  CwId door = cw_test_place(level, "{'type': 'door', 'at': [12.5,0,5], 'yaw': 90}");
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  assert_reaches(navmesh, west, east, true);
  for (int open = 0; open < 2; open++) {
    g_autoptr(CwValue) values = cw_value_copy(cw_level_entity(level, door)->values);
    cw_value_set_bool(values, "open", open);
    cw_level_set_entity(level, door, values);
    g_assert_cmpuint(follow(navmesh, level), ==, 0);
    assert_reaches(navmesh, west, east, open);
  }
}

static const CwLink *only_link(const CwNavmesh *navmesh) {
  g_assert_cmpuint(cw_navmesh_links(navmesh)->len, ==, 1);
  return &g_array_index(cw_navmesh_links(navmesh), CwLink, 0);
}

/* Ends on the very brink, with the seam between two tiles (x = 12.8) anywhere near. */
static void test_links_are_made_to_work(void) {
  for (int start = 10; start <= 14; start++)
    for (int two_way = 0; two_way < 2; two_way++) {
      g_autoptr(CwLevel) level = two_banks(start, start + 2);
      g_autofree char *link =
          g_strdup_printf("{'type': 'link', 'at': [%d,0,5], 'to': [%d,0.3,5], 'two_way': %s}",
                          start, start + 2, two_way ? "true" : "false");
      cw_test_place(level, link);
      g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
      g_assert_cmpint(only_link(navmesh)->state, ==, CW_LINK_WORKING);
      g_assert_cmpfloat_with_epsilon(cw_test_distance(navmesh, west, east), 24, 0.01);
      assert_reaches(navmesh, west, east, true);
      assert_reaches(navmesh, east, west, two_way);
    }
}

#define ACROSS(type, x, height, more)                                                              \
  "{'op': 'place', 'type': '" type "', 'at': [" #x ",0,5], 'yaw': 90, 'size': [4," #height         \
  ",0.2], " more "}\n"

/* A link over a gap, and something across the gap. */
static void test_links_respect_barriers(void) {
  static const struct {
    const char *barriers;
    CwLinkState state;
    bool reaches;
  } cases[] = {
      {ACROSS("door", 12, 2, "'open': true"), CW_LINK_WORKING, true},
      {ACROSS("door", 12, 2, "'open': false"), CW_LINK_WORKING, false},
      {ACROSS("door", 12, 0.5, "'open': false"), CW_LINK_WORKING, true},
      {ACROSS("door", 12, 2, "'open': false, 'agent': 'ogre'"), CW_LINK_WORKING, true},
      {ACROSS("blocker", 12, 2, "'name': 'Pit'"), CW_LINK_BLOCKED, false},
      {ACROSS("blocker", 12, 0.5, "'name': 'Fence'"), CW_LINK_WORKING, true},
      {ACROSS("door", 11, 2, "'open': true") ACROSS("door", 13, 2, "'open': true"),
       CW_LINK_SEVERAL_DOORS, false},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(CwLevel) level = two_banks(10, 14);
    cw_test_define(level, "agent", "ogre", "{'radius': 1}");
    cw_test_place(level, "{'type': 'link', 'at': [9,0,5], 'to': [15,0,5]}");
    g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
    cw_test_apply(level, cases[i].barriers);
    follow(navmesh, level);
    g_assert_cmpint(only_link(navmesh)->state, ==, cases[i].state);
    assert_reaches(navmesh, west, east, cases[i].reaches);
    assert_reaches(navmesh, east, west, cases[i].reaches);
  }
}

static void test_link_follows_its_door(void) {
  g_autoptr(CwLevel) level = two_banks(10, 14);
  CwId link = cw_test_place(level, "{'type': 'link', 'at': [9,0,5], 'to': [15,0,5]}");
  cw_test_apply(level, ACROSS("door", 12, 2, "'name': 'Hatch', 'open': false"));
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  g_auto(CwGap) gap = {0};
  g_assert_true(cw_gap_find(navmesh, west, east, &gap));
  g_assert_nonnull(strstr(gap.why.message, "\"Hatch\" is closed"));

  cw_test_apply(level, "{'op': 'set', 'ids': [2], 'open': true}");
  g_assert_cmpuint(follow(navmesh, level), ==, 0);
  /* The take-off and the landing are in line with the rest, and are kept. */
  g_autoptr(CwPath) path = cw_path_find(navmesh, west, east);
  g_assert_cmpuint(path->points->len, ==, 4);
  g_assert_cmpuint(g_array_index(path->links, CwPathLink, 0).id, ==, link);
  g_assert_cmpfloat_with_epsilon(g_array_index(path->points, CwVec3, 1).x, 9, 0.02);
  g_assert_cmpfloat_with_epsilon(g_array_index(path->points, CwVec3, 2).x, 15, 0.02);
  g_assert_cmpfloat_with_epsilon(path->cost, 18 + 6 * 1.5, 0.05);
}

static void test_dead_links_say_why(void) {
  const struct {
    const char *link;
    CwLinkState state;
  } cases[] = {
      {"{'type': 'link', 'at': [15,0,5], 'to': [28,0,5]}", CW_LINK_START_OFF_MESH},
      {"{'type': 'link', 'at': [9,0,5], 'to': [28,3,5]}", CW_LINK_END_OFF_MESH},
      {"{'type': 'link', 'at': [9,0,5], 'to': [28,0,5]}", CW_LINK_TOO_LONG},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(CwLevel) level = two_banks(10, 26);
    cw_test_place(level, cases[i].link);
    g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
    g_assert_cmpint(only_link(navmesh)->state, ==, cases[i].state);
    assert_reaches(navmesh, west, east, false);
  }
}

static void test_pruning(void) {
  g_autoptr(CwLevel) level = two_banks(10, 12);
  cw_test_define(level, "agent", "default", "{'prune': true}");
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  g_assert_cmpuint(cw_navmesh_stats(navmesh).islands, ==, 2);

  cw_test_place(level, "{'type': 'player_start', 'at': [3,0,5]}");
  cw_test_place(level, "{'type': 'link', 'at': [13,0,5], 'to': [9,0,5], 'two_way': false}");
  g_assert_cmpuint(follow(navmesh, level), ==, 0);
  g_assert_cmpfloat_with_epsilon(cw_navmesh_stats(navmesh).area, 8.8 * 8.8, 0.01);
  assert_reaches(navmesh, east, cw_vec3(20, 0, 5), false);

  cw_test_place(level, "{'type': 'link', 'at': [9,0,2], 'to': [13,0,2], 'two_way': false}");
  follow(navmesh, level);
  assert_reaches(navmesh, west, east, true);
}

static GArray *proposals_for(const CwLevel *level) {
  g_autoptr(CwNavmesh) navmesh = cw_test_bake(level);
  return cw_propose_links(navmesh, NULL, NULL);
}

static void test_proposed_jumps(void) {
  for (int width = 2; width <= 3; width++) {
    g_autoptr(CwLevel) level = two_banks(10, 10 + width);
    g_autoptr(GArray) proposals = proposals_for(level);
    g_assert_cmpint(proposals->len > 0, ==, width == 2);
    g_assert_cmpuint(proposals->len, <=, 3);
    for (guint i = 0; i < proposals->len; i++) {
      CwProposal jump = g_array_index(proposals, CwProposal, i);
      g_assert_true(jump.two_way && (jump.from.x < 11) != (jump.to.x < 11));
    }
  }
  g_autoptr(CwLevel) walled = two_banks(10, 12);
  cw_test_add_slab(walled, 10, 0, 11, 10, -9, 9, "stone");
  g_autoptr(GArray) none = proposals_for(walled);
  g_assert_cmpuint(none->len, ==, 0);
}

static void test_proposed_drops(void) {
  for (int height = 1; height <= 4; height++) {
    g_autoptr(CwLevel) level = cw_test_field(1, 20, 10);
    cw_test_add_wall(level, 0, 0, 10, 10, height);
    g_autoptr(GArray) proposals = proposals_for(level);
    g_assert_cmpint(proposals->len > 0, ==, height <= 3);
    for (guint i = 0; i < proposals->len; i++) {
      CwProposal drop = g_array_index(proposals, CwProposal, i);
      g_assert_cmpfloat_with_epsilon(drop.from.y - drop.to.y, height, 0.01);
      g_assert_cmpint(drop.two_way, ==, height == 1);
    }
  }
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/authoring/sources-of-areas", test_sources_of_areas);
  g_test_add_func("/authoring/area-numbers", test_area_numbers);
  g_test_add_func("/authoring/blocker", test_blocker);
  g_test_add_func("/authoring/door-needs-no-bake", test_door_needs_no_bake);
  g_test_add_func("/authoring/links-are-made-to-work", test_links_are_made_to_work);
  g_test_add_func("/authoring/dead-links-say-why", test_dead_links_say_why);
  g_test_add_func("/authoring/links-respect-barriers", test_links_respect_barriers);
  g_test_add_func("/authoring/link-follows-its-door", test_link_follows_its_door);
  g_test_add_func("/authoring/pruning", test_pruning);
  g_test_add_func("/authoring/proposed-jumps", test_proposed_jumps);
  g_test_add_func("/authoring/proposed-drops", test_proposed_drops);
  return g_test_run();
}
