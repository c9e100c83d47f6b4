/* Tiled's maps, TMX and TMJ, in and out; see docs/interchange.md. Any thread may call. */
#pragma once

#include "base/jobs.h"
#include "world/level.h"

G_BEGIN_DECLS

/* All may be zero. */
typedef struct {
  double cell_size, layer_height; /* 0 leaves it to the map, or else means 1 m */
  GPtrArray *warnings;            /* gets a new string for whatever isn't carried over */
} CwTiledOptions;

CwLevel *cw_tiled_load(const char *path, const CwTiledOptions *options, const CwAssetLoader *loader,
                       GError **error);

/* Writes JSON if the name ends in .tmj, and otherwise XML. Tiles that come from no tileset are
 * drawn into a folder beside it. `progress` and `warnings` may be NULL. */
bool cw_tiled_save(const CwLevel *level, const char *path, CwProgress *progress,
                   GPtrArray *warnings, GError **error);

G_END_DECLS
