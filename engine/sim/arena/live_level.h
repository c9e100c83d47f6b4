/* The level as it is played: without what has broken, with lifts and pushed props where they are
 * now, and with lights on or off. It follows from the actors alone, so client and server agree. One
 * thread uses each. */
#pragma once

#include "sim/arena/actor.h"

G_BEGIN_DECLS

typedef struct CwLiveLevel CwLiveLevel;

CwLiveLevel *cw_live_level_new(void);
void cw_live_level_free(CwLiveLevel *live);

/* `level` as the actors have it, until the next call. It may be a later state than the run's. */
const CwLevel *cw_live_level_sync(CwLiveLevel *live, const CwLevel *level, const GArray *actors);
/* A scene in such a level. */
CwScene cw_live_scene(CwLiveLevel *live, const CwArena *arena, const GArray *actors);

G_END_DECLS
