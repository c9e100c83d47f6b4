#include "tools/structures.h"

#include "workbench/preview.h"

#define HEIGHT_STEP 0.25
#define LOWEST_ROOM 1.0
#define IN_LINE 0.01

static CwVec3 at_height(CwVec3 point, double height) {
  return cw_vec3(point.x, height, point.z);
}

static void draw_prism(CwDebugDraw *drawing, CwPen pen, const CwVec3 *corners, size_t count,
                       double bottom, double top) {
  for (size_t i = 0; i < count; i++) {
    CwVec3 from = corners[i], to = corners[(i + 1) % count];
    cw_draw_line(drawing, pen, at_height(from, bottom), at_height(to, bottom));
    cw_draw_line(drawing, pen, at_height(from, top), at_height(to, top));
    cw_draw_line(drawing, pen, at_height(from, bottom), at_height(from, top));
  }
}

static void draw_room(CwDebugDraw *drawing, CwPen pen, const CwStructure *room, double bottom) {
  draw_prism(drawing, pen, (const CwVec3 *)(const void *)room->points->data, room->points->len,
             bottom, room->top);
}

void cw_draw_structure(CwDebugDraw *drawing, const CwStructure *structure, uint32_t tint) {
  CwPen pen = cw_pen(tint | 0xf0, 2, CW_DEPTH_FAINT);
  CwVec3 at = structure->at, aside = cw_cross(structure->along, cw_vec3(0, 1, 0));
  if (structure->kind == &cw_room_kind) {
    draw_room(drawing, pen, structure, structure->bottom);
  } else if (structure->kind == &cw_opening_kind) {
    CwVec3 half = cw_scale(structure->along, structure->width / 2);
    aside = cw_scale(aside, structure->depth / 3);
    CwVec3 corners[] = {cw_add(at, cw_add(half, aside)), cw_add(at, cw_subtract(half, aside)),
                        cw_subtract(at, cw_add(half, aside)),
                        cw_subtract(at, cw_subtract(half, aside))};
    draw_prism(drawing, pen, corners, 4, structure->bottom, structure->top);
  } else if (structure->kind == &cw_stairs_kind) {
    aside = cw_scale(aside, structure->width / 2);
    CwVec3 corners[] = {cw_add(at, aside), cw_subtract(at, aside),
                        cw_subtract(structure->to, aside), cw_add(structure->to, aside)};
    cw_draw_outline(drawing, pen, corners, 4);
    cw_draw_arrow(drawing, pen, at, structure->to, 0.5);
  } else if (structure->kind == &cw_patch_kind && !cw_range_is_empty(structure->cells)) {
    CwBox box = cw_grid_range_bounds(&structure->grid, structure->cells);
    CwVec3 corners[] = {cw_box_corner(box, 0), cw_box_corner(box, 1), cw_box_corner(box, 5),
                        cw_box_corner(box, 4)};
    draw_prism(drawing, pen, corners, 4, structure->bottom, structure->top);
  }
  CW_EACH_STRUCTURE (room, structure->rooms)
    draw_room(drawing, pen, room, room->top);
}

void cw_preview_structure(CwDebugDraw *drawing, const CwLevel *level, const CwValue *values) {
  g_autoptr(CwStructure) structure = values ? cw_structure_new(level, values) : NULL;
  if (structure)
    cw_draw_structure(drawing, structure, CW_TINT_ADD);
}

static CwVec3 tidy(CwVec3 point) {
  return cw_vec3(round(point.x * 1e6) / 1e6, point.y, round(point.z * 1e6) / 1e6);
}

bool cw_fit_opening(const CwLevel *level, CwVec3 point, double reach, double width,
                    CwValue *opening) {
  double spacing = cw_grid_spacing(&level->terrain.grid), least = reach;
  CW_EACH_STRUCTURE (room, cw_level_structures(level)) {
    if (!room->points || cw_range_is_empty(room->cells) || point.y < room->bottom - CW_SLAB / 2 ||
        point.y >= room->top - CW_SLAB / 2)
      continue;
    CwVec3 nearest;
    guint wall = cw_room_nearest_wall(room, point, &nearest);
    if (cw_distance_across(nearest, point) >= least)
      continue;
    least = cw_distance_across(nearest, point);
    CwVec3 from = cw_room_corner(room, wall),
           way = cw_subtract(cw_room_corner(room, wall + 1), from);
    /* Its jambs are on the edges of cells, and clear of the corners. */
    double margin = (fmax(width, spacing) + spacing) / 2;
    double along = margin + cw_snap_number(cw_distance(from, nearest) - margin, spacing);
    along = fmax(fmin(along, cw_length(way) - margin), fmin(margin, cw_length(way) / 2));
    cw_value_set_point(opening, CW_KEY_AT, tidy(cw_add(from, cw_scale(cw_normalize(way), along))));
    cw_value_set_number(opening, CW_KEY_YAW,
                        cw_snap_number(remainder(cw_yaw_of(way) + 90, 180), 0) + 0.0);
  }
  return least < reach;
}

