/* Why a place isn't walkable, with the numbers and the remedy. It bakes the one tile again to look
 * at its voxels, which takes about a millisecond. */
#pragma once

#include "nav/navmesh.h"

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

typedef struct {
  CwReason reason;
  char *message;
  CwVec3 at; /* the ground that it speaks of */
  /* What there is and what the agent can manage, in metres or degrees; both 0 if nothing was
   * measured. With clearance they are set only for a passage, and are its width. */
  double measured, limit;
} CwWhy;

/* The navmesh must come from a bake. */
CwWhy cw_why(CwNavmesh *navmesh, CwVec3 point);
void cw_why_clear(CwWhy *why);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwWhy, cw_why_clear)

G_END_DECLS
