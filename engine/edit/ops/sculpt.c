#include "base/noise.h"
#include "edit/ops/ops.h"
#include "edit/standing.h"

typedef enum {
  RAISE,
  LOWER,
  FLATTEN,
  SMOOTH,
  NOISE,
  TERRACE
} Mode;

const CwChoice cw_sculpt_modes[] = {
    {"raise", N_("Raise")},
    {"lower", N_("Lower")},
    {"flatten", N_("Flatten")},
    {"smooth", N_("Smooth")},
    {"noise", N_("Noise")},
    {"terrace", N_("Terrace")},
    {NULL},
};

static const CwField fields[] = {
    {"mode", CW_FIELD_CHOICE, N_("Brush"), N_("What it does to the heights"), "raise",
     .choices = cw_sculpt_modes},
    {"strength", CW_FIELD_NUMBER, N_("Strength"),
     N_("Metres to raise, lower or roughen by; for the others 1 goes all the way"), "1", 0, 64},
    {"sloped", CW_FIELD_BOOL, N_("Sloped"),
     N_("Moves each corner by itself; otherwise cells stay level, in steps"), "false"},
    {"step", CW_FIELD_NUMBER, N_("Step"), N_("The height of a step or a terrace"), "0.25", 1.0 / 64,
     64, "m"},
    {"height", CW_FIELD_NUMBER, N_("Height"), N_("What flattening aims at"), "0", CW_HEIGHT_RANGE},
    {"underside", CW_FIELD_BOOL, N_("Undersides"), N_("Shapes undersides, not tops"), "false"},
    {"seed", CW_FIELD_INTEGER, N_("Seed"), N_("Chooses the noise"), "0", 0, UINT32_MAX},
    {NULL},
};

typedef struct {
  Mode mode;
  double strength, step, height;
  bool sloped, underside;
  uint32_t seed;
} Brush;

/* What one cell is shaped with. */
typedef struct {
  const Brush *brush;
  const CwLevel *level;
  CwSpanChoice aim;
  double grain; /* the size of the bumps that are made or smoothed away */
} Dab;

static double in_steps(double height, double step) {
  return round(height / step) * step;
}

/* Depends on the point alone, so cells that share a corner agree and the result has no cracks. */
static double mean_around(const Dab *dab, CwVec3 point, double otherwise) {
  const int samples = 8;
  double sum = 0;
  int found = 0;
  for (int i = 0; i < samples; i++) {
    double height = 0;
    CwVec3 offset =
        cw_scale(cw_direction(10 + 360.0 * i / samples, 0), dab->grain * (i % 2 ? 1 : 0.6));
    if (cw_aim_height(&dab->aim, dab->level, cw_add(point, offset), &height)) {
      sum += height;
      found++;
    }
  }
  return found > 0 ? sum / found : otherwise;
}

static double shift_at(const Dab *dab, CwVec3 point) {
  const Brush *brush = dab->brush;
  if (brush->mode == NOISE)
    return brush->strength *
           cw_noise(brush->seed, point.x / (2 * dab->grain), point.z / (2 * dab->grain));
  return brush->mode == RAISE ? brush->strength : -brush->strength;
}

static double shaped(const Dab *dab, CwVec3 point, double height, double weight) {
  const Brush *brush = dab->brush;
  if (brush->mode == RAISE || brush->mode == LOWER || brush->mode == NOISE) {
    double shift = weight * shift_at(dab, point);
    return height + (brush->sloped
                         ? shift
                         : in_steps(shift, fmin(brush->step, fmax(brush->strength, cw_metres(1)))));
  }
  double aim = brush->mode == FLATTEN   ? brush->height
               : brush->mode == TERRACE ? in_steps(height, brush->step)
                                        : mean_around(dab, point, height);
  double blended = height + (aim - height) * weight * fmin(1, brush->strength);
  double anchor = brush->mode == FLATTEN ? brush->height : 0;
  return brush->sloped ? blended : anchor + in_steps(blended - anchor, brush->step);
}

