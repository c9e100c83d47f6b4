/* A level's `renames` are the renamings and replacements that the other levels of its project are
 * yet to follow. They wait until it is saved, as changes to libraries do, so that they can be
 * undone. Any thread may call. */
#pragma once

#include "world/references.h"

G_BEGIN_DECLS

/* `folder` is the project's. A renaming names its `library`, and only levels that link that follow;
 * for a replacement it is NULL. */
void cw_level_note_rename(CwLevel *level, const CwSubstitution *substitution, const char *folder,
                          const char *library);

/* Makes the level's own terrain, entities, settings and definitions follow one of them. */
void cw_level_follow_rename(CwLevel *level, const CwValue *rename);

/* cw_level_save(), and the other levels with it: all or none. */
bool cw_level_save_in_project(const CwLevel *level, const char *path, GError **error);

/* For a state from the history of a level that was then saved with the renames `saved`. Takes those
 * off its list, and appends to `missed` the renamings that it is from before. */
void cw_level_settle_renames(CwLevel *level, const CwValue *saved, CwValue *missed);

G_END_DECLS
