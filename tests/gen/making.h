/* What the tests of generated worlds share. Operations are JSON in which ' stands for ". */
#pragma once

#include "edit/operation.h"
#include "support/support.h"

/* Returns the id of the last entity that it placed, or 0. */
CwId cw_test_edit(CwLevel *level, const char *format, ...) G_GNUC_PRINTF(2, 3);
void cw_test_edit_fails(const CwLevel *level, const char *json, const char *says);
/* `fields` are those of the operation `world`. */
CwLevel *cw_test_world(const CwGrid *grid, const char *fields);
/* Saved and read again, so that it shares no generated chunk with the original. */
CwLevel *cw_test_reopen(const CwLevel *level);

/* Of the heights and the names of the materials. */
uint64_t cw_test_hash_cells(const CwLevel *level, CwCellRange cells);
/* The height of the highest span that is no liquid, at the cell's centre. */
double cw_test_ground(const CwLevel *level, double x, double z);
CwCellRange cw_test_cells_within(const CwLevel *level, double metres);
