/* Differences and conflicts, drawn over the level. Any thread may call. */
#pragma once

#include "base/debug_draw.h"
#include "merge/diff.h"

/* 0xRRGGBB00, by CwChangeKind. They differ in lightness too, for those who see few hues. */
extern const uint32_t cw_change_tints[CW_CHANGE_KINDS];
const char *cw_change_label(CwChangeKind kind);

/* For the newer level. What was removed is drawn as a ghost. */
CwDebugDraw *cw_draw_diff(const CwDiff *diff);
/* Marks our version of each, and draws theirs as a ghost. */
CwDebugDraw *cw_draw_conflicts(const CwLevel *level);
