/* Which sound an event makes. Any thread may call. */
#pragma once

#include "sim/arena/actor.h"

G_BEGIN_DECLS

/* The name of its profile; NULL or empty for none. `actors` may be NULL. */
const char *cw_event_sound(const CwCatalog *catalog, const CwEvent *event, const GArray *actors);

/* Whose sound it is. */
static inline CwActorId cw_event_sound_maker(const CwEvent *event) {
  return event->kind == CW_EVENT_IMPACT ? event->other : event->actor;
}

G_END_DECLS
