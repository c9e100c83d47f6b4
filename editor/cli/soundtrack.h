/* What the player of a run hears, rendered tick by tick. */
#pragma once

#include "net/local_run.h"

typedef struct CwSoundtrack CwSoundtrack;

/* Fails if the run is too long, or the build has no sound. */
CwSoundtrack *cw_soundtrack_new(const CwLocalRun *run, uint32_t ticks, bool hrtf, GError **error);
void cw_soundtrack_free(CwSoundtrack *track);

/* After each tick. */
void cw_soundtrack_add(CwSoundtrack *track, const CwLocalRun *run);
/* As WAV. Adds a warning for each clip that a placeholder stood in for. */
bool cw_soundtrack_save(const CwSoundtrack *track, const char *path, GPtrArray *warnings,
                        GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwSoundtrack, cw_soundtrack_free)
