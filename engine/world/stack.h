/* A column taken out of the terrain to be edited. Every function leaves its spans in order. */
#pragma once

#include "world/level.h"

typedef struct {
  const CwLevel *level; /* with NULL, nothing is a liquid */
  const CwGrid *grid;
  CwCell cell;
  bool keeps_apart; /* a block in a room mustn't join the ground, which the room would clear */
  int count;
  CwSpan spans[CW_MAX_SPANS + 2]; /* one edit can pass the limit, which storing then reports */
} CwStack;

/* These two concern the ground, and not what is built over it. */
void cw_stack_load(CwStack *stack, const CwLevel *level, CwCell cell);
bool cw_stack_store(const CwStack *stack, CwLevel *level, GError **error);

void cw_stack_remove(CwStack *stack, int index);
/* Empties what lies between the bottom and the top of `hole`. */
void cw_stack_carve(CwStack *stack, const CwSpan *hole);
/* Replaces what `span` overlaps, and joins it to spans of its own kind that it touches. */
void cw_stack_fill(CwStack *stack, const CwSpan *span);
/* Moves a top, which stops at a solid ceiling and takes the water over it along. The lowest ground
 * sinks rather than wear through. */
void cw_stack_set_top(CwStack *stack, int index, const int16_t *heights);
/* Moves an underside, which stops at the span below and at its own top. */
void cw_stack_set_bottom(CwStack *stack, int index, const int16_t *heights);

bool cw_span_is_liquid(const CwLevel *level, const CwSpan *span);

/* Says which span of a stacked column an edit means. */
typedef struct {
  CwFaceKind face;
  double near;  /* the height to be nearest to; INFINITY takes the highest */
  double below; /* faces above this are out of sight, and left alone */
  bool liquids; /* whether they count */
} CwSpanChoice;

/* The index of the span whose exposed face is meant, or -1. */
int cw_aim_pick(const CwSpanChoice *aim, const CwLevel *level, CwColumn column);
int cw_stack_pick(const CwStack *stack, const CwSpanChoice *aim);

/* The height of the face that is meant over a point; false where there is none. */
bool cw_aim_height(const CwSpanChoice *aim, const CwLevel *level, CwVec3 point, double *height);
