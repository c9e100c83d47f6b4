/* Height images: PNG and PGM, of 8 or 16 bits. Any thread may call. */
#pragma once

#include "world/level.h"

G_BEGIN_DECLS

/* A level on squares of `cell_size` metres: column c and row r become cell (c, r). Black is at y =
 * 0 and white at `height`; a clear pixel leaves its cell empty. */
CwLevel *cw_height_image_load(const char *path, double cell_size, double height,
                              const CwAssetLoader *loader, GError **error);

G_END_DECLS
