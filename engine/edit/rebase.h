/* Carries the edits of one level over to another version of it. */
#pragma once

#include "world/level.h"

/* Added to the id of an entity of the new version, if the edits have used that id. */
#define CW_DISPLACED_IDS 1000000000U

/* What was done to `base` to make `edited`, done to `next`: by cell, entity, definition and field.
 * Where both changed one thing the edit wins, but what `next` lacks stays gone. `next` gets its
 * displaced ids, so that it can be the base of a later call. */
CwLevel *cw_level_rebase(const CwLevel *base, const CwLevel *edited, CwLevel *next, GError **error);
