/* Stands a shooter in the level and aims: the cone, where the pellets land, and who is in danger.
 * The shooter stays, and follows edits, while other tools are in hand. */
#include "base/trigonometry.h"
#include "sim/shot.h"
#include "sim/sim.h"
#include "tools/coverage.h"
#include "tools/job.h"
#include "tools/navigation_tools.h"

#define CONE_COLOR 0xffd24a00U
#define HIT_COLOR 0xff4a3dffU
#define CONE_POINTS 32

static const CwField options[] = {
    {"weapon", CW_FIELD_REFERENCE, N_("Weapon"), N_("What the shooter fires"), "shotgun",
     .refers_to = "weapon", .required = true},
    {"index", CW_FIELD_INTEGER, N_("Pattern"), N_("The table index before the shot"), "0", 0, 255},
    {"all", CW_FIELD_BOOL, N_("All 256"), N_("Shows where the pellets of every pattern land"),
     "false"},
    {"coverage", CW_FIELD_BOOL, N_("Expected damage"),
     N_("Colours the ground by the damage to someone who stands there: red is the most, and blue "
        "is cover"),
     "false"},
    {NULL},
};

typedef struct {
  CwWorkbench *workbench;
  bool placed, aiming;
  CwVec3 feet, aim;
  CwValue *options; /* these three are what the overlay shows */
  CwSim *sim;       /* its player is the shooter */
  CwVec3 shown_aim;
  CwCoverage coverage;
  bool coverage_stale;
  struct Measuring *measuring;
} Shooter;

typedef struct Measuring {
  CwArena *arena;
  CwSpread *spread;
  CwVec3 eye;
  CwCoverage coverage;
} Measuring;

static void follow(Shooter *shooter);

static void shooter_free(void *data) {
  Shooter *shooter = data;
  cw_value_unref(shooter->options);
  cw_sim_free(shooter->sim);
  cw_coverage_clear(&shooter->coverage);
  g_free(shooter);
}

static Shooter *shooter_of(CwWorkbench *workbench) {
  Shooter *shooter = g_object_get_data(G_OBJECT(workbench), "shooter");
  if (!shooter) {
    shooter = g_new0(Shooter, 1);
    shooter->workbench = workbench;
    g_object_set_data_full(G_OBJECT(workbench), "shooter", shooter, shooter_free);
    g_signal_connect_swapped(workbench, "redraw", G_CALLBACK(follow), shooter);
  }
  return shooter;
}

static void show(CwWorkbench *workbench, const char *name, CwSketch *taken) {
  g_autoptr(GPtrArray) sketches = g_ptr_array_new_with_free_func((GDestroyNotify)cw_sketch_unref);
  if (taken)
    g_ptr_array_add(sketches, taken);
  cw_workbench_set_overlay(workbench, name, taken ? sketches : NULL);
}

static bool measure(void *data, CwProgress *progress, GError **error) {
  Measuring *measuring = data;
  measuring->coverage =
      cw_coverage_measure(measuring->arena->level, measuring->spread, measuring->eye, progress);
  return cw_progress_check(progress, error);
}

