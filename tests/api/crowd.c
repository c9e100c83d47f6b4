/* A game's own crowd, through the installed API. */
#include "api/fixture.h"

#define TICK_RATE 30

/* Counts the events of a kind in so many seconds. */
static int run(CausewayCrowd *crowd, double seconds, const char *kind) {
  int count = 0;
  for (int tick = 0; tick < seconds * TICK_RATE; tick++) {
    g_assert_true(causeway_crowd_step(crowd));
    for (size_t i = 0; causeway_crowd_event(crowd, i); i++)
      count += g_str_equal(causeway_crowd_event(crowd, i)->kind, kind);
  }
  return count;
}

static void test_goes_over_a_link(void) {
  g_autoptr(CausewayWorld) world = yard_world_new("");
  g_autoptr(CausewayCrowd) crowd = causeway_crowd_new(world, "knight", TICK_RATE);
  int32_t agent = causeway_crowd_add(crowd, "knight", at(23, 10));
  run(crowd, 1, "");
  g_assert_cmpint(causeway_crowd_agent(crowd, agent)->state, ==, CAUSEWAY_STANDING);
  causeway_crowd_go(crowd, agent, at(38, 10));
  run(crowd, 1, "");
  g_assert_cmpfloat_with_epsilon(causeway_crowd_agent(crowd, agent)->velocity.x, 3.5, 0.01);
  g_autoptr(GString) told = g_string_new(NULL);
  for (int tick = 0; tick < 6 * TICK_RATE; tick++) {
    causeway_crowd_step(crowd);
    for (size_t i = 0; causeway_crowd_event(crowd, i); i++) {
      const CausewayCrowdEvent *event = causeway_crowd_event(crowd, i);
      g_string_append_printf(told, "%s %u %s %.0f, ", event->kind, event->link, event->link_kind,
                             event->to.x);
    }
  }
  g_assert_cmpstr(told->str, ==, "link 3 jump 33, landed 3 jump 33, arrived 0  38, ");
  g_assert_cmpfloat(across(causeway_crowd_agent(crowd, agent)->at, at(38, 10)), <, 0.3);

  g_assert_true(causeway_crowd_remove(crowd, agent));
  int32_t next = causeway_crowd_add(crowd, "knight", at(3, 3));
  g_assert_cmpint(next, !=, agent);
  g_assert_null(causeway_crowd_agent(crowd, agent));
  g_assert_false(causeway_crowd_stand(crowd, agent));
}

static void test_follows_the_world(void) {
  g_autoptr(CausewayWorld) world = yard_world_new("");
  g_autoptr(CausewayCrowd) crowd = causeway_crowd_new(world, "knight, brute", TICK_RATE);
  int32_t agents[30];
  for (int i = 0; i < 30; i++) {
    agents[i] = causeway_crowd_add(crowd, "knight", at(2 + i % 5, 2 + 0.2 * (i - i % 5)));
    causeway_crowd_go(crowd, agents[i], at(26, 5));
  }
  run(crowd, 1, "");
  g_assert_cmpfloat(causeway_crowd_agent(crowd, agents[0])->remaining, >, 30);
  causeway_world_add_box(world, at(20.5, 18.5), (CausewayPoint){1, 2, 4}, 0);
  causeway_world_wait(world);
  g_assert_cmpint(run(crowd, 7, "stuck"), ==, 30);
  g_assert_nonnull(strstr(causeway_crowd_agent(crowd, agents[0])->why, "closed door"));
  causeway_world_set_door(world, DOOR, true);
  causeway_world_wait(world);
  run(crowd, 40, "");
  for (int i = 0; i < 30; i++) {
    g_assert_cmpint(causeway_crowd_agent(crowd, agents[i])->state, ==, CAUSEWAY_ARRIVED);
    g_assert_cmpfloat(across(causeway_crowd_agent(crowd, agents[i])->at, at(26, 5)), <, 5);
  }
  edit_world(world, "{'op': 'define', 'kind': 'npc', 'name': 'brute', 'team': 'giants'}");
  g_assert_false(causeway_crowd_step(crowd));
}

