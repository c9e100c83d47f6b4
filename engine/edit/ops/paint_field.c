/* Painting a world's field at the centres of platters. */
#include "edit/ops/ops.h"
#include "gen/generator.h"

#define MOST_PLATTERS_A_DAB 10000

static const CwField fields[] = {
    {"field", CW_FIELD_TEXT, N_("Field"), N_("The field to paint; a new name makes one"), "height"},
    {"level", CW_FIELD_INTEGER, N_("Platter level"),
     N_("Each level is 13 times as coarse; 0 is single cells"), "1", 0, CW_PLATTER_LEVELS},
    {"points", CW_FIELD_POINTS, N_("Points"), N_("The platter under each is painted, once"),
     .required = true},
    {"radius", CW_FIELD_NUMBER, N_("Radius"),
     N_("Also paints the platters this near, less and less"), "0", 0, 100000, "m"},
    {"amount", CW_FIELD_NUMBER, N_("Amount"), N_("What is added"), "1", -10000, 10000},
    {"erase", CW_FIELD_BOOL, N_("Erase"), N_("Takes away all that was painted there"), "false"},
    {NULL},
};

typedef struct {
  const CwPlane *plane;
  int level;
  CwTree weights; /* the key of a platter on the first lap -> double */
  CwTree amounts; /* the same */
} Stroke;

static uint64_t key_of(const Stroke *stroke, CwCell platter) {
  const CwGrid *grid = &stroke->plane->grid;
  CwCell centre =
      cw_wrap_cell(stroke->plane->poles, cw_platter_centre(grid, platter, stroke->level));
  return cw_cell_key(cw_platter_of(grid, centre, stroke->level));
}

static void dab(Stroke *stroke, CwVec3 point, double radius) {
  const CwGrid *grid = &stroke->plane->grid;
  CwCell middle = cw_platter_of(grid, cw_grid_cell_at(grid, point.x, point.z), stroke->level);
  int rings = (int)ceil(1.16 * radius / cw_platter_spacing(grid, stroke->level));
  CW_EACH_CELL (platter, cw_range_grow((CwCellRange){middle, middle}, rings)) {
    CwVec3 centre = cw_grid_centre(grid, cw_platter_centre(grid, platter, stroke->level));
    double weight = cw_cell_equal(platter, middle)
                        ? 1
                        : 1 - cw_smooth_step(cw_distance_across(centre, point) / radius);
    const double *known = cw_tree_get(&stroke->weights, key_of(stroke, platter));
    if (weight > (known ? *known : 0))
      cw_tree_set(&stroke->weights, key_of(stroke, platter), g_memdup2(&weight, sizeof weight));
  }
}

typedef struct {
  Stroke *stroke;
  const CwValue *values;
  CwValue *painted;
} Painting;

static void add_amount(uint64_t key, const void *weight, void *data) {
  const Painting *painting = data;
  const double *old = cw_tree_get(&painting->stroke->amounts, key);
  double amount = (old ? *old : 0) +
                  *(const double *)weight * cw_value_get_number(painting->values, CW_KEY_AMOUNT);
  amount = cw_value_get_bool(painting->values, CW_KEY_ERASE) ? 0 : round(amount * 1000) / 1000;
  cw_tree_set(&painting->stroke->amounts, key,
              amount != 0 ? g_memdup2(&amount, sizeof amount) : NULL);
}

static void list_amount(uint64_t key, const void *amount, void *data) {
  const Painting *painting = data;
  CwCell platter = cw_cell_of_key(key);
  cw_value_append(
      painting->painted,
      cw_value_new_numbers(
          (double[]){painting->stroke->level, platter.x, platter.z, *(const double *)amount}, 4));
}

static CwValue *repainted(Stroke *stroke, const CwValue *old, const CwValue *values) {
  Painting painting = {stroke, values, cw_value_new_list()};
  for (size_t i = 0; i < cw_value_count(old); i++) {
    const CwValue *item = cw_value_item(old, i);
    CwVec3 place = {cw_value_number(cw_value_item(item, 1)), 0,
                    cw_value_number(cw_value_item(item, 2))};
    if (cw_value_number(cw_value_item(item, 0)) != stroke->level)
      cw_value_append(painting.painted, cw_value_ref(item));
    else
      cw_tree_set(&stroke->amounts, key_of(stroke, (CwCell){(int)place.x, (int)place.z}),
                  g_memdup2(&(double){cw_value_number(cw_value_item(item, 3))}, sizeof(double)));
  }
  cw_tree_each(&stroke->weights, 0, UINT64_MAX, add_amount, &painting);
  cw_tree_each(&stroke->amounts, 0, UINT64_MAX, list_amount, &painting);
  return painting.painted;
}

static bool paint_field(CwEdit *edit, const CwValue *values, GError **error) {
  if (!cw_edit_require_world(edit, error))
    return false;
  Stroke stroke = {&cw_world_landscape(edit->level)->plane,
                   (int)cw_value_get_number(values, CW_KEY_LEVEL),
                   {.free_value = g_free},
                   {.free_value = g_free}};
  double radius = cw_value_get_number(values, CW_KEY_RADIUS);
  if (stroke.plane->poles > 0 && stroke.level > stroke.plane->poles)
    return cw_fail(error, CW_ERROR_INVALID, _("this closed world has no platters above level %d"),
                   stroke.plane->poles);
  if (G_PI * pow(radius / cw_platter_spacing(&stroke.plane->grid, stroke.level), 2) >
      MOST_PLATTERS_A_DAB)
    return cw_fail(error, CW_ERROR_LIMIT,
                   _("the radius covers over %d platters; paint at a higher level"),
                   MOST_PLATTERS_A_DAB);
  const CwValue *points = cw_value_get(values, CW_KEY_POINTS);
  for (size_t i = 0; i < cw_value_count(points); i++)
    dab(&stroke, cw_value_point(cw_value_item(points, i)), radius);
  const char *name = cw_value_get_text(values, CW_KEY_FIELD);
  g_autoptr(CwValue) painted = repainted(
      &stroke, cw_value_get(cw_catalog_find(edit->level->catalog, "field", name), CW_KEY_PAINTED),
      values);
  cw_tree_clear(&stroke.weights);
  cw_tree_clear(&stroke.amounts);
  g_autoptr(CwValue) define = cw_operation_new("define");
  cw_value_set_text(define, "kind", "field");
  cw_value_set_text(define, "name", name);
  cw_value_set(define, "painted",
               cw_value_count(painted) > 0 ? cw_value_ref(painted) : cw_value_new_null());
  return cw_edit_apply(edit, define, error);
}

const CwOperation cw_paint_field_operation = {
    {"paint_field", N_("Paint field"),
     N_("Adds to a field of the world at the centres of platters"), fields},
    paint_field};
