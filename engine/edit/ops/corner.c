#include "edit/ops/ops.h"
#include "edit/standing.h"

static const CwField fields[] = {
    {"at", CW_FIELD_POINTS, N_("Corners"), N_("A point at each corner to move; two make an edge"),
     .required = true},
    {"by", CW_FIELD_NUMBER, N_("By"), N_("How far up"), NULL, -2 * CW_MAX_HEIGHT, 2 * CW_MAX_HEIGHT,
     "m", .required = true},
    {"only", CW_FIELD_POINT, N_("Only"),
     N_("A point in the one cell to change; otherwise all that meet there follow")},
    {"underside", CW_FIELD_BOOL, N_("Undersides"), N_("Moves corners of undersides, not of tops"),
     "false"},
    {NULL},
};

static int nearest_corner(const CwGrid *grid, CwCell cell, CwVec3 point) {
  int nearest = 0;
  for (int corner = 1; corner < grid->corners; corner++)
    if (cw_distance_across(point, cw_grid_corner(grid, cell, corner)) <
        cw_distance_across(point, cw_grid_corner(grid, cell, nearest)))
      nearest = corner;
  return nearest;
}

static bool move_in_cell(CwEdit *edit, const CwValue *values, CwCell cell, int corner,
                         double height, GError **error) {
  bool underside = cw_value_get_bool(values, CW_KEY_UNDERSIDE);
  CwStack stack;
  cw_stack_load(&stack, edit->level, cell);
  for (int i = 0; i < stack.count; i++) {
    CwSpan span = stack.spans[i];
    int16_t *heights = underside ? span.bottom : span.top;
    if (abs(heights[corner] - cw_units(height)) > 1 || cw_span_is_liquid(edit->level, &span))
      continue;
    heights[corner] = cw_units(height + cw_value_get_number(values, CW_KEY_BY));
    (underside ? cw_stack_set_bottom : cw_stack_set_top)(&stack, i, heights);
    return cw_stack_store(&stack, edit->level, error);
  }
  return true;
}

static bool move_corners(CwEdit *edit, const CwValue *values, GError **error) {
  const CwGrid *grid = &edit->level->terrain.grid;
  const CwValue *points = cw_value_get(values, CW_KEY_AT);
  g_autoptr(CwLevel) before = cw_level_copy(edit->level);
  CwVec3 only = cw_value_get_point(values, CW_KEY_ONLY);
  for (size_t i = 0; i < cw_value_count(points); i++) {
    CwVec3 point = cw_value_point(cw_value_item(points, i));
    CwCell cell = cw_grid_cell_at(grid, point.x, point.z);
    int corner = nearest_corner(grid, cell, point);
    for (int step = 0; step < (grid->corners == 4 ? 4 : 3); step++) {
      bool wanted = !cw_value_get(values, CW_KEY_ONLY) ||
                    cw_cell_equal(cell, cw_grid_cell_at(grid, only.x, only.z));
      if (wanted && !move_in_cell(edit, values, cell, corner, point.y, error))
        return false;
      cw_grid_step_round_corner(grid, &cell, &corner);
    }
  }
  cw_keep_standing(edit->level, before, NULL);
  return true;
}

const CwOperation cw_corner_operation = {
    {"corner", N_("Move corner"), N_("Moves corners or an edge up or down"), fields}, move_corners};
