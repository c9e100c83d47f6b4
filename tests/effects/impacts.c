/* Which emitter and which footstep a surface gives, and what particles then do. */
#include "import/import.h"
#include "present/particles.h"
#include "schema/definitions.h"
#include "sim/sim.h"
#include "sim/weapons/shot.h"
#include "support/support.h"

static CwLevel *floor_of(const char *material) {
  CwLevel *level = cw_level_create(cw_grid(CW_GRID_SQUARE, 1), &cw_import_loader);
  cw_test_add_slab(level, -8, -8, 8, 8, -1, 0, material);
  cw_test_place(level, "{'type':'player_start'}");
  return level;
}

static CwArena *arena_of(const CwLevel *level) {
  CwSetup setup = cw_setup_default();
  return cw_arena_new(level, &setup, NULL);
}

static const char *emitter_under(const CwLevel *level, double x, double z) {
  g_autoptr(CwArena) arena = arena_of(level);
  CwEvent impact;
  g_assert_true(cw_trace(&(CwScene){arena, .level = arena->level}, CW_FIRST_PLAYER,
                         arena->loadout->pdata[0], (CwRay){{x, 9, z}, {0, -1, 0}}, 20, &impact));
  return impact.name;
}

static void test_fallback(void) {
  g_autoptr(CwLevel) level = floor_of("bare");
  cw_test_define(level, "material", "bare", "{}");
  cw_test_add_slab(level, 4, 4, 6, 6, 0, 1, "metal");
  cw_test_place(level, "{'type':'prop','model':'crate','at':[3,0,0],'emitter':'blood'}");
  cw_test_place(level, "{'type':'prop','model':'crate','at':[-3,0,0]}");
  g_assert_cmpstr(emitter_under(level, 3, 0), ==, "blood");
  g_assert_cmpstr(emitter_under(level, -3, 0), ==, "wood_splinters");
  g_assert_cmpstr(emitter_under(level, 5, 5), ==, "metal_sparks");
  g_assert_cmpstr(emitter_under(level, 0, 3), ==, "dirt_puff");
  g_autoptr(CwValue) settings = cw_test_value("{'emitter':'stone_chips'}");
  cw_level_set_settings(level, settings);
  cw_test_define(level, "model", "crate", "{'material':''}");
  g_assert_cmpstr(emitter_under(level, 0, 3), ==, "stone_chips");
  g_assert_cmpstr(emitter_under(level, -3, 0), ==, "stone_chips");
  g_assert_cmpstr(emitter_under(level, 5, 5), ==, "metal_sparks");
}

typedef struct {
  const char *name, *material;
  double depth; /* the player is 1.8 m high, so splashing ends at 0.63 m */
  const char *left, *right;
} Row;

static const Row rows[] = {
    {"soft", "grass", 0, "step_soft", "step_soft"},
    {"hard", "stone", 0, "step_hard", "step_hard"},
    {"metal", "metal", 0, "step_metal", "step_metal"},
    {"wood", "wood", 0, "step_wood", "step_wood"},
    {"snow", "snow", 0, "step_snow", "step_snow"},
    {"barely-wet", "wood", 1 / 64.0, "step_shallow", "step_shallow"},
    {"shallow", "wood", 0.625, "step_shallow", "step_shallow"},
    {"wading", "wood", 0.640625, "step_wading", "step_wading"},
    {"up-to-the-brow", "wood", 1.796875, "step_wading", "step_wading"},
    {"underwater", "wood", 1.8125, "step_underwater step_bubbles", ""},
};

static void test_footstep(const void *data) {
  const Row *row = data;
  g_autoptr(CwLevel) level = floor_of(row->material);
  if (row->depth > 0)
    cw_test_add_slab(level, -8, -8, 8, 8, 0, row->depth, "water");
  CwBodyRules rules = cw_body_rules(level->catalog, "default");
  for (int foot = 0; foot < 2; foot++) {
    g_autoptr(GArray) events = cw_events_new();
    g_autoptr(GString) heard = g_string_new(NULL);
    cw_footstep(level, &rules, 7, cw_vec3(0.5, 0, 0.5), g_quark_from_string(row->material), foot,
                events);
    for (guint i = 0; i < events->len; i++) {
      const char *name = g_array_index(events, CwEvent, i).name;
      g_assert_nonnull(cw_catalog_find(level->catalog, "sound", name));
      g_string_append_printf(heard, "%s%s", i ? " " : "", name);
    }
    g_assert_cmpstr(heard->str, ==, foot ? row->right : row->left);
  }
}

