#include "gen/landscape.h"

#include "base/noise.h"
#include "schema/schemas.h"

#define WHOLE_WORLD_SIZE 320.0 /* a larger world gets the default region */
#define DEFAULT_REGION 256.0
#define SEA_BED_AT_EDGE 7.0

const CwChoice cw_land_fields[] = {
    {"height", N_("The height of the ground, in metres")},
    {"roughness", N_("The height of small bumps, in metres")},
    {"crumple", N_("How far cliffs bulge and overhang, up to 4 m")},
    {"moisture", N_("From 0 to 1; rules choose materials by it")},
    {"cliffs", N_("From 0 to 1: the share of each terrace that is a sheer drop")},
    {"columns", N_("Above 0, cells stand as level columns, this many metres out of step")},
    {"hollow", N_("Above 0, the height of a cavern over the cavern floor")},
    {NULL},
};

static const char *const kinds[] = {"world", "field", "rule"};

typedef struct {
  double order, above, below, steeper, flatter, least, most; /* slopes as gradients */
  const CwWorldField *field;
  GQuark material, side;
} Rule;

GQuark cw_material_named(const CwValue *values, const char *field) {
  const char *name = cw_value_get_text(values, field);
  return name[0] ? g_quark_from_string(name) : 0;
}

int cw_world_poles(const CwValue *world, const CwGrid *grid) {
  int closure = cw_choice_index(cw_closures, cw_value_get_text(world, CW_KEY_CLOSED));
  return closure > 0 && grid->kind != CW_GRID_SQUARE ? closure + 1 : 0;
}

static CwBox extent_of(const CwValue *world, const CwGrid *grid) {
  double half =
      (cw_world_poles(world, grid) ? CW_MAX_WORLD_SIZE : cw_value_get_number(world, CW_KEY_SIZE)) /
      2;
  return (CwBox){{-half, -CW_MAX_HEIGHT, -half}, {half, CW_MAX_HEIGHT, half}};
}

/* How much of a region of that size fits: so many cells, and no place twice. */
static double fraction_that_fits(CwVec3 size, const CwGrid *grid, int poles) {
  double fraction = fmin(1, sqrt(CW_MAX_CELLS * cw_grid_cell_area(grid) / (size.x * size.z)));
  CwCell vectors[2];
  cw_wrap_vectors(poles, vectors);
  CW_EACH_CELL (laps, ((CwCellRange){{-2, -2}, {2, 2}})) {
    CwVec3 lap = cw_add(cw_scale(cw_grid_centre(grid, vectors[0]), laps.x),
                        cw_scale(cw_grid_centre(grid, vectors[1]), laps.z));
    if (poles > 0 && (laps.x != 0 || laps.z != 0))
      fraction = fmin(fraction, 0.999 * fmax(fabs(lap.x) / size.x, fabs(lap.z) / size.z));
  }
  return fraction;
}

CwBox cw_world_region(const CwValue *world, const CwGrid *grid, bool *cut) {
  const CwValue *given = cw_value_get(world, CW_KEY_REGION);
  CwBox extent = extent_of(world, grid), region = extent;
  double *edges[] = {&region.low.x, &region.low.z, &region.high.x, &region.high.z};
  for (size_t i = 0; i < G_N_ELEMENTS(edges); i++)
    if (given)
      *edges[i] = cw_value_number(cw_value_item(given, i));
    else if (2 * extent.high.x > WHOLE_WORLD_SIZE)
      *edges[i] = (i < 2 ? -0.5 : 0.5) * DEFAULT_REGION;
  CwVec3 size = cw_subtract(region.high, region.low);
  double fraction = fraction_that_fits(size, grid, cw_world_poles(world, grid));
  CwVec3 excess = cw_scale(cw_vec3(size.x, 0, size.z), (1 - fraction) / 2);
  if (cut)
    *cut = given && fraction < 1;
  return (CwBox){cw_add(region.low, excess), cw_subtract(region.high, excess)};
}

const CwWorldField *cw_landscape_field(const CwLandscape *landscape, const char *name) {
  for (guint i = 0; i < landscape->fields->len; i++)
    if (g_str_equal(((const CwWorldField *)landscape->fields->pdata[i])->name, name))
      return landscape->fields->pdata[i];
  return NULL;
}

static uint64_t hash_without(const CwValue *values, const char *key, uint64_t hash) {
  g_autoptr(CwValue) rest = cw_value_copy(values);
  cw_value_set(rest, key, NULL);
  return cw_value_hash(rest, hash);
}

static void add_field(CwLandscape *landscape, const char *name, const CwValue *all) {
  CwWorldField *field =
      cw_world_field_new(&landscape->plane, name, cw_value_get(all, name), landscape->seed);
  g_ptr_array_add(landscape->fields, field);
  /* Painting a field that had no definition changes only the place that is painted. */
  if (field->mean != 0 || field->variation != 0)
    landscape->stamp =
        hash_without(cw_value_get(all, name), "painted", landscape->stamp ^ field->seed);
}