static void add_grip(GArray *grips, CwGripKind kind, guint index, CwVec3 at) {
  g_array_append_vals(grips, &(CwGrip){kind, index, at}, 1);
}

/* The floor's and the ceiling's are on the farthest wall, where nothing is in front of them. */
static void add_room_grips(GArray *grips, const CwStructure *room, const CwCamera *camera) {
  CwVec3 away = cw_direction(camera->yaw, 0), farthest = room->at;
  double most = -INFINITY;
  for (guint i = 0; i < room->points->len; i++) {
    CwVec3 from = cw_room_corner(room, i), to = cw_room_corner(room, i + 1),
           middle = cw_mix(from, to, 0.5);
    add_grip(grips, CW_GRIP_WALL, i,
             at_height(middle, fmin(room->top, room->bottom + CW_CUT_ABOVE_FLOOR)));
    farthest = cw_dot(middle, away) > most ? cw_mix(from, to, 0.25) : farthest;
    most = fmax(most, cw_dot(middle, away));
  }
  add_grip(grips, CW_GRIP_FLOOR, 0, farthest);
  add_grip(grips, CW_GRIP_TOP, 0, at_height(farthest, room->top));
}

GArray *cw_structure_grips(const CwStructure *structure, const CwCamera *camera) {
  GArray *grips = g_array_new(false, false, sizeof(CwGrip));
  if (!structure || cw_range_is_empty(structure->cells))
    return grips;
  if (structure->kind == &cw_room_kind)
    add_room_grips(grips, structure, camera);
  for (guint side = 0; structure->kind == &cw_opening_kind && side < 2; side++)
    add_grip(grips, CW_GRIP_JAMB, side,
             at_height(
                 cw_add(structure->at, cw_scale(structure->along, (side - 0.5) * structure->width)),
                 (structure->bottom + structure->top) / 2));
  if (structure->kind == &cw_opening_kind)
    add_grip(grips, CW_GRIP_TOP, 0, at_height(structure->at, structure->top));
  return grips;
}

const char *cw_grip_label(const CwStructure *structure, const CwGrip *grip) {
  return grip->kind == CW_GRIP_WALL    ? _("Wall")
         : grip->kind == CW_GRIP_FLOOR ? _("Floor")
         : grip->kind == CW_GRIP_JAMB  ? _("Width")
         : structure->points           ? _("Ceiling")
                                       : _("Height");
}

static CwValue *change_of(const CwStructure *structure) {
  CwValue *operation = cw_operation_new("set");
  cw_value_set(operation, CW_KEY_IDS, cw_value_new_numbers((double[]){structure->id}, 1));
  return operation;
}

/* How far the pointer has taken a point, seen from above. */
static CwVec3 dragged_by(const CwToolCall *call, CwVec3 point) {
  CwPointer from = cw_pointer_at_height(call->pressed, call->grid, point.y),
            to = cw_pointer_at_height(call->pointer, call->grid, point.y);
  return from.over && to.over ? cw_subtract(to.hit.point, from.hit.point) : cw_vec3(0, 0, 0);
}

static bool shares_wall(const CwStructure *room, guint wall, CwVec3 from, CwVec3 to) {
  CwVec3 way = cw_normalize(cw_subtract(to, from)),
         a = cw_subtract(cw_room_corner(room, wall), from),
         b = cw_subtract(cw_room_corner(room, wall + 1), from);
  return cw_length(cw_cross(a, way)) < IN_LINE && cw_length(cw_cross(b, way)) < IN_LINE &&
         fmin(cw_dot(a, way), cw_dot(b, way)) < cw_distance(from, to) - IN_LINE &&
         fmax(cw_dot(a, way), cw_dot(b, way)) > IN_LINE;
}

/* NULL if a wall beside it would vanish or turn round. */
static CwValue *move_wall(const CwLevel *level, const CwStructure *room, guint wall, CwVec3 by) {
  guint count = room->points->len;
  const guint ends[2][2] = {{wall, wall + count - 1}, {wall + 1, wall + 2}};
  for (int i = 0; i < 2; i++) {
    CwVec3 beside = cw_subtract(cw_room_corner(room, ends[i][0]), cw_room_corner(room, ends[i][1]));
    if (cw_dot(cw_add(beside, by), cw_normalize(beside)) <
        fmin(cw_length(beside), 2 * cw_grid_spacing(&room->grid)) - IN_LINE)
      return NULL;
  }
  g_autoptr(CwValue) values = cw_value_copy(room->values);
  cw_value_set(values, CW_KEY_POINTS, NULL);
  for (guint i = 0; i < count; i++)
    cw_value_append_to(
        values, CW_KEY_POINTS,
        cw_value_new_point(tidy(
            cw_add(cw_room_corner(room, i), cw_scale(by, i == wall || i == (wall + 1) % count)))));
  g_autoptr(CwStructure) moved = cw_structure_new(level, values);
  CwValue *operation = change_of(room);
  cw_value_set(operation, CW_KEY_POINTS, cw_value_ref(cw_value_get(values, CW_KEY_POINTS)));
  cw_value_set_point(operation, CW_KEY_AT, tidy(cw_room_middle(moved)));
  return operation;
}

