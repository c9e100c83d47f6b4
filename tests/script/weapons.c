/* Scripted weapons in play. The player starts at the origin, facing -Z. */
#include "sim/fixture.h"

#include "sim/weapons/shot.h"
#include "sim/weapons/spread.h"

static const CwInput fire = {.fire = true}, alt_fire = {.alt_fire = true}, still = {0};

/* Defines the weapon "own". */
static void define_own(CwLevel *level, const char *text) {
  g_autofree char *path = cw_test_write("own.lua", text),
                  *json = g_strdup_printf("{'script': '%s', 'magazine': 0}", path);
  cw_test_define(level, "weapon", "own", json);
}

static CwSim *armed(const CwLevel *level, const char *weapon) {
  CwSetup setup = cw_setup_default();
  setup.weapon = g_intern_string(weapon);
  return sim_new(level, setup);
}

static CwSpread *spread_of(const CwSim *sim, const char *weapon) {
  return cw_spread_new(cw_arena_weapon(sim->arena, g_intern_string(weapon)), false,
                       &sim->arena->rules, 0, NULL);
}

static const CwEvent *nth(const GArray *events, CwEventKind kind, int index) {
  CW_EACH_RECORD (CwEvent, event, events)
    if (event->kind == (int)kind && index-- == 0)
      return event;
  g_assert_not_reached();
}

static void test_shotgun(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  g_autoptr(CwSim) sim = armed(level, NULL);
  g_autoptr(CwSpread) built_in = spread_of(sim, "shotgun");
  g_autoptr(CwSpread) scripted = spread_of(sim, "scripted_shotgun");
  g_assert_cmpint(scripted->count, ==, 20L * 256);
  g_assert_cmpmem(scripted->pellets, scripted->count * sizeof(CwPellet), built_in->pellets,
                  built_in->count * sizeof(CwPellet));
  for (int index = 0; index < 256; index++)
    g_assert_cmpint(scripted->patterns[index].next, ==, (index + 60) % 256);
}

static void test_burst(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  add_wall(level, -5, -11, 5, -10);
  g_autoptr(CwSim) sim = armed(level, "burst_rifle");
  g_autoptr(CwSim) copy = NULL;
  g_autoptr(CwSim) resumed = NULL;
  /* Rounds 0.08 s apart leave in the ticks nearest to 0, 4.8 and 9.6. */
  for (int tick = 0; tick < 40; tick++) {
    cw_sim_step(sim, tick == 0 ? &fire : &still);
    g_assert_cmpint(count_events(sim->events, CW_EVENT_IMPACT), ==,
                    tick == 0 || tick == 5 || tick == 10);
    g_autoptr(CwValue) carried = cw_sim_carry_over(sim);
    copy = tick == 6 ? cw_sim_copy(sim) : copy;
    resumed = tick == 6 ? cw_sim_resume(sim->arena, carried) : resumed;
  }
  g_assert_cmpint(cw_first_player(sim)->slots[0].loaded, ==, 9);
  g_assert_cmpint(cw_first_player(sim)->index, ==, 3L * 4);
  g_autoptr(GArray) rest = hold(resumed, still, 1);
  g_assert_cmpint(count_events(rest, CW_EVENT_IMPACT), ==, 1);
  hold_quietly(copy, still, 33.0 / 60);
  g_assert_cmphex(cw_sim_hash(copy), ==, cw_sim_hash(sim));
  g_autoptr(GArray) aimed = hold(sim, alt_fire, 0.3);
  g_assert_cmpfloat(sum_events(aimed, CW_EVENT_IMPACT), ==, 40);

  /* Two pulls of 60 kill: the first takes 0.16 + 0.1 + 0.3 s. */
  g_autoptr(CwSpread) spread = spread_of(sim, "burst_rifle");
  g_assert_cmpfloat_with_epsilon(cw_spread_at(spread, 2).seconds_to_kill.mean, 0.56, 1e-9);
  g_autoptr(CwSim) plain = armed(level, "rifle");
  g_autoptr(GArray) nothing = hold(plain, alt_fire, 1);
  g_assert_cmpint(count_events(nothing, CW_EVENT_SHOT), ==, 0);
}

