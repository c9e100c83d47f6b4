/* What Causeway asks of the git program. It blocks, and any thread may call. */
#pragma once

#include "world/level.h"

/* The level as the last commit has it. */
CwLevel *cw_git_committed_level(const char *path, GError **error);

/* Makes `program`, a causeway-cli, the merge and diff driver of the repository that holds `folder`.
 * Returns the path of its .gitattributes. */
char *cw_git_set_up(const char *folder, const char *program, GError **error);
