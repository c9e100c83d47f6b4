/* A roof covers the rooms that adjoin at one height. It is the highest of the plain roofs over the
 * largest rectangles that they make up, which gives an L its valley. */
#include "base/noise.h"
#include "gen/structure.h"

#define THICKNESS 0.25
#define PARAPET 0.625
#define MERLON 1.25
#define SLACK 0.01
#define MOST_WINGS 256

/* In the order of cw_roof_shapes. */
typedef enum {
  GABLE,
  HIP,
  FLAT,
} Shape;

static Shape shape_of(const CwStructure *roof) {
  return (Shape)cw_choice_index(cw_roof_shapes, cw_value_get_text(roof->values, CW_KEY_SHAPE));
}

static void prepare_roof(CwStructure *roof, const CwCatalog *catalog) {
  roof->floor = cw_structure_style(catalog, cw_value_get_text(roof->values, CW_KEY_MATERIAL),
                                   shape_of(roof) == FLAT ? "flagstone" : "roof_tiles");
  roof->rooms = g_ptr_array_new_with_free_func((GDestroyNotify)cw_structure_unref);
  roof->wings = g_array_new(false, false, sizeof(CwBox));
}

static CwVec3 local(const CwStructure *roof, CwVec3 point) {
  return cw_vec3(cw_dot(point, roof->along), 0, cw_cross(point, roof->along).y);
}

static bool box_holds(CwBox outer, CwBox inner) {
  outer = cw_box_grow(outer, SLACK);
  return cw_box_equal(cw_box_union(outer, inner), outer);
}

static void add_wing(GArray *wings, CwBox wing) {
  if (wings->len >= MOST_WINGS || wing.high.x - wing.low.x < SLACK ||
      wing.high.z - wing.low.z < SLACK)
    return;
  for (guint i = 0; i < wings->len; i++)
    if (box_holds(g_array_index(wings, CwBox, i), wing))
      return;
  g_array_append_val(wings, wing);
}

/* Two rectangles that meet give one that runs through both, each way. */
static void join_wings(GArray *wings) {
  for (guint i = 1; i < wings->len; i++)
    for (guint j = 0; j < i; j++) {
      CwBox a = g_array_index(wings, CwBox, i), b = g_array_index(wings, CwBox, j);
      CwBox all = cw_box_union(a, b), both = cw_box_clip(a, b);
      if (!cw_box_overlaps(cw_box_grow(a, SLACK), b))
        continue;
      add_wing(wings, (CwBox){{all.low.x, 0, both.low.z}, {all.high.x, 0, both.high.z}});
      add_wing(wings, (CwBox){{both.low.x, 0, all.low.z}, {both.high.x, 0, all.high.z}});
    }
  for (guint i = wings->len; i-- > 0;)
    for (guint j = 0; j < wings->len; j++)
      if (j != i && box_holds(g_array_index(wings, CwBox, j), g_array_index(wings, CwBox, i))) {
        g_array_remove_index(wings, i);
        break;
      }
}

static void take_room(CwStructure *roof, GPtrArray *unroofed, guint index) {
  const CwStructure *room = g_ptr_array_remove_index(unroofed, index);
  g_ptr_array_add(roof->rooms, cw_structure_ref(room));
  roof->stamp = cw_hash_mix(roof->stamp, room->stamp);
}

void cw_roof_cover(CwStructure *roof, GPtrArray *unroofed) {
  for (guint i = 0; i < unroofed->len && roof->rooms->len == 0; i++)
    if (cw_room_holds(unroofed->pdata[i], cw_subtract(roof->at, cw_vec3(0, CW_SLAB, 0))))
      take_room(roof, unroofed, i);
  CwBox box = cw_box_empty();
  for (guint next = 0; next < roof->rooms->len; next++) {
    const CwStructure *room = roof->rooms->pdata[next];
    if (next == 0) {
      roof->along = cw_normalize(cw_subtract(cw_room_corner(room, 1), cw_room_corner(room, 0)));
      roof->bottom = roof->top = room->top;
    }
    CwBox wing = cw_box_empty();
    for (guint i = 0; i < room->points->len; i++) {
      wing = cw_box_add(wing, local(roof, cw_room_corner(room, i)));
      box = cw_box_add(box, cw_room_corner(room, i));
    }
    g_array_append_val(roof->wings, wing);
    for (guint i = unroofed->len; i-- > 0;) {
      const CwStructure *other = unroofed->pdata[i];
      if (cw_units(other->top) == cw_units(roof->top) && cw_rooms_touch(room, other))
        take_room(roof, unroofed, i);
    }
  }
  join_wings(roof->wings);
  if (roof->rooms->len > 0)
    cw_structure_cover(roof, cw_box_grow(box, 2 * cw_grid_spacing(&roof->grid)));
}

const CwStructure *cw_roof_over(const GPtrArray *structures, const CwStructure *room) {
  CW_EACH_STRUCTURE (roof, structures)
    if (roof->rooms && g_ptr_array_find(roof->rooms, room, NULL))
      return roof;
  return NULL;
}

