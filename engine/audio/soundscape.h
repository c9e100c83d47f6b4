/* What a listener hears of a level: the sounds of events, of placed sources and emitters, and of
 * zones. It reads the level and events, and changes neither. One thread uses each. */
#pragma once

#include "audio/mixer.h"
#include "sim/arena/actor.h"

G_BEGIN_DECLS

typedef struct CwSoundscape CwSoundscape;

/* Where everyone is. */
typedef struct {
  CwEar ear;
  CwVec3 player;        /* the feet */
  const GArray *actors; /* CwActor; NULL while nothing is played */
  bool surroundings;    /* placed sources and ambience are heard */
} CwHearing;

/* Borrows the output. */
CwSoundscape *cw_soundscape_new(CwOutput *output, const CwLevel *level, CwActorId player);
void cw_soundscape_free(CwSoundscape *scape);
void cw_soundscape_sync(CwSoundscape *scape, const CwLevel *level);
/* Changes who listens, and so whose sounds are their own. */
void cw_soundscape_set_player(CwSoundscape *scape, CwActorId player);

/* These start a sound at the next update. `actors` may be NULL. */
void cw_soundscape_hear(CwSoundscape *scape, const CwEvent *event, const GArray *actors);
/* A profile as it is heard from a distance, once and dry, in place of the last one tried. `clip` is
 * an index, or -1 for any. With no name it only ends the last. */
void cw_soundscape_audition(CwSoundscape *scape, const char *name, int clip, double distance);

/* Once a frame. `seconds` have been heard since the last. */
void cw_soundscape_update(CwSoundscape *scape, const CwHearing *hearing, double seconds);
/* CwVoice, oldest first. */
const GPtrArray *cw_soundscape_voices(const CwSoundscape *scape);

G_END_DECLS
