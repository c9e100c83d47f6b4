#include "session/shooter.h"

#include "sim/weapons/shot.h"
#include "workbench/job.h"
#include "workbench/preview.h"

#define CONE_COLOR 0xffd24a00U
#define HIT_COLOR 0xff4a3dffU
#define CONE_POINTS 32

typedef struct Measuring {
  CwShooter *shooter;
  CwArena *arena;
  CwSpread *spread;
  CwVec3 eye;
  CwCoverage coverage;
} Measuring;

static bool measure(void *data, CwProgress *progress, GError **error) {
  Measuring *measuring = data;
  const CwArena *arena = measuring->arena;
  measuring->spread = cw_spread_new(arena->loadout->pdata[0], false, &arena->rules, 0, error);
  if (!measuring->spread)
    return false;
  measuring->coverage =
      cw_coverage_measure(measuring->arena->level, measuring->spread, measuring->eye, progress);
  return cw_progress_check(progress, error);
}

static void finish_measuring(CwWorkbench *workbench, void *data, const GError *error) {
  CwShooter *shooter = ((Measuring *)data)->shooter;
  Measuring *measuring = data;
  shooter->measuring = NULL;
  if (!error && shooter->sim && cw_value_get_bool(shooter->options, CW_KEY_COVERAGE)) {
    bool first = !shooter->coverage.spots;
    cw_coverage_clear(&shooter->coverage);
    shooter->coverage = measuring->coverage;
    measuring->coverage.spots = NULL;
    /* The navmesh's colours would mix with these. */
    if (first)
      cw_navigator_set_shown(shooter->navigator, false);
    cw_workbench_show(workbench, "expected-damage", cw_coverage_draw(&shooter->coverage));
  }
  cw_workbench_redraw(workbench);
}

static void measuring_free(void *data) {
  Measuring *measuring = data;
  cw_arena_unref(measuring->arena);
  cw_spread_free(measuring->spread);
  cw_coverage_clear(&measuring->coverage);
  g_free(measuring);
}

/* One job at a time; what changes meanwhile gets the next. */
static void update_coverage(CwShooter *shooter) {
  static const CwJobKind job = {measure, finish_measuring, measuring_free, true};
  const CwSim *sim = shooter->sim;
  if (!sim || !cw_value_get_bool(shooter->options, CW_KEY_COVERAGE)) {
    shooter->coverage_stale = true;
    if (shooter->coverage.spots) {
      cw_coverage_clear(&shooter->coverage);
      cw_workbench_show(shooter->workbench, "expected-damage", NULL);
    }
  } else if (shooter->coverage_stale && !shooter->measuring) {
    shooter->coverage_stale = false;
    shooter->measuring = g_new(Measuring, 1);
    *shooter->measuring = (Measuring){shooter, cw_arena_ref(sim->arena), NULL,
                                      cw_player_muzzle(cw_first_player(sim), sim->arena).at};
    cw_job_start(shooter->workbench, &job, _("Measuring the expected damage"), shooter->measuring);
  }
}

static void draw_cone(CwDebugDraw *drawing, const CwWeapon *weapon, CwMuzzle muzzle,
                      double length) {
  CwVec3 rim[CONE_POINTS];
  for (int i = 0; i < CONE_POINTS; i++) {
    double across = cw_cosine(360.0 * i / CONE_POINTS), up = cw_sine(360.0 * i / CONE_POINTS);
    double stretch = weapon->spread == CW_SPREAD_ELLIPTICAL ? 1 : 1 / MAX(fabs(across), fabs(up));
    CwPellet edge = {0, across * stretch * (weapon->melee ? weapon->arc / 2 : weapon->spread_yaw),
                     up * stretch * weapon->spread_pitch};
    rim[i] = cw_ray_at(cw_pellet_ray(weapon, muzzle, edge), length);
  }
  cw_draw_outline(drawing, cw_pen(CONE_COLOR | 0xff, 1.5F, CW_DEPTH_FAINT), rim, CONE_POINTS);
  for (int i = 0; i < CONE_POINTS; i++) {
    cw_draw_triangle(drawing, cw_pen(CONE_COLOR | 0x1c, 0, CW_DEPTH_HIDDEN), muzzle.at, rim[i],
                     rim[(i + 1) % CONE_POINTS]);
    if (i % (CONE_POINTS / 4) == CONE_POINTS / 8)
      cw_draw_line(drawing, cw_pen(CONE_COLOR | 0xff, 1.5F, CW_DEPTH_FAINT), muzzle.at, rim[i]);
  }
}

/* Returns the damage that the shot deals to dummies. With `all`, a scattered pellet is one of 256,
 * so the first of each pattern shows them all, unless a script makes them. */
