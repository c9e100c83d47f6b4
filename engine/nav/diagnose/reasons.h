/* The reasons for which ground is not walkable. */
#pragma once

#include "base/base.h"

G_BEGIN_DECLS

typedef enum {
  CW_REASON_NONE,
  CW_REASON_NO_GROUND,
  CW_REASON_INSIDE_SOLID,
  CW_REASON_SLOPE,
  CW_REASON_STEP,
  CW_REASON_HEADROOM,
  CW_REASON_CLEARANCE,
  CW_REASON_SMALL_ISLAND,
  CW_REASON_BLOCKED_AREA,
  CW_REASONS,
} CwReason;

typedef struct {
  const char *name;  /* for the command line */
  const char *label; /* untranslated */
  uint32_t color;    /* 0xRRGGBBAA, in the overlay */
} CwReasonInfo;

extern const CwReasonInfo cw_reasons[CW_REASONS];

G_END_DECLS
