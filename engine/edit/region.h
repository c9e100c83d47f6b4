/* The cells that an operation takes, from the fields that all terrain operations share. */
#pragma once

#include "base/jobs.h"
#include "edit/cells.h"

extern const CwField cw_region_fields[];

typedef struct CwRegion CwRegion;

typedef struct {
  const CwBox *within;        /* lines and floods leave out the cells outside it; may be NULL */
  bool with_rim;              /* adds the cells just outside */
  const CwProgress *progress; /* is told of a very large shape; may be NULL */
  const CwGrid *grid;         /* in place of the level's, for any shape but a flood; may be NULL */
} CwRegionOptions;

/* `values` has the region's fields, checked. `options` may be NULL. */
CwRegion *cw_region_new(const CwLevel *level, const CwValue *values, const CwRegionOptions *options,
                        GError **error);
void cw_region_free(CwRegion *region);

/* Whether `values` names a shape at all. */
bool cw_region_is_given(const CwValue *values);
/* Fails unless it names just one. */
bool cw_region_check_shape(const CwValue *values, GError **error);

/* CwRegionCell, sorted by row, then column. */
const GArray *cw_region_cells(const CwRegion *region);
/* The weight at a point of a cell, such as a corner. Neighbours under a line or circle agree on it.
 */
double cw_region_weight(const CwRegion *region, const CwRegionCell *cell, CwVec3 point);
/* Of a line or circle; otherwise 0. */
double cw_region_radius(const CwRegion *region);
/* INFINITY if it leaves nothing alone. */
double cw_region_below(const CwRegion *region);
CwSpanChoice cw_region_aim(const CwRegion *region, const CwRegionCell *cell, CwFaceKind face);

/* For the `rect` field: just wide enough to take cells whose centres are at both corners. */
CwValue *cw_rect_to_value(const CwGrid *grid, CwVec3 a, CwVec3 b);
/* A list of [x, z], for the `cells` field. */
CwValue *cw_cells_to_value(const CwCell *cells, size_t count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwRegion, cw_region_free)
