/* Making rooms: dragged out as a rectangle, or drawn corner by corner. */
#include "edit/ops/ops.h"
#include "tools/navigation_tools.h"
#include "tools/storeys.h"
#include "tools/structures.h"

static const CwField options[] = {
    {"height", CW_FIELD_NUMBER, N_("Height"), N_("From its floor to the floor above"), "3", 0.5,
     200, "m"},
    {"material", CW_FIELD_REFERENCE, N_("Walls"), N_("What its walls are made of"), "",
     .refers_to = "material", .unset = N_("Automatic")},
    {"floor", CW_FIELD_REFERENCE, N_("Floor"), N_("What its floor and ceiling are made of"),
     "planks", .refers_to = "material", .required = true},
    {"tileset", CW_FIELD_REFERENCE, N_("Kit"), N_("The tileset of walls that it is dressed in"), "",
     .refers_to = "tileset"},
    {NULL},
};

typedef struct {
  GArray *corners; /* CwVec3; NULL unless an outline is being drawn */
} Outline;

static void clear_outline(void *state) {
  g_clear_pointer(&((Outline *)state)->corners, g_array_unref);
}

/* On a storey it is that storey's floor, wherever the pointer is. */
static double floor_height(const CwToolCall *call, const CwPointer *first) {
  const GArray *corners = ((const Outline *)call->state)->corners;
  const CwStructure *room =
      first->over == CW_OVER_TERRAIN ? cw_structure_at(call->level, &first->hit) : NULL;
  if (corners)
    return g_array_index(corners, CwVec3, 0).y;
  if (cw_storey_current(call->workbench) || first->over == CW_OVER_CUT)
    return call->workbench->planes.working_height;
  if (room && room->points && !cw_pointer_on_face(first, CW_FACE_TOP))
    return room->bottom;
  return cw_metres(cw_units(cw_pointer_centre(first, call->level).y));
}

/* A corner that is one cell off a room's wall moves onto it, so that the two share the wall. */
static CwVec3 corner_at(const CwToolCall *call, const CwPointer *pointer, double floor) {
  CwVec3 point = cw_pointer_at_height(pointer, call->grid, floor).hit.point;
  CwVec3 corner = cw_snap_point(call->grid, CW_SNAP_CELLS, point);
  double reach = 1.2 * cw_grid_spacing(call->grid);
  for (int round = 0; round < 2 && !(pointer->modifiers & CW_CONTROL); round++)
    CW_EACH_STRUCTURE (room, cw_level_structures(call->level)) {
      if (!room->points || cw_range_is_empty(room->cells) || room->top < floor - CW_SLAB ||
          room->bottom > floor + CW_SLAB)
        continue;
      CwVec3 nearest;
      guint wall = cw_room_nearest_wall(room, corner, &nearest);
      for (guint end = 0; end < 2; end++)
        if (cw_distance_across(nearest, cw_room_corner(room, wall + end)) < reach)
          nearest = cw_room_corner(room, wall + end);
      if (cw_distance_across(nearest, corner) < 1.25 * reach)
        corner = cw_snap_point(call->grid, CW_SNAP_CELLS, nearest);
    }
  return cw_vec3(corner.x, floor, corner.z);
}

static CwValue *make_room(const CwToolCall *call, const CwVec3 *corners, size_t count) {
  CwValue *place = cw_tool_marker(call, &cw_room_type, corners[0]);
  for (const CwField *field = options; field->name; field++)
    if (cw_value_equal(
            cw_value_get(place, field->name),
            cw_value_get(cw_catalog_type_defaults(call->level->catalog, "room"), field->name)))
      cw_value_set(place, field->name, NULL);
  for (size_t i = 0; i < count; i++)
    cw_value_append_to(place, CW_KEY_POINTS, cw_value_new_point(corners[i]));
  cw_value_set_point(place, CW_KEY_AT, corners[0]);
  g_autoptr(CwStructure) room = cw_structure_new(call->level, place);
  if (room)
    cw_value_set_point(place, CW_KEY_AT,
                       cw_snap_point(call->grid, CW_SNAP_CELLS, cw_room_middle(room)));
  return place;
}

