/* Which definitions a level needs. Any thread may call. */
#pragma once

#include "world/level.h"

G_BEGIN_DECLS

/* A library of the definitions that the terrain and entities use, directly or through others, and
 * of all agents and areas. Each has every field and no `base`, so it stands alone. Reads every
 * cell. */
CwValue *cw_level_used_definitions(const CwLevel *level);

G_END_DECLS
