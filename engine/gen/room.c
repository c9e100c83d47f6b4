/* Rooms: which cells are theirs, and their floors, walls and ceilings. */
#include "gen/structure.h"

/* In metres: ground that is no further under a floor is met by a plinth. */
#define HIGHEST_PLINTH 1.5
#define FLOOR_SLACK 0.125

static void prepare_room(CwStructure *room, const CwCatalog *catalog) {
  const CwValue *points = cw_value_get(room->values, CW_KEY_POINTS);
  bool is_dressed = *cw_value_get_text(room->values, CW_KEY_TILESET);
  room->top = room->bottom + cw_value_get_number(room->values, CW_KEY_HEIGHT);
  room->walls = cw_structure_style(catalog, cw_value_get_text(room->values, CW_KEY_MATERIAL),
                                   is_dressed ? "stone" : "plaster");
  room->walls.side_material = room->walls.top_material;
  room->floor =
      cw_structure_style(catalog, cw_value_get_text(room->values, CW_KEY_FLOOR), "planks");
  room->points = g_array_new(false, false, sizeof(CwVec3));
  CwBox box = cw_box_empty();
  for (size_t i = 0; i < cw_value_count(points); i++) {
    CwVec3 point = cw_value_point(cw_value_item(points, i));
    point.y = room->bottom;
    box = cw_box_add(box, point);
    g_array_append_val(room->points, point);
  }
  if (room->points->len >= 3)
    cw_structure_cover(room, box);
}

/* Clips the segment to the slab between each pair of opposite sides. */
static bool crosses_cell(const CwGrid *grid, CwVec3 from, CwVec3 to) {
  CwVec3 corners[CW_MAX_CORNERS], way = cw_subtract(to, from);
  CwCell steps[CW_MAX_CORNERS];
  double near = 0, far = 1, size = grid->size;
  if (fmin(from.x, to.x) > size || fmax(from.x, to.x) < -size || fmin(from.z, to.z) > size ||
      fmax(from.z, to.z) < -size)
    return false;
  cw_grid_outline(grid, corners, steps);
  for (int side = 0; side < grid->corners / 2; side++) {
    CwVec3 out = cw_mix(corners[side], corners[side + 1], 0.5);
    double reach = cw_dot(out, out), start = cw_dot(from, out), speed = cw_dot(way, out);
    if (fabs(speed) < 1e-12) {
      far = fabs(start) < reach ? far : -1;
      continue;
    }
    near = fmax(near, (-copysign(reach, speed) - start) / speed);
    far = fmin(far, (copysign(reach, speed) - start) / speed);
  }
  return near < far;
}

CwRoomCell cw_room_cell(const CwStructure *room, CwCell cell) {
  if (!room->points || !cw_range_holds(room->cells, cell))
    return CW_ROOM_OUTSIDE;
  CwVec3 centre = cw_structure_centre(room, cell);
  bool inside = false;
  for (guint i = 0; i < room->points->len; i++) {
    CwVec3 from = cw_subtract(cw_room_corner(room, i), centre),
           to = cw_subtract(cw_room_corner(room, i + 1), centre);
    if (crosses_cell(&room->grid, from, to))
      return CW_ROOM_WALL;
    inside ^= (from.z > 0) != (to.z > 0) && from.x - from.z * (to.x - from.x) / (to.z - from.z) > 0;
  }
  return inside ? CW_ROOM_INSIDE : CW_ROOM_OUTSIDE;
}

bool cw_room_holds(const CwStructure *room, CwVec3 point) {
  return point.y >= room->bottom - FLOOR_SLACK && point.y < room->top - FLOOR_SLACK &&
         cw_room_cell(room, cw_grid_cell_at(&room->grid, point.x, point.z));
}

bool cw_rooms_touch(const CwStructure *a, const CwStructure *b) {
  CW_EACH_CELL (cell, cw_range_clip(a->cells, b->cells))
    if (cw_room_cell(a, cell) && cw_room_cell(b, cell))
      return true;
  return false;
}

CwVec3 cw_room_middle(const CwStructure *room) {
  CwBox box = cw_box_empty();
  for (guint i = 0; i < room->points->len; i++)
    box = cw_box_add(box, cw_room_corner(room, i));
  CwVec3 best = room->at;
  double least = INFINITY;
  CW_EACH_CELL (cell, room->cells) {
    CwVec3 centre = cw_add(cw_grid_centre(&room->grid, cell), cw_vec3(0, room->bottom, 0));
    double distance = cw_distance_across(centre, cw_box_centre(box));
    if (distance < least && cw_room_cell(room, cell) == CW_ROOM_INSIDE) {
      least = distance;
      best = centre;
    }
  }
  return best;
}

