/* Merges two versions of a level by cell, entity, definition and field; docs/teams.md has the
 * rules. A library is merged as the definitions of an empty level. Any thread may call. */
#pragma once

#include "world/level.h"

/* `base` may be NULL if it isn't known; most that differs is then a conflict. Conflicts are in the
 * result; see conflicts.h. `notes` gets a sentence for each thing that is renumbered or renamed,
 * and may be NULL. */
CwLevel *cw_level_merge(const CwLevel *base, const CwLevel *ours, const CwLevel *theirs,
                        GPtrArray *notes, GError **error);