static void test_ricochet(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  add_wall(level, -20, -11, 20, -10);
  cw_test_define(level, "weapon", "true",
                 "{'base': 'ricochet_rifle', 'spread_yaw': 0, 'spread_pitch': 0}");
  cw_test_place(level, "{'type': 'dummy', 'at': [-16,0,-4]}");
  g_autoptr(CwSim) sim = armed(level, "true");
  cw_sim_step(sim, &(CwInput){.turn = 45, .fire = true});
  g_assert_cmpint(count_events(sim->events, CW_EVENT_IMPACT), ==, 2);
  g_assert_cmpfloat_with_epsilon(nth(sim->events, CW_EVENT_IMPACT, 0)->at.x, -10, 1e-6);
  g_assert_cmpfloat(sum_events(sim->events, CW_EVENT_DAMAGE), ==, 40 * 0.75);
}

static void test_pierce(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  /* The first two overlap. */
  static const double places[] = {3, 3.2, 6, 8, 10};
  for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
    g_autofree char *dummy =
        g_strdup_printf("{'type': 'dummy', 'at': [0,0,-%g], 'health': 100}", places[i]);
    cw_test_place(level, dummy);
  }
  g_autoptr(CwSim) sim = armed(level, "piercing_rifle");
  cw_sim_step(sim, &fire);
  for (int i = 0; i < 5; i++)
    g_assert_cmpfloat_with_epsilon(cw_sim_actor(sim, i + 1)->health,
                                   i < 4 ? 100 - 80 * pow(0.7, i) : 100, 1e-4);
}

#define ERRATIC                                                                                    \
  "calls = 0\n"                                                                                    \
  "function on_fire(shot)\n"                                                                       \
  "  calls = calls + 1\n"                                                                          \
  "  for i = 1, shot:draw() % 5 do\n"                                                              \
  "    shot:pellet{yaw = shot:draw() / 32 - 4, damage = calls * i, delay = i // 2 * 0.05}\n"       \
  "  end\n"                                                                                        \
  "end\n"                                                                                          \
  "function on_alt_fire(shot) shot:pellet{pitch = -shot:draw() / 16} end\n"                        \
  "function on_hit(hit) hit:bounce{yaw = hit.angle / 9} end\n"

/* The counts of its pellets and draws vary, so the figures are held to shots that are fired. */
static void test_statistics(void) {
  g_autoptr(CwLevel) level = cw_level_create(cw_grid(CW_GRID_SQUARE, 1), NULL);
  cw_test_place(level, "{'type': 'player_start'}");
  cw_test_place(level, "{'type': 'dummy', 'at': [0,0,-8], 'health': 1e6}");
  define_own(level, ERRATIC);
  g_autoptr(CwSim) sim = armed(level, "own");
  double dealt = 0, shots = 0;
  for (int start = 0; start < 256; start++) {
    uint8_t index = (uint8_t)start;
    for (double health = 100; health > 0; shots++) {
      cw_sim_begin_tick(sim);
      cw_sim_shoot(sim, CW_FIRST_PLAYER, sim->arena->loadout->pdata[0], (CwMuzzle){{0, 0.9, 0}},
                   &index);
      health -= sum_events(sim->events, CW_EVENT_DAMAGE);
    }
    cw_sim_begin_tick(sim);
    cw_sim_shoot(sim, CW_FIRST_PLAYER, sim->arena->loadout->pdata[0], (CwMuzzle){{0, 0.9, 0}},
                 &(uint8_t){(uint8_t)start});
    dealt += sum_events(sim->events, CW_EVENT_DAMAGE);
  }
  g_autoptr(CwSpread) spread = spread_of(sim, "own");
  g_assert_cmpfloat(dealt, >, 256);
  g_assert_cmpfloat_with_epsilon(cw_spread_at(spread, 8).damage.mean, dealt / 256, 1e-9);
  g_assert_cmpfloat_with_epsilon(cw_spread_at(spread, 8).shots_to_kill.mean, shots / 256, 1e-9);
}