static void finish_measuring(CwWorkbench *workbench, void *data, const GError *error) {
  Shooter *shooter = shooter_of(workbench);
  Measuring *measuring = data;
  shooter->measuring = NULL;
  if (!error && shooter->sim && cw_value_get_bool(shooter->options, "coverage")) {
    bool first = !shooter->coverage.spots;
    cw_coverage_clear(&shooter->coverage);
    shooter->coverage = measuring->coverage;
    measuring->coverage.spots = NULL;
    /* The navmesh's colours would mix with these. */
    if (first)
      cw_navigator_set_shown(cw_navigator_of(workbench), false);
    show(workbench, "expected-damage", cw_coverage_sketch(&shooter->coverage));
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
static void update_coverage(Shooter *shooter) {
  static const CwJobKind job = {measure, finish_measuring, measuring_free, true};
  const CwSim *sim = shooter->sim;
  if (!sim || !cw_value_get_bool(shooter->options, "coverage")) {
    shooter->coverage_stale = true;
    if (shooter->coverage.spots) {
      cw_coverage_clear(&shooter->coverage);
      show(shooter->workbench, "expected-damage", NULL);
    }
  } else if (shooter->coverage_stale && !shooter->measuring) {
    shooter->coverage_stale = false;
    shooter->measuring = g_new(Measuring, 1);
    *shooter->measuring =
        (Measuring){cw_arena_ref(sim->arena),
                    cw_spread_new(sim->arena->loadout->pdata[0], &sim->arena->rules, 0),
                    cw_player_muzzle(&sim->player, sim->arena).at};
    cw_job_start(shooter->workbench, &job, _("Measuring the expected damage"), shooter->measuring);
  }
}

static void sketch_cone(CwSketch *sketch, const CwWeapon *weapon, CwMuzzle muzzle, double length) {
  CwVec3 rim[CONE_POINTS];
  for (int i = 0; i < CONE_POINTS; i++) {
    double across = cw_cosine(360.0 * i / CONE_POINTS), up = cw_sine(360.0 * i / CONE_POINTS);
    double stretch = weapon->spread == CW_SPREAD_ELLIPTICAL ? 1 : 1 / MAX(fabs(across), fabs(up));
    CwPellet edge = {0, across * stretch * (weapon->melee ? weapon->arc / 2 : weapon->spread_yaw),
                     up * stretch * weapon->spread_pitch};
    rim[i] = cw_ray_at(cw_pellet_ray(weapon, muzzle, edge), length);
  }
  cw_sketch_outline(sketch, cw_pen(CONE_COLOR | 0xff, 1.5F, CW_DEPTH_FAINT), rim, CONE_POINTS);
  for (int i = 0; i < CONE_POINTS; i++) {
    cw_sketch_triangle(sketch, cw_pen(CONE_COLOR | 0x1c, 0, CW_DEPTH_HIDDEN), muzzle.at, rim[i],
                       rim[(i + 1) % CONE_POINTS]);
    if (i % (CONE_POINTS / 4) == CONE_POINTS / 8)
      cw_sketch_line(sketch, cw_pen(CONE_COLOR | 0xff, 1.5F, CW_DEPTH_FAINT), muzzle.at, rim[i]);
  }
}

/* Returns the damage that the shot deals to dummies. With `all`, a scattered pellet is one of 256,
 * so the first of each pattern shows them all. */
static double sketch_pellets(CwSketch *sketch, const CwScene *scene, const CwWeapon *weapon,
                             CwMuzzle muzzle, const CwValue *settings) {
  bool all = cw_value_get_bool(settings, "all") && weapon->spread != CW_SPREAD_FIXED;
  CwWeapon fired = *weapon;
  fired.pellets = all ? 1 : weapon->pellets;
  g_autoptr(GArray) events = cw_events_new();
  for (int i = 0; i < (all ? CW_TABLE_SIZE : 1); i++)
    cw_shoot(scene, CW_THE_PLAYER, &fired, muzzle,
             &(uint8_t){(uint8_t)(i + (int)cw_value_get_number(settings, "index"))}, events);
  double dealt = 0;
  for (guint i = 0; i < events->len; i++) {
    const CwEvent *impact = &g_array_index(events, CwEvent, i);
    if (impact->kind != CW_EVENT_IMPACT)
      continue;
    uint32_t color = impact->other ? CW_TINT_GOOD | 0xff : HIT_COLOR;
    dealt += impact->other ? impact->amount : 0;
    cw_preview_spot(sketch, impact->at, impact->normal, 0.05, color);
    cw_sketch_line(sketch, cw_pen(color, 4, CW_DEPTH_FAINT), impact->at,
                   cw_add(impact->at, cw_scale(impact->normal, 0.12)));
    if (!all)
      cw_sketch_line(sketch, cw_pen(0xffffff48, 1, CW_DEPTH_HIDDEN), muzzle.at, impact->at);
  }
  return all ? dealt * weapon->pellets / CW_TABLE_SIZE : dealt;
}

static void sketch_figure(CwSketch *sketch, const CwSim *sim, double yaw) {
  g_autoptr(CwValue) figure = cw_value_new_map();
  cw_value_set_text(figure, "type", "prop");
  cw_value_set_text(figure, "model", "player");
  cw_value_set_point(figure, "at", sim->player.body.at);
  cw_value_set_number(figure, "yaw", yaw);
  cw_preview_entity(sketch, sim->arena->level->catalog, figure);
}

static CwSketch *sketch_shot(const Shooter *shooter) {
  const CwSim *sim = shooter->sim;
  const CwWeapon *weapon = sim->arena->loadout->pdata[0];
  CwSketch *sketch = cw_sketch_new();
  CwVec3 eye = cw_player_muzzle(&sim->player, sim->arena).at, way = cw_subtract(shooter->aim, eye);
  CwMuzzle muzzle = {eye, cw_yaw_of(way), cw_arctangent(way.y, hypot(way.x, way.z))};
  CwScene scene = cw_scene(sim->arena, sim->actors);
  sketch_figure(sketch, sim, muzzle.yaw);
  sketch_cone(sketch, weapon, muzzle,
              weapon->melee ? weapon->reach + sim->arena->rules.radius
                            : MIN(cw_length(way), weapon->range));
  double dealt = sketch_pellets(sketch, &scene, weapon, muzzle, shooter->options);
  CwVec3 above = cw_add(shooter->aim, cw_vec3(0, 1, 0));
  if (dealt > 0)
    cw_sketch_label(sketch, above, _("%.1f m · %.4g damage"), cw_length(way), dealt);
  else
    cw_sketch_label(sketch, above, _("%.1f m"), cw_length(way));
  return sketch;
}

static void stand(Shooter *shooter, const CwLevel *level, const char *weapon) {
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
static void follow(Shooter *shooter) {
  CwWorkbench *workbench = shooter->workbench;
  if (!shooter->placed || cw_document_in_gesture(workbench->document))
    return;
  const CwLevel *level = cw_document_level(workbench->document);
  const CwArena *arena = shooter->sim ? shooter->sim->arena : NULL;
  g_autoptr(CwValue) settings = cw_workbench_options(workbench, &cw_shooter_tool);
  const char *weapon = g_intern_string(cw_value_get_text(settings, "weapon"));
  shooter->aiming &= workbench->tool == &cw_shooter_tool;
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
    show(workbench, "shooter", shooter->sim ? sketch_shot(shooter) : NULL);
  }
  update_coverage(shooter);
}

static void press(const CwToolCall *call) {
  Shooter *shooter = shooter_of(call->workbench);
  if (shooter->aiming || (shooter->placed && call->pointer->modifiers & CW_SHIFT)) {
    shooter->aiming = false;
    shooter->aim = call->pointer->hit.point;
  } else if (cw_tool_ground(call, &shooter->feet)) {
    shooter->placed = shooter->aiming = true;
  }
}

static void release(const CwToolCall *call) {
  shooter_of(call->workbench)->aiming &= !call->dragged;
}

static bool type(const CwToolCall *call, gunichar key) {
  Shooter *shooter = shooter_of(call->workbench);
  if (key != CW_KEY_BACKSPACE || !shooter->placed)
    return false;
  shooter->placed = shooter->aiming = false;
  g_clear_pointer(&shooter->sim, cw_sim_free);
  show(call->workbench, "shooter", NULL);
  update_coverage(shooter);
  return true;
}

static void sketch_pointer(const CwToolCall *call, CwSketch *sketch) {
  const Shooter *shooter = shooter_of(call->workbench);
  const CwCoverageSpot *spot = call->pointer->over != CW_OVER_NOTHING && !shooter->aiming
                                   ? cw_coverage_at(&shooter->coverage, call->pointer->hit.point)
                                   : NULL;
  if (spot && spot->damage > 0)
    cw_sketch_label(sketch, spot->at, _("%.1f expected damage"), spot->damage);
  else if (spot)
    cw_sketch_label(sketch, spot->at, _("Safe"));
}

const CwTool cw_shooter_tool = {
    {"shooter", N_("Shooter"), N_("See where a weapon's pellets land, and who has cover"), options},
    CW_TOOLS_OBJECTS,
    "<Shift>s",
    N_("Click to stand the shooter, and again to aim · Shift+click aims anew · Backspace takes the "
       "shooter away"),
    CW_RAY_GROUND | CW_RAY_PICK,
    .press = press,
    .release = release,
    .type = type,
    .sketch = sketch_pointer,
};
