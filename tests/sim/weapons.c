/* Pellets, statistics and the weapon's timing, against values worked out here from the formulas. */
#include "sim/fixture.h"

#include "sim/weapons/spread.h"

static CwSpread *spread_of(const CwWeapon *weapon) {
  return cw_spread_new(weapon, false, &(CwBodyRules){.radius = 0.4, .height = 2, .health = 100}, 0,
                       NULL);
}

static CwWeapon weapon_of(const CwLevel *level, const char *name) {
  CwWeapon weapon;
  g_assert_true(cw_weapon_find(&weapon, level->catalog, name, NULL));
  return weapon;
}

/* Its table holds each index's own number, so that draws can be worked out by hand. */
static CwWeapon counting(CwLevel *level, const char *base) {
  GString *table = g_string_new("0");
  for (int i = 1; i < 256; i++)
    g_string_append_printf(table, ",%d", i);
  g_autofree char *numbers = g_string_free(table, FALSE);
  g_autofree char *json = g_strdup_printf("{'base': '%s', 'random_table': [%s]}", base, numbers);
  cw_test_define(level, "weapon", "counting", json);
  return weapon_of(level, "counting");
}

static void assert_pellet(CwPellet pellet, double damage, double yaw, double pitch) {
  g_assert_cmpfloat(pellet.damage, ==, damage);
  g_assert_cmpfloat_with_epsilon(pellet.yaw, yaw, 1e-12);
  g_assert_cmpfloat_with_epsilon(pellet.pitch, pitch, 1e-12);
}

static void test_pellets_across_the_wrap(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  CwPellet pellets[CW_MAX_PELLETS];
  CwWeapon uniform = counting(level, "shotgun");
  uint8_t index = 253;
  cw_weapon_draw(&uniform, &index, pellets);
  assert_pellet(pellets[0], 15, 5.5810546875, -2.8125);        /* 254, 255, 0 */
  assert_pellet(pellets[1], 10, -5.537109375, -2.74658203125); /* 1, 2, 3 */
  g_assert_cmpint(index, ==, 57);

  CwWeapon triangular = counting(level, "super_shotgun");
  index = 253;
  cw_weapon_draw(&triangular, &index, pellets);
  assert_pellet(pellets[0], 15, 11.2, -7.1 / 255); /* 254, 255 - 0, 1 - 2 */
  g_assert_cmpint(index, ==, 97);
}

static void test_every_pattern(void) {
  static const struct {
    const char *name;
    int pellets, steps, draws_an_angle, cycle;
    double damage, half[2];
  } cases[] = {{"shotgun", 20, 3, 1, 64, 5, {5.625, 2.8125}},
               {"super_shotgun", 20, 3, 2, 64, 5, {11.2, 7.1}},
               {"rifle", 1, 1, 1, 128, 60, {0.010986328125, 0.010986328125}}};
  g_autoptr(CwLevel) level = usual_yard_new();
  for (size_t c = 0; c < G_N_ELEMENTS(cases); c++) {
    CwWeapon weapon = weapon_of(level, cases[c].name);
    g_assert_cmpint(weapon.pellets, ==, cases[c].pellets);
    g_autoptr(CwSpread) spread = spread_of(&weapon);
    g_assert_cmpint(cw_spread_cycle(spread), ==, cases[c].cycle);
    for (int start = 0; start < 256; start++) {
      g_assert_nonnull(memchr(weapon.table, start, 256));
      CwPellet pellets[CW_MAX_PELLETS];
      uint8_t index = (uint8_t)start;
      cw_weapon_draw(&weapon, &index, pellets);
      int draws = start;
      for (int i = 0; i < cases[c].pellets; i++) {
        int step = cases[c].steps > 1 ? weapon.table[++draws % 256] % cases[c].steps : 0;
        double angles[2];
        for (int axis = 0; axis < 2; axis++) {
          double first = weapon.table[++draws % 256];
          angles[axis] = cases[c].half[axis] * (cases[c].draws_an_angle == 1
                                                    ? first / 128 - 1
                                                    : (first - weapon.table[++draws % 256]) / 255);
        }
        assert_pellet(pellets[i], cases[c].damage * (1 + step), angles[0], angles[1]);
      }
      g_assert_cmpint(index, ==, draws % 256);
    }
  }
}