static double draw_pellets(CwDebugDraw *drawing, const CwScene *scene, const CwWeapon *weapon,
                           CwMuzzle muzzle, const CwValue *settings) {
  bool all = cw_value_get_bool(settings, CW_KEY_ALL) &&
             (weapon->spread != CW_SPREAD_FIXED || weapon->has_on_fire);
  CwWeapon fired = *weapon;
  fired.pellets = all && !weapon->has_on_fire ? 1 : weapon->pellets;
  g_autoptr(GArray) events = cw_events_new();
  for (int i = 0; i < (all ? CW_TABLE_SIZE : 1); i++)
    cw_shoot(scene, CW_FIRST_PLAYER, &fired, muzzle,
             &(uint8_t){(uint8_t)(i + (int)cw_value_get_number(settings, CW_KEY_INDEX))}, events);
  double dealt = 0;
  for (guint i = 0; i < events->len; i++) {
    const CwEvent *impact = &g_array_index(events, CwEvent, i);
    if (impact->kind != CW_EVENT_IMPACT)
      continue;
    uint32_t color = impact->other ? CW_TINT_GOOD | 0xff : HIT_COLOR;
    dealt += impact->other ? impact->amount : 0;
    cw_preview_spot(drawing, impact->at, impact->normal, 0.05, color);
    cw_draw_line(drawing, cw_pen(color, 4, CW_DEPTH_FAINT), impact->at,
                 cw_add(impact->at, cw_scale(impact->normal, 0.12)));
    if (!all)
      cw_draw_line(drawing, cw_pen(0xffffff48, 1, CW_DEPTH_HIDDEN),
                   impact->index > 0 ? impact[-1].at : muzzle.at, impact->at);
  }
  return all ? dealt * weapon->pellets / fired.pellets / CW_TABLE_SIZE : dealt;
}

static void draw_body(CwDebugDraw *drawing, const CwSim *sim, double yaw) {
  g_autoptr(CwValue) body = cw_value_new_map();
  cw_set_type(body, &cw_prop_type);
  cw_value_set_text(body, "model", "player");
  cw_value_set_point(body, "at", cw_first_player(sim)->body.at);
  cw_value_set_number(body, "yaw", yaw);
  cw_preview_entity(drawing, sim->arena->level->catalog, body);
}

static CwDebugDraw *draw_shot(const CwShooter *shooter) {
  const CwSim *sim = shooter->sim;
  const CwWeapon *weapon = sim->arena->loadout->pdata[0];
  CwDebugDraw *drawing = cw_debug_draw_new();
  CwVec3 eye = cw_player_muzzle(cw_first_player(sim), sim->arena).at,
         way = cw_subtract(shooter->aim, eye);
  CwMuzzle muzzle = {eye, cw_yaw_of(way), cw_arctangent(way.y, hypot(way.x, way.z))};
  CwScene scene = cw_scene(sim->arena, sim->actors);
  draw_body(drawing, sim, muzzle.yaw);
  if (!weapon->has_on_fire)
    draw_cone(drawing, weapon, muzzle,
              weapon->melee ? weapon->reach + sim->arena->rules.radius
                            : MIN(cw_length(way), weapon->range));
  double dealt = draw_pellets(drawing, &scene, weapon, muzzle, shooter->options);
  CwVec3 above = cw_add(shooter->aim, cw_vec3(0, 1, 0));
  if (dealt > 0)
    cw_draw_label(drawing, above, _("%.1f m · %.4g damage"), cw_length(way), dealt);
  else
    cw_draw_label(drawing, above, _("%.1f m"), cw_length(way));
  return drawing;
}

static void stand(CwShooter *shooter, const CwLevel *level, const char *weapon) {
  CwSetup setup = cw_setup_default();
  setup.elsewhere = setup.still = true;
  setup.at = shooter->feet;
  setup.weapon = weapon;
  g_autoptr(CwArena) arena = cw_arena_new(level, &setup, NULL);
  cw_sim_free(shooter->sim);
  shooter->sim = arena ? cw_sim_new(arena) : NULL;
  shooter->coverage_stale = true;
}

/* Showing an overlay calls this again, which then finds nothing to do. */
static void resync(CwShooter *shooter) {
  CwWorkbench *workbench = shooter->workbench;
  if (!shooter->placed || cw_document_in_gesture(workbench->document))
    return;
  const CwLevel *level = cw_document_level(workbench->document);
  const CwArena *arena = shooter->sim ? shooter->sim->arena : NULL;
  g_autoptr(CwValue) settings = cw_workbench_options(workbench, shooter->tool);
  const char *weapon = g_intern_string(cw_value_get_text(settings, CW_KEY_WEAPON));
  shooter->aiming &= workbench->tool == shooter->tool;
  if (shooter->aiming && workbench->pointer.over != CW_OVER_NOTHING)
    shooter->aim = workbench->pointer.hit.point;
  bool moved = !arena || !cw_level_same(arena->level, level) || arena->setup.weapon != weapon ||
               cw_distance(arena->start, shooter->feet) > 0;
  if (moved)
    stand(shooter, level, weapon);
  shooter->placed = shooter->sim != NULL;
  if (moved || cw_distance(shooter->aim, shooter->shown_aim) > 0 ||
      !cw_value_equal(settings, shooter->options)) {
    cw_value_unref(shooter->options);
    shooter->options = cw_value_ref(settings);
    shooter->shown_aim = shooter->aim;
    cw_workbench_show(workbench, "shooter", shooter->sim ? draw_shot(shooter) : NULL);
  }
  update_coverage(shooter);
}

void cw_shooter_init(CwShooter *shooter, CwNavigator *navigator) {
  *shooter = (CwShooter){.navigator = navigator, navigator->workbench};
  g_signal_connect_swapped(navigator->workbench, "redraw", G_CALLBACK(resync), shooter);
}

void cw_shooter_clear(CwShooter *shooter) {
  cw_value_unref(shooter->options);
  cw_sim_free(shooter->sim);
  cw_coverage_clear(&shooter->coverage);
}

void cw_shooter_remove(CwShooter *shooter) {
  shooter->placed = shooter->aiming = false;
  g_clear_pointer(&shooter->sim, cw_sim_free);
  cw_workbench_show(shooter->workbench, "shooter", NULL);
  update_coverage(shooter);
}
