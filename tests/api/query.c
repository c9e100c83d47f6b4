/* Each kind of query, through the installed API. */
#include "api/fixture.h"

static CausewayQuery *query_new(const char *more) {
  g_autoptr(CausewayWorld) world = yard_world_new(more);
  return causeway_query_new(world, NULL);
}

#define MUD                                                                                        \
  "{'op': 'place', 'type': 'volume', 'points': [[8, 0, -1], [12, 0, -1], [12, 0, 15], [8, 0, "     \
  "15]], 'at': [8, 0, 0], 'area': 'rough'}"

static void test_stretches_and_filters(void) {
  g_autoptr(CausewayQuery) query = query_new(MUD);
  causeway_query_set_filter(query, CAUSEWAY_THROUGH_CLOSED_DOORS);
  const CausewayPath *path = causeway_query_path(query, at(5, 5), at(36, 10));
  static const char *const areas[] = {"ground", "rough", "ground", "door",
                                      "ground", "jump",  "ground"};
  static const double ends[] = {8, 12, 19.6, 21.4, 29, 33, 36};
  for (size_t i = 0; i < G_N_ELEMENTS(areas); i++) {
    const CausewayStretch *stretch = causeway_query_stretch(query, i);
    g_assert_cmpstr(stretch->area, ==, areas[i]);
    g_assert_cmpfloat_with_epsilon(stretch->to.x, ends[i], 0.2);
    g_assert_cmpuint(stretch->door, ==, i == 3 ? DOOR : 0);
    g_assert_cmpuint(stretch->link, ==, i == 5 ? LINK : 0);
    g_assert_cmpstr(stretch->link_kind, ==, i == 5 ? "jump" : "");
  }
  g_assert_null(causeway_query_stretch(query, G_N_ELEMENTS(areas)));
  g_assert_cmpfloat_with_epsilon(path->cost - path->length, 4 * 2 + 4 * 0.5, 0.4);

  causeway_query_set_cost(query, "rough", 1);
  g_assert_cmpfloat_with_epsilon(causeway_query_path(query, at(5, 5), at(15, 5))->cost, 10, 0.01);
  causeway_query_set_cost(query, "rough", INFINITY);
  g_assert_cmpfloat_with_epsilon(causeway_query_path(query, at(5, 5), at(15, 5))->length,
                                 2 * hypot(3, 10) + 4, 0.4);
  g_assert_cmpfloat_with_epsilon(causeway_query_ray(query, at(5, 5), at(15, 5))->distance, 3, 0.2);
  causeway_query_set_cost(query, "rough", 0);
  g_assert_cmpfloat_with_epsilon(causeway_query_path(query, at(5, 5), at(15, 5))->cost, 18, 0.4);
  g_assert_false(causeway_query_set_cost(query, "ruogh", 2));

  causeway_query_set_filter(query, CAUSEWAY_AVOID_JUMPS);
  g_assert_false(causeway_query_reaches(query, at(5, 5), at(36, 3)));
  causeway_query_set_filter(query, CAUSEWAY_AVOID_JUMPS | CAUSEWAY_ALLOW_PARTIAL);
  path = causeway_query_path(query, at(5, 5), at(36, 3));
  g_assert_cmpint(path->status, ==, CAUSEWAY_PARTIAL);
  g_assert_cmpfloat(across(path->points[path->point_count - 1], at(29.5, 3)), <, 0.25);
}

static void test_small_questions(void) {
  g_autoptr(CausewayQuery) query = query_new("");
  CausewayPoint point;
  g_assert_true(causeway_query_nearest(query, at(-3, 10), INFINITY, &point));
  g_assert_cmpfloat(across(point, at(0.5, 10)), <, 0.2);
  g_assert_false(causeway_query_nearest(query, at(-3, 10), 2, &point));
  const CausewayProbe *probe = causeway_query_wall(query, at(16, 10), 10);
  g_assert_true(probe->hit && across(probe->end, at(19.6, 10)) < 0.15);
  g_assert_false(causeway_query_wall(query, at(12.8, 12.8), 5)->hit);
  probe = causeway_query_move(query, at(19, 10), at(20.5, 11));
  g_assert_true(probe->hit && across(probe->end, at(19.6, 11)) < 0.15);
  probe = causeway_query_move(query, at(12, 12), at(13.5, 13.5));
  g_assert_true(!probe->hit && across(probe->end, at(13.5, 13.5)) < 1e-6);
  g_assert_cmpfloat_with_epsilon(causeway_query_ray(query, at(15, 5), at(25, 5))->end.x, 19.6,
                                 0.15);
  g_assert_null(causeway_query_ray(query, at(-9, 5), at(25, 5)));
  g_assert_cmpuint(
      causeway_query_cast(query, (CausewayPoint){15, 1, 5}, at(1, 0), 99, CAUSEWAY_MEET_DOORS)
          ->entity,
      ==, DOOR);
  g_assert_cmpstr(causeway_query_why(query, at(31, 3))->reason, ==, "no_ground");
  g_assert_true(causeway_query_why(query, at(3, 3))->walkable);

  size_t count = causeway_query_find_cover(query, at(18, 11), 5, &(CausewayPoint){28, 0, 11});
  g_assert_cmpuint(count, >=, 5);
  for (size_t i = 0; i < count; i++) {
    const CausewayCover *cover = causeway_query_cover(query, i);
    g_assert_true(cover->is_high && cover->facing.x > 0.9 && cover->at.x < 20);
    g_assert_cmpfloat(across(cover->at, at(18, 11)), >=,
                      across(causeway_query_cover(query, 0)->at, at(18, 11)));
  }
}

