/* The conflict markers that git leaves in a text. Any thread may call. */
#pragma once

#include "world/level.h"

bool cw_has_git_markers(const char *text);

/* Reads one version of the file at `path`. A zero follows the bytes. */
typedef CwLevel *(*CwVersionParser)(GBytes *text, const char *path, const void *data,
                                    GError **error);

/* Merges the versions that the markers set apart, as cw_level_merge() does. The base is known only
 * if every conflict shows it, as git's style diff3 does. */
CwLevel *cw_merge_marked(const char *text, const char *path, CwVersionParser parse,
                         const void *data, GPtrArray *notes, GError **error);
