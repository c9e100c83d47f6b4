/* One row of a chunk as text; docs/formats/level.md has the grammar. Any thread may call. */
#pragma once

#include "world/terrain.h"

/* Appends the cells from `first` to `last`, which are in one row of one chunk. */
void cw_row_format(GString *text, const CwGrid *grid, const CwChunk *chunk, CwCell first, int last);

/* Reads a row that starts at `first` into cells that are still empty. */
bool cw_row_parse(const char *text, CwTerrain *terrain, CwCell first, GError **error);
