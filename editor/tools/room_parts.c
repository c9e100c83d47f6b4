/* Doorways, windows, stairs and roofs: each is a click or a drag on a room. */
#include "tools/navigation_tools.h"
#include "tools/storeys.h"
#include "tools/structures.h"

#define DOOR_THICKNESS 0.2
#define USUAL_RISE 3.0
/* Of stairs, in metres along for each one up: as they are made by a click, and at their steepest.
 */
#define USUAL_RUN 1.7
#define LEAST_RUN 1.3

#define SIZE_OPTIONS(width, height)                                                                \
  {"width", CW_FIELD_NUMBER, N_("Width"), N_("From side to side"), width, 0.1, 100, "m"}, {        \
    "height", CW_FIELD_NUMBER, N_("Height"), N_("Of the opening"), height, 0.1, 100, "m"           \
  }

/* A wall that was built with the terrain tools is cut from the face under the pointer. */
static bool fit_to_plain_wall(const CwToolCall *call, CwValue *place) {
  const CwHit *hit = &call->pointer->hit;
  CwVec3 at = cw_grid_centre(call->grid, hit->face.cell);
  if (!cw_pointer_on_face(call->pointer, CW_FACE_WALL) ||
      !cw_pointer_wall_foot(call->pointer, call->level, &at.y))
    return false;
  double spacing = cw_grid_spacing(call->grid);
  CwVec3 along = cw_cross(hit->normal, cw_vec3(0, 1, 0));
  if (lround(cw_value_get_number(place, CW_KEY_WIDTH) / spacing) % 2 == 0)
    at = cw_add(at,
                cw_scale(along, copysign(spacing / 2, cw_dot(cw_subtract(hit->point, at), along))));
  cw_value_set_point(place, CW_KEY_AT, at);
  cw_value_set_number(place, CW_KEY_YAW, round(remainder(cw_yaw_of(hit->normal), 180)) + 0.0);
  return true;
}

static CwValue *make_opening(const CwToolCall *call) {
  const CwPointer *pointer = call->pointer;
  g_autoptr(CwValue) place =
      cw_tool_marker(call, cw_builtin_entity_type(call->tool->schema.name), pointer->hit.point);
  /* The top of a wall is the room's under it, unless there is one on it. */
  CwVec3 point = pointer->hit.point, lower = cw_subtract(point, cw_vec3(0, CW_SLAB, 0));
  double reach = 1.6 * cw_grid_spacing(call->grid),
         width = cw_value_get_number(place, CW_KEY_WIDTH);
  bool fits = pointer->over && (cw_fit_opening(call->level, point, reach, width, place) ||
                                cw_fit_opening(call->level, lower, reach, width, place) ||
                                fit_to_plain_wall(call, place));
  return fits ? g_steal_pointer(&place) : NULL;
}

static CwValue *make_door(const CwToolCall *call, const CwValue *doorway) {
  CwValue *door = cw_tool_marker(call, &cw_door_type, cw_value_get_point(doorway, CW_KEY_AT));
  cw_value_set(door, CW_KEY_YAW, cw_value_ref(cw_value_get(doorway, CW_KEY_YAW)));
  cw_value_set_point(
      door, CW_KEY_SIZE,
      cw_vec3(fmax(cw_value_get_number(doorway, CW_KEY_WIDTH), cw_grid_spacing(call->grid)),
              cw_value_get_number(doorway, CW_KEY_HEIGHT), DOOR_THICKNESS));
  cw_value_set_bool(door, CW_KEY_OPEN, false);
  cw_value_set_text(door, CW_KEY_MODEL, "logic_door");
  cw_value_set_text(door, CW_KEY_OPENS, "approach");
  return door;
}

static void place_opening(const CwToolCall *call) {
  CwValue *opening = make_opening(call);
  if (!opening) {
    cw_workbench_tell(call->workbench, _("Click a wall. The Room tool makes them."));
    return;
  }
  g_autoptr(CwValue) operations = cw_value_new_list();
  cw_value_append(operations, opening);
  if (cw_value_get_bool(call->options, CW_KEY_WITH_DOOR))
    cw_value_append(operations, make_door(call, opening));
  g_autoptr(CwSelection) placed = cw_selection_new();
  g_array_append_vals(placed->ids, &cw_document_level(call->document)->next_id, 1);
  if (cw_tool_apply(call, operations))
    cw_document_select(call->document, placed, CW_SELECT_REPLACE);
}