/* False if the brush doesn't reach the face. */
static bool shape_face(const Dab *dab, const CwRegion *region, const CwRegionCell *cell,
                       int16_t *heights) {
  const CwGrid *grid = &dab->level->terrain.grid;
  if (!dab->brush->sloped && cell->weight == 0)
    return false;
  if (!dab->brush->sloped) {
    int16_t level = cw_units(shaped(dab, cw_grid_centre(grid, cell->cell),
                                    cw_metres(cw_heights_mean(grid, heights)), cell->weight));
    for (int corner = 0; corner < grid->corners; corner++)
      heights[corner] = level;
    return true;
  }
  bool reached = false;
  for (int corner = 0; corner < grid->corners; corner++) {
    CwVec3 point = cw_grid_corner(grid, cell->cell, corner);
    double weight = cw_region_weight(region, cell, point);
    if (weight > 0)
      heights[corner] = cw_units(shaped(dab, point, cw_metres(heights[corner]), weight));
    reached = reached || weight > 0;
  }
  return reached;
}

/* Ground deepens wherever the brush could dig beneath it or its neighbours, or a pit's walls would
 * end in mid-air. */
static void underpin(CwStack *stack, const Brush *brush) {
  const CwGrid *grid = stack->grid;
  CwSpan *ground = &stack->spans[0];
  int bottom = cw_heights_lowest(grid, ground->bottom);
  int deepest = INT16_MAX;
  for (int side = -1; side < grid->corners; side++) {
    CwColumn column =
        cw_terrain_column(&stack->level->terrain,
                          side < 0 ? stack->cell : cw_grid_neighbour(grid, stack->cell, side));
    int solid = 0;
    while (solid + 1 < column.count &&
           cw_heights_equal(column.spans[solid].top, column.spans[solid + 1].bottom) &&
           !cw_span_is_liquid(stack->level, &column.spans[solid + 1]))
      solid++;
    if (column.count > 0 && cw_heights_highest(grid, column.spans[solid].top) >= bottom)
      deepest = MIN(deepest, cw_heights_lowest(grid, column.spans[solid].top));
  }
  double reach = brush->mode == FLATTEN ? brush->height : cw_metres(deepest) - brush->strength;
  for (int corner = 0; cw_units(reach) <= bottom && corner < grid->corners; corner++)
    ground->bottom[corner] = cw_units(floor(reach - 0.25));
}

static void sculpt_cell(CwStack *stack, const CwRegion *region, const CwRegionCell *cell,
                        void *data) {
  const Brush *brush = data;
  Dab dab = {brush, stack->level,
             cw_region_aim(region, cell, brush->underside ? CW_FACE_UNDERSIDE : CW_FACE_TOP),
             fmax(cw_grid_spacing(stack->grid), cw_region_radius(region) / 4)};
  int index = cw_stack_pick(stack, &dab.aim);
  if (stack->count > 0 && index <= 0 && !brush->underside &&
      (brush->mode == LOWER || brush->mode == NOISE || brush->mode == FLATTEN))
    underpin(stack, brush);
  if (index < 0)
    return;
  CwSpan face = stack->spans[index];
  if (!shape_face(&dab, region, cell, brush->underside ? face.bottom : face.top))
    return;
  if (brush->underside)
    cw_stack_set_bottom(stack, index, face.bottom);
  else
    cw_stack_set_top(stack, index, face.top);
}

static bool sculpt(CwEdit *edit, const CwValue *values, GError **error) {
  Brush brush = {
      .mode = (Mode)cw_choice_index(cw_sculpt_modes, cw_value_get_text(values, CW_KEY_MODE)),
      .strength = cw_value_get_number(values, CW_KEY_STRENGTH),
      .step = cw_value_get_number(values, CW_KEY_STEP),
      .height = cw_value_get_number(values, CW_KEY_HEIGHT),
      .sloped = cw_value_get_bool(values, CW_KEY_SLOPED),
      .underside = cw_value_get_bool(values, CW_KEY_UNDERSIDE),
      .seed = (uint32_t)cw_value_get_number(values, CW_KEY_SEED),
  };
  g_autoptr(CwLevel) before = cw_level_copy(edit->origin ? edit->origin : edit->level);
  if (!cw_edit_cells(edit, values, true, sculpt_cell, &brush, error))
    return false;
  cw_keep_standing(edit->level, before, edit->within);
  return true;
}

const CwOperation cw_sculpt_operation = {
    {"sculpt", N_("Sculpt"), N_("Raises, lowers, flattens, smooths, roughens or terraces"), fields},
    sculpt,
    .takes_region = true};
