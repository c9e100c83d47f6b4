#include "builder.h"

#include "base/json.h"
#include "base/noise.h"
#include "edit/operation.h"
#include "world/stack.h"

static void require(bool done, const GError *error) {
  if (!done)
    g_error("%s", error->message);
}

bool rect_holds(Rect rect, CwVec3 point) {
  return point.x >= rect.x0 && point.x < rect.x1 && point.z >= rect.z0 && point.z < rect.z1;
}

Rect rect_grow(Rect rect, double margin) {
  return (Rect){rect.x0 - margin, rect.z0 - margin, rect.x1 + margin, rect.z1 + margin};
}

GArray *cells_in(const CwLevel *level, Rect rect) {
  const CwGrid *grid = &level->terrain.grid;
  CwCellRange range = cw_grid_range(grid, (CwBox){{rect.x0, 0, rect.z0}, {rect.x1, 0, rect.z1}});
  GArray *cells = g_array_new(FALSE, FALSE, sizeof(CwCell));
  for (CwCell cell = range.low; cell.z <= range.high.z; cell.z++)
    for (cell.x = range.low.x; cell.x <= range.high.x; cell.x++)
      if (rect_holds(rect, cw_grid_centre(grid, cell)))
        g_array_append_val(cells, cell);
  return cells;
}

double ramp(double from, double to, double value) {
  double fraction = CLAMP((value - from) / (to - from), 0, 1);
  return fraction * fraction * (3 - 2 * fraction);
}

void define_variant(CwLevel *level, const char *name, const char *base, const char *color) {
  g_autoptr(CwValue) material = cw_value_new_map();
  if (base)
    cw_value_set_text(material, "base", base);
  cw_value_set_text(material, "color", color);
  cw_level_define(level, "material", name, material);
}

CwSpan span_of(const CwLevel *level, double bottom, double top, const char *material) {
  CwSpan span = cw_span_flat(&level->terrain.grid, cw_units(bottom), cw_units(top),
                             g_quark_from_string(material));
  const char *side =
      material ? cw_value_get_text(cw_catalog_find(level->catalog, "material", material), "side")
               : "";
  if (*side)
    span.side_material = g_quark_from_string(side);
  return span;
}

void shape_heights(const CwLevel *level, CwCell cell, int16_t *heights, Relief relief,
                   const void *data) {
  for (int i = 0; i < level->terrain.grid.corners; i++) {
    CwVec3 corner = cw_grid_corner(&level->terrain.grid, cell, i);
    heights[i] = cw_units(relief(corner.x, corner.z, data));
  }
}

void put(CwLevel *level, CwCell cell, CwSpan span) {
  if (cw_heights_equal(span.top, span.bottom))
    return;
  CwStack stack;
  cw_stack_load(&stack, level, cell);
  if (span.top_material)
    cw_stack_fill(&stack, &span);
  else
    cw_stack_carve(&stack, &span);
  g_autoptr(GError) error = NULL;
  bool done = cw_stack_store(&stack, level, &error);
  require(done, error);
}

void fill(CwLevel *level, Rect rect, double bottom, double top, const char *material) {
  g_autoptr(GArray) cells = cells_in(level, rect);
  for (guint i = 0; i < cells->len; i++)
    put(level, g_array_index(cells, CwCell, i), span_of(level, bottom, top, material));
}

void flood(CwLevel *level, CwCell cell, double surface) {
  CwColumn column = cw_terrain_column(&level->terrain, cell);
  CwSpan water = span_of(level, 0, surface, "water");
  for (int i = 0; i < level->terrain.grid.corners; i++) {
    water.bottom[i] = column.spans[column.count - 1].top[i];
    water.top[i] = MAX(water.top[i], water.bottom[i]);
  }
  put(level, cell, water);
}

const char *top_at(const CwLevel *level, CwVec3 *point) {
  const CwGrid *grid = &level->terrain.grid;
  CwCell cell = cw_grid_cell_at(grid, point->x, point->z);
  CwColumn column = cw_terrain_column(&level->terrain, cell);
  if (column.count == 0)
    return NULL;
  const CwSpan *span = &column.spans[column.count - 1];
  point->y = cw_heights_at(grid, cell, span->top, point->x, point->z);
  return g_quark_to_string(span->top_material);
}

/* Short numbers keep the file readable, and the same whatever the last bits of a sine are. */
static double tidy(double number) {
  return round(number * 100) / 100 + 0.0;
}

