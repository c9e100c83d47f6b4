/* The standing emitters, sound sources and sound zones of a level, kept in step with it at the cost
 * of each edit, and not of the level's size. One thread uses each. */
#pragma once

#include "world/level.h"

G_BEGIN_DECLS

typedef enum {
  CW_FIXTURE_EMITTER,
  CW_FIXTURE_SOUND,
  CW_FIXTURE_ZONE,
  CW_FIXTURE_KINDS,
} CwFixtureKind;

/* Starts zeroed. Read the members freely. */
typedef struct {
  CwLevel *level;
  GArray *lists[CW_FIXTURE_KINDS]; /* CwPartRef, by key; NULL before the first sync */
} CwFixtures;

/* True if the definitions have changed, so that what was read from them must be read again. */
bool cw_fixtures_sync(CwFixtures *fixtures, const CwLevel *level);
void cw_fixtures_clear(CwFixtures *fixtures);

/* From 1 within a zone to 0 at the end of its fade. */
double cw_sound_zone_fraction(const CwPart *zone, CwVec3 point);

G_END_DECLS
