/* The drawings that tools share, so that they all speak one visual language. */
#pragma once

#include "base/debug_draw.h"
#include "document/selection.h"
#include "edit/region.h"
#include "workbench/pointer.h"

/* 0xRRGGBB00, to which a drawing adds its own alpha. */
#define CW_TINT_NEUTRAL 0xffffff00U
#define CW_TINT_ADD 0x62c8ff00U
#define CW_TINT_REMOVE 0xff6a5200U
#define CW_TINT_GOOD 0x6ee87a00U
#define CW_TINT_SELECTED 0xffb02e00U

/* The face that the pointer is over, or the cell of the plane. */
void cw_preview_face(CwDebugDraw *drawing, const CwLevel *level, const CwPointer *pointer);

typedef struct {
  uint32_t tint;
  CwFaceKind face;
  bool liquids;
  /* With `is_block` the cells are drawn between these heights. Otherwise each is drawn on its face,
   * or at `top` if it has none and `top` is finite. */
  bool is_block;
  double bottom, top;
} CwCellLook;

/* CwRegionCell, sorted. Their weights show as the strength of the tint. */
void cw_preview_cells(CwDebugDraw *drawing, const CwLevel *level, const GArray *cells, double below,
                      const CwCellLook *look);
void cw_preview_selected_cells(CwDebugDraw *drawing, const CwLevel *level,
                               const CwSelection *selection, double below);

/* A see-through model of an entity that isn't placed yet. */
void cw_preview_entity(CwDebugDraw *drawing, const CwCatalog *catalog, const CwValue *values);
void cw_preview_entity_box(CwDebugDraw *drawing, const CwEntity *entity, CwPen pen);
/* A dot that keeps its size on the screen. */
void cw_preview_dot(CwDebugDraw *drawing, const CwCamera *camera, CwVec3 at, double pixels,
                    uint32_t rgba);
/* A small disc that lies on a surface. */
void cw_preview_spot(CwDebugDraw *drawing, CwVec3 at, CwVec3 normal, double radius, uint32_t rgba);
