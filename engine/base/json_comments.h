/* Keeps people's comments when a JSON file is written again. */
#pragma once

#include "base/base.h"

G_BEGIN_DECLS

/* `fresh`, with each comment of `old` above the line of the key that it was above or beside. Those
 * whose key is gone come last. */
char *cw_json_carry_comments(const char *old, const char *fresh);
/* The same with the comments of two versions, but for those that either took out of `base`. */
char *cw_json_merge_comments(const char *base, const char *ours, const char *theirs,
                             const char *fresh);

G_END_DECLS