static void test_other_patterns(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  cw_test_define(level, "weapon", "oval", "{'base': 'shotgun', 'spread': 'elliptical'}");
  cw_test_define(level, "weapon", "drawn",
                 "{'spread': 'fixed', 'spread_yaw': 4, 'spread_pitch': 2, 'muzzle_frame': true,"
                 " 'pattern': [[1, 0], [-0.5, 0.25]]}");
  cw_test_define(level, "weapon", "stale", "{'pellets': 16}");
  CwWeapon oval = weapon_of(level, "oval"), drawn = weapon_of(level, "drawn"),
           stale = weapon_of(level, "stale");
  CwPellet pellets[CW_MAX_PELLETS];
  uint8_t index = 0;
  for (int shot = 0; shot < 64; shot++) {
    cw_weapon_draw(&oval, &index, pellets);
    for (int i = 0; i < oval.pellets; i++)
      g_assert_cmpfloat(hypot(pellets[i].yaw / 5.625, pellets[i].pitch / 2.8125), <, 1 + 1e-9);
  }
  cw_weapon_draw(&drawn, &index, pellets);
  assert_pellet(pellets[1], 10, -2, 0.5);
  CwMuzzle steep = {.pitch = 80};
  double cosine = cw_dot(cw_pellet_ray(&drawn, steep, pellets[0]).direction, cw_direction(0, 80));
  g_assert_cmpfloat_with_epsilon(cosine, cos(4 * G_PI / 180), 1e-9);
  g_autoptr(CwSpread) of_stale = spread_of(&stale);
  g_autoptr(CwSpread) of_oval = spread_of(&oval);
  g_assert_cmpint(cw_spread_cycle(of_stale), ==, 8);
  g_assert_true(cw_spread_repeats_soon(of_stale));
  g_assert_false(cw_spread_repeats_soon(of_oval));
}

/* The preview's figures are those of real shots at a dummy, from each index. */
static void test_preview_matches_play(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  cw_test_define(level, "weapon", "fading",
                 "{'base': 'super_shotgun', 'falloff_end': 20, 'falloff_share': 0.2}");
  cw_test_place(level, "{'type': 'dummy', 'at': [0,0,-8], 'health': 1e6}");
  g_autoptr(CwSim) sim = sim_new(level, cw_setup_default());
  const CwWeapon *weapon = cw_arena_weapon(sim->arena, g_intern_string("fading"));
  double dealt = 0, hits = 0;
  for (int index = 0; index < 256; index++) {
    cw_sim_begin_tick(sim);
    cw_sim_shoot(sim, CW_FIRST_PLAYER, weapon, (CwMuzzle){{0, 0.9, 0}}, &(uint8_t){(uint8_t)index});
    dealt += sum_events(sim->events, CW_EVENT_DAMAGE);
    for (guint i = 0; i < sim->events->len; i++) {
      const CwEvent *event = &g_array_index(sim->events, CwEvent, i);
      hits += event->kind == CW_EVENT_IMPACT && event->other == 1;
    }
  }
  g_autoptr(CwSpread) spread = cw_spread_new(weapon, false, &sim->arena->rules, 0, NULL);
  CwSpreadResult result = cw_spread_at(spread, 8);
  g_assert_cmpfloat(hits, >, 1000);
  g_assert_cmpfloat_with_epsilon(result.on_target, hits / (256 * 20), 1e-12);
  g_assert_cmpfloat_with_epsilon(result.damage.mean, dealt / 256, 1e-6);
  /* Of 0 to 255, 86 leave nothing over from 3, and 85 each leave 1 and 2. */
  g_assert_cmpfloat_with_epsilon(cw_spread_full_damage(spread).mean,
                                 20 * 5 * (86 + 85 * 2 + 85 * 3) / 256.0, 1e-9);
}

static void test_time_to_kill(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  cw_test_define(level, "weapon", "even",
                 "{'pellets':1,'damage':30,'damage_steps':1,'spread_yaw':0,'spread_pitch':0,"
                 "'magazine':3,'fire_time':0.1,'cooldown_time':0.4,'reload_time':2}");
  CwWeapon weapon;
  g_assert_true(cw_weapon_find(&weapon, level->catalog, "even", NULL));
  g_autoptr(CwSpread) spread = spread_of(&weapon);
  /* Shots at 0, 0.5 and 1 s; the reload runs from 1.1 to 3.1 s, when the fourth kills. */
  g_assert_cmpfloat_with_epsilon(cw_spread_at(spread, 3).seconds_to_kill.mean, 3.1, 1e-9);
  g_assert_cmpfloat_with_epsilon(cw_spread_at(spread, 3).per_second, 90 / 3.1, 1e-9);
}

