/* Games with several players, on worlds, saved and shown; through the installed API. */
#include "api/fixture.h"

#define KNIGHTS "{'op': 'place', 'type': 'spawner', 'at': [10, 0, 15], 'count': 5}"

static const CausewayInput forward = {sizeof forward, .forward = 1};

static void run(CausewayGame *game, const CausewayInput *input, int ticks) {
  for (int tick = 0; tick < ticks; tick++)
    causeway_step(game, input);
}

static double x_of(const CausewayGame *game, int number) {
  return causeway_actor(game, number)->at.x;
}

static void test_players_and_edits(void) {
  g_autoptr(CausewayWorld) world = yard_world_new("");
  g_autoptr(CausewayGame) game = causeway_world_start(world, 0, NULL);
  run(game, &forward, 60);
  int gone = causeway_add_player(game), third = causeway_add_player(game);
  g_assert_true(causeway_remove_player(game, gone));
  for (int tick = 0; tick < 30; tick++) {
    causeway_set_input(game, third, &forward);
    causeway_step(game, NULL);
  }
  g_assert_cmpfloat_with_epsilon(x_of(game, third), 7.5, 0.01);
  edit_world(world, "{'op': 'fill', 'rect': [14, 0, 15, 9], 'bottom': 0, 'top': 3}");
  run(game, &forward, 120);
  g_assert_cmpfloat_with_epsilon(x_of(game, CAUSEWAY_PLAYER), 13.6, 0.01);
  edit_world(world, "{'op': 'carve', 'rect': [14, 0, 15, 9], 'bottom': 0, 'top': 3}\n{'op': 'set', "
                    "'ids': [2], 'open': true}");
  run(game, &forward, 108);
  g_assert_cmpfloat_with_epsilon(x_of(game, CAUSEWAY_PLAYER), 13.6 + 9, 0.01);
  g_assert_cmpfloat_with_epsilon(x_of(game, third), 7.5, 0.01);
  g_assert_cmpstr(causeway_actor(game, gone)->kind, ==, "");
  g_assert_false(causeway_set_input(game, gone, &forward));
}

static void test_actions_and_rays(void) {
  g_autoptr(CausewayMap) map = yard_open("");
  g_autoptr(CausewayGame) game = causeway_start(map, 0);
  const CausewayPoint eye = {5, 1, 5};
  const unsigned meets = CAUSEWAY_MEET_DOORS | CAUSEWAY_MEET_BODIES;
  g_assert_cmpint(causeway_game_cast(game, eye, at(1, 0), 99, meets, 0)->actor, ==,
                  CAUSEWAY_PLAYER);
  g_assert_cmpuint(causeway_game_cast(game, eye, at(1, 0), 99, meets, CAUSEWAY_PLAYER)->entity, ==,
                   DOOR);
  g_assert_true(causeway_act(game, DOOR, "open"));
  causeway_step(game, NULL);
  g_assert_cmpstr(causeway_event(game, 0)->kind, ==, "action");
  g_assert_cmpstr(causeway_event(game, 1)->name, ==, "opened");
  const CausewayHit *hit = causeway_game_cast(game, eye, at(1, 0), 99, meets, CAUSEWAY_PLAYER);
  g_assert_cmpstr(causeway_actor(game, hit->actor)->kind, ==, "dummy");
}

static void test_save_and_restore(void) {
  g_autoptr(CausewayWorld) world = yard_world_new(KNIGHTS);
  g_autoptr(CausewayGame) game = causeway_world_start(world, 0, NULL);
  int second = causeway_add_player(game);
  causeway_act(game, DOOR, "open");
  run(game, &forward, 100);
  size_t size = 0;
  const void *bytes = causeway_save(game, &size);
  double x = x_of(game, CAUSEWAY_PLAYER);
  run(game, &forward, 100);

  g_autoptr(CausewayGame) other = causeway_world_start(world, 0, NULL);
  g_assert_true(causeway_restore(other, bytes, size, true));
  run(other, &forward, 100);
  g_assert_cmphex(causeway_state_hash(other), ==, causeway_state_hash(game));

  edit_world(world, "{'op': 'place', 'type': 'pickup', 'at': [3, 0, 18]}");
  for (int is_own = 0; is_own < 2; is_own++) {
    g_assert_true(causeway_restore(other, bytes, size, is_own));
    g_assert_cmpfloat_with_epsilon(x_of(other, CAUSEWAY_PLAYER), x, 0.001);
    g_assert_cmpstr(causeway_actor(other, second)->kind, ==, "player");
    g_assert_null(
        causeway_game_cast(other, (CausewayPoint){19, 1, 5}, at(1, 0), 9, CAUSEWAY_MEET_DOORS, 0));
  }
}

static void test_frames(void) {
  g_autoptr(CausewayMap) map = yard_open(KNIGHTS);
  g_autoptr(CausewayGame) game = causeway_start(map, 0);
  const CausewayCamera camera = {sizeof camera, {10, 30, 30}, 0, -55, 60, 1280, 720};
  g_assert_true(causeway_frame(game, &camera));
  run(game, &(CausewayInput){sizeof(CausewayInput), .look = -3, .fire = true}, 6);
  g_assert_true(causeway_frame(game, &camera));
  for (int number = 1; causeway_actor(game, number); number++) {
    const CausewayActor *actor = causeway_actor(game, number);
    size_t triangles = 0;
    for (size_t i = 0; causeway_instance(game, i); i++)
      if (across(causeway_instance(game, i)->transform.origin, actor->at) < 1)
        triangles += causeway_instance(game, i)->mesh->triangle_count;
    g_assert_true(triangles > 0 || !g_str_equal(actor->kind, "npc"));
  }
  g_assert_nonnull(causeway_sprite(game, 0)->pixels);
  const CausewayValue *sounds = causeway_get(causeway_scene(map), "sounds");
  g_assert_nonnull(causeway_get(sounds, causeway_sound(game, 0)->profile));
  g_assert_true(causeway_frame(game, &camera));
  g_assert_null(causeway_sound(game, 0));
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/playing/players-and-edits", test_players_and_edits);
  g_test_add_func("/playing/actions-and-rays", test_actions_and_rays);
  g_test_add_func("/playing/save-and-restore", test_save_and_restore);
  g_test_add_func("/playing/frames", test_frames);
  return g_test_run();
}
