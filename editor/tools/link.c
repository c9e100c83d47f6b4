/* The markers that two clicks make: links, doors and blockers. */
#include "tools/doors.h"
#include "tools/navigation_tools.h"
#include "tools/opening.h"
#include "tools/two_points.h"

#define SHORTEST 0.05
#define DOOR_SLACK 6     /* degrees */
#define SAME_OPENING 0.5 /* metres between the middles of two doors */

/* The tool's `data`. */
typedef struct {
  CwValue *(*make)(const CwToolCall *call, CwVec3 from, CwVec3 to);
} Maker;

static CwValue *make(const CwToolCall *call, CwVec3 from, CwVec3 to) {
  return cw_distance(from, to) < SHORTEST ? NULL
                                          : ((const Maker *)call->tool->data)->make(call, from, to);
}

static void press(const CwToolCall *call) {
  CwVec3 point;
  if (cw_tool_ground(call, &point))
    cw_two_points_press(call->state, point);
}

static void release(const CwToolCall *call) {
  CwVec3 from, to;
  if (!cw_tool_ground(call, &to) || !cw_two_points_release(call->state, call, &from))
    return;
  g_autoptr(CwValue) place = make(call, from, to);
  if (place && cw_tool_apply(call, place))
    cw_document_select_placed(call->document);
}

static void draw_marker(const CwToolCall *call, CwDebugDraw *drawing) {
  const CwTwoPoints *points = call->state;
  CwVec3 to;
  g_autoptr(CwValue) place =
      points->begun && cw_tool_ground(call, &to) ? make(call, points->first, to) : NULL;
  if (!place)
    return;
  cw_draw_marker_preview(drawing, call->level->catalog, place);
  cw_draw_label(drawing, to, _("%.2f m across, %+.2f m up"), cw_distance_across(points->first, to),
                to.y - points->first.y);
}

static const CwChoice links[] = {{"link", N_("Jump")},
                                 {"ladder", N_("Ladder")},
                                 {"lift", N_("Lift")},
                                 {"teleporter", N_("Teleporter")},
                                 {NULL}};

static const CwField link_options[] = {
    {"kind", CW_FIELD_CHOICE, N_("Kind"),
     N_("A jump is for NPCs and paths; the others carry the player too"), "link", .choices = links},
    {"two_way", CW_FIELD_BOOL, N_("Two-way"), N_("It also leads back"), "true"},
    {"area", CW_FIELD_REFERENCE, N_("Area"), N_("Gives it its cost and flags"), "jump",
     .refers_to = "area"},
    {NULL},
};

static CwValue *make_link(const CwToolCall *call, CwVec3 from, CwVec3 to) {
  CwValue *place = cw_tool_marker(
      call, cw_builtin_entity_type(cw_value_get_text(call->options, CW_KEY_KIND)), from);
  cw_value_set_point(place, "to", to);
  return place;
}

const CwTool cw_link_tool = {
    {"link", N_("Link"), N_("Join two places with a jump, a ladder, a lift or a teleporter"),
     link_options},
    CW_TOOLS_NAVIGATION,
    "l",
    N_("Click where it starts, then where it leads"),
    CW_RAY_GROUND,
    .state_size = sizeof(CwTwoPoints),
    .press = press,
    .release = release,
    .draw = draw_marker,
    .data = &(const Maker){make_link},
};

static const CwChoice barriers[] = {{"door", N_("Door")}, {"blocker", N_("Blocker")}, {NULL}};

static const CwField door_options[] = {
    {"kind", CW_FIELD_CHOICE, N_("Kind"),
     N_("A door opens and closes with no bake; a blocker always blocks"), "door",
     .choices = barriers},
    {"height", CW_FIELD_NUMBER, N_("Height"), N_("How tall it is"), "2.5", 0.1, 500, "m"},
    {"thickness", CW_FIELD_NUMBER, N_("Thickness"), N_("How deep it is"), "0.2", 0.01, 500, "m"},
    {"key", CW_FIELD_TEXT, N_("Key"),
     N_("The name of the key that opens it; with none, the use key does"), ""},
    {NULL},
};

static bool makes_doors(const CwToolCall *call) {
  return g_str_equal(cw_value_get_text(call->options, CW_KEY_KIND), cw_door_type.schema.name);
}

