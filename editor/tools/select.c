/* Choosing objects and cells, and dragging them by themselves, their points or the gizmo. */
#include "base/text.h"
#include "edit/ops/ops.h"
#include "tools/commands.h"
#include "tools/gizmo.h"
#include "tools/knobs.h"
#include "tools/marquee.h"
#include "tools/structures.h"
#include "workbench/preview.h"

#define HEIGHT_STEP 0.25
#define SCALE_STEP 0.05

static const CwField options[] = {
    {"gizmo", CW_FIELD_CHOICE, N_("Gizmo"), N_("What the handles do"), "move",
     .choices = cw_gizmo_modes},
    {"pick", CW_FIELD_CHOICE, N_("Select"), N_("What a click or a box takes"), "objects",
     .choices = cw_marquee_choices},
    {"snap", CW_FIELD_CHOICE, N_("Snap"), N_("What moved objects jump to; Ctrl suspends it"),
     "cells", .choices = cw_snap_choices},
    {"angle", CW_FIELD_NUMBER, N_("Angle"), N_("The step that turning snaps to; 0 is none"), "15",
     0, 180, "°"},
    {NULL},
};

typedef struct {
  CwSelection *moving; /* as it was at the press; NULL while a box is drawn */
  CwGizmo gizmo;
  CwHandle handle;
  CwKnob knob;
  CwGrip grip;
  CwMotion motion;
  double amount;
  char typed[16];
} Drag;

static void clear_drag(void *state) {
  cw_selection_free(((Drag *)state)->moving);
  memset(state, 0, sizeof(Drag));
}

static CwGizmo gizmo_of(const CwToolCall *call, const CwLevel *level) {
  const CwSelection *selection = cw_document_selection(call->document);
  CwGizmoMode mode = (CwGizmoMode)cw_tool_choice(call, CW_KEY_GIZMO);
  return (CwGizmo){mode == CW_GIZMO_SCALE && selection->cells->len > 0 ? CW_GIZMO_MOVE : mode,
                   cw_motion_of(selection, level).about, &call->workbench->camera};
}

static const CwEntity *sole_entity(const CwToolCall *call, const CwLevel *level) {
  const GArray *ids = cw_document_selection(call->document)->ids;
  return ids->len == 1 ? cw_level_entity(level, g_array_index(ids, CwId, 0)) : NULL;
}

static const CwStructure *sole_structure(const CwToolCall *call, const CwLevel *level) {
  const CwEntity *entity = sole_entity(call, level);
  return entity ? cw_structures_find(cw_level_structures(level), entity->id) : NULL;
}

static CwGrip grip_under(const CwToolCall *call, const CwLevel *level) {
  g_autoptr(GArray) grips =
      cw_structure_grips(sole_structure(call, level), &call->workbench->camera);
  for (size_t i = 0; i < grips->len; i++) {
    CwGizmo dot = {CW_GIZMO_MOVE, g_array_index(grips, CwGrip, i).at, &call->workbench->camera};
    if (cw_gizmo_pick(&dot, call->pointer) == CW_HANDLE_CENTRE)
      return g_array_index(grips, CwGrip, i);
  }
  return (CwGrip){CW_GRIP_NONE};
}

static CwSelectMode mode_of(const CwPointer *pointer) {
  return pointer->modifiers & CW_SHIFT     ? CW_SELECT_ADD
         : pointer->modifiers & CW_CONTROL ? CW_SELECT_REMOVE
                                           : CW_SELECT_REPLACE;
}

static CwMarqueeKind pick_of(const CwToolCall *call) {
  return (CwMarqueeKind)cw_tool_choice(call, CW_KEY_PICK);
}

/* NULL where a click would take no object. */
static const CwEntity *object_under(const CwToolCall *call) {
  const CwEntity *entity = cw_level_entity(call->level, call->pointer->owner);
  return entity && pick_of(call) != CW_MARQUEE_CELLS && !cw_level_is_hidden(call->level, entity) &&
                 !cw_level_is_locked(call->level, entity)
             ? entity
             : NULL;
}

static bool is_over_selection(const CwToolCall *call) {
  const CwSelection *selection = cw_document_selection(call->document);
  if (call->pointer->over == CW_OVER_ENTITY || object_under(call))
    return cw_selection_has(selection, call->pointer->owner);
  return call->pointer->over == CW_OVER_TERRAIN &&
         cw_selection_has_cell(selection, call->pointer->hit.face.cell);
}

static void select_clicked(const CwToolCall *call, CwSelectMode mode) {
  g_autoptr(CwSelection) clicked = cw_selection_new();
  if (object_under(call))
    g_array_append_val(clicked->ids, call->pointer->owner);
  else if (cw_pointer_span(call->pointer, call->level) && pick_of(call) != CW_MARQUEE_OBJECTS)
    g_array_append_val(clicked->cells, call->pointer->hit.face.cell);
  cw_selection_add_groups(clicked, call->level);
  cw_document_select(call->document, clicked,
                     mode == CW_SELECT_ADD && is_over_selection(call) ? CW_SELECT_REMOVE : mode);
}

