/* What the parts of the exporter share. For this folder alone. */
#pragma once

#include "formats/tiled/layout.h"
#include "world/level.h"

/* palette.c: the tilesets of an export. They are those that the level was imported with, and one
 * more with a tile for each other kind of span. */
typedef struct CwPalette CwPalette;

CwPalette *cw_palette_new(const CwLevel *level, const CwTiledLayout *layout, const char *path);
void cw_palette_free(CwPalette *palette);
/* The GID that a material was imported from; 0 if there is none. */
uint32_t cw_palette_original(const CwPalette *palette, GQuark material);
/* The GID of a tile that tells all of a flat span. */
uint32_t cw_palette_describe(CwPalette *palette, const CwSpan *span);
/* Gives the map its tilesets, and writes the images that are new. */
bool cw_palette_finish(CwPalette *palette, CwValue *map, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwPalette, cw_palette_free)

/* objects_write.c: adds each entity to its layer among `layers`, which gains those that it lacks.
 */
void cw_tiled_write_objects(const CwLevel *level, const CwTiledLayout *layout,
                            const CwPalette *palette, GPtrArray *layers, GPtrArray *warnings);

/* write.c */
CwValue *cw_tiled_layer_new(const char *type, const char *name);
