/* Builds a level's structures over its ground, and its features too where no generated world does.
 * The ground is what is saved and what terrain operations change; all else sees it built over. */
#pragma once

#include "gen/structure.h"
#include "world/ray.h"

G_BEGIN_DECLS

/* Brings the terrain, and the props of dressed rooms, up to date in the cells that a change
 * concerns. Whatever changes a level calls it, after cw_world_sync() and with prefabs expanded. */
void cw_level_build(CwLevel *level);

/* As they were last built; NULL if there are none. */
static inline const GPtrArray *cw_level_structures(const CwLevel *level) {
  return level->built ? level->built->structures : NULL;
}

/* The structure that a face of the terrain belongs to, or NULL. */
const CwStructure *cw_structure_at(const CwLevel *level, const CwHit *hit);

/* The nearest opening that a ray passes through within `reach`, or NULL. */
const CwStructure *cw_opening_along(const CwLevel *level, CwRay ray, double reach, double below);

G_END_DECLS