/* NULL while it is too small to have an inside. */
static CwValue *make_rectangle(const CwToolCall *call) {
  double floor = floor_height(call, call->pressed), least = 1.5 * cw_grid_spacing(call->grid);
  CwVec3 a = corner_at(call, call->pressed, floor), b = corner_at(call, call->pointer, floor);
  if (!call->pressed->over || !call->pointer->over || fabs(a.x - b.x) < least ||
      fabs(a.z - b.z) < least)
    return NULL;
  CwBox box = cw_box_add((CwBox){a, a}, b);
  return make_room(call,
                   (CwVec3[]){cw_box_corner(box, 0), cw_box_corner(box, 1), cw_box_corner(box, 5),
                              cw_box_corner(box, 4)},
                   4);
}

/* Takes `place` over. The room's storey is then visited, so that one can see into it. */
static void place_room(const CwToolCall *call, CwValue *place) {
  double floor = cw_value_get_point(place, CW_KEY_AT).y;
  g_autoptr(CwValue) operations = cw_value_new_list();
  CwValue *storey = cw_storey_definition(call->level, floor);
  if (storey)
    cw_value_append(operations, storey);
  cw_value_append(operations, place);
  if (!cw_tool_apply(call, operations))
    return;
  cw_document_select_placed(call->document);
  if (!cw_storey_current(call->workbench))
    cw_storey_visit(call->workbench,
                    cw_storey_at(cw_document_level(call->document)->catalog, floor));
}

static void close_outline(const CwToolCall *call) {
  Outline *outline = call->state;
  if (outline->corners->len < 3)
    return;
  CwValue *place =
      make_room(call, (const CwVec3 *)(const void *)outline->corners->data, outline->corners->len);
  clear_outline(outline);
  place_room(call, place);
}

static void release(const CwToolCall *call) {
  Outline *outline = call->state;
  CwValue *rectangle = call->dragged && !outline->corners ? make_rectangle(call) : NULL;
  if (rectangle)
    place_room(call, rectangle);
  if ((call->dragged && !outline->corners) || !call->pointer->over)
    return;
  CwVec3 corner = corner_at(call, call->pointer, floor_height(call, call->pointer));
  if (!outline->corners)
    outline->corners = g_array_new(false, false, sizeof corner);
  for (guint i = 0; i < outline->corners->len; i++)
    if (cw_distance(corner, g_array_index(outline->corners, CwVec3, i)) < 1e-6) {
      close_outline(call);
      return;
    }
  g_array_append_val(outline->corners, corner);
}

static bool type(const CwToolCall *call, gunichar key) {
  Outline *outline = call->state;
  if (!outline->corners || (key != CW_TYPED_ENTER && key != CW_TYPED_BACKSPACE))
    return false;
  if (key == CW_TYPED_ENTER)
    close_outline(call);
  else if (g_array_set_size(outline->corners, outline->corners->len - 1)->len == 0)
    clear_outline(outline);
  return true;
}

static void draw(const CwToolCall *call, CwDebugDraw *drawing) {
  const Outline *outline = call->state;
  if (!call->pointer->over)
    return;
  const CwPointer *first = call->held ? call->pressed : call->pointer;
  CwVec3 corner = corner_at(call, call->pointer, floor_height(call, first));
  g_autoptr(CwValue) room = call->dragged && !outline->corners ? make_rectangle(call) : NULL;
  if (room) {
    CwVec3 size = cw_subtract(corner, corner_at(call, call->pressed, corner.y));
    cw_draw_label(drawing, corner, _("%.4g × %.4g m"), fabs(size.x) - call->grid->size,
                  fabs(size.z) - call->grid->size);
  } else if (outline->corners) {
    g_autoptr(GArray) corners = g_array_append_vals(g_array_copy(outline->corners), &corner, 1);
    room = make_room(call, (const CwVec3 *)(const void *)corners->data, corners->len);
  }
  cw_preview_structure(drawing, call->level, room);
  cw_preview_dot(drawing, &call->workbench->camera, corner, 5, CW_TINT_ADD | 0xff);
}

const CwTool cw_room_tool = {
    {"room", N_("Room"), N_("Make a room that stays editable"), options},
    CW_TOOLS_BUILDINGS,
    "<Alt>r",
    N_("Drag out a room, or click each corner and then the first · Ctrl keeps it off other walls"),
    CW_RAY_SOLID,
    .ignores_cells = true,
    .state_size = sizeof(Outline),
    .release = release,
    .type = type,
    .draw = draw,
    .clear = clear_outline,
};