static CwValue *span_opening(const CwToolCall *call, CwOpeningFit opening) {
  CwVec3 from = opening.sides[0], to = opening.sides[1];
  CwVec3 middle = cw_mix(from, to, 0.5), across = cw_subtract(to, from);
  CwVec3 size = {MAX(cw_distance_across(from, to), SHORTEST),
                 opening.height > 0 ? opening.height
                                    : cw_value_get_number(call->options, CW_KEY_HEIGHT),
                 cw_value_get_number(call->options, CW_KEY_THICKNESS)};
  middle.y = MIN(from.y, to.y);
  CwValue *place = cw_tool_marker(
      call, cw_builtin_entity_type(cw_value_get_text(call->options, CW_KEY_KIND)), middle);
  cw_value_set_point(place, "size", cw_round_to_millimetres(size));
  /* Two clicks are never quite in line with the wall that they mean. */
  double yaw = cw_degrees(atan2(-across.z, across.x));
  double straight = cw_snap_number(yaw, call->grid->kind == CW_GRID_SQUARE ? 45 : 30);
  cw_value_set_number(place, "yaw",
                      fabs(yaw - straight) < DOOR_SLACK ? straight : cw_snap_number(yaw, 0));
  if (!makes_doors(call))
    return place;
  cw_value_set_bool(place, CW_KEY_OPEN, false);
  cw_value_set_text(place, CW_KEY_MODEL, "logic_door");
  if (!*cw_value_get_text(place, CW_KEY_KEY)) {
    cw_value_set(place, CW_KEY_KEY, NULL);
    cw_value_set_text(place, CW_KEY_OPENS, "use");
  }
  return place;
}

static CwValue *make_barrier(const CwToolCall *call, CwVec3 from, CwVec3 to) {
  return span_opening(call, (CwOpeningFit){{from, to}});
}

/* What one click would put in the opening under the pointer, or NULL. */
static CwValue *fit_door(const CwToolCall *call) {
  CwVec3 ground;
  CwOpeningFit opening;
  return makes_doors(call) && !((const CwTwoPoints *)call->state)->waiting && !call->dragged &&
                 cw_tool_ground(call, &ground) && cw_opening_find(call->level, ground, &opening)
             ? span_opening(call, opening)
             : NULL;
}

/* The door that a click would open or close, which none does halfway through making another. */
static const CwEntity *door_to_switch(const CwToolCall *call) {
  return ((const CwTwoPoints *)call->state)->waiting || call->dragged
             ? NULL
             : cw_door_under(call->level, call->pointer);
}

/* The door that already stands where `fitted` would go, as a doorway's own does. Either may be
 * NULL. */
static const CwEntity *door_in_place(const CwToolCall *call, const CwValue *fitted) {
  if (!fitted)
    return NULL;
  CwVec3 at = cw_value_get_point(fitted, "at");
  g_autoptr(GPtrArray) near =
      cw_level_entities_in(call->level, cw_box_grow(cw_box_add(cw_box_empty(), at), SAME_OPENING));
  for (guint i = 0; i < near->len; i++) {
    const CwEntity *entity = near->pdata[i];
    if (entity->type == &cw_door_type && cw_distance(entity->at, at) < SAME_OPENING)
      return entity;
  }
  return NULL;
}

static void select_door(const CwToolCall *call, const CwEntity *door) {
  g_autoptr(CwSelection) selection = cw_selection_new();
  g_array_append_val(selection->ids, door->id);
  cw_document_select(call->document, selection, CW_SELECT_REPLACE);
}

static void release_door(const CwToolCall *call) {
  const CwEntity *door = door_to_switch(call);
  g_autoptr(CwValue) fitted = door ? NULL : fit_door(call);
  if (!door && !fitted) {
    release(call);
    return;
  }
  *(CwTwoPoints *)call->state = (CwTwoPoints){0};
  const CwEntity *standing = door_in_place(call, fitted);
  if (door)
    cw_door_switch(call->workbench, door);
  else if (standing)
    select_door(call, standing);
  else if (cw_tool_apply(call, fitted))
    cw_document_select_placed(call->document);
}

static void draw_door(const CwToolCall *call, CwDebugDraw *drawing) {
  const CwEntity *door = door_to_switch(call);
  g_autoptr(CwValue) fitted = door ? NULL : fit_door(call);
  const CwEntity *standing = door_in_place(call, fitted);
  if (standing)
    cw_draw_label(drawing, standing->at, "%s", _("It has a door: click to select that"));
  else if (fitted)
    cw_draw_marker_preview(drawing, call->level->catalog, fitted);
  else if (door)
    cw_draw_label(drawing, door->at, "%s",
                  cw_door_is_open(door) ? _("Click to close") : _("Click to open"));
  else
    draw_marker(call, drawing);
}

const CwTool cw_door_tool = {
    {"door", N_("Door"), N_("Put a door or a blocker across a passage"), door_options},
    CW_TOOLS_BUILDINGS,
    "<Shift>l",
    N_("Click in an opening, or drag from side to side · click a door to open or close it"),
    CW_RAY_GROUND,
    .state_size = sizeof(CwTwoPoints),
    .press = press,
    .release = release_door,
    .draw = draw_door,
    .data = &(const Maker){make_barrier},
};
