/* What a piece has at its border, seen from above. Any thread may call. */
#pragma once

#include "world/tile.h"

typedef struct {
  bool is_hit;
  double height;
  CwVec3 color;
} CwBorderSample;

/* Just inside the middle of each edge, and each corner. */
typedef struct {
  CwBorderSample edges[CW_MAX_CORNERS], corners[CW_MAX_CORNERS];
} CwPieceBorder;

CwPieceBorder cw_border_of(const CwModel *model, const CwGrid *lattice, CwPieceSlot slot);
