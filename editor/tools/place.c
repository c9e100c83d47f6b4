/* Placing the workbench's thing: one at a time, or strewn with a brush. */
#include "present/outlines.h"
#include "session/world_overlay.h"
#include "tools/fittings.h"
#include "tools/stroke.h"
#include "tools/toolbox.h"

#define TURN_STEP 15
/* In metres: a light that lay on a face would only graze it. */
#define LIGHT_STANDOFF 1.5
#define FLOOR_RELIEF 0.11

static const CwField place_options[] = {
    {"snap", CW_FIELD_CHOICE, N_("Snap"), N_("What it jumps to"), "cells",
     .choices = cw_snap_choices},
    {"yaw", CW_FIELD_NUMBER, N_("Yaw"), N_("The way that it faces; R turns it"), "0", -360, 360,
     "°"},
    {NULL},
};

static CwValue *thing_on_layer(const CwToolCall *call) {
  CwValue *thing = call->tool->uses_thing
                       ? cw_value_copy(call->workbench->thing)
                       : cw_definition_thing("entity_type", call->tool->schema.name);
  const char *layer = call->workbench->layer;
  if (!g_str_equal(layer, CW_BASE_LAYER) && cw_catalog_find(call->level->catalog, "layer", layer))
    cw_value_set_text(thing, "layer", layer);
  return thing;
}

static CwVec3 footing(const CwToolCall *call, const CwPointer *pointer) {
  CwVec3 point = pointer->hit.point;
  CwSpanChoice aim = {CW_FACE_TOP, point.y, INFINITY, true};
  if (!cw_pointer_on_face(pointer, CW_FACE_WALL))
    point = cw_snap_point(call->grid, (CwSnap)cw_tool_choice(call, CW_KEY_SNAP), point);
  if (cw_pointer_on_face(pointer, CW_FACE_TOP))
    cw_aim_height(&aim, call->level, cw_mix(point, pointer->hit.point, 1e-3), &point.y);
  /* The cracks and bevels of a modelled floor shouldn't decide a height. */
  const CwEntity *under =
      pointer->over == CW_OVER_ENTITY ? cw_level_entity(call->level, pointer->hit.entity) : NULL;
  if (under && cw_tool_choice(call, CW_KEY_SNAP) != CW_SNAP_OFF && pointer->hit.normal.y > 0.5 &&
      under->bounds.high.y - point.y < FLOOR_RELIEF)
    point.y = under->bounds.high.y;
  return cw_vec3(cw_snap_number(point.x, 0), cw_snap_number(point.y, 0),
                 cw_snap_number(point.z, 0));
}

static CwVec3 off_face(CwVec3 at, CwVec3 normal) {
  return cw_add(at, cw_vec3(LIGHT_STANDOFF / 3 * round(normal.x), LIGHT_STANDOFF * round(normal.y),
                            LIGHT_STANDOFF / 3 * round(normal.z)));
}

/* Dragging turns it to face the pointer; on a wall it faces out. */
static CwValue *posed_thing(const CwToolCall *call) {
  const CwPointer *pointer = call->held ? call->pressed : call->pointer;
  CwVec3 at = footing(call, pointer);
  double yaw = cw_pointer_on_face(pointer, CW_FACE_WALL)
                   ? round(cw_yaw_of(pointer->hit.normal))
                   : cw_value_get_number(call->options, CW_KEY_YAW);
  CwPointer towards = cw_pointer_at_height(call->pointer, call->grid, at.y);
  if (call->dragged && towards.over != CW_OVER_NOTHING)
    yaw = cw_snap_number(cw_yaw_of(cw_subtract(towards.hit.point, at)), TURN_STEP);
  CwValue *thing = thing_on_layer(call);
  if (!call->dragged &&
      cw_fit_to_wall(thing, call->level, pointer, cw_tool_choice(call, CW_KEY_SNAP) != CW_SNAP_OFF))
    return thing;
  const CwEntityType *type =
      cw_catalog_type(call->level->catalog, cw_value_get_text(thing, CW_KEY_TYPE));
  if (type && type->traits & CW_TRAIT_HOVERS)
    at = off_face(at, pointer->over == CW_OVER_PLANE ? cw_vec3(0, 1, 0) : pointer->hit.normal);
  cw_value_set_point(thing, "at", at);
  if (yaw != 0)
    cw_value_set_number(thing, "yaw", yaw);
  return thing;
}

static void place(const CwToolCall *call) {
  if (call->pressed->over == CW_OVER_NOTHING)
    return;
  g_autoptr(CwValue) operation = posed_thing(call);
  cw_value_set_text(operation, "op", "place");
  if (cw_tool_revise(call, operation, NULL))
    cw_document_select_placed(call->document);
}