static CwId add_entity(CwLevel *level, CwValue *entity, const char *what, CwVec3 at, double yaw,
                       double scale) {
  if (cw_catalog_type(level->catalog, what)) {
    cw_value_set_text(entity, "type", what);
  } else {
    bool is_model = cw_catalog_find(level->catalog, "model", what) != NULL;
    cw_value_set_text(entity, "type", is_model ? "prop" : "prefab");
    cw_value_set_text(entity, is_model ? "model" : "prefab", what);
  }
  cw_value_set_point(entity, "at", cw_vec3(tidy(at.x), tidy(at.y), tidy(at.z)));
  if (yaw != 0)
    cw_value_set_number(entity, "yaw", round(yaw));
  if (scale != 1)
    cw_value_set_number(entity, "scale", tidy(scale));
  g_autoptr(GError) error = NULL;
  CwId id = cw_level_add_entity(level, entity, &error);
  require(id != 0, error);
  return id;
}

CwId place(CwLevel *level, const char *what, CwVec3 at, double yaw, double scale) {
  g_autoptr(CwValue) entity = cw_value_new_map();
  return add_entity(level, entity, what, at, yaw, scale);
}

CwId place_fields(CwLevel *level, const char *what, CwVec3 at, double yaw, const char *json) {
  g_autoptr(GError) error = NULL;
  g_autoptr(CwValue) entity = cw_json_parse(json, "sample", 1, &error);
  require(entity != NULL, error);
  return add_entity(level, entity, what, at, yaw, 1);
}

CwId place_on_top(CwLevel *level, const char *what, double x, double z, double yaw) {
  CwVec3 at = {x, 0, z};
  top_at(level, &at);
  return place(level, what, at, yaw, 1);
}

void set_fields(CwLevel *level, CwId id, const char *json) {
  g_autoptr(GError) error = NULL;
  g_autoptr(CwValue) fields = cw_json_parse(json, "sample", 1, &error);
  require(fields != NULL, error);
  g_autoptr(CwValue) merged =
      cw_value_merge(id ? cw_level_entity(level, id)->values : level->settings, fields);
  if (id)
    cw_level_set_entity(level, id, merged);
  else
    cw_level_set_settings(level, merged);
}

void add_wire(CwLevel *level, const char *from, const char *event, const char *to,
              const char *action, bool once) {
  g_autoptr(CwValue) operation = cw_operation_new("wire");
  g_autoptr(GError) error = NULL;
  cw_value_set_text(operation, "from", from);
  cw_value_set_text(operation, "on", event);
  cw_value_set_text(operation, "to", to);
  cw_value_set_text(operation, "do", action);
  cw_value_set_bool(operation, "once", once);
  bool done = cw_edit_apply(&(CwEdit){level}, operation, &error);
  require(done, error);
}

static bool can_stand(const CwLevel *level, const Scatter *rule, CwVec3 *at) {
  const char *ground = top_at(level, at);
  g_auto(GStrv) grounds = g_strsplit(rule->grounds, " ", 0);
  if (!ground || !g_strv_contains((const char *const *)grounds, ground))
    return false;
  /* Not at the brink of a step or of the level. */
  for (int side = 0; side < 6; side++) {
    CwVec3 beside = cw_add(*at, cw_scale(cw_direction(60 * side + 10, 0), 0.2 * rule->spacing));
    if (!top_at(level, &beside) || fabs(beside.y - at->y) > 0.5)
      return false;
  }
  return true;
}

static void scatter_one(CwLevel *level, Rect rect, const char *on_layer, const Scatter *rule) {
  uint32_t seed = g_str_hash(rule->model);
  for (int row = 0; rect.z0 + row * rule->spacing < rect.z1; row++) {
    for (int column = 0; rect.x0 + column * rule->spacing < rect.x1; column++) {
      CwVec3 at = {rect.x0 + (column + 0.8 * cw_random_at(seed, column, row)) * rule->spacing, 0,
                   rect.z0 + (row + 0.8 * cw_random_at(seed + 1, column, row)) * rule->spacing};
      if (cw_random_at(seed + 2, column, row) >= rule->chance(at.x, at.z, NULL) ||
          !can_stand(level, rule, &at))
        continue;
      double scale = rule->least_scale +
                     (rule->most_scale - rule->least_scale) * cw_random_at(seed + 3, column, row);
      set_fields(level,
                 place(level, rule->model, at, 360 * cw_random_at(seed + 4, column, row), scale),
                 on_layer);
    }
  }
}

void scatter(CwLevel *level, Rect rect, const char *layer, const Scatter *rules, size_t count) {
  g_autoptr(CwValue) definition = cw_value_new_map();
  g_autofree char *on_layer = g_strdup_printf("{\"layer\": \"%s\"}", layer);
  cw_level_define(level, "layer", layer, definition);
  for (size_t i = 0; i < count; i++)
    scatter_one(level, rect, on_layer, &rules[i]);
}
