#include "world/stack.h"

#include "world/facets.h"

enum {
  THINNEST_GROUND = CW_UNITS_PER_METRE / 4
};

void cw_stack_load(CwStack *stack, const CwLevel *level, CwCell cell) {
  CwColumn column = cw_terrain_ground(&level->terrain, cell);
  stack->keeps_apart = cw_terrain_is_built_over(&level->terrain, cell);
  stack->level = level;
  stack->grid = &level->terrain.grid;
  stack->cell = cell;
  stack->count = column.count;
  for (int i = 0; i < column.count; i++)
    stack->spans[i] = column.spans[i];
}

bool cw_stack_store(const CwStack *stack, CwLevel *level, GError **error) {
  return cw_terrain_set_column(&level->terrain, stack->cell, (CwColumn){stack->spans, stack->count},
                               error);
}

bool cw_span_is_liquid(const CwLevel *level, const CwSpan *span) {
  return level && cw_catalog_material(level->catalog, span->top_material)->liquid;
}

void cw_stack_remove(CwStack *stack, int index) {
  stack->count--;
  for (int i = index; i < stack->count; i++)
    stack->spans[i] = stack->spans[i + 1];
}

static void drop_empty_spans(CwStack *stack) {
  for (int i = stack->count - 1; i >= 0; i--)
    if (cw_heights_equal(stack->spans[i].top, stack->spans[i].bottom))
      cw_stack_remove(stack, i);
}

static CwSpan part_below(const CwGrid *grid, CwSpan span, const int16_t *limit) {
  for (int corner = 0; corner < grid->corners; corner++) {
    span.top[corner] = MIN(span.top[corner], limit[corner]);
    span.bottom[corner] = MIN(span.bottom[corner], span.top[corner]);
  }
  return span;
}

static CwSpan part_above(const CwGrid *grid, CwSpan span, const int16_t *limit) {
  for (int corner = 0; corner < grid->corners; corner++) {
    span.bottom[corner] = MAX(span.bottom[corner], limit[corner]);
    span.top[corner] = MAX(span.top[corner], span.bottom[corner]);
  }
  return span;
}

static void push(CwStack *stack, CwSpan span) {
  if (!cw_heights_equal(span.top, span.bottom) && stack->count < (int)G_N_ELEMENTS(stack->spans))
    stack->spans[stack->count++] = span;
}

/* Returns the index at which the hole is, with `filling` in it unless that is NULL. */
static int replace(CwStack *stack, const CwSpan *hole, const CwSpan *filling) {
  CwSpan old[G_N_ELEMENTS(stack->spans)];
  int count = stack->count;
  memcpy(old, stack->spans, (size_t)count * sizeof *old);
  stack->count = 0;
  for (int i = 0; i < count; i++) {
    CwSpan lower = part_below(stack->grid, old[i], hole->bottom);
    /* A cut shows what the span is made of inside. */
    if (!cw_heights_equal(lower.top, old[i].top))
      lower.top_material = lower.side_material;
    push(stack, lower);
  }
  int index = stack->count;
  if (filling)
    push(stack, *filling);
  for (int i = 0; i < count; i++)
    push(stack, part_above(stack->grid, old[i], hole->top));
  return index;
}

void cw_stack_carve(CwStack *stack, const CwSpan *hole) {
  if (!cw_heights_equal(hole->top, hole->bottom))
    replace(stack, hole, NULL);
}

static void join_to_next(CwStack *stack, int index) {
  if (index < 0 || index + 1 >= stack->count)
    return;
  CwSpan *lower = &stack->spans[index];
  if (lower->side_material != lower[1].side_material ||
      !cw_heights_equal(lower->top, lower[1].bottom) ||
      cw_span_is_liquid(stack->level, lower) != cw_span_is_liquid(stack->level, lower + 1))
    return;
  memcpy(lower[1].bottom, lower->bottom, sizeof lower->bottom);
  cw_stack_remove(stack, index);
}

void cw_stack_fill(CwStack *stack, const CwSpan *span) {
  if (cw_heights_equal(span->top, span->bottom))
    return;
  int index = replace(stack, span, span);
  if (stack->keeps_apart)
    return;
  join_to_next(stack, index);
  join_to_next(stack, index - 1);
}

