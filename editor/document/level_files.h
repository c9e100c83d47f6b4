/* The files that a level refers to: its libraries, its assets, and the files that those refer to in
 * turn. Any thread may call; both functions may read assets. */
#pragma once

#include "base/transaction.h"
#include "world/level.h"

/* Adds a sentence for each that is missing, and for each broken one that the level uses. */
void cw_level_warn_of_files(const CwLevel *level, GPtrArray *warnings);

/* Commits the transaction, unless it would replace one of them or `source`, the file that the level
 * was read from. That may be NULL. */
bool cw_level_commit(const CwLevel *level, const char *source, CwTransaction *transaction,
                     GError **error);
