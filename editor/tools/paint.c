/* Painting materials, and picking them up again. */
#include "edit/ops/ops.h"
#include "gen/building.h"
#include "tools/stroke.h"

static const CwField paint_options[] = {
    CW_SHAPE_OPTION("brush"),
    CW_SIZE_OPTION("2"),
    CW_HOLLOW_OPTION,
    {"faces", CW_FIELD_CHOICE, N_("Faces"), N_("What takes the material"), "both",
     .choices = cw_paint_faces},
    {"turns", CW_FIELD_INTEGER, N_("Texture turn"),
     N_("Turns the top's texture by so many corners"), "0", 0, 5},
    {NULL},
};

static void plan_paint(const CwToolCall *call, CwStrokePlan *plan) {
  const CwSpan *span = cw_pointer_span(call->pointer, call->level);
  bool walls = g_str_equal(cw_value_get_text(call->options, CW_KEY_FACES), "walls");
  plan->operation = cw_tool_operation(call, "paint");
  bool on_wall = span && (call->pointer->over == CW_OVER_CUT ||
                          cw_pointer_on_face(call->pointer, CW_FACE_WALL));
  bool floods = g_str_equal(cw_value_get_text(call->options, CW_KEY_SHAPE), "flood");
  /* The top of a wall may be cut away, or be a roof, so these keep to the wall's own height. */
  if (on_wall && !g_str_equal(cw_value_get_text(call->options, CW_KEY_FACES), "tops") &&
      (floods ||
       cw_metres(cw_heights_mean(call->grid, span->top)) > call->workbench->planes.cut_height)) {
    cw_value_set_text(plan->operation, CW_KEY_FACES, "walls");
    walls = true;
  }
  if (on_wall && !walls)
    plan->start.y = cw_metres(cw_heights_mean(call->grid, span->top));
  if (walls) {
    cw_value_set_bool(plan->operation, CW_KEY_ON_WALLS, true);
    plan->start.y -= cw_pointer_on_face(call->pointer, CW_FACE_TOP) ? cw_metres(1) : 0;
    plan->look.face = CW_FACE_WALL;
  } else if (call->pointer->over == CW_OVER_PLANE) {
    /* Only a stroke that begins in the void lays ground, so one that slips off an edge adds none.
     */
    cw_value_set_number(plan->operation, "ground", plan->start.y);
    plan->look.top = plan->start.y;
  }
}

static void pick_material(const CwToolCall *call) {
  if (call->pointer->over == CW_OVER_TERRAIN || call->pointer->over == CW_OVER_CUT)
    cw_choose_material(call->workbench, g_quark_to_string(call->pointer->hit.material));
}

/* A room, a roof or stairs take a material as a whole. False if the pointer is on none. */
static bool paint_structure(const CwToolCall *call) {
  const CwStructure *structure =
      cw_structures_find(cw_level_structures(call->level), call->pointer->owner);
  if (!structure || structure->kind == &cw_opening_kind || structure->kind == &cw_patch_kind)
    return false;
  g_autoptr(CwValue) operation = cw_operation_new("set");
  cw_value_set(operation, CW_KEY_IDS, cw_value_new_numbers((double[]){structure->id}, 1));
  bool on_floor = cw_room_cell(structure, call->pointer->hit.face.cell) == CW_ROOM_INSIDE;
  cw_value_set_text(operation, on_floor ? CW_KEY_FLOOR : CW_KEY_MATERIAL,
                    call->workbench->material);
  cw_tool_apply(call, operation);
  return true;
}

static void press_paint(const CwToolCall *call) {
  if (call->pointer->modifiers & CW_CONTROL)
    pick_material(call);
  else if (!paint_structure(call))
    cw_stroke_press(call);
}

const CwTool cw_paint_tool = {
    {"paint", N_("Paint"), N_("Paint materials, and lay new ground"), paint_options},
    CW_TOOLS_TERRAIN,
    "b",
    N_("Drag to paint · begin in the void to lay ground · Ctrl+click picks a material"),
    CW_RAY_SOLID,
    .uses_material = true,
    CW_STROKE_TOOL(plan_paint, press_paint),
};

static void pick_up(const CwToolCall *call) {
  const CwEntity *entity = cw_level_entity(call->level, call->pressed->hit.entity);
  if (!entity || cw_type_is_structure(entity->type)) {
    pick_material(call);
    return;
  }
  static const char *const its_own[] = {"at", "yaw", "name", "layer", "group"};
  g_autoptr(CwValue) thing = cw_value_copy(entity->values);
  for (size_t i = 0; i < G_N_ELEMENTS(its_own); i++)
    cw_value_set(thing, its_own[i], NULL);
  cw_choose_thing(call->workbench, thing);
}

static void name_what_is_there(const CwToolCall *call, CwDebugDraw *drawing) {
  const CwHit *hit = &call->pointer->hit;
  const CwEntity *entity =
      call->pointer->over == CW_OVER_ENTITY ? cw_level_entity(call->level, hit->entity) : NULL;
  if (entity)
    cw_preview_entity_box(drawing, entity, cw_pen(CW_TINT_NEUTRAL | 0xc0, 1.5F, CW_DEPTH_FAINT));
  if (entity || cw_pointer_span(call->pointer, call->level))
    cw_draw_label(drawing, hit->point, "%s",
                  entity ? cw_entity_title(entity) : g_quark_to_string(hit->material));
}

const CwTool cw_eyedropper_tool = {
    {"eyedropper", N_("Eyedropper"), N_("Take up a material or an object from the level"),
     (const CwField[]){{NULL}}},
    CW_TOOLS_TERRAIN,
    "i",
    N_("Click a face to paint with its material, or an object to place more of it"),
    CW_RAY_TERRAIN | CW_RAY_PICK,
    .release = pick_up,
    .draw = name_what_is_there,
};
