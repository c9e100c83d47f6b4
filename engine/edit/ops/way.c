/* Ramps, bridges and tunnels: a strip of cells whose floor runs from one point to another. */
#include "edit/ops/ops.h"

#define LOWEST_RISER 0.15

#define WAY_FIELDS                                                                                 \
  {"from", CW_FIELD_POINT, N_("From"), N_("Where its floor begins"), .required = true},            \
      {"to", CW_FIELD_POINT, N_("To"), N_("Where its floor ends"), .required = true},              \
      {"width", CW_FIELD_NUMBER, N_("Width"), N_("From side to side"), "2", 0.1, 200, "m"}, {      \
    "headroom", CW_FIELD_NUMBER, N_("Headroom"), N_("The height that is cleared over the floor"),  \
        "2.5", 0, 100, "m"                                                                         \
  }

#define DECK_FIELDS(material)                                                                      \
  {"stairs", CW_FIELD_BOOL, N_("Stairs"), N_("Level steps, not a slope"), "false"},                \
      CW_MATERIAL_FIELD(material), CW_SIDE_FIELD

typedef struct Way Way;

struct Way {
  void (*build)(CwStack *stack, const Way *way);
  CwVec3 from, to, along; /* `along` is level, and has length 1 */
  CwVec3 crown;           /* from its line to the middle of the cells that it takes */
  double length, width, headroom, thickness, arch;
  int steps; /* 0 for a slope */
  CwSpan style;
};

int cw_stair_count(const CwGrid *grid, CwVec3 from, CwVec3 to) {
  double treads = round(cw_distance_across(from, to) / cw_grid_spacing(grid));
  return (int)fmax(1, fmin(treads, floor(fabs(to.y - from.y) / LOWEST_RISER)));
}

static double fraction_along(const Way *way, CwVec3 point) {
  return cw_dot(cw_subtract(point, way->from), way->along) / way->length;
}

/* 0 on the centre line, 1 at either side. */
static double fraction_across(const Way *way, CwVec3 point) {
  return fabs(cw_cross(cw_subtract(point, way->from), way->along).y) / (way->width / 2);
}

static double floor_fraction(const Way *way, const CwStack *stack, int corner) {
  CwVec3 point = way->steps ? cw_grid_centre(stack->grid, stack->cell)
                            : cw_grid_corner(stack->grid, stack->cell, corner);
  double fraction = fmax(0, fmin(1, fraction_along(way, point)));
  return way->steps ? round(fraction * way->steps) / way->steps : fraction;
}

/* A span from the way's floor up to its headroom. */
static CwSpan passage(const Way *way, const CwStack *stack, double hump) {
  CwSpan span = way->style;
  for (int corner = 0; corner < stack->grid->corners; corner++) {
    double fraction = floor_fraction(way, stack, corner);
    double height = cw_mix(way->from, way->to, fraction).y + hump * 4 * fraction * (1 - fraction);
    span.bottom[corner] = cw_units(height);
    span.top[corner] = cw_units(height + way->headroom);
  }
  return span;
}

/* Clears the passage, and lays a floor under it that is `thickness` deep. */
static void lay_deck(CwStack *stack, const CwSpan *space, const int16_t *underside) {
  CwSpan deck = *space;
  for (int corner = 0; corner < stack->grid->corners; corner++) {
    deck.top[corner] = space->bottom[corner];
    deck.bottom[corner] = MIN(underside[corner], deck.top[corner]);
  }
  cw_stack_carve(stack, space);
  cw_stack_fill(stack, &deck);
}

static void build_ramp(CwStack *stack, const Way *way) {
  CwSpan space = passage(way, stack, 0);
  int lowest = cw_heights_lowest(stack->grid, space.bottom);
  CwSpan footing = cw_span_flat(stack->grid, 0, cw_units(fmin(way->from.y, way->to.y) - 1), 0);
  for (int i = 0; i < stack->count; i++)
    if (cw_heights_lowest(stack->grid, stack->spans[i].bottom) < lowest &&
        !cw_span_is_liquid(stack->level, &stack->spans[i]))
      footing = stack->spans[i];
  /* Where it cuts into the ground, it still gets a skin of its own material. */
  for (int corner = 0; corner < stack->grid->corners; corner++)
    footing.top[corner] =
        (int16_t)MIN(footing.top[corner], MAX(INT16_MIN, space.bottom[corner] - 2));
  lay_deck(stack, &space, footing.top);
}

static void build_bridge(CwStack *stack, const Way *way) {
  CwSpan space = passage(way, stack, way->arch);
  int16_t underside[CW_MAX_CORNERS] = {0};
  for (int corner = 0; corner < stack->grid->corners; corner++) {
    double outward = 2 * floor_fraction(way, stack, corner) - 1;
    underside[corner] =
        cw_units(cw_metres(space.bottom[corner]) - way->thickness - way->arch * outward * outward);
  }
  lay_deck(stack, &space, underside);
}

static bool takes_cell(const Way *way, const CwGrid *grid, CwCell cell) {
  /* The nudge settles a centre that lies just on an edge, so that a width of two cells gives two.
   */
  return fraction_across(way, cw_add(cw_grid_centre(grid, cell), cw_vec3(1e-6, 0, 2e-6))) < 1;
}

/* A passage of an even number of cells lies to one side of a line through their centres, and its
 * arch must be over its own middle. */
