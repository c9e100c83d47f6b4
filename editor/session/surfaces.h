/* What a hit or a step on each surface does: where that comes from, and the overlay that shows it.
 * Main thread only. */
#pragma once

#include "workbench/workbench.h"

typedef struct {
  const char *emitter, *material; /* interned; the second may be NULL */
  enum {
    CW_FROM_OBJECT,
    CW_FROM_MATERIAL,
    CW_FROM_LEVEL,
  } from;
} CwApplied;

/* As cw_impact_emitter(). */
CwApplied cw_applied_emitter(const CwLevel *level, const char *own, const char *material);
/* For the first part of the entity that a shot can hit; false if there is none. */
bool cw_applied_to_entity(const CwLevel *level, const CwEntity *entity, CwApplied *applied);
/* Such as `from the material “stone”`. */
char *cw_applied_origin(CwApplied applied);

typedef enum {
  CW_SURFACES_PLAIN,
  CW_SURFACES_BY_EMITTER,
  CW_SURFACES_BY_FOOTSTEP,
} CwSurfaceView;

typedef struct CwSurfaces CwSurfaces;

CwSurfaces *cw_surfaces_new(CwWorkbench *workbench);
void cw_surfaces_free(CwSurfaces *surfaces);

CwSurfaceView cw_surfaces_view(CwSurfaces *surfaces);
/* Emits the workbench's tool-changed. */
void cw_surfaces_set_view(CwSurfaces *surfaces, CwSurfaceView view);
/* The level to draw: the document's, or a copy whose materials have the overlay's colours. Borrowed
 * until the next change. */
const CwLevel *cw_surfaces_level(CwSurfaces *surfaces);
/* A map of what the overlay tells apart to its colour; NULL while it is off. */
const CwValue *cw_surfaces_legend(CwSurfaces *surfaces);