/* The room that has the cell, and by preference as a wall; NULL if none has. */
static const CwStructure *room_at(const CwStructure *roof, CwCell cell, CwRoomCell *part) {
  const CwStructure *found = NULL;
  *part = CW_ROOM_OUTSIDE;
  CW_EACH_STRUCTURE (room, roof->rooms) {
    CwRoomCell own = cw_room_cell(room, cell);
    found = own > *part ? room : found;
    *part = MAX(*part, own);
  }
  return found;
}

/* Whether any cell that shares a corner with this one is under the roof, or else is not. */
static bool borders(const CwStructure *roof, CwCell cell, bool on_rooms) {
  for (int first = 0; first < roof->grid.corners; first++) {
    CwCell other = cell;
    CwRoomCell part;
    for (int step = 0, corner = first; step < 2; step++) {
      cw_grid_step_round_corner(&roof->grid, &other, &corner);
      if ((room_at(roof, other, &part) != NULL) == on_rooms)
        return true;
    }
  }
  return false;
}

/* From the outer faces of the walls to a point, on the way up to the ridge. */
static double run_up(const CwStructure *roof, CwBox wing, CwVec3 point) {
  double x = fmin(point.x - wing.low.x, wing.high.x - point.x),
         z = fmin(point.z - wing.low.z, wing.high.z - point.z);
  bool ridge_on_x = (wing.high.x - wing.low.x + SLACK > wing.high.z - wing.low.z) !=
                    cw_value_get_bool(roof->values, CW_KEY_ACROSS);
  return cw_grid_spacing(&roof->grid) / 2 + (shape_of(roof) == HIP ? fmin(x, z)
                                             : ridge_on_x          ? z
                                                                   : x);
}

/* False where no wing reaches. */
static bool find_slope(const CwStructure *roof, CwCell cell, CwSpan *slope) {
  CwVec3 centre = local(roof, cw_structure_centre(roof, cell));
  double pitch = cw_value_get_number(roof->values, CW_KEY_SLOPE);
  *slope = roof->floor;
  for (int corner = 0; corner < roof->grid.corners; corner++) {
    double run = -INFINITY;
    for (guint i = 0; i < roof->wings->len; i++) {
      CwBox wing = g_array_index(roof->wings, CwBox, i);
      if (cw_box_overlaps(cw_box_grow(wing, 1.6 * cw_grid_spacing(&roof->grid)),
                          (CwBox){centre, centre}))
        run = fmax(run, run_up(roof, wing, local(roof, cw_grid_corner(&roof->grid, cell, corner))));
    }
    if (isinf(run))
      return false;
    double under = roof->top + run * cw_sine(pitch) / cw_cosine(pitch);
    slope->bottom[corner] = cw_units(under);
    slope->top[corner] = cw_units(under + THICKNESS);
  }
  return true;
}

static bool is_under_a_room(const CwStructure *roof, const GPtrArray *near, CwCell cell,
                            double top) {
  CW_EACH_STRUCTURE (other, near)
    if (other->top > roof->top + SLACK && other->bottom < top && cw_room_cell(other, cell))
      return true;
  return false;
}

static void build_flat(const CwStructure *roof, const CwStructure *room, CwStack *stack) {
  cw_structure_lay(stack, roof->floor, roof->top - CW_SLAB, roof->top);
  if (borders(roof, stack->cell, false))
    cw_structure_lay(stack, room->walls, roof->top,
                     roof->top + ((stack->cell.x + stack->cell.z) & 1 ? PARAPET : MERLON));
}

static void build_roof(const CwStructure *roof, const GPtrArray *near, CwStack *stack) {
  CwRoomCell part;
  const CwStructure *room = room_at(roof, stack->cell, &part);
  if (shape_of(roof) == FLAT) {
    if (room && !is_under_a_room(roof, near, stack->cell, roof->top + MERLON))
      build_flat(roof, room, stack);
    return;
  }
  CwSpan slope;
  if ((!room && !borders(roof, stack->cell, true)) || !find_slope(roof, stack->cell, &slope) ||
      is_under_a_room(roof, near, stack->cell,
                      cw_metres(cw_heights_highest(stack->grid, slope.top))))
    return;
  if (room && part == CW_ROOM_WALL) {
    CwSpan gable = room->walls;
    for (int corner = 0; corner < stack->grid->corners; corner++) {
      gable.bottom[corner] = cw_units(roof->top);
      gable.top[corner] = slope.bottom[corner] = MAX(slope.bottom[corner], gable.bottom[corner]);
      slope.top[corner] = MAX(slope.top[corner], slope.bottom[corner]);
    }
    cw_stack_fill(stack, &gable);
  }
  cw_stack_fill(stack, &slope);
}

static bool roof_holds(const CwStructure *roof, CwCell cell, double height) {
  CwRoomCell part;
  CwSpan slope;
  const CwStructure *room = room_at(roof, cell, &part);
  if (shape_of(roof) == FLAT)
    return room && height >= roof->top - CW_SLAB / 2 && height <= roof->top + MERLON;
  return (room || borders(roof, cell, true)) && find_slope(roof, cell, &slope) &&
         height > (room ? roof->top : cw_metres(cw_heights_lowest(&roof->grid, slope.bottom))) &&
         height <= cw_metres(cw_heights_highest(&roof->grid, slope.top));
}

const CwStructureKind cw_roof_kind = {prepare_roof, {[CW_STEP_ROOFS] = build_roof}, roof_holds};