/* The wall cuts the circle 2.6 m from its middle. */
static void test_random_points_are_even(void) {
  g_autoptr(CausewayQuery) query = query_new("");
  enum {
    DRAWS = 4000
  };
  int beyond_middle = 0;
  for (uint64_t seed = 0; seed < DRAWS; seed++) {
    CausewayPoint point;
    g_assert_true(causeway_query_random(query, at(17, 11), 4.5, seed, &point));
    g_assert_true(across(point, at(17, 11)) <= 4.5 && point.x < 19.7);
    beyond_middle += point.x > 17;
  }
  double strip = 2.6 * sqrt(4.5 * 4.5 - 2.6 * 2.6) + 4.5 * 4.5 * asin(2.6 / 4.5);
  g_assert_cmpfloat_with_epsilon((double)beyond_middle / DRAWS,
                                 strip / (strip + G_PI * 4.5 * 4.5 / 2), 0.03);
}

static void test_bad_arguments(void) {
  g_autoptr(CausewayWorld) world = yard_world_new("");
  g_autoptr(CausewayQuery) query = causeway_query_new(world, NULL);
  g_autoptr(CausewayCrowd) crowd = causeway_crowd_new(world, "knight", 60);
  g_autoptr(CausewayGame) game = causeway_world_start(world, 0, NULL);
  const CausewayPoint wild = {NAN, 0, INFINITY}, sound = at(5, 5);
  CausewayPoint point;
  const bool results[] = {causeway_open(NULL),
                          causeway_world_new(NULL),
                          causeway_scene(NULL),
                          causeway_mesh(NULL, ""),
                          causeway_start(NULL, 0),
                          causeway_world_edit(world, NULL),
                          causeway_world_edit(world, "\xff"),
                          causeway_world_edit(world, "[1"),
                          causeway_world_add_box(world, wild, sound, 0),
                          causeway_world_add_box(world, sound, (CausewayPoint){-1, 0, 0}, 0),
                          causeway_world_add_cylinder(world, sound, NAN, 1),
                          causeway_world_remove(world, 0),
                          causeway_world_work(world, NAN),
                          causeway_world_terrain(world, INT_MAX, INT_MIN, true, &point),
                          causeway_world_change(world, SIZE_MAX),
                          causeway_query_new(world, "giant"),
                          causeway_query_new(NULL, NULL),
                          causeway_query_path(NULL, sound, sound),
                          causeway_query_reaches(query, wild, sound),
                          causeway_query_random(query, wild, 1, 0, &point),
                          causeway_query_move(query, sound, wild),
                          causeway_query_wall(query, sound, NAN),
                          causeway_query_why(query, wild),
                          causeway_query_find_cover(query, wild, 1, NULL),
                          causeway_query_set_cost(query, "rough", -1),
                          causeway_query_set_filter(query, ~0U),
                          causeway_query_tile(query, INT_MAX, INT_MIN)->bytes,
                          causeway_query_cast(query, sound, wild, 1, 1),
                          causeway_crowd_new(world, "", 60),
                          causeway_crowd_new(world, "nobody", 60),
                          causeway_crowd_new(world, "knight", 0),
                          causeway_crowd_add(crowd, "brute", sound),
                          causeway_crowd_add(crowd, "knight", at(-50, 0)),
                          causeway_crowd_remove(crowd, -1),
                          causeway_crowd_remove(crowd, INT32_MIN),
                          causeway_crowd_go(crowd, 7, sound),
                          causeway_crowd_agent(crowd, INT32_MAX),
                          causeway_world_start(world, 99, NULL),
                          causeway_actor(game, INT_MIN),
                          causeway_actor(game, 0),
                          causeway_remove_player(game, -1),
                          causeway_set_input(game, INT_MIN, &(CausewayInput){0}),
                          causeway_act(game, DOOR, "explode"),
                          causeway_emit(game, DOOR, NULL),
                          causeway_restore(game, "{}", 2, true),
                          causeway_restore(game, "", 0, true),
                          causeway_frame(game, &(CausewayCamera){0})};
  for (size_t i = 0; i < G_N_ELEMENTS(results); i++)
    if (results[i])
      g_test_fail_printf("call %zu did not fail", i);
  g_assert_cmpint(causeway_query_path(query, wild, sound)->status, ==, CAUSEWAY_OFF_MESH);
  causeway_step(NULL, NULL);
  g_assert_nonnull(strstr(causeway_error(), "causeway_step"));
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/query/stretches-and-filters", test_stretches_and_filters);
  g_test_add_func("/query/small-questions", test_small_questions);
  g_test_add_func("/query/random-points-are-even", test_random_points_are_even);
  g_test_add_func("/query/bad-arguments", test_bad_arguments);
  return g_test_run();
}