static void press(const CwToolCall *call) {
  Drag *drag = call->state;
  /* An NPC is no part of the document, so it is read rather than selected. */
  CwSwarmView *swarm = call->session->swarm_view;
  cw_swarm_view_pick(swarm, cw_swarm_view_npc_under(swarm, call->pointer));
  if (swarm->picked) {
    cw_workbench_cancel(call->workbench);
    return;
  }
  bool plain = mode_of(call->pointer) == CW_SELECT_REPLACE;
  if (!cw_selection_is_empty(cw_document_selection(call->document)) && call->pointer->clicks < 2) {
    drag->gizmo = gizmo_of(call, call->level);
    drag->knob = cw_knob_under(call, sole_entity(call, call->level));
    drag->grip = grip_under(call, call->level);
    drag->handle = drag->knob.field || drag->grip.kind ? CW_HANDLE_CENTRE
                                                       : cw_gizmo_pick(&drag->gizmo, call->pointer);
  }
  if (drag->handle == CW_HANDLE_NONE) {
    /* A drag that begins on a room's floor draws a box round what is in the room. */
    bool on_object = object_under(call) && object_under(call)->type != &cw_room_type &&
                     pick_of(call) == CW_MARQUEE_OBJECTS;
    if (plain && on_object && !is_over_selection(call))
      select_clicked(call, CW_SELECT_REPLACE);
    if (!plain || !is_over_selection(call))
      return;
    drag->gizmo = gizmo_of(call, call->level);
    drag->gizmo.mode = CW_GIZMO_MOVE;
    drag->handle = CW_HANDLE_CENTRE;
  }
  drag->moving = cw_selection_copy(cw_document_selection(call->document));
  drag->motion = cw_motion_of(drag->moving, call->level);
}

static CwSnap snap_of(const CwToolCall *call) {
  return call->pointer->modifiers & CW_CONTROL ? CW_SNAP_OFF
                                               : (CwSnap)cw_tool_choice(call, CW_KEY_SNAP);
}

/* Where a point goes that is dragged along the ground. It keeps its height over that ground. */
static CwVec3 slide(const CwToolCall *call, const Drag *drag, CwVec3 point) {
  double height = call->pressed->owner && !drag->knob.field ? call->pressed->hit.point.y : point.y;
  CwPointer from = cw_pointer_at_height(call->pressed, call->grid, height);
  CwPointer to = cw_pointer_at_height(call->pointer, call->grid, height);
  if (from.over == CW_OVER_NOTHING || to.over == CW_OVER_NOTHING)
    return point;
  CwVec3 moved = cw_snap_point(call->grid, snap_of(call),
                               cw_add(point, cw_subtract(to.hit.point, from.hit.point)));
  CwSpanChoice aim = {CW_FACE_TOP, point.y, call->workbench->planes.cut_height};
  double old_ground = 0;
  double new_ground = 0;
  bool keeps_storey = false;
  for (guint i = 0; i < drag->moving->ids->len; i++) {
    const CwEntity *entity =
        cw_level_entity(call->level, g_array_index(drag->moving->ids, CwId, i));
    keeps_storey |= cw_tree_get(cw_level_index(call->level, &cw_room_type), entity->id) ||
                    cw_type_is_structure(entity->type);
  }
  if (drag->moving->cells->len == 0 && !keeps_storey &&
      cw_aim_height(&aim, call->level, point, &old_ground) &&
      cw_aim_height(&aim, call->level, moved, &new_ground))
    moved.y += new_ground - old_ground;
  return moved;
}

static double snapped_amount(const CwToolCall *call, const Drag *drag) {
  double amount = 0;
  if (cw_parse_number(drag->typed, &amount))
    return amount;
  amount = cw_gizmo_amount(&drag->gizmo, drag->handle, call->pressed, call->pointer);
  bool free = call->pointer->modifiers & CW_CONTROL;
  if (drag->gizmo.mode == CW_GIZMO_SCALE)
    return fmax(SCALE_STEP, cw_snap_number(amount, free ? 0 : SCALE_STEP));
  if (drag->gizmo.mode == CW_GIZMO_ROTATE)
    return cw_snap_number(amount, drag->moving->cells->len ? 360.0 / call->grid->corners
                                  : free                   ? 0
                                         : cw_value_get_number(call->options, CW_KEY_ANGLE));
  if (drag->handle == CW_HANDLE_Y)
    return cw_snap_number(amount, snap_of(call) == CW_SNAP_OFF ? 0 : HEIGHT_STEP);
  CwVec3 axis = cw_handle_axis(drag->handle);
  return cw_dot(axis, cw_subtract(cw_snap_point(call->grid, snap_of(call),
                                                cw_add(drag->gizmo.at, cw_scale(axis, amount))),
                                  drag->gizmo.at));
}

