/* Holds the workbench's clip under the pointer until it is stamped. */
#include "edit/clip.h"
#include "tools/toolbox.h"
#include "workbench/preview.h"

enum {
  MOST_CELLS_SHOWN = 5000,
  MOST_ENTITIES_SHOWN = 300
};

static const CwField options[] = {
    {"turns", CW_FIELD_INTEGER, N_("Turns"),
     N_("Counter-clockwise, by 90 degrees each, or by 60 on hexes"), "0", 0, 5},
    {"mirror", CW_FIELD_BOOL, N_("Mirror"), N_("Swaps left and right, before turning"), "false"},
    {"keep_height", CW_FIELD_BOOL, N_("Keep heights"),
     N_("Leaves it as high as it was, whatever it is put on"), "false"},
    {NULL},
};

static CwPlacement placement_of(const CwToolCall *call) {
  CwPlacement placement = {cw_clip_anchor(call->workbench->clip),
                           cw_pointer_centre(call->pointer, call->level),
                           (int)cw_value_get_number(call->options, CW_KEY_TURNS),
                           cw_value_get_bool(call->options, CW_KEY_MIRROR)};
  /* Objects alone move by whole cells, so that they stand on the grid as they did. */
  CwVec3 home =
      cw_grid_centre(call->grid, cw_grid_cell_at(call->grid, placement.from.x, placement.from.z));
  placement.from = cw_vec3(home.x, placement.from.y, home.z);
  if (cw_value_get_bool(call->options, CW_KEY_KEEP_HEIGHT))
    placement.to.y = placement.from.y;
  return placement;
}

static void stamp(const CwToolCall *call) {
  if (!call->workbench->clip || call->pointer->over == CW_OVER_NOTHING)
    return;
  CwPlacement placement = placement_of(call);
  g_autofree char *text = cw_clip_format(call->workbench->clip);
  g_autoptr(CwValue) operation = cw_tool_operation(call, "paste");
  cw_value_set_text(operation, "text", text);
  cw_value_set_point(operation, "from", placement.from);
  cw_value_set_point(operation, "to", placement.to);
  if (!cw_tool_apply(call, operation) || call->pointer->modifiers & CW_SHIFT)
    return;
  cw_document_select(call->document, NULL, CW_SELECT_REPLACE);
  cw_document_select_placed(call->document);
  cw_workbench_set_tool(call->workbench, &cw_select_tool);
}

static bool turn_or_mirror(const CwToolCall *call, gunichar key) {
  int corners = call->grid->corners;
  int turns =
      (int)cw_value_get_number(call->options, CW_KEY_TURNS) + (key == 'r' ? 1 : corners - 1);
  if (key == 'r' || key == 'R')
    cw_workbench_set_option(call->workbench, call->tool, "turns",
                            cw_value_new_number(turns % corners));
  if (key == 'm')
    cw_workbench_set_option(call->workbench, call->tool, "mirror",
                            cw_value_new_bool(!cw_value_get_bool(call->options, CW_KEY_MIRROR)));
  return key == 'r' || key == 'R' || key == 'm';
}

static void draw_terrain(CwDebugDraw *drawing, const CwTerrain *terrain,
                         const CwTransform *transform) {
  CwPen line = cw_pen(CW_TINT_ADD | 0xc0, 1, CW_DEPTH_FAINT);
  if (terrain->cell_count > MOST_CELLS_SHOWN) {
    cw_draw_box(drawing, line, terrain->reach, transform);
    return;
  }
  size_t count = (size_t)terrain->grid.corners;
  g_autoptr(GArray) cells = cw_terrain_cells(terrain);
  for (size_t i = 0; i < cells->len; i++) {
    CwCell cell = g_array_index(cells, CwCell, i);
    CwColumn column = cw_terrain_column(terrain, cell);
    CwVec3 corners[CW_MAX_CORNERS];
    cw_heights_outline(&terrain->grid, cell, column.spans[column.count - 1].top, corners);
    for (size_t corner = 0; corner < count; corner++)
      corners[corner] = cw_transform_point(transform, corners[corner]);
    cw_draw_polygon(drawing, cw_pen(CW_TINT_ADD | 0x70, 0, CW_DEPTH_FAINT), corners, count);
    cw_draw_outline(drawing, line, corners, count);
  }
}

static void draw_clip(const CwToolCall *call, CwDebugDraw *drawing) {
  const CwLevel *clip = call->workbench->clip;
  if (!clip || call->pointer->over == CW_OVER_NOTHING)
    return;
  CwPlacement placement = placement_of(call);
  CwTransform transform = cw_clip_transform(clip, call->grid, &placement);
  g_autoptr(GPtrArray) entities = cw_level_entities(clip);
  for (size_t i = 0; i < MIN(entities->len, MOST_ENTITIES_SHOWN); i++) {
    g_autoptr(CwValue) moved = cw_entity_transformed(
        clip->catalog, ((const CwEntity *)entities->pdata[i])->values, &transform);
    cw_preview_entity(drawing, clip->catalog, moved);
  }
  /* Small ghosts are lost against water or sky. */
  if (entities->len > 1)
    cw_draw_box(drawing, cw_pen(CW_TINT_NEUTRAL | 0xd0, 1.5, CW_DEPTH_FAINT), cw_level_bounds(clip),
                &transform);
  draw_terrain(drawing, &clip->terrain, &transform);
}

const CwTool cw_paste_tool = {
    {"paste", N_("Paste"), N_("Put down what was copied"), options},
    CW_TOOLS_UNLISTED,
    NULL,
    N_("Click to paste · Shift+click pastes again · R turns · M mirrors · Esc leaves"),
    CW_RAY_SOLID,
    .release = stamp,
    .type = turn_or_mirror,
    .draw = draw_clip,
};