static CwVec3 find_crown(const Way *way, const CwGrid *grid) {
  CwVec3 right = cw_cross(way->along, cw_vec3(0, 1, 0));
  CwBox taken = cw_box_empty();
  CW_EACH_CELL (cell, cw_grid_range(grid, cw_box_grow((CwBox){way->from, way->from}, way->width)))
    if (takes_cell(way, grid, cell))
      taken = cw_box_add(
          taken,
          cw_scale(right, cw_dot(cw_subtract(cw_grid_centre(grid, cell), way->from), right)));
  return cw_box_is_empty(taken) ? cw_vec3(0, 0, 0) : cw_box_centre(taken);
}

static void build_tunnel(CwStack *stack, const Way *way) {
  CwSpan space = passage(way, stack, 0);
  for (int corner = 0; corner < stack->grid->corners; corner++) {
    double outward =
        fmin(1, fraction_across(way, cw_subtract(cw_grid_corner(stack->grid, stack->cell, corner),
                                                 way->crown)));
    space.top[corner] =
        cw_units(cw_metres(space.top[corner]) + way->arch * (1 - outward * outward));
  }
  cw_stack_carve(stack, &space);
}

static void build_cell(CwStack *stack, const CwRegion *region, const CwRegionCell *cell,
                       void *data) {
  const Way *way = data;
  CwVec3 centre = cw_grid_centre(stack->grid, stack->cell);
  double beyond = (fabs(fraction_along(way, centre) - 0.5) - 0.5) * way->length;
  if (beyond < 0.3 * cw_grid_spacing(stack->grid) && takes_cell(way, stack->grid, stack->cell))
    way->build(stack, way);
}

static bool build(CwEdit *edit, const CwValue *values, void (*build_column)(CwStack *, const Way *),
                  GError **error) {
  const CwGrid *grid = &edit->level->terrain.grid;
  Way way = {
      .build = build_column,
      .from = cw_value_get_point(values, CW_KEY_FROM),
      .to = cw_value_get_point(values, CW_KEY_TO),
      .width = fmax(cw_value_get_number(values, CW_KEY_WIDTH), cw_grid_spacing(grid)),
      .headroom = cw_value_get_number(values, CW_KEY_HEADROOM),
      .thickness = cw_value_get_number(values, CW_KEY_THICKNESS),
      .arch = cw_value_get_number(values, CW_KEY_ARCH),
      .style = cw_edit_style(edit, values),
  };
  way.length = cw_distance_across(way.from, way.to);
  if (way.length < 0.01)
    return cw_fail(error, CW_ERROR_INVALID, _("its two ends must lie apart, seen from above"));
  if (fmax(fabs(way.from.y), fabs(way.to.y)) > CW_MAX_HEIGHT)
    return cw_fail(error, CW_ERROR_LIMIT, _("heights must be within the limit of 512 m"));
  way.along = cw_normalize(cw_vec3(way.to.x - way.from.x, 0, way.to.z - way.from.z));
  way.crown = find_crown(&way, grid);
  way.steps = cw_value_get_bool(values, CW_KEY_STAIRS) ? cw_stair_count(grid, way.from, way.to) : 0;

  g_autoptr(CwValue) strip = cw_value_new_map();
  CwValue *line = cw_value_new_list();
  cw_value_append(line, cw_value_new_point(way.from));
  cw_value_append(line, cw_value_new_point(way.to));
  cw_value_set(strip, "line", line);
  cw_value_set_number(strip, "radius", way.width / 2 + cw_grid_spacing(grid));
  return cw_edit_cells(edit, strip, false, build_cell, &way, error);
}

static bool ramp(CwEdit *edit, const CwValue *values, GError **error) {
  return build(edit, values, build_ramp, error);
}

static bool bridge(CwEdit *edit, const CwValue *values, GError **error) {
  return build(edit, values, build_bridge, error);
}

static bool tunnel(CwEdit *edit, const CwValue *values, GError **error) {
  return build(edit, values, build_tunnel, error);
}

static const CwField ramp_fields[] = {WAY_FIELDS, DECK_FIELDS("stone"), {NULL}};

static const CwField bridge_fields[] = {
    WAY_FIELDS,
    DECK_FIELDS("wood"),
    {"thickness", CW_FIELD_NUMBER, N_("Thickness"), N_("Of the deck, in the middle"), "0.25", 0.05,
     50, "m"},
    {"arch", CW_FIELD_NUMBER, N_("Arch"), N_("How far its middle rises"), "0", 0, 50, "m"},
    {NULL},
};

static const CwField tunnel_fields[] = {
    WAY_FIELDS,
    {"arch", CW_FIELD_NUMBER, N_("Arch"),
     N_("How far the middle of its ceiling rises over the headroom"), "0.5", 0, 50, "m"},
    {NULL},
};

const CwOperation cw_ramp_operation = {
    {"ramp", N_("Ramp"), N_("A solid slope or stairs between two points"), ramp_fields}, ramp};
const CwOperation cw_bridge_operation = {
    {"bridge", N_("Bridge"), N_("A deck between two points, open beneath"), bridge_fields}, bridge};
const CwOperation cw_tunnel_operation = {
    {"tunnel", N_("Tunnel"), N_("A passage between two points"), tunnel_fields}, tunnel};
