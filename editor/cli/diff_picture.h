/* The picture for a pull request. Only where the editor is built. */
#pragma once

#include "merge/diff.h"

/* The changes tinted on the newer level, over a key and the CwDifference in `consequences`. */
bool cw_diff_picture_save(const CwDiff *diff, const GArray *consequences, const char *path,
                          GError **error);
