/* The box that selects: on the screen for objects, and on the ground for cells. */
#pragma once

#include "base/debug_draw.h"
#include "document/selection.h"
#include "workbench/pointer.h"

/* In the order of cw_marquee_choices. */
typedef enum {
  CW_MARQUEE_OBJECTS,
  CW_MARQUEE_CELLS,
  CW_MARQUEE_BOTH
} CwMarqueeKind;

extern const CwChoice cw_marquee_choices[];

typedef struct {
  CwMarqueeKind kind;
  const CwLevel *level;
  const CwCamera *camera;
  double cut_height;
  const CwPointer *from, *to;
} CwMarquee;

CwSelection *cw_marquee_take(const CwMarquee *marquee);
void cw_marquee_draw(const CwMarquee *marquee, CwDebugDraw *drawing);