static void test_prediction(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  add_wall(level, -20, -11, 20, -10);
  cw_test_place(level, "{'type': 'dummy', 'at': [0,0,-5], 'health': 1e6}");
  define_own(level, ERRATIC);
  g_autoptr(CwLocalRun) run = run_new(level, "own");
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  for (int tick = 0; tick < 1500; tick++) {
    CwInput input = {.turn = (float)sin(tick / 9.0) / 4,
                     .fire = g_rand_int_range(random, 0, 3) == 0,
                     .alt_fire = g_rand_boolean(random)};
    cw_local_run_tick(run, tick < 1400 ? input : still, (CwChannelSettings){200, 40, 0.2, true});
  }
  g_assert_cmpuint(run->shots, >, 40);
  g_assert_cmpuint(run->client->mispredicted_shots + run->client->corrections, ==, 0);
  g_assert_cmpint(run->client->player.index, ==, cw_first_player(cw_local_run_sim(run))->index);

  g_autofree char *text = cw_recording_format(cw_local_run_recording(run));
  g_autoptr(CwRecording) recording = cw_recording_parse(text, "run", NULL);
  g_autoptr(CwLocalRun) again = cw_local_run_new(level, &recording->setup, NULL);
  for (uint32_t tick = 0; tick < recording->ticks; tick++)
    cw_local_run_tick(again, cw_recording_cue(recording, tick)->input,
                      cw_recording_cue(recording, tick)->channel);
  g_assert_cmpstr(cw_local_run_recording(again)->state_hash, ==, recording->state_hash);
}

/* As another player's client does it, from the event alone. */
static void test_rebuilt(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  add_wall(level, -20, -11, 20, -10);
  define_own(level, ERRATIC);
  g_autoptr(CwSim) sim = armed(level, "own");
  int later_rounds = 0;
  for (int tick = 0; tick < 400; tick++) {
    cw_sim_step(sim, tick < 300 ? &fire : &alt_fire);
    if (count_events(sim->events, CW_EVENT_SHOT) == 0)
      continue;
    g_autoptr(GArray) rebuilt = cw_events_new();
    CwScene scene = cw_sim_scene(sim);
    cw_shoot_again(&scene, nth(sim->events, CW_EVENT_SHOT, 0), rebuilt);
    g_assert_cmphex(cw_shot_digest(nth(rebuilt, CW_EVENT_SHOT, 0), rebuilt->len), ==,
                    cw_shot_digest((const CwEvent *)(void *)sim->events->data, sim->events->len));
    later_rounds += nth(rebuilt, CW_EVENT_SHOT, 0)->subject > 0;
  }
  g_assert_cmpint(later_rounds, >, 2);
}

static void test_errors(void) {
  static const char *const cases[][2] = {
      {"function on_fire(s) s:pellet{} s:draw()\nerror('late') end", "own.lua:2: late"},
      {"\nfunction on_fire(", "own.lua:2: "},
      {"function on_fire(s)\ns:pellet{yaw = 0/0} end", "own.lua:2: 'yaw' must be"},
      {"function on_fire(s)\ns:pellet{damage = -1} end", "own.lua:2: 'damage' must be"},
      {"function on_fire(s)\ns:pellet{jaw = 1} end", "own.lua:2: the keys here are"},
      {"function on_fire(s)\ns.pellet{} end", "own.lua:2: call it with a colon"},
      {"function on_fire(s)\nfor _ = 1, 257 do s:pellet{} end end", "own.lua:2: a shot may have"},
      {"function on_fire(s) kept = s s:pellet{} end function on_hit()\nkept:draw() end",
       "own.lua:2: on_hit can't draw"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(CwLevel) level = usual_yard_new();
    cw_test_place(level, "{'type': 'dummy', 'at': [0,0,-3]}");
    define_own(level, cases[i][0]);
    g_autoptr(CwSim) sim = armed(level, "own");
    cw_sim_step(sim, &fire);
    g_assert_nonnull(strstr(nth(sim->events, CW_EVENT_SCRIPT_ERROR, 0)->text, cases[i][1]));
    g_assert_cmpint(count_events(sim->events, CW_EVENT_DAMAGE), ==, 0);
    g_assert_cmpint(cw_first_player(sim)->index, ==, 0);
    g_autoptr(GArray) other = hold(sim, (CwInput){.fire = true, .weapon = 2}, 1);
    g_assert_cmpint(count_events(other, CW_EVENT_DAMAGE), >, 0);
  }
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/scripted-weapons/shotgun", test_shotgun);
  g_test_add_func("/scripted-weapons/burst", test_burst);
  g_test_add_func("/scripted-weapons/ricochet", test_ricochet);
  g_test_add_func("/scripted-weapons/pierce", test_pierce);
  g_test_add_func("/scripted-weapons/statistics", test_statistics);
  g_test_add_func("/scripted-weapons/prediction", test_prediction);
  g_test_add_func("/scripted-weapons/rebuilt", test_rebuilt);
  g_test_add_func("/scripted-weapons/errors", test_errors);
  return g_test_run();
}