static void draw_opening(const CwToolCall *call, CwDebugDraw *drawing) {
  g_autoptr(CwValue) opening = make_opening(call);
  cw_preview_structure(drawing, call->level, opening);
}

static const CwField doorway_options[] = {
    SIZE_OPTIONS("2", "2.25"),
    {"with_door", CW_FIELD_BOOL, N_("With a door"), N_("One that opens for whoever walks up"),
     "true"},
    {NULL},
};

const CwTool cw_doorway_tool = {
    {"doorway", N_("Doorway"), N_("Cut a way through a wall, with a door in it"), doorway_options},
    CW_TOOLS_BUILDINGS,
    "<Alt>d",
    N_("Click a wall · the Select tool slides and resizes it later"),
    CW_RAY_SOLID,
    .ignores_cells = true,
    .release = place_opening,
    .draw = draw_opening,
};

static const CwField window_options[] = {
    SIZE_OPTIONS("1", "1.25"),
    {"sill", CW_FIELD_NUMBER, N_("Sill"), N_("How far above the floor it begins"), "1", 0, 100,
     "m"},
    {NULL},
};

const CwTool cw_window_tool = {
    {"window", N_("Window"), N_("Cut a window in a wall"), window_options},
    CW_TOOLS_BUILDINGS,
    "<Alt>w",
    N_("Click a wall · the Select tool slides and resizes it later"),
    CW_RAY_SOLID,
    .ignores_cells = true,
    .release = place_opening,
    .draw = draw_opening,
};

static const CwStructure *room_round(const CwLevel *level, CwVec3 point) {
  const CwStructure *found = NULL;
  CW_EACH_STRUCTURE (room, cw_level_structures(level))
    found = cw_room_holds(room, point) ? room : found;
  return found;
}

static double height_above(const CwLevel *level, const CwStructure *room, double floor) {
  g_autoptr(GPtrArray) storeys = cw_storeys(level);
  for (guint i = 0; !room && i < storeys->len; i++)
    if (cw_storey_elevation(level, storeys->pdata[i]) > floor + CW_SLAB)
      return cw_storey_elevation(level, storeys->pdata[i]);
  return room ? room->top : floor + USUAL_RISE;
}

/* The cells from one to the room's wall, that way. */
static int count_free(const CwStructure *room, CwCell cell, int side) {
  int count = 0;
  while (room &&
         cw_room_cell(room, cell = cw_grid_neighbour(&room->grid, cell, side)) == CW_ROOM_INSIDE)
    count++;
  return count;
}

/* They run along a row of cells: the one that is dragged along, or else the longest. */
static CwValue *make_stairs(const CwToolCall *call) {
  CwPointer start = call->held || call->dragged ? *call->pressed : *call->pointer, *first = &start;
  /* Stairs often begin by a wall, which hides the floor there. */
  if (start.over == CW_OVER_CUT || cw_pointer_on_face(first, CW_FACE_WALL)) {
    const CwStructure *hiding = room_round(call->level, start.hit.point);
    start = cw_pointer_at_height(first, call->grid,
                                 hiding ? hiding->bottom : call->workbench->planes.working_height);
  }
  if (!start.over)
    return NULL;
  CwVec3 foot = cw_pointer_centre(first, call->level), best = {0};
  CwVec3 dragged =
      cw_subtract(cw_pointer_at_height(call->pointer, call->grid, foot.y).hit.point, foot);
  const CwStructure *room = room_round(call->level, foot);
  double most = -INFINITY, spacing = cw_grid_spacing(call->grid), free_cells = 0;
  for (int side = 0; side < call->grid->corners; side++) {
    CwVec3 step = cw_subtract(
        cw_grid_centre(call->grid, cw_grid_neighbour(call->grid, first->hit.face.cell, side)),
        cw_grid_centre(call->grid, first->hit.face.cell));
    int count = count_free(room, first->hit.face.cell, side);
    double worth = call->dragged ? cw_dot(step, dragged) / spacing : count;
    best = worth > most ? step : best;
    free_cells = worth > most ? count : free_cells;
    most = fmax(most, worth);
  }
  double rise = height_above(call->level, room, foot.y) - foot.y;
  double cells = round((call->dragged ? most : USUAL_RUN * rise) / spacing);
  cells = fmax(room ? fmin(cells, free_cells) : cells, fmax(2, ceil(LEAST_RUN * rise / spacing)));
  CwValue *place = cw_tool_marker(call, &cw_stairs_type, foot);
  cw_value_set_point(place, CW_KEY_AT, foot);
  cw_value_set_point(place, CW_KEY_TO,
                     cw_add(foot, cw_add(cw_scale(best, cells), cw_vec3(0, rise, 0))));
  return place;
}