static void test_battle_positions_round_an_actor(void) {
  g_autoptr(CausewayWorld) world = yard_world_new("");
  g_autoptr(CausewayCrowd) crowd = causeway_crowd_new(world, "knight", TICK_RATE);
  int32_t decoy = causeway_crowd_add_actor(crowd, at(3, 3)),
          hero = causeway_crowd_add_actor(crowd, at(26, 14)), agents[12];
  for (int i = 0; i < 12; i++) {
    agents[i] = causeway_crowd_add(crowd, "knight", at(2 + i, 6));
    causeway_crowd_chase(crowd, agents[i], hero);
  }
  run(crowd, 2, "");
  causeway_crowd_move_actor(crowd, hero, at(10, 12));
  run(crowd, 15, "");
  unsigned positions = 0;
  for (int i = 0; i < 12; i++) {
    const CausewayAgent *agent = causeway_crowd_agent(crowd, agents[i]);
    g_assert_cmpint(agent->foe, ==, hero);
    g_assert_cmpint(agent->state, ==, agent->position < 0 ? CAUSEWAY_WAITING : CAUSEWAY_ATTACKING);
    positions |= agent->position < 0 ? 0 : 1U << agent->position;
  }
  g_assert_cmphex(positions, ==, 0xff);
  g_assert_cmpint(run(crowd, 2.4, "strike"), ==, 16); /* two from each position */
  g_assert_cmpint(
      causeway_crowd_cast(crowd, (CausewayPoint){0, 1, 3}, at(1, 0), 9, CAUSEWAY_MEET_BODIES, 0)
          ->actor,
      ==, decoy);
  causeway_crowd_remove(crowd, hero);
  g_assert_cmpint(run(crowd, 3, "strike"), ==, 0);
  g_assert_cmpint(causeway_crowd_agent(crowd, agents[0])->state, ==, CAUSEWAY_STANDING);
}

static void test_teams(void) {
  g_autoptr(CausewayWorld) world = yard_world_new("");
  edit_world(world,
             "{'op': 'define', 'kind': 'npc', 'name': 'blue', 'base': 'knight', 'team': 'blue'}");
  g_autoptr(CausewayCrowd) crowd = causeway_crowd_new(world, "knight, blue", TICK_RATE);
  int32_t red = causeway_crowd_add(crowd, "knight", at(15, 10)),
          near = causeway_crowd_add(crowd, "blue", at(8, 10)),
          far = causeway_crowd_add(crowd, "blue", at(25, 10));
  causeway_crowd_chase(crowd, red, far);
  run(crowd, 8, "");
  g_assert_cmpint(causeway_crowd_agent(crowd, red)->state, ==, CAUSEWAY_ATTACKING);
  g_assert_cmpint(causeway_crowd_agent(crowd, red)->foe, ==, far);
  causeway_crowd_fight(crowd, red);
  run(crowd, 2, "");
  causeway_crowd_remove(crowd, far);
  run(crowd, 12, "");
  g_assert_cmpint(causeway_crowd_agent(crowd, red)->state, ==, CAUSEWAY_ATTACKING);
  g_assert_cmpint(causeway_crowd_agent(crowd, red)->foe, ==, near);
  g_assert_cmpstr(causeway_crowd_agent(crowd, near)->team, ==, "blue");
}

/* Whatever a game does, the agents stay on the floor and their foes exist. */
static void test_random_calls(void) {
  g_autoptr(CausewayWorld) world = yard_world_new(
      "{'op': 'define', 'kind': 'npc', 'name': 'archer', 'team': 'players'}\n{'op': 'place', "
      "'type': 'spawner', 'npc': 'archer', 'at': [3, 0, 3]}\n"
      "{'op': 'place', 'type': 'lift', 'at': [18, 0, 10], 'to': [23, 0, 10]}\n{'op': 'place', "
      "'type': 'teleporter', 'at': [2, 0, 18], 'to': [38, 0, 18]}");
  g_autoptr(CausewayCrowd) crowd = causeway_crowd_new(world, "knight, brute, archer", TICK_RATE);
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  static const char *const types[] = {"knight", "brute", "archer"};
  int32_t ids[24] = {0};
  for (int i = 0; i < 4000; i++) {
    int32_t *id = &ids[g_rand_int_range(random, 0, 24)],
            other = ids[g_rand_int_range(random, 0, 24)];
    CausewayPoint place =
        at(g_rand_double_range(random, 0, 40), g_rand_double_range(random, 0, 20));
    int choice = g_rand_int_range(random, 0, 16);
    if (choice == 0 || !*id) {
      causeway_crowd_remove(crowd, *id);
      *id = i % 6 ? causeway_crowd_add(crowd, types[i % 3], place)
                  : causeway_crowd_add_actor(crowd, place);
    }
    if (choice == 1)
      causeway_crowd_go(crowd, *id, place);
    if (choice == 2)
      causeway_crowd_chase(crowd, *id, other);
    if (choice == 3)
      causeway_crowd_fight(crowd, *id);
    if (choice == 4)
      causeway_crowd_move_actor(crowd, *id, place);
    if (i % 400 == 0 && causeway_world_add_cylinder(world, place, 1, 2))
      causeway_world_wait(world);
    g_assert_true(causeway_crowd_step(crowd));
    const CausewayAgent *agent = causeway_crowd_agent(crowd, other);
    g_assert_true(!agent || (across(agent->at, at(20, 10)) < 23 &&
                             (agent->foe <= 0 || causeway_crowd_agent(crowd, agent->foe))));
  }
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/crowd/goes-over-a-link", test_goes_over_a_link);
  g_test_add_func("/crowd/follows-the-world", test_follows_the_world);
  g_test_add_func("/crowd/battle-positions-round-an-actor", test_battle_positions_round_an_actor);
  g_test_add_func("/crowd/teams", test_teams);
  g_test_add_func("/crowd/random-calls", test_random_calls);
  return g_test_run();
}
