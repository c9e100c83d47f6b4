/* Finds which of many ranges of cells meet another one: a hierarchical hash grid. One thread adds;
 * after that, any may search. */
#pragma once

#include "world/grid.h"

G_BEGIN_DECLS

typedef struct CwRangeIndex CwRangeIndex;

/* With `poles`, ranges meet on any lap of a closed world; see platter.h. */
CwRangeIndex *cw_range_index_new(int poles);
void cw_range_index_free(CwRangeIndex *index);

/* Ranges are numbered from 0, as they are added. */
void cw_range_index_add(CwRangeIndex *index, CwCellRange range);
/* Their numbers, as guint, in order. */
GArray *cw_range_index_find(const CwRangeIndex *index, CwCellRange range);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwRangeIndex, cw_range_index_free)

G_END_DECLS