static double gradient_of(double degrees) {
  return degrees >= 90 ? INFINITY : cw_sine(degrees) / cw_cosine(degrees);
}

static int by_order(const void *a, const void *b) {
  double first = ((const Rule *)a)->order, second = ((const Rule *)b)->order;
  return (first > second) - (first < second);
}

static void add_rules(CwLandscape *landscape, const CwValue *all) {
  for (size_t i = 0; i < cw_value_count(all); i++) {
    const CwValue *values = cw_value_item(all, i);
    Rule rule = {cw_value_get_number(values, CW_KEY_ORDER),
                 cw_value_get_number(values, CW_KEY_ABOVE),
                 cw_value_get_number(values, CW_KEY_BELOW),
                 gradient_of(cw_value_get_number(values, CW_KEY_STEEPER)),
                 gradient_of(cw_value_get_number(values, CW_KEY_FLATTER)),
                 cw_value_get_number(values, CW_KEY_LEAST),
                 cw_value_get_number(values, CW_KEY_MOST),
                 cw_landscape_field(landscape, cw_value_get_text(values, CW_KEY_FIELD)),
                 cw_material_named(values, "material"),
                 cw_material_named(values, "side")};
    g_array_append_val(landscape->rules, rule);
  }
  g_array_sort(landscape->rules, by_order);
  landscape->stamp = cw_value_hash(all, landscape->stamp);
}

static double most_of(const CwLandscape *landscape, CwLandField field) {
  return fmax(0, ((const CwWorldField *)landscape->fields->pdata[field])->most);
}

static GQuark material_or(const CwValue *values, const char *field, const char *otherwise) {
  GQuark named = cw_material_named(values, field);
  return named ? named : g_quark_from_string(otherwise);
}

static bool is_made_from(const CwLandscape *landscape, const CwCatalog *catalog) {
  for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
    if (!cw_value_equal(landscape->made_from[i], cw_catalog_list(catalog, kinds[i])))
      return false;
  return true;
}

CwLandscape *cw_landscape_new(const CwCatalog *catalog, CwGrid grid, CwLandscape *previous) {
  const CwValue *world = cw_catalog_find(catalog, "world", CW_WORLD_NAME);
  if (!world)
    return NULL;
  if (previous && is_made_from(previous, catalog))
    return g_atomic_rc_box_acquire(previous);
  CwLandscape *landscape = g_atomic_rc_box_new(CwLandscape);
  *landscape = (CwLandscape){
      .plane = cw_plane(grid, cw_world_poles(world, &grid)),
      .seed = cw_hash_mix(0, (uint64_t)cw_value_get_number(world, CW_KEY_SEED)),
      .stamp = hash_without(world, "region", cw_hash_number(grid.kind, grid.size)),
      .fields = g_ptr_array_new_with_free_func((GDestroyNotify)cw_world_field_free),
      .rules = g_array_new(false, false, sizeof(Rule)),
      .material = material_or(world, "material", "grass"),
      .rock = material_or(world, "rock", "rock"),
      .sea = cw_material_named(world, "sea"),
      .sea_level = cw_value_get_number(world, CW_KEY_SEA_LEVEL),
      .shore = cw_value_get_number(world, CW_KEY_SHORE),
      .terrace = cw_value_get_number(world, CW_KEY_TERRACE),
      .cave_floor = cw_value_get_number(world, CW_KEY_CAVE_FLOOR),
      .floor = cw_value_get_number(world, CW_KEY_FLOOR),
      .extent = extent_of(world, &grid),
  };
  for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
    landscape->made_from[i] = cw_value_ref(cw_catalog_list(catalog, kinds[i]));
  const CwValue *fields = cw_catalog_list(catalog, "field");
  for (const CwChoice *field = cw_land_fields; field->name; field++)
    add_field(landscape, field->name, fields);
  for (size_t i = 0; i < cw_value_count(fields); i++)
    if (cw_choice_index(cw_land_fields, cw_value_key(fields, i)) < 0)
      add_field(landscape, cw_value_key(fields, i), fields);
  add_rules(landscape, cw_catalog_list(catalog, "rule"));
  double highest = most_of(landscape, CW_LAND_HEIGHT) + most_of(landscape, CW_LAND_ROUGHNESS) +
                   most_of(landscape, CW_LAND_COLUMNS) + landscape->terrace / 2;
  landscape->extent.low.y = landscape->floor;
  landscape->extent.high.y = fmax(highest, fmax(landscape->sea_level, landscape->floor)) + 2;
  return landscape;
}

CwLandscape cw_landscape_for_plain(CwGrid grid) {
  return (CwLandscape){.plane = cw_plane(grid, 0),
                       .material = g_quark_from_static_string("grass"),
                       .rock = g_quark_from_static_string("rock"),
                       .floor = -CW_MAX_HEIGHT};
}

