/* What the tools share about rooms and what is built into them. */
#pragma once

#include "gen/building.h"
#include "tools/toolbox.h"

/* In the colour 0xRRGGBB00. */
void cw_draw_structure(CwDebugDraw *drawing, const CwStructure *structure, uint32_t tint);
/* The same for one that isn't placed yet. */
void cw_preview_structure(CwDebugDraw *drawing, const CwLevel *level, const CwValue *values);

/* Sets the `at` and `yaw` of an opening of that width in the room's wall that is nearest a point.
 * False if none is within `reach`. */
bool cw_fit_opening(const CwLevel *level, CwVec3 point, double reach, double width,
                    CwValue *opening);

typedef enum {
  CW_GRIP_NONE,
  CW_GRIP_WALL,
  CW_GRIP_FLOOR,
  CW_GRIP_TOP, /* a ceiling, or the head of an opening */
  CW_GRIP_JAMB,
} CwGripKind;

/* A handle of a selected structure. */
typedef struct {
  CwGripKind kind;
  guint index; /* of the wall, or of the jamb */
  CwVec3 at;
} CwGrip;

/* Its CwGrip; `structure` may be NULL. */
GArray *cw_structure_grips(const CwStructure *structure, const CwCamera *camera);
const char *cw_grip_label(const CwStructure *structure, const CwGrip *grip);
/* The operations for dragging one to where the pointer is. */
CwValue *cw_grip_drag(const CwToolCall *call, const CwStructure *structure, const CwGrip *grip);
/* The same for an opening as a whole, which keeps to the walls. */
CwValue *cw_opening_slide(const CwToolCall *call, const CwStructure *opening);
