/* Levels and shorthands for the navigation tests and benchmark. */
#pragma once

#include "nav/query/path.h"
#include "nav/stock.h"
#include "support/support.h"

G_BEGIN_DECLS

/* Squares of `cell` metres, with grass at y = 0 from the origin to (width, depth). */
CwLevel *cw_test_field(double cell, double width, double depth);
/* Stone from y = 0 up to `top`. */
void cw_test_add_wall(CwLevel *level, double x0, double z0, double x1, double z1, double top);
/* On squares: stone that rises from y = 0 at x0 by `gradient` a metre. */
void cw_test_add_ramp(CwLevel *level, double x0, double z0, double x1, double z1, double gradient);
/* Hills of `size` metres a side, with pillars scattered over them. */
CwLevel *cw_test_hills(CwGrid grid, double size);

/* A level whose one prop is a mesh file. `fields` are further ones of its model, or "". */
CwId cw_test_add_mesh(CwLevel *level, const char *path, const char *fields);
/* Gives the default agent RecastDemo's settings, with tiles of 64. */
void cw_test_use_demo_agent(CwLevel *level);

CwNavmesh *cw_test_bake(const CwLevel *level);
double cw_test_area(const CwLevel *level);
/* Negative unless the goal is reached. */
double cw_test_distance(CwNavmesh *navmesh, CwVec3 from, CwVec3 to);
void cw_test_assert_same_navmesh(const CwNavmesh *a, const CwNavmesh *b);

/* The level's triangles, but for the terrain's undersides: they would only slow Recast down. */
CwStockMesh *cw_test_triangles(const CwLevel *level);

G_END_DECLS
