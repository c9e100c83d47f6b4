/* Lists of the cells that an operation takes. */
#pragma once

#include "world/stack.h"

typedef struct {
  CwCell cell;
  double near;   /* for the aim: a line or a flood follows the ground up and down */
  double weight; /* at the centre: 1 within, falling to 0 at a soft edge, and 0 on the rim */
} CwRegionCell;

/* These take an array of CwRegionCell; the second, a sorted one. Cells of no weight aren't held. */
void cw_region_cells_sort(GArray *cells);
bool cw_region_cells_hold(const GArray *cells, CwCell cell);