static void test_timing(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  cw_test_define(level, "weapon", "timed",
                 "{'fire_time': 0.1, 'cooldown_time': 0.4, 'reload_time': 1, 'magazine': 2,"
                 " 'ammunition': 1}");
  CwSetup setup = cw_setup_default();
  setup.weapon = g_intern_string("timed");
  g_autoptr(CwSim) sim = sim_new(level, setup);
  g_autoptr(GString) shots = g_string_new(NULL);
  for (int tick = 0; tick < 300; tick++) {
    cw_sim_step(sim, &(CwInput){.fire = true});
    if (count_events(sim->events, CW_EVENT_SHOT))
      g_string_append_printf(shots, " %d", tick);
  }
  g_assert_cmpstr(shots->str, ==, " 0 30 96");
  g_autoptr(GArray) events = hold(sim, (CwInput){.fire = true, .weapon = 2}, 0.5);
  g_assert_cmpint(count_events(events, CW_EVENT_SWITCH), ==, 1);
  g_assert_cmpint(count_events(events, CW_EVENT_SHOT), ==, 1);
}

static double damage_dealt(const CwLevel *level, const char *weapon) {
  CwSetup setup = cw_setup_default();
  setup.weapon = g_intern_string(weapon);
  g_autoptr(CwSim) sim = sim_new(level, setup);
  cw_sim_step(sim, &(CwInput){.fire = true});
  return sum_events(sim->events, CW_EVENT_DAMAGE);
}

static void test_what_is_hit(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  cw_test_define(level, "weapon", "harpoon", "{'base': 'rifle', 'hits_water': false}");
  cw_test_place(level, "{'type': 'dummy', 'at': [0,0,-10]}");
  cw_test_place(level, "{'type': 'dummy', 'at': [1,0,-1.6]}");
  cw_test_place(level, "{'type': 'dummy', 'at': [-1.5,0,-0.5]}"); /* outside the arc */
  cw_test_place(level, "{'type': 'dummy', 'at': [-1,0,-1.9]}");   /* out of reach */
  g_assert_cmpfloat(damage_dealt(level, "sword"), ==, 40);
  g_assert_cmpfloat(damage_dealt(level, "rifle"), ==, 60);
  cw_test_add_slab(level, -2, -6, 2, -5, 0, 3, "water");
  g_assert_cmpfloat(damage_dealt(level, "rifle"), ==, 0);
  g_assert_cmpfloat(damage_dealt(level, "harpoon"), ==, 60);
}

static void test_recoil_is_smooth(void) {
  g_autoptr(CwLevel) level = usual_yard_new();
  CwWeapon weapon = weapon_of(level, "shotgun");
  const double step = 1e-4;
  double highest = 0;
  for (int i = -10; i * step < weapon.recoil_time + 0.01; i++) {
    double before = cw_weapon_kick(&weapon, (i - 1) * step),
           now = cw_weapon_kick(&weapon, i * step), after = cw_weapon_kick(&weapon, (i + 1) * step);
    g_assert_cmpfloat(fabs(after - 2 * now + before) / step, <, 0.5); /* degrees a second */
    highest = MAX(highest, now);
  }
  g_assert_cmpfloat_with_epsilon(highest, weapon.recoil, 1e-4);
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/weapons/pellets-across-the-wrap", test_pellets_across_the_wrap);
  g_test_add_func("/weapons/every-pattern", test_every_pattern);
  g_test_add_func("/weapons/other-patterns", test_other_patterns);
  g_test_add_func("/weapons/preview-matches-play", test_preview_matches_play);
  g_test_add_func("/weapons/time-to-kill", test_time_to_kill);
  g_test_add_func("/weapons/timing", test_timing);
  g_test_add_func("/weapons/what-is-hit", test_what_is_hit);
  g_test_add_func("/weapons/recoil-is-smooth", test_recoil_is_smooth);
  return g_test_run();
}