static void clear_landscape(void *data) {
  CwLandscape *landscape = data;
  g_ptr_array_unref(landscape->fields);
  g_array_unref(landscape->rules);
  for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
    cw_value_unref(landscape->made_from[i]);
}

void cw_landscape_unref(CwLandscape *landscape) {
  if (landscape)
    g_atomic_rc_box_release_full(landscape, clear_landscape);
}

double cw_landscape_value(const CwLandscape *landscape, CwLandField field, const CwSite *site) {
  return cw_world_field_at(landscape->fields->pdata[field], &landscape->plane, site);
}

bool cw_landscape_holds(const CwLandscape *landscape, CwCell cell) {
  CwVec3 centre = cw_grid_centre(&landscape->plane.grid, cell);
  return fmax(fabs(centre.x), fabs(centre.z)) < landscape->extent.high.x;
}

static double noise(const CwLandscape *landscape, const CwSite *site, int purpose,
                    double wavelength) {
  return cw_plane_noise(&landscape->plane, site, cw_hash_mix(landscape->seed, (uint64_t)purpose),
                        wavelength);
}

static double sink_to_shore(const CwLandscape *landscape, const CwSite *site, double height) {
  double half = landscape->extent.high.x, shore = fmin(landscape->shore, 0.45 * half);
  CwVec3 into = {fmax(0, fabs(site->centre.x) - (half - 1.5 * shore)), 0,
                 fmax(0, fabs(site->centre.z) - (half - 1.5 * shore))};
  double bed = landscape->sea_level - SEA_BED_AT_EDGE;
  if (shore <= 0 || landscape->plane.poles > 0 || cw_length(into) == 0 || height <= bed)
    return height;
  double sunk = cw_length(into) / shore * (1 + 0.3 * noise(landscape, site, 1, 1.5 * shore));
  return cw_interpolate(height, bed, cw_smooth_step(sunk));
}

/* Gathers a fraction of each terrace's rise into one drop. */
static double terraced(const CwLandscape *landscape, const CwSite *site, double height) {
  double fraction = cw_landscape_value(landscape, CW_LAND_CLIFFS, site);
  double terraces = (height - landscape->sea_level - 1) / landscape->terrace;
  if (fraction <= 0 || terraces <= 0)
    return height;
  return height + fmin(fraction, 1) * (floor(terraces + 0.5) - terraces) * landscape->terrace;
}

CwSoil cw_landscape_soil(const CwLandscape *landscape, CwCell cell) {
  CwSoil soil = {cw_plane_site(&landscape->plane, cell),
                 .water = landscape->sea ? landscape->sea_level : -INFINITY};
  const CwSite *site = &soil.site;
  double height =
      sink_to_shore(landscape, site, cw_landscape_value(landscape, CW_LAND_HEIGHT, site));
  height = terraced(landscape, site, height);
  double roughness = cw_landscape_value(landscape, CW_LAND_ROUGHNESS, site);
  if (roughness > 0)
    height +=
        roughness * (0.75 * noise(landscape, site, 2, 17) + 0.25 * noise(landscape, site, 3, 6));
  double columns = cw_landscape_value(landscape, CW_LAND_COLUMNS, site);
  soil.level = columns > 0;
  if (soil.level) {
    height += columns * (cw_random_at((uint32_t)landscape->seed, site->cell.x, site->cell.z) - 0.5);
    height = floor(height * 4) / 4 + 0.125;
  }
  soil.base = soil.height = height;
  double crumple = cw_landscape_value(landscape, CW_LAND_CRUMPLE, site);
  soil.crumple = CLAMP(crumple, 0, CW_MAX_CRUMPLE);
  return soil;
}

static bool fits(const CwLandscape *landscape, const Rule *rule, const CwSite *site, double height,
                 double gradient) {
  if (height < rule->above || height > rule->below || gradient < rule->steeper ||
      gradient > rule->flatter)
    return false;
  double value = rule->field ? cw_world_field_at(rule->field, &landscape->plane, site) : 0;
  return value >= rule->least && value <= rule->most;
}

void cw_landscape_cover(const CwLandscape *landscape, CwSoil *soil, double gradient) {
  /* Borders by height wander, and the more so the higher they are. */
  double height =
      (soil->height - landscape->sea_level) * (1 + 0.12 * noise(landscape, &soil->site, 4, 11));
  for (guint i = 0; i < landscape->rules->len && !soil->top; i++) {
    const Rule *rule = &g_array_index(landscape->rules, Rule, i);
    if (rule->material && fits(landscape, rule, &soil->site, height, gradient)) {
      soil->top = rule->material;
      soil->side = soil->side ? soil->side : rule->side;
    }
  }
  soil->top = soil->top ? soil->top : landscape->material;
  soil->side = soil->side ? soil->side : landscape->rock;
}
