/* The grid maps of the Moving AI path-finding benchmarks (.map). Any thread may call. */
#pragma once

#include "world/level.h"

G_BEGIN_DECLS

/* A level on squares of `cell_size` metres: column c and row r become cell (c, r), with the
 * ground's top at y = 0. What blocks becomes a wall with no navmesh on it. Errors name the file and
 * the line. */
CwLevel *cw_movingai_load(const char *path, double cell_size, const CwAssetLoader *loader,
                          GError **error);

G_END_DECLS