static void place_stairs(const CwToolCall *call) {
  g_autoptr(CwValue) place = make_stairs(call);
  if (!place)
    cw_workbench_tell(call->workbench, _("Begin on the floor where the stairs are to start."));
  else if (cw_tool_apply(call, place))
    cw_document_select_placed(call->document);
}

static void draw_stairs(const CwToolCall *call, CwDebugDraw *drawing) {
  g_autoptr(CwValue) place = make_stairs(call);
  cw_preview_structure(drawing, call->level, place);
}

static const CwField stairs_options[] = {
    {"width", CW_FIELD_NUMBER, N_("Width"), N_("From side to side"), "2", 0.1, 100, "m"},
    {"material", CW_FIELD_REFERENCE, N_("Material"), N_("What it is made of"), "planks",
     .refers_to = "material", .required = true},
    {NULL},
};

const CwTool cw_stairs_tool = {
    {"stairs", N_("Stairs"), N_("Join a floor to the storey above it"), stairs_options},
    CW_TOOLS_BUILDINGS,
    "<Alt>s",
    N_("Drag from where they start, the way that they go up"),
    CW_RAY_SOLID,
    .release = place_stairs,
    .draw = draw_stairs,
};

/* The highest room over or under the pointer. */
static const CwStructure *room_to_roof(const CwToolCall *call) {
  const CwStructure *found = NULL;
  CW_EACH_STRUCTURE (room, call->pointer->over ? cw_level_structures(call->level) : NULL)
    found = cw_room_cell(room, call->pointer->hit.face.cell) ? room : found;
  return found;
}

static void place_roof(const CwToolCall *call) {
  const CwStructure *room = room_to_roof(call);
  if (!room) {
    cw_workbench_tell(call->workbench, _("Click a room. The Room tool makes them."));
    return;
  }
  const CwStructure *old = cw_roof_over(cw_level_structures(call->level), room);
  CwVec3 middle = cw_room_middle(room);
  g_autoptr(CwValue) operation =
      cw_tool_marker(call, &cw_roof_type, cw_vec3(middle.x, room->top, middle.z));
  cw_value_set_point(operation, CW_KEY_AT, cw_vec3(middle.x, room->top, middle.z));
  if (old) {
    cw_value_set_text(operation, "op", "set");
    cw_value_set(operation, CW_KEY_TYPE, NULL);
    cw_value_set(operation, CW_KEY_IDS, cw_value_new_numbers((double[]){old->id}, 1));
  }
  if (!cw_tool_apply(call, operation))
    return;
  cw_document_select_placed(call->document);
  cw_storey_visit(call->workbench, NULL);
}

static void draw_roof(const CwToolCall *call, CwDebugDraw *drawing) {
  const CwStructure *room = room_to_roof(call);
  if (room)
    cw_draw_structure(drawing, room, CW_TINT_ADD);
}

static const CwField roof_options[] = {
    {"shape", CW_FIELD_CHOICE, N_("Shape"), N_("Of the roof"), "gable", .choices = cw_roof_shapes},
    {"slope", CW_FIELD_NUMBER, N_("Slope"), N_("How steep it is"), "32", 5, 70, "°"},
    {"material", CW_FIELD_REFERENCE, N_("Material"), N_("What it is made of"), "",
     .refers_to = "material", .unset = N_("Automatic")},
    {NULL},
};

const CwTool cw_roof_tool = {
    {"roof", N_("Roof"), N_("Roof a building with one click"), roof_options},
    CW_TOOLS_BUILDINGS,
    "<Alt>t",
    N_("Click a room · the roof covers all that adjoin it at that height"),
    CW_RAY_SOLID,
    .ignores_cells = true,
    .release = place_roof,
    .draw = draw_roof,
};
