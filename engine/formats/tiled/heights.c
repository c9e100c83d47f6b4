#include "formats/tiled/heights.h"

#include "base/text.h"

#define BOX_HEIGHT "size_y"
#define POINT_HEIGHTS "heights"

double cw_tiled_ground(const CwLevel *level, CwVec3 point) {
  if (!(hypot(point.x, point.z) <= 2 * CW_MAX_COORDINATE))
    return 0;
  const CwGrid *grid = &level->terrain.grid;
  CwColumn column = cw_terrain_column(&level->terrain, cw_grid_cell_at(grid, point.x, point.z));
  return column.count > 0
             ? cw_metres(round(cw_heights_mean(grid, column.spans[column.count - 1].top)))
             : 0;
}

static double tidy(double number) {
  return round(number * 1e6) / 1e6 + 0.0;
}

static double usual_box_height(const CwField *field) {
  g_autoptr(CwValue) usual = cw_field_parse(field, field->initial ? field->initial : "1", NULL);
  return cw_value_point(usual).y;
}

static double usual_height(const CwTiledHeights *heights, const CwValue *entity, CwVec3 point) {
  bool is_level = heights->has_elevation || heights->footprint.kind == CW_FOOTPRINT_OUTLINE;
  return is_level ? cw_value_get_point(entity, "at").y : cw_tiled_ground(heights->level, point);
}

/* The footprint's value as a list of points. */
static CwValue *listed(const CwTiledHeights *heights, const CwValue *value) {
  if (heights->footprint.kind != CW_FOOTPRINT_SEGMENT || !value)
    return cw_value_ref(value);
  CwValue *list = cw_value_new_list();
  cw_value_append(list, cw_value_ref(value));
  return list;
}

/* NULL unless the property has one for each point. */
static GArray *take_rises(const CwTiledHeights *heights, CwValue *properties, size_t count) {
  const CwValue *given = cw_value_get(properties, POINT_HEIGHTS);
  if (!given)
    return NULL;
  g_autofree char *text = cw_field_format(&(CwField){.kind = CW_FIELD_TEXT}, given);
  g_autoptr(GArray) rises = cw_parse_numbers(text);
  if (!rises || rises->len != count) {
    cw_warn(heights->warnings,
            _("the property \"%s\" has no effect where it isn't one number for each point"),
            POINT_HEIGHTS);
    return NULL;
  }
  cw_value_set(properties, POINT_HEIGHTS, NULL);
  return g_steal_pointer(&rises);
}

void cw_tiled_heights_read(const CwTiledHeights *heights, const CwValue *stated,
                           CwValue *properties, CwValue *entity) {
  const CwField *field = heights->footprint.field;
  if (heights->footprint.kind == CW_FOOTPRINT_CIRCLE)
    return;
  if (heights->footprint.kind == CW_FOOTPRINT_BOX) {
    CwVec3 size = cw_value_get_point(entity, field->name);
    size.y = cw_tiled_number(properties, BOX_HEIGHT, NAN);
    if (isnan(size.y))
      size.y = stated ? cw_value_point(stated).y : usual_box_height(field);
    else
      cw_value_set(properties, BOX_HEIGHT, NULL);
    cw_value_set_point(entity, field->name, size);
    return;
  }
  g_autoptr(CwValue) flat = listed(heights, cw_value_get(entity, field->name));
  g_autoptr(CwValue) known = listed(heights, stated);
  g_autoptr(GArray) rises = take_rises(heights, properties, cw_value_count(flat));
  g_autoptr(CwValue) points = cw_value_new_list();
  for (size_t i = 0; i < cw_value_count(flat); i++) {
    CwVec3 point = cw_value_point(cw_value_item(flat, i));
    if (rises)
      point.y = tidy(cw_value_get_point(entity, "at").y + g_array_index(rises, double, i));
    else if (cw_value_count(known) == cw_value_count(flat))
      point.y = cw_value_point(cw_value_item(known, i)).y;
    else
      point.y = usual_height(heights, entity, point);
    cw_value_append(points, cw_value_new_point(point));
  }
  cw_value_set(entity, field->name,
               cw_value_ref(field->kind == CW_FIELD_POINT ? cw_value_item(points, 0) : points));
}

static void add_property(const CwTiledHeights *heights, CwValue *properties, const char *name,
                         CwValue *value) {
  if (cw_value_get(properties, name))
    cw_warn(heights->warnings, _("the property \"%s\" is left out where a field has that name"),
            name);
  cw_value_set(properties, name, value);
}

void cw_tiled_heights_write(const CwTiledHeights *heights, const CwValue *entity,
                            CwValue *properties) {
  const CwField *field = heights->footprint.field;
  const CwValue *value = cw_value_get(entity, field->name);
  if (heights->footprint.kind == CW_FOOTPRINT_CIRCLE || !value)
    return;
  if (heights->footprint.kind == CW_FOOTPRINT_BOX) {
    if (cw_value_point(value).y != usual_box_height(field))
      add_property(heights, properties, BOX_HEIGHT, cw_value_new_number(cw_value_point(value).y));
    return;
  }
  g_autoptr(CwValue) points = listed(heights, value);
  g_autoptr(GString) rises = g_string_new(NULL);
  bool are_usual = true;
  for (size_t i = 0; i < cw_value_count(points); i++) {
    CwVec3 point = cw_value_point(cw_value_item(points, i));
    are_usual = are_usual && point.y == usual_height(heights, entity, point);
    cw_append_number(g_string_append(rises, i > 0 ? " " : ""),
                     tidy(point.y - cw_value_get_point(entity, "at").y));
  }
  if (!are_usual)
    add_property(heights, properties, POINT_HEIGHTS, cw_value_new_text(rises->str));
}
