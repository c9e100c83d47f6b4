/* The handles that move, turn and scale the selection. They keep their size on the screen. */
#pragma once

#include "base/debug_draw.h"
#include "workbench/pointer.h"

/* In the order of cw_gizmo_modes. */
typedef enum {
  CW_GIZMO_MOVE,
  CW_GIZMO_ROTATE,
  CW_GIZMO_SCALE
} CwGizmoMode;

extern const CwChoice cw_gizmo_modes[];

typedef enum {
  CW_HANDLE_NONE,
  CW_HANDLE_X,
  CW_HANDLE_Y,
  CW_HANDLE_Z,
  CW_HANDLE_CENTRE, /* moves along the ground, or scales evenly */
} CwHandle;

typedef struct {
  CwGizmoMode mode;
  CwVec3 at;
  const CwCamera *camera;
} CwGizmo;

CwVec3 cw_handle_axis(CwHandle handle);
CwHandle cw_gizmo_pick(const CwGizmo *gizmo, const CwPointer *pointer);
/* How far a handle has been dragged: metres, degrees or a factor. */
double cw_gizmo_amount(const CwGizmo *gizmo, CwHandle handle, const CwPointer *pressed,
                       const CwPointer *pointer);
void cw_gizmo_draw(const CwGizmo *gizmo, CwHandle lit, CwDebugDraw *drawing);