static void work_out_motion(const CwToolCall *call, Drag *drag) {
  CwMotion *motion = &drag->motion;
  CwVec3 axis = drag->handle == CW_HANDLE_CENTRE ? cw_vec3(1, 1, 1) : cw_handle_axis(drag->handle);
  if (drag->gizmo.mode == CW_GIZMO_MOVE && drag->handle == CW_HANDLE_CENTRE) {
    /* One of the objects is what snaps, so that a group keeps its place on the grid. */
    const CwEntity *lead =
        drag->moving->cells->len
            ? NULL
            : cw_level_entity(call->level, g_array_index(drag->moving->ids, CwId, 0));
    CwVec3 point = lead ? lead->at : motion->about;
    motion->by = cw_subtract(slide(call, drag, point), point);
    drag->amount = cw_length(motion->by);
    return;
  }
  drag->amount = snapped_amount(call, drag);
  CwVec3 amounts = cw_scale(axis, drag->amount);
  if (drag->gizmo.mode == CW_GIZMO_MOVE)
    motion->by = amounts;
  else if (drag->gizmo.mode == CW_GIZMO_ROTATE)
    *motion = (CwMotion){motion->about, .yaw = amounts.y, .pitch = amounts.x, .roll = amounts.z,
                         .scale = motion->scale};
  else if (drag->amount > 0)
    motion->scale = cw_add(cw_vec3(1, 1, 1), cw_scale(axis, drag->amount - 1));
}

static CwValue *dragged_radius(const CwToolCall *call, const CwKnob *knob) {
  CwVec3 centre = sole_entity(call, call->level)->at;
  CwPointer to = cw_pointer_at_height(call->pointer, call->grid, centre.y);
  double radius = cw_distance_across(centre, to.over == CW_OVER_NOTHING ? knob->at : to.hit.point);
  radius = cw_snap_number(radius, snap_of(call) == CW_SNAP_OFF ? 0 : HEIGHT_STEP);
  return cw_value_new_number(CLAMP(radius, knob->field->low, knob->field->high));
}

static CwValue *move_knob(const CwToolCall *call, const Drag *drag) {
  const CwKnob *knob = &drag->knob;
  g_autoptr(CwValue) value = knob->field->is_radius
                                 ? dragged_radius(call, knob)
                                 : cw_value_new_point(slide(call, drag, knob->at));
  CwValue *operation = cw_selection_operation(drag->moving, "set");
  cw_value_set(operation, knob->field->name,
               cw_knob_field_value(knob, sole_entity(call, call->level), value));
  return operation;
}

static void drag_on(const CwToolCall *call) {
  Drag *drag = call->state;
  if (!drag->moving)
    return;
  const CwStructure *structure = sole_structure(call, call->level);
  bool slides = structure && structure->kind == &cw_opening_kind &&
                drag->gizmo.mode == CW_GIZMO_MOVE && drag->handle == CW_HANDLE_CENTRE;
  if (!drag->knob.field && !drag->grip.kind)
    work_out_motion(call, drag);
  g_autoptr(CwValue) operation =
      drag->grip.kind && structure ? cw_grip_drag(call, structure, &drag->grip)
      : drag->knob.field           ? move_knob(call, drag)
      : slides                     ? cw_opening_slide(call, structure)
               : cw_motion_operation(&drag->motion, drag->moving, call->workbench);
  if (!cw_document_in_gesture(call->document))
    cw_document_begin(call->document, _(cw_gizmo_modes[drag->gizmo.mode].label));
  if (cw_tool_revise(call, operation, NULL))
    cw_motion_reselect(&drag->motion, drag->moving, call->level, call->document);
}

static CwMarquee marquee_of(const CwToolCall *call) {
  return (CwMarquee){
      pick_of(call), call->level,  &call->workbench->camera, call->workbench->planes.cut_height,
      call->pressed, call->pointer};
}

static void release(const CwToolCall *call) {
  Drag *drag = call->state;
  if (call->dragged && !drag->moving) {
    CwMarquee marquee = marquee_of(call);
    g_autoptr(CwSelection) boxed = cw_marquee_take(&marquee);
    cw_document_select(call->document, boxed, mode_of(call->pressed));
  } else if (!call->dragged && !drag->typed[0] && call->pressed->clicks == 2 &&
             object_under(call)) {
    cw_command_select_alike(call->workbench);
  } else if (!call->dragged && !drag->typed[0] &&
             (!drag->moving || (drag->handle == CW_HANDLE_CENTRE && !drag->grip.kind))) {
    select_clicked(call, mode_of(call->pressed));
  }
  clear_drag(drag);
}

