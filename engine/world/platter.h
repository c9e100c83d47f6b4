/* Platters group cells, level upon level: 169 hexes within 7 steps of a centre, or 13 by 13
 * squares. The platters of one level form a grid of their own, so a CwCell names one. Level 0 is
 * the cells themselves. Any thread may call. */
#pragma once

#include "base/size_limits.h"
#include "world/grid.h"

G_BEGIN_DECLS

/* The platter so many levels up that holds a cell. */
CwCell cw_platter_of(const CwGrid *grid, CwCell cell, int levels);
/* The cell at the centre of a platter of that level. */
CwCell cw_platter_centre(const CwGrid *grid, CwCell platter, int levels);
/* From the centre of the cell's own platter to the cell. */
CwCell cw_platter_remainder(const CwGrid *grid, CwCell cell);
/* The distance between the centres of neighbouring platters, in metres. */
double cw_platter_spacing(const CwGrid *grid, int levels);

typedef struct {
  CwCell platter;
  double weight;
} CwPlatterWeight;

/* The centres that a cell lies between, with weights that sum to 1: three on hexes, four on
 * squares. Returns how many. */
int cw_platter_weights(const CwGrid *grid, CwCell cell, int levels, CwPlatterWeight shares[4]);

/* A closed hex world repeats three platters of the level `poles`. With 0 the world is open. */

/* The same place on the first lap. */
CwCell cw_wrap_cell(int poles, CwCell cell);
/* Two steps, 60 degrees apart, that each lead to the same place. */
void cw_wrap_vectors(int poles, CwCell vectors[2]);
/* Whether two ranges share a place. `shifts`, which may be NULL, gets each CwCell that moves
 * `moved` by whole laps to overlap `fixed`. */
bool cw_wrap_meets(int poles, CwCellRange moved, CwCellRange fixed, GArray *shifts);

G_END_DECLS