static void test_feet_alternate(void) {
  g_autoptr(CwLevel) level = floor_of("snow");
  g_autoptr(CwArena) arena = arena_of(level);
  g_autoptr(CwSim) sim = cw_sim_new(arena);
  int steps = 0;
  for (int tick = 0; tick < 4 * CW_TICK_RATE; tick++) {
    cw_sim_step(sim, &(CwInput){.forward = 1, .turn = 2});
    for (guint i = 0; i < sim->events->len; i++)
      if (g_array_index(sim->events, CwEvent, i).kind == CW_EVENT_FOOTSTEP)
        g_assert_cmpint(g_array_index(sim->events, CwEvent, i).index, ==, steps++ % 2);
  }
  g_assert_cmpint(steps, ==, (int)(4 * 5 / 1.7));
}

static GArray *sprites_at(const CwLevel *level, const char *name, CwPlume plume) {
  g_autoptr(CwEmitter) emitter = cw_emitter_new(level, name);
  GArray *sprites = cw_sprites_new();
  cw_emitter_draw(emitter, &plume, sprites, CW_PARTICLE_BUDGET);
  return sprites;
}

static void test_flight(void) {
  g_autoptr(CwLevel) level = floor_of("grass");
  cw_test_define(level, "emitter", "one",
                 "{'burst':1,'cone':0,'variety':0,'speed':6,'gravity':9,'drag':1.5,'lifetime':2,"
                 "'size':2,'sizes':[[0,0],[1,1]],'colors':[[0.25,'#ff0000'],[0.75,'#0000ff00']]}");
  CwVec3 at = {3, 4, 5}, normal = {0.6, 0, 0.8}, velocity = cw_scale(normal, 6);
  g_autoptr(GArray) sprites = sprites_at(level, "one", (CwPlume){at, normal, 1, 1});
  const double step = 1e-5;
  for (int i = 0; i < 100000; i++) {
    velocity = cw_add(cw_scale(velocity, 1 - 1.5 * step), cw_vec3(0, -9 * step, 0));
    at = cw_add(at, cw_scale(velocity, step));
  }
  g_assert_cmpuint(sprites->len, ==, 1);
  const CwSprite *sprite = &g_array_index(sprites, CwSprite, 0);
  g_assert_cmpfloat(cw_distance(sprite->at, at), <, 1e-3);
  g_assert_cmpfloat_with_epsilon(sprite->size, 1, 1e-6);
  g_assert_cmpfloat_with_epsilon(sprite->color.red, 0.5, 1e-6);
  g_assert_cmpfloat_with_epsilon(sprite->color.alpha, 0.5, 1e-6);
}

static void test_cone_and_rate(void) {
  g_autoptr(CwLevel) level = floor_of("grass");
  cw_test_define(
      level, "emitter", "jet",
      "{'burst':0,'rate':1000,'duration':0.5,'cone':30,'gravity':0,'variety':0,'lifetime':1}");
  CwPlume plume = {{0, 0, 0}, {0, -0.6, 0.8}, 0.75, 1};
  g_autoptr(GArray) sprites = sprites_at(level, "jet", plume);
  g_assert_cmpuint(sprites->len, ==, 500);
  double widest = 0;
  for (guint i = 0; i < sprites->len; i++)
    widest =
        fmax(widest, cw_degrees(acos(cw_dot(cw_normalize(g_array_index(sprites, CwSprite, i).at),
                                            plume.normal))));
  g_assert_cmpfloat_with_epsilon(widest, 29.5, 0.5);
  plume.age = 1e7 + 0.0005;
  plume.stands = true;
  g_autoptr(GArray) standing = sprites_at(level, "jet", plume);
  g_assert_cmpuint(standing->len, ==, 1000);
}

static void test_the_oldest_go(void) {
  g_autoptr(CwLevel) level = floor_of("grass");
  cw_test_define(
      level, "emitter", "still",
      "{'burst':64,'speed':0,'gravity':0,'lifetime':2,'mark':'builtin:sprite_dot','mark_time':5}");
  g_autoptr(CwParticles) particles = cw_particles_new(level);
  const int hits = 3000;
  for (int i = 0; i < hits; i++)
    cw_particles_hear(particles, &(CwEvent){CW_EVENT_IMPACT, .at = {i, 0, 0}, {0, 1, 0}, "still"});
  const GArray *sprites = cw_particles_sprites(particles, cw_vec3(0, 0, 0));
  g_assert_cmpuint(sprites->len, ==, CW_PARTICLE_BUDGET + CW_MARK_BUDGET);
  for (guint i = 0; i < sprites->len; i++) {
    const CwSprite *sprite = &g_array_index(sprites, CwSprite, i);
    g_assert_cmpfloat(
        sprite->at.x, >=,
        hits - (sprite->kind == CW_SPRITE_MARK ? CW_MARK_BUDGET : CW_PARTICLE_BUDGET / 64));
  }
  cw_particles_advance(particles, 2);
  g_assert_cmpuint(cw_particles_count(particles).hits, ==, 0);
  g_assert_cmpuint(cw_particles_sprites(particles, cw_vec3(0, 0, 0))->len, ==, CW_MARK_BUDGET);
}

