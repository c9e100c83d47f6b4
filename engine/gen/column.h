/* From soil to spans: slopes, cliffs, overhangs, caverns, the features' solids, and water. */
#pragma once

#include "gen/imprint.h"

G_BEGIN_DECLS

/* Remembers the soil in and round a range of cells. One thread uses each. */
typedef struct CwSoilCache CwSoilCache;

/* A column depends on the soil of cells this far from it. */
int cw_soil_cache_margin(const CwGrid *grid);

/* The surveyor must outlive it, and cover the margin too. */
CwSoilCache *cw_soil_cache_new(const CwSurveyor *surveyor, CwCellRange cells);
void cw_soil_cache_free(CwSoilCache *cache);
void cw_soil_cache_column(CwSoilCache *cache, CwCell cell, CwStack *stack);

/* Leaves overhangs out, and measures the slope over `stride` cells. */
CwSounding cw_surveyor_sound(const CwSurveyor *surveyor, CwCell cell, int stride);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwSoilCache, cw_soil_cache_free)

G_END_DECLS