/* The rooms that share the wall keep sharing it. NULL if one of them has no room for that. */
static CwValue *move_shared_wall(const CwLevel *level, CwVec3 from, CwVec3 to, CwVec3 by) {
  g_autoptr(CwValue) operations = cw_value_new_list();
  CW_EACH_STRUCTURE (room, cw_level_structures(level))
    for (guint i = 0; room->points && !room->in_prefab && i < room->points->len; i++) {
      CwValue *operation = shares_wall(room, i, from, to) ? move_wall(level, room, i, by) : NULL;
      if (operation)
        cw_value_append(operations, operation);
      else if (shares_wall(room, i, from, to))
        return NULL;
    }
  return g_steal_pointer(&operations);
}

static CwValue *drag_wall(const CwToolCall *call, const CwStructure *room, const CwGrip *grip) {
  CwVec3 from = cw_room_corner(room, grip->index), to = cw_room_corner(room, grip->index + 1);
  CwVec3 out = cw_normalize(cw_cross(cw_subtract(to, from), cw_vec3(0, 1, 0)));
  double wanted = cw_dot(dragged_by(call, grip->at), out), spacing = cw_grid_spacing(call->grid);
  for (int steps = (int)fmin(ceil(fabs(wanted) / spacing), 1000); steps > 0; steps--) {
    CwVec3 corner =
        cw_add(from, cw_scale(out, copysign(fmin(fabs(wanted), steps * spacing), wanted)));
    corner = cw_grid_centre(call->grid, cw_grid_cell_at(call->grid, corner.x, corner.z));
    CwValue *operations = move_shared_wall(call->level, from, to,
                                           cw_scale(out, cw_dot(cw_subtract(corner, from), out)));
    if (operations)
      return operations;
  }
  return cw_value_new_list();
}

CwValue *cw_grip_drag(const CwToolCall *call, const CwStructure *structure, const CwGrip *grip) {
  if (grip->kind == CW_GRIP_WALL)
    return drag_wall(call, structure, grip);
  CwValue *operation = change_of(structure);
  double height = structure->top - structure->bottom, spacing = cw_grid_spacing(call->grid);
  double rise = cw_snap_number(
      cw_pointer_rise(call->pointer, call->pressed, &call->workbench->camera), HEIGHT_STEP);
  if (grip->kind == CW_GRIP_JAMB) {
    CwVec3 out = cw_scale(structure->along, grip->index ? 1 : -1);
    double wider = fmax(cw_snap_number(cw_dot(dragged_by(call, grip->at), out), spacing),
                        spacing - structure->width);
    cw_value_set_number(operation, CW_KEY_WIDTH, structure->width + wider);
    cw_value_set_point(operation, CW_KEY_AT, tidy(cw_add(structure->at, cw_scale(out, wider / 2))));
  } else if (grip->kind == CW_GRIP_TOP) {
    cw_value_set_number(operation, CW_KEY_HEIGHT,
                        fmax(height + rise, structure->points ? LOWEST_ROOM : HEIGHT_STEP));
  } else {
    rise = fmin(rise, height - LOWEST_ROOM);
    cw_value_set_number(operation, CW_KEY_HEIGHT, height - rise);
    cw_value_set_point(operation, CW_KEY_AT, at_height(structure->at, structure->bottom + rise));
    for (guint i = 0; i < structure->points->len; i++)
      cw_value_append_to(
          operation, CW_KEY_POINTS,
          cw_value_new_point(at_height(cw_room_corner(structure, i), structure->bottom + rise)));
  }
  return operation;
}

CwValue *cw_opening_slide(const CwToolCall *call, const CwStructure *opening) {
  double spacing = cw_grid_spacing(call->grid);
  CwVec3 by = dragged_by(call, opening->at);
  CwValue *operation = change_of(opening);
  g_autoptr(CwValue) unmoved = cw_value_new_map();
  if (!cw_fit_opening(call->level, opening->at, spacing, opening->width, unmoved) ||
      !cw_fit_opening(call->level, cw_add(opening->at, by), INFINITY, opening->width, operation))
    cw_value_set_point(
        operation, CW_KEY_AT,
        tidy(cw_add(opening->at, cw_scale(opening->along,
                                          cw_snap_number(cw_dot(by, opening->along), spacing)))));
  return operation;
}