guint cw_room_nearest_wall(const CwStructure *room, CwVec3 point, CwVec3 *nearest) {
  guint best = 0;
  double least = INFINITY;
  *nearest = point;
  for (guint i = 0; i < room->points->len; i++) {
    CwVec3 from = cw_room_corner(room, i), way = cw_subtract(cw_room_corner(room, i + 1), from);
    double fraction = cw_dot(cw_subtract(point, from), way) / fmax(cw_dot(way, way), 1e-12);
    CwVec3 on_wall = cw_add(from, cw_scale(way, CLAMP(fraction, 0, 1)));
    if (cw_distance_across(on_wall, point) < least) {
      least = cw_distance_across(on_wall, point);
      *nearest = on_wall;
      best = i;
    }
  }
  return best;
}

/* Ground that comes through the floor or the ceiling goes. What was built in the room stays. */
static void clear_room(const CwStructure *room, const GPtrArray *near, CwStack *stack) {
  if (cw_room_cell(room, stack->cell) != CW_ROOM_INSIDE)
    return;
  int floor = cw_units(room->bottom), top = cw_units(room->top);
  int count = 0;
  CwSpan below = {0}, holes[G_N_ELEMENTS(stack->spans)];
  bool cleared_below = false;
  for (int i = 0; i < stack->count; i++) {
    CwSpan span = stack->spans[i];
    int low = cw_heights_lowest(stack->grid, span.bottom),
        high = cw_heights_highest(stack->grid, span.top);
    cleared_below = low < floor || high > top ||
                    (cleared_below && low > floor && cw_heights_equal(below.top, span.bottom));
    below = span;
    if (cleared_below && low < top && high > floor)
      holes[count++] =
          cw_span_flat(stack->grid, (int16_t)MAX(low, floor), (int16_t)MIN(high, top), 0);
  }
  for (int i = 0; i < count; i++)
    cw_stack_carve(stack, &holes[i]);
}

static double footing_of(const CwStructure *room, const CwStack *stack) {
  double under = room->bottom - CW_SLAB, footing = under;
  for (int i = 0; i < stack->count; i++) {
    double ground = cw_metres(cw_heights_lowest(stack->grid, stack->spans[i].top));
    if (cw_metres(cw_heights_lowest(stack->grid, stack->spans[i].bottom)) < under &&
        !cw_span_is_liquid(stack->level, &stack->spans[i]))
      footing = ground > under - HIGHEST_PLINTH ? fmin(ground, under) : under;
  }
  return footing;
}

static void lay_slabs(const CwStructure *room, const GPtrArray *near, CwStack *stack) {
  if (cw_room_cell(room, stack->cell) != CW_ROOM_INSIDE)
    return;
  cw_structure_lay(stack, room->floor, footing_of(room, stack), room->bottom);
  if (cw_value_get_bool(room->values, CW_KEY_CEILING))
    cw_structure_lay(stack, room->floor, room->top - CW_SLAB, room->top);
}

static void raise_walls(const CwStructure *room, const GPtrArray *near, CwStack *stack) {
  if (cw_room_cell(room, stack->cell) != CW_ROOM_WALL)
    return;
  /* A wall's top is floor, where the room above is larger. */
  double top = room->top;
  CW_EACH_STRUCTURE (above, near)
    if (cw_units(above->bottom) == cw_units(room->top) &&
        cw_room_cell(above, stack->cell) == CW_ROOM_INSIDE)
      top = room->top - CW_SLAB;
  cw_structure_lay(stack, room->walls, footing_of(room, stack), top);
}

static bool room_holds(const CwStructure *room, CwCell cell, double height) {
  CwRoomCell part = cw_room_cell(room, cell);
  return part && height >= room->bottom - CW_SLAB && height <= room->top &&
         (part == CW_ROOM_WALL || height <= room->bottom || height >= room->top - CW_SLAB);
}

const CwStructureKind cw_room_kind = {
    prepare_room,
    {[CW_STEP_CLEARING] = clear_room, [CW_STEP_SLABS] = lay_slabs, [CW_STEP_WALLS] = raise_walls},
    room_holds};
