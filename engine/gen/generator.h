/* The source of a generated world. A chunk is a pure function of the level's `world`, `field`,
 * `rule` and `pattern` definitions and of its features.
 *
 * Saved worlds must keep their shape. So nothing in this folder may change what version
 * CW_GENERATOR_VERSION makes: a change comes under a new version, beside the old. */
#pragma once

#include "gen/imprint.h"

G_BEGIN_DECLS

/* Brings the terrain's source up to date, and sets each feature on the ground with its plants.
 * Whatever changes a level calls it, and it is quick when that concerns no feature. `before` is the
 * terrain before the change, or NULL if no cell was edited. */
void cw_world_sync(CwLevel *level, const CwTerrain *before);

/* These take a level whose terrain has a source, and any thread may call them. */
const CwLandscape *cw_world_landscape(const CwLevel *level);
/* The CwImprint of a feature, or NULL. */
const GPtrArray *cw_world_imprints(const CwLevel *level, CwId feature);
/* The height of the ground or what is built on it, without the water. */
double cw_world_height(const CwLevel *level, CwVec3 point);

G_END_DECLS