static bool type_amount(const CwToolCall *call, gunichar key) {
  Drag *drag = call->state;
  size_t length = strlen(drag->typed);
  if (!drag->moving || (drag->gizmo.mode == CW_GIZMO_MOVE && drag->handle == CW_HANDLE_CENTRE) ||
      drag->knob.field || drag->grip.kind)
    return false;
  if (key == CW_TYPED_ENTER) {
    cw_workbench_release(call->workbench);
    return true;
  }
  if (key == CW_TYPED_BACKSPACE && length > 0)
    drag->typed[length - 1] = '\0';
  else if (key > 0 && key < 128 && strchr("0123456789.,-", (int)key) &&
           length + 1 < sizeof drag->typed)
    drag->typed[length] = key == ',' ? '.' : (char)key;
  else
    return false;
  drag_on(call);
  return true;
}

static void draw_grips(const CwToolCall *call, const CwLevel *level, CwDebugDraw *drawing) {
  const CwStructure *structure = sole_structure(call, level);
  CwGrip lit = call->held ? ((const Drag *)call->state)->grip : grip_under(call, level);
  g_autoptr(GArray) grips = cw_structure_grips(structure, &call->workbench->camera);
  for (size_t i = 0; i < grips->len; i++) {
    const CwGrip *grip = &g_array_index(grips, CwGrip, i);
    cw_preview_dot(
        drawing, &call->workbench->camera, grip->at, 6,
        (grip->kind == CW_GRIP_FLOOR || grip->kind == CW_GRIP_TOP ? CW_TINT_GOOD : CW_TINT_ADD) |
            0xff);
    if (grip->kind == lit.kind && grip->index == lit.index)
      cw_draw_label(drawing, grip->at, "%s", cw_grip_label(structure, grip));
  }
}

static void draw_selection(const CwToolCall *call, CwDebugDraw *drawing) {
  static const char *const units[] = {
      [CW_GIZMO_MOVE] = " m", [CW_GIZMO_ROTATE] = "°", [CW_GIZMO_SCALE] = "×"};
  const Drag *drag = call->state;
  const CwLevel *level = cw_document_level(call->document);
  CwGizmo gizmo = gizmo_of(call, level);
  CwHandle lit = call->held                               ? drag->handle
                 : call->pointer->over != CW_OVER_NOTHING ? cw_gizmo_pick(&gizmo, call->pointer)
                                                          : CW_HANDLE_NONE;
  cw_gizmo_draw(&gizmo, lit, drawing);
  draw_grips(call, level, drawing);
  cw_knobs_draw(drawing, level, sole_entity(call, level), gizmo.camera);
  if (drag->typed[0])
    cw_draw_label(drawing, gizmo.at, "%s▏%s", drag->typed, units[drag->gizmo.mode]);
  else if (call->dragged && drag->moving && !drag->knob.field && !drag->grip.kind)
    cw_draw_label(drawing, gizmo.at, "%.4g%s", drag->amount + 0.0, units[drag->gizmo.mode]);
}

static void draw_select(const CwToolCall *call, CwDebugDraw *drawing) {
  const Drag *drag = call->state;
  const CwEntity *hovered = object_under(call);
  const CwSelection *selection = cw_document_selection(call->document);
  CW_EACH_STRUCTURE (structure, cw_level_structures(cw_document_level(call->document)))
    if (cw_selection_has(selection, structure->id) ||
        (hovered && !call->held && hovered->id == structure->id))
      cw_draw_structure(drawing, structure,
                        cw_selection_has(selection, structure->id) ? CW_TINT_SELECTED
                                                                   : CW_TINT_NEUTRAL);
  if (call->dragged && !drag->moving) {
    CwMarquee marquee = marquee_of(call);
    cw_marquee_draw(&marquee, drawing);
  } else if (hovered && !call->held && !cw_type_is_structure(hovered->type)) {
    cw_preview_entity_box(drawing, hovered, cw_pen(CW_TINT_NEUTRAL | 0xb0, 1.2F, CW_DEPTH_FAINT));
  }
  if (!cw_selection_is_empty(selection))
    draw_selection(call, drawing);
}

const CwTool cw_select_tool = {
    {"select", N_("Select"), N_("Select, move, turn and scale objects and cells"), options},
    CW_TOOLS_GENERAL,
    "v",
    N_("Click or drag a box · Shift adds · double-click takes all alike · type a number while "
       "dragging a handle"),
    CW_RAY_TERRAIN | CW_RAY_PICK,
    .state_size = sizeof(Drag),
    .press = press,
    .drag = drag_on,
    .release = release,
    .type = type_amount,
    .draw = draw_select,
    .clear = clear_drag,
};