static void limit_top(const CwStack *stack, int index, int base, int16_t *top) {
  const CwSpan *spans = stack->spans;
  int ceiling = index + 1;
  while (ceiling < stack->count && cw_span_is_liquid(stack->level, &spans[ceiling]))
    ceiling++;
  for (int corner = 0; corner < stack->grid->corners; corner++) {
    if (base > 0)
      top[corner] =
          (int16_t)MAX(top[corner], MIN(spans[base].bottom[corner] + 1, spans[index].top[corner]));
    if (ceiling < stack->count)
      top[corner] = MIN(top[corner], spans[ceiling].bottom[corner]);
  }
}

void cw_stack_set_top(CwStack *stack, int index, const int16_t *heights) {
  CwSpan *spans = stack->spans;
  int base = index;
  while (base > 0 && cw_heights_equal(spans[base - 1].top, spans[base].bottom))
    base--;
  int16_t top[CW_MAX_CORNERS] = {0};
  memcpy(top, heights, (size_t)stack->grid->corners * sizeof *top);
  limit_top(stack, index, base, top);

  CwSpan *above = index + 1 < stack->count ? &spans[index + 1] : NULL;
  if (above && cw_span_is_liquid(stack->level, above) &&
      cw_heights_equal(above->bottom, spans[index].top))
    memcpy(above->bottom, top, sizeof top);
  for (int i = index + 1; i < stack->count; i++)
    spans[i] = part_above(stack->grid, spans[i], top);

  int sunk = MAX(INT16_MIN, cw_heights_lowest(stack->grid, top) - THINNEST_GROUND);
  for (int corner = 0; base == 0 && corner < stack->grid->corners; corner++)
    if (top[corner] < spans[index].top[corner] && top[corner] <= spans[0].bottom[corner])
      spans[0].bottom[corner] = (int16_t)sunk;
  memcpy(spans[index].top, top, sizeof top);
  for (int i = base; i <= index; i++)
    spans[i] = part_below(stack->grid, spans[i], top);
  drop_empty_spans(stack);
}

void cw_stack_set_bottom(CwStack *stack, int index, const int16_t *heights) {
  CwSpan *span = &stack->spans[index];
  for (int corner = 0; corner < stack->grid->corners; corner++) {
    int lowest = index > 0 ? span[-1].top[corner] : INT16_MIN;
    int highest = MAX(span->bottom[corner], span->top[corner] - 1);
    span->bottom[corner] = (int16_t)CLAMP(heights[corner], lowest, highest);
  }
}

static bool is_open(const CwSpanChoice *aim, const CwLevel *level, CwColumn column, int index) {
  if (!aim->liquids && cw_span_is_liquid(level, &column.spans[index]))
    return false;
  return aim->face == CW_FACE_WALL ||
         cw_column_face_is_exposed(level->catalog, column, index, aim->face);
}

int cw_aim_pick(const CwSpanChoice *aim, const CwLevel *level, CwColumn column) {
  const CwGrid *grid = &level->terrain.grid;
  double near = fmin(aim->near, 2 * CW_MAX_HEIGHT);
  double least = INFINITY;
  int best = -1;
  for (int i = 0; i < column.count; i++) {
    double top = cw_metres(cw_heights_mean(grid, column.spans[i].top));
    double bottom = cw_metres(cw_heights_mean(grid, column.spans[i].bottom));
    double low = aim->face == CW_FACE_TOP ? top : bottom;
    double high = aim->face == CW_FACE_UNDERSIDE ? bottom : top;
    double distance = fmax(0, fmax(low - near, near - high));
    if (low <= aim->below && distance <= least && is_open(aim, level, column, i)) {
      least = distance;
      best = i;
    }
  }
  return best;
}

int cw_stack_pick(const CwStack *stack, const CwSpanChoice *aim) {
  return cw_aim_pick(aim, stack->level, (CwColumn){stack->spans, stack->count});
}

bool cw_aim_height(const CwSpanChoice *aim, const CwLevel *level, CwVec3 point, double *height) {
  const CwGrid *grid = &level->terrain.grid;
  CwCell cell = cw_grid_cell_at(grid, point.x, point.z);
  CwColumn column = cw_terrain_column(&level->terrain, cell);
  int index = cw_aim_pick(aim, level, column);
  if (index < 0)
    return false;
  const CwSpan *span = &column.spans[index];
  *height = cw_heights_at(grid, cell, aim->face == CW_FACE_UNDERSIDE ? span->bottom : span->top,
                          point.x, point.z);
  return true;
}