static void test_standing_follow_edits(void) {
  g_autoptr(CwLevel) level = floor_of("grass");
  g_autoptr(CwParticles) particles = cw_particles_new(level);
  CwId torch = cw_test_place(level, "{'type':'prefab','prefab':'lit_torch','at':[5,0,0]}");
  cw_particles_sync(particles, level);
  const GArray *sprites = cw_particles_sprites(particles, cw_vec3(0, 0, 0));
  g_assert_cmpuint(sprites->len, >, 10);
  g_assert_cmpfloat(cw_distance(g_array_index(sprites, CwSprite, 0).at, cw_vec3(5, 1.84, 0)), <,
                    0.2);
  cw_test_define(level, "emitter", "torch_fire",
                 "{'rate':0,'burst':3,'variety':0,'lifetime':1,'also':'torch_fire'}");
  cw_particles_sync(particles, level);
  g_assert_cmpuint(cw_particles_sprites(particles, cw_vec3(0, 0, 0))->len, ==, 3);
  cw_level_set_entity(level, torch, NULL);
  cw_particles_sync(particles, level);
  g_assert_cmpuint(cw_particles_sprites(particles, cw_vec3(0, 0, 0))->len, ==, 0);
}

static void test_bad_definitions(void) {
  static const char *const cases[][3] = {
      {"emitter", "{'sizes':[]}", "from 1 to 16 stops"},
      {"emitter", "{'sizes':[[0,1],[1,2]]}", "item 2 of \"sizes\""},
      {"emitter", "{'colors':[[0,'red']]}", "and a colour"},
      {"emitter", "{'colors':[[1,'#ffffff'],[0,'#ffffff']]}", "comes earlier"},
      {"sound", "{'clips':['a.wav',3]}", "a list of paths"}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(CwValue) values = cw_test_value(cases[i][1]);
    GError *error = NULL;
    g_assert_null(cw_definition_check(cases[i][0], "bad", values, CW_UNKNOWN_REFUSE, &error));
    cw_test_assert_error_says(&error, cases[i][2]);
  }
}

static void test_stopping(void) {
  g_autoptr(CwLevel) level = floor_of("stone");
  cw_test_add_slab(level, 1, -8, 2, 8, 0, 4, "stone");
  cw_test_define(
      level, "emitter", "shower",
      "{'burst':200,'speed':5,'cone':80,'lifetime':2,'variety':0,'gravity':10,'drag':0}");
  g_autoptr(CwParticles) particles = cw_particles_new(level);
  cw_particles_hear(particles, &(CwEvent){CW_EVENT_IMPACT, .normal = {0, 1, 0}, .name = "shower"});
  cw_particles_advance(particles, 1.5);
  const GArray *sprites = cw_particles_sprites(particles, cw_vec3(0, 0, 0));
  g_assert_cmpuint(sprites->len, ==, 200);
  for (guint i = 0; i < sprites->len; i++) {
    CwVec3 at = g_array_index(sprites, CwSprite, i).at;
    g_assert_true(at.y >= 0 && at.y < 0.05 && at.x <= 1);
  }
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/impacts/fallback", test_fallback);
  for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
    g_autofree char *path = g_strconcat("/footsteps/", rows[i].name, NULL);
    g_test_add_data_func(path, &rows[i], test_footstep);
  }
  g_test_add_func("/footsteps/alternate", test_feet_alternate);
  g_test_add_func("/particles/stopping", test_stopping);
  g_test_add_func("/particles/flight", test_flight);
  g_test_add_func("/particles/cone-and-rate", test_cone_and_rate);
  g_test_add_func("/particles/the-oldest-go", test_the_oldest_go);
  g_test_add_func("/particles/standing-follow-edits", test_standing_follow_edits);
  g_test_add_func("/particles/bad-definitions", test_bad_definitions);
  return g_test_run();
}
