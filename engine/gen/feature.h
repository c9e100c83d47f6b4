/* What a placed feature comes to: its pattern's fields under its own, and for a village or a group
 * the children and the graph that joins them. Any thread may call. */
#pragma once

#include "gen/curve.h"
#include "world/entity.h"
#include "world/grid.h"

G_BEGIN_DECLS

/* In one feature, with the children of its children. What is beyond is left out. */
#define CW_MAX_FEATURE_PARTS 2000

/* A map with the pattern's fields, and the feature's over them. NULL if the pattern is missing. */
CwValue *cw_feature_complete(const CwCatalog *catalog, const CwValue *values);

/* The features that a complete one holds, as a list of entity maps in the world's coordinates: the
 * children at its nodes, then what joins them. NULL for a shape that holds none. */
CwValue *cw_feature_children(const CwValue *complete, const CwGrid *grid);

/* A list of the complete features, none with children, that an entity's values come to. Their
 * points all have y = 0, since a feature stands on whatever ground is there. */
CwValue *cw_feature_parts(const CwCatalog *catalog, const CwGrid *grid, const CwValue *values);

/* The CwVec3 that can be dragged: the points of a curve or the nodes of a village, its position
 * first. */
GArray *cw_feature_points(const CwValue *complete);
/* NULL for a shape that follows no curve. */
CwCurve *cw_feature_curve(const CwValue *complete);

/* From its own coordinates, in which it faces -Z, to the world's; it never tilts. */
CwTransform cw_feature_pose(const CwValue *values);
/* Whether a limit leaves some of it out. */
bool cw_feature_is_cut(const CwCatalog *catalog, const CwGrid *grid, const CwValue *values);

G_END_DECLS
