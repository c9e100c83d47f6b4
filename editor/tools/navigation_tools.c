#include "tools/navigation_tools.h"

#define LINE_LENGTH 46
/* In metres: far enough from a wall's face to tell its two sides apart. */
#define BESIDE_WALL 0.03

bool cw_tool_ground(const CwToolCall *call, CwVec3 *point) {
  const CwPointer *pointer = call->pointer;
  CwVec3 ground = pointer->hit.point;
  double foot = 0;
  if (cw_pointer_on_face(pointer, CW_FACE_WALL)) {
    const CwSpan *span = cw_pointer_span(pointer, call->level);
    double top = cw_heights_at(call->grid, pointer->hit.face.cell, span->top, ground.x, ground.z);
    bool at_foot =
        cw_pointer_wall_foot(pointer, call->level, &foot) && ground.y - foot < top - ground.y;
    ground = cw_add(ground, cw_scale(pointer->hit.normal, at_foot ? BESIDE_WALL : -BESIDE_WALL));
    ground.y = at_foot ? foot : top;
  }
  *point = cw_round_to_millimetres(ground);
  return pointer->over != CW_OVER_NOTHING;
}

CwNavmesh *cw_tool_navmesh(const CwToolCall *call, CwDebugDraw *drawing) {
  CwNavigator *navigator = call->session->navigator;
  CwNavmesh *navmesh = cw_navigator_navmesh(navigator);
  if (!navmesh && call->pointer->over != CW_OVER_NOTHING)
    cw_draw_label(drawing, call->pointer->hit.point, "%s",
                  cw_navigator_follows_edits(navigator) ? _("There is no navmesh yet")
                                                        : _("Bake the navmesh first"));
  return navmesh;
}

CwValue *cw_tool_marker(const CwToolCall *call, const CwEntityType *type, CwVec3 at) {
  CwValue *place = cw_operation_new("place");
  cw_set_type(place, type);
  cw_value_set_point(place, "at", cw_round_to_millimetres(at));
  const char *layer = call->workbench->layer;
  if (!g_str_equal(layer, CW_BASE_LAYER) && cw_catalog_find(call->level->catalog, "layer", layer))
    cw_value_set_text(place, "layer", layer);
  for (const CwField *field = type->schema.fields; field->name; field++)
    cw_value_set(place, field->name, cw_value_ref(cw_value_get(call->options, field->name)));
  return place;
}

void cw_draw_paragraph(CwDebugDraw *drawing, CwVec3 at, const char *text) {
  g_autofree char *broken = g_strdup(text);
  char *space = NULL;
  for (char *next = broken, *line = broken; *next; next++) {
    line = *next == '\n' ? next + 1 : line;
    /* A unit stays with its number. */
    space = *next == ' ' && next > broken && !g_ascii_isdigit(next[-1]) ? next : space;
    if (next - line >= LINE_LENGTH && space && space > line) {
      *space = '\n';
      line = space + 1;
    }
  }
  cw_draw_label(drawing, at, "%s", broken);
}
