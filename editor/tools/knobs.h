/* The dots by which a selected object's points and radii are dragged. */
#pragma once

#include "tools/toolbox.h"

/* One of an entity's point fields, one item of a list of points, or the end of a radius. */
typedef struct {
  const CwField *field;
  size_t index;
  CwVec3 at;
} CwKnob;

/* Its `field` is NULL if none is under the pointer, or if `entity` is NULL. */
CwKnob cw_knob_under(const CwToolCall *call, const CwEntity *entity);

/* The value of the whole field, once the knob's part of it is `dragged`. */
CwValue *cw_knob_field_value(const CwKnob *knob, const CwEntity *entity, const CwValue *dragged);

void cw_knobs_draw(CwDebugDraw *drawing, const CwLevel *level, const CwEntity *entity,
                   const CwCamera *camera);
