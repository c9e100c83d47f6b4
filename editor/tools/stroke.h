/* What the tools that sweep over cells share: a brush, line, rectangle, circle or flood, previewed
 * under the pointer and applied while the button is down. Such a tool supplies one operation. */
#pragma once

#include "tools/toolbox.h"
#include "workbench/preview.h"

typedef struct {
  CwValue *operation; /* without its cells; NULL if the tool can do nothing here */
  CwVec3 start;       /* preset to the centre of the pointer's cell */
  bool level;    /* the stroke keeps to the height of the press, and doesn't follow the ground */
  bool freehand; /* it follows the pointer itself, not the centres of cells */
  CwCellLook look;
} CwStrokePlan;

/* The tool's `data`. Says what a stroke from `call->pointer` would do. */
typedef struct {
  void (*plan)(const CwToolCall *call, CwStrokePlan *plan);
} CwStrokeKind;

typedef struct {
  CwStrokePlan plan;
  GArray *points; /* CwVec3 */
} CwStroke;

extern const CwChoice cw_stroke_shapes[];

/* The option that makes no difference to the shape chosen; NULL for a tool that has no shapes. */
const char *cw_stroke_unused_option(const CwTool *tool, const CwValue *options);

void cw_stroke_press(const CwToolCall *call);
void cw_stroke_drag(const CwToolCall *call);
void cw_stroke_release(const CwToolCall *call);
void cw_stroke_draw(const CwToolCall *call, CwDebugDraw *drawing);
void cw_stroke_clear(void *state);

/* The members of a CwTool that sweeps. Its press function is cw_stroke_press(), or calls it. */
#define CW_STROKE_TOOL(plan_function, press_function)                                              \
  .state_size = sizeof(CwStroke), .press = (press_function), .drag = cw_stroke_drag,               \
  .release = cw_stroke_release, .draw = cw_stroke_draw, .clear = cw_stroke_clear,                  \
  .data = &(const CwStrokeKind) {                                                                  \
    plan_function                                                                                  \
  }

#define CW_SHAPE_OPTION(initial)                                                                   \
  {                                                                                                \
    "shape", CW_FIELD_CHOICE, N_("Shape"), N_("How the cells are chosen"), initial,                \
        .choices = cw_stroke_shapes                                                                \
  }
#define CW_SIZE_OPTION(initial)                                                                    \
  {                                                                                                \
    "size", CW_FIELD_INTEGER, N_("Size"),                                                          \
        N_("The rings of cells under the brush; [ and ] change it"), initial, 1, 128               \
  }
#define CW_HOLLOW_OPTION                                                                           \
  {                                                                                                \
    "hollow", CW_FIELD_BOOL, N_("Outline"),                                                        \
        N_("Takes only the edge of a rectangle, circle or flood"), "false"                         \
  }
#define CW_FALLOFF_OPTION(initial)                                                                 \
  {                                                                                                \
    "falloff", CW_FIELD_NUMBER, N_("Fall-off"), N_("The share of the brush over which it fades"),  \
        initial, 0, 1                                                                              \
  }
