/* Tiled's files as value trees. XML is translated to and from the shape of Tiled's JSON, so that
 * all else knows one form. For this folder alone. */
#pragma once

#include "base/value.h"
#include "world/grid.h"

#define CW_TILE_FLIP_ACROSS 0x80000000U
#define CW_TILE_FLIP_DOWN 0x40000000U
#define CW_TILE_FLIP_DIAGONAL 0x20000000U /* on hexes, a turn of 60 degrees */
#define CW_TILE_TURN_120 0x10000000U
#define CW_TILE_FLAGS 0xf0000000U

/* A list that ends with NULL. */
#define CW_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* A map, tileset, template or project, in XML or JSON. What comes from XML also has its `line`. */
CwValue *cw_tiled_document_load(const char *path, GError **error);
/* Of a map with embedded tilesets, whose cells are lists. */
GString *cw_tmx_format(const CwValue *map);

/* `place` is the column and row. */
typedef bool (*CwTileVisit)(CwCell place, uint32_t gid, void *data, GError **error);
/* Decodes a tile layer, and visits the cells that aren't empty. */
bool cw_tiled_each_tile(const CwValue *layer, CwTileVisit visit, void *data, GError **error);

const char *cw_tiled_class(const CwValue *element);
/* `usual` where the element has no such number. */
double cw_tiled_number(const CwValue *element, const char *key, double usual);
/* The same, brought within what an int holds. */
int cw_tiled_integer(const CwValue *element, const char *key, int usual);
/* A new map with those of the keys, which end with NULL, that the element has. */
CwValue *cw_tiled_pick(const CwValue *element, const char *const *keys);
/* A map that may be changed, whatever a file had in its place. */
CwValue *cw_tiled_copy(const CwValue *element);
/* Warns of the keys that are neither `known` nor common to all elements, as a later Tiled adds. */
void cw_tiled_warn_of_unknown(GPtrArray *warnings, const CwValue *element, const char *tag,
                              const char *const *known);
