/* A package's list of cover points. docs/formats/package.md describes it. */
#pragma once

#include "nav/query/cover.h"

G_BEGIN_DECLS

/* `points` has CwCoverPoint. */
GBytes *cw_cover_format(const GArray *points);

G_END_DECLS