static bool turn(const CwToolCall *call, gunichar key) {
  if (key != 'r' && key != 'R')
    return false;
  double step = (key == 'r' ? 360.0 : -360.0) / call->grid->corners;
  cw_workbench_set_option(
      call->workbench, call->tool, "yaw",
      cw_value_new_number(remainder(cw_value_get_number(call->options, CW_KEY_YAW) + step, 360)));
  return true;
}

static void draw_thing(const CwToolCall *call, CwDebugDraw *drawing) {
  if (call->held || call->pointer->over == CW_OVER_NOTHING)
    return;
  g_autoptr(CwValue) thing = posed_thing(call);
  cw_preview_entity(drawing, call->level->catalog, thing);
  if (cw_has_type(thing, &cw_feature_type))
    cw_draw_feature(drawing, call->level, thing, CW_TINT_ADD);
  g_autoptr(CwEntity) entity = cw_entity_new(call->level->catalog, 1, thing);
  if (entity->type->traits & CW_TRAIT_AUDIBLE)
    cw_draw_outline_of(drawing, &entity->parts[0]);
}

const CwTool cw_place_tool = {
    {"place", N_("Place"), N_("Place what is chosen in the library"), place_options},
    CW_TOOLS_OBJECTS,
    "p",
    N_("Click to place · drag to face it · R turns it"),
    CW_RAY_TERRAIN | CW_RAY_SHAPES,
    .uses_thing = true,
    .press = place,
    .drag = place,
    .type = turn,
    .draw = draw_thing,
};

/* What a level can't do without has a tool of its own, named after its type. */
#define PLACER(group)                                                                              \
  group, NULL, N_("Click to place · drag to face it · R turns it"),                                \
      CW_RAY_TERRAIN | CW_RAY_SHAPES, .press = place, .drag = place, .type = turn,                 \
                                      .draw = draw_thing

const CwTool cw_light_tool = {{"light", N_("Light"), N_("Place a point light"), place_options},
                              PLACER(CW_TOOLS_OBJECTS)};
const CwTool cw_sound_tool = {{"sound", N_("Sound"), N_("Place a source of sound"), place_options},
                              PLACER(CW_TOOLS_OBJECTS)};
const CwTool cw_start_tool = {
    {"player_start", N_("Start"), N_("Place where the player begins"), place_options},
    PLACER(CW_TOOLS_GAMEPLAY)};
const CwTool cw_goal_tool = {
    {"goal", N_("Goal"), N_("Place where the level is won"), place_options},
    PLACER(CW_TOOLS_GAMEPLAY)};
const CwTool cw_spawner_tool = {
    {"spawner", N_("Spawner"), N_("Place where NPCs come from"), place_options},
    PLACER(CW_TOOLS_GAMEPLAY)};
const CwTool cw_trigger_tool = {
    {"trigger", N_("Trigger"), N_("Place a box that notices who enters it"), place_options},
    PLACER(CW_TOOLS_GAMEPLAY)};
const CwTool cw_switch_tool = {
    {"switch", N_("Switch"), N_("Place a switch for the player to use"), place_options},
    PLACER(CW_TOOLS_GAMEPLAY)};

static const CwField scatter_options[] = {
    CW_SHAPE_OPTION("brush"),
    CW_SIZE_OPTION("4"),
    {"spacing", CW_FIELD_NUMBER, N_("Spacing"), N_("The least distance between two things"), "2",
     0.1, 200, "m"},
    {"variety", CW_FIELD_NUMBER, N_("Variety"), N_("How much larger or smaller one may be"), "0.25",
     0, 0.9},
    {"slope", CW_FIELD_NUMBER, N_("Slope"), N_("Steeper ground stays bare"), "35", 0, 90, "°"},
    {NULL},
};

static void plan_scatter(const CwToolCall *call, CwStrokePlan *plan) {
  plan->operation = cw_tool_operation(call, "scatter");
  cw_value_set(plan->operation, "entity", thing_on_layer(call));
  cw_value_set_number(plan->operation, "seed", 8.0 * (double)cw_document_position(call->document));
  plan->look.tint = CW_TINT_GOOD;
}

const CwTool cw_scatter_tool = {
    {"scatter", N_("Scatter"), N_("Strew trees and rocks with a brush"), scatter_options},
    CW_TOOLS_OBJECTS,
    "s",
    N_("Drag to strew what is chosen in the library"),
    CW_RAY_SOLID,
    .uses_thing = true,
    CW_STROKE_TOOL(plan_scatter, cw_stroke_press),
};
