#include "nav/draw/stages.h"

#include "nav/bake/tile.h"
#include "nav/diagnose/survey.h"

#define LIFT 0.02
#define FILL_ALPHA 0xc8U

/* A run of voxel tops in one row that are drawn as one strip. */
typedef struct {
  int first, end;
  int32_t top;
  uint32_t color;
} Strip;

typedef struct {
  CwDebugDraw *drawing;
  const CwVoxels *voxels;
  CwNavView view;
  GArray *strips; /* those of the row that may still grow */
  int row;
} Painter;

uint32_t cw_distinct_color(uint32_t number, uint8_t alpha) {
  static const uint32_t colors[] = {0x19b5fe, 0xff8c1a, 0xd94fd5, 0xffe14d, 0x2fe0b0,
                                    0xf0483f, 0x7a6cff, 0xb4f04a, 0xff9ec4, 0x2b6fe0,
                                    0xf5f0e1, 0xb5733c, 0x0f9c8c};
  return colors[number % G_N_ELEMENTS(colors)] << 8 | alpha;
}

static uint32_t region_color(const CwVoxels *voxels, int column, uint32_t solid) {
  uint32_t of_tile = (uint32_t)voxels->tile.x * 3 + (uint32_t)voxels->tile.z * 7;
  for (uint32_t i = voxels->first_floor[column]; i < voxels->first_floor[column + 1]; i++)
    if (voxels->floors[i].solid == solid && voxels->floors[i].region)
      return cw_distinct_color(voxels->floors[i].region + of_tile, FILL_ALPHA);
  return 0;
}

static uint32_t with_alpha(uint32_t color, uint32_t alpha) {
  return (color & 0xffffff00U) | alpha;
}

/* 0 leaves the voxel out. */
static uint32_t color_of(const Painter *painter, CwCell column, uint32_t index) {
  const CwVoxels *voxels = painter->voxels;
  const CwSolid *solid = &voxels->solids[index];
  bool dark = ((column.x ^ column.z) & 1) != 0;
  switch (painter->view) {
  case CW_NAV_VIEW_VOXELS:
    if (solid->floor == CW_NO_FLOOR)
      return dark ? 0x6a6f78ffU : CW_COLOR_VOXEL_OTHER;
    return dark ? 0x8fb4ccffU : CW_COLOR_VOXEL_FLOOR;
  case CW_NAV_VIEW_WALKABLE:
    if (solid->verdict == CW_VERDICT_ERODED)
      return CW_COLOR_ERODED;
    return solid->verdict == CW_VERDICT_WALKABLE || solid->verdict == CW_VERDICT_SMALL_REGION
               ? with_alpha(cw_reasons[CW_REASON_NONE].color, FILL_ALPHA)
               : 0;
  case CW_NAV_VIEW_REGIONS:
    return region_color(voxels, column.z * voxels->side + column.x, index);
  default:
    return solid->verdict == CW_VERDICT_WALKABLE
               ? 0
               : with_alpha(cw_reasons[cw_survey_reason(voxels, column, solid)].color, FILL_ALPHA);
  }
}

static void draw_strip(const Painter *painter, const Strip *strip) {
  const CwVoxels *voxels = painter->voxels;
  double y = strip->top + LIFT / voxels->bake->agent.voxel_height;
  const CwVec3 corners[] = {cw_voxels_to_world(voxels, strip->first, y, painter->row),
                            cw_voxels_to_world(voxels, strip->first, y, painter->row + 1),
                            cw_voxels_to_world(voxels, strip->end, y, painter->row + 1),
                            cw_voxels_to_world(voxels, strip->end, y, painter->row)};
  cw_draw_polygon(painter->drawing, cw_pen(strip->color, 1, CW_DEPTH_HIDDEN), corners,
                  G_N_ELEMENTS(corners));
}

static void extend_strips(Painter *painter, Strip voxel) {
  for (guint i = 0; i < painter->strips->len; i++) {
    Strip *strip = &g_array_index(painter->strips, Strip, i);
    if (strip->top == voxel.top && strip->color == voxel.color) {
      strip->end = voxel.end;
      return;
    }
  }
  g_array_append_val(painter->strips, voxel);
}

static void finish_strips_before(Painter *painter, int end) {
  for (guint i = painter->strips->len; i-- > 0;)
    if (g_array_index(painter->strips, Strip, i).end < end) {
      draw_strip(painter, &g_array_index(painter->strips, Strip, i));
      g_array_remove_index_fast(painter->strips, i);
    }
}

static void draw_tops(CwDebugDraw *drawing, const CwVoxels *voxels, CwNavView view) {
  g_autoptr(GArray) strips = g_array_new(FALSE, FALSE, sizeof(Strip));
  Painter painter = {drawing, voxels, view, strips};
  int first = voxels->bake->agent.voxels.border, end = voxels->side - first;
  for (painter.row = first; painter.row < end; painter.row++) {
    for (int x = first; x < end; x++) {
      for (uint32_t i = voxels->lowest[painter.row * voxels->side + x]; i;
           i = voxels->solids[i].next) {
        Strip voxel = {x, x + 1, voxels->solids[i].top,
                       color_of(&painter, (CwCell){x, painter.row}, i)};
        if (voxel.color)
          extend_strips(&painter, voxel);
      }
      finish_strips_before(&painter, x + 1);
    }
    finish_strips_before(&painter, INT_MAX);
  }
}

static void draw_contours(CwDebugDraw *drawing, const GArray *contours) {
  const CwVec3 lift = {0, 3 * LIFT, 0};
  for (guint i = 0; i < contours->len; i++) {
    const CwContourEdge *edge = &g_array_index(contours, CwContourEdge, i);
    CwPen pen = edge->simplified
                    ? cw_pen(cw_distinct_color(edge->region, 0xff), 2.5F, CW_DEPTH_FAINT)
                    : cw_pen(CW_COLOR_RAW_CONTOUR, 1, CW_DEPTH_HIDDEN);
    cw_draw_line(drawing, pen, cw_add(edge->ends[0], lift), cw_add(edge->ends[1], lift));
  }
}

void cw_draw_stage(CwDebugDraw *drawing, const CwBake *bake, CwCell tile, CwNavView view) {
  g_auto(CwTileStages) stages = cw_tile_stages(bake, tile);
  if (view == CW_NAV_VIEW_CONTOURS)
    draw_contours(drawing, stages.contours);
  else
    draw_tops(drawing, stages.voxels, view);
}
