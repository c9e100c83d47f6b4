/* What the parts of the importer share. For this folder alone. */
#pragma once

#include "formats/tiled/layout.h"
#include "world/level.h"

typedef struct {
  char *file;         /* its own, or NULL if it is embedded */
  char *folder;       /* where its images' paths start */
  CwValue *source;    /* as the file has it */
  GHashTable *tiles;  /* a tile's id -> its element in `source` */
  uint32_t first_gid; /* 0 for one that only a template uses */
  bool is_ours;       /* its tiles stand for materials */
} CwTileset;

typedef struct {
  const char *path;
  char *folder;
  CwTiledLayout layout;
  bool is_ours; /* Causeway wrote the map, so its objects stand exactly where they belong */
  GPtrArray *warnings;
  CwLevel *level;
  GPtrArray *tilesets; /* CwTileset */
  /* The definitions so far: name -> fields. */
  CwValue *materials, *layers;
} CwTiledReader;

typedef struct {
  const CwTileset *set;
  guint set_index;
  uint32_t id, flags;
  const CwValue *element; /* NULL unless the tileset says more of this tile */
} CwTiledTile;

/* tilesets.c */
/* Adds the tileset that a map's or template's `entry` is or names, unless it is there already. */
CwTileset *cw_tileset_add(CwTiledReader *reader, const CwValue *entry, const char *folder,
                          GError **error);
void cw_tileset_free(CwTileset *set);
/* What an export needs of it, beside the materials of its tiles. */
CwValue *cw_tileset_describe(const CwTileset *set);
/* `only` is the tileset of a template, whose own first GID is `first_gid`; or NULL. */
bool cw_tiled_find_tile(const CwTiledReader *reader, uint32_t gid, const CwTileset *only,
                        uint32_t first_gid, CwTiledTile *tile, GError **error);
/* The built-in material that a property names; 0, with a warning if it is misspelt, for none. */
GQuark cw_tiled_named_material(const CwTiledReader *reader, const CwValue *properties,
                               const char *key);
/* The fields of a material that shows the tile. Also tells if much of a cell shows through it. */
CwValue *cw_tiled_material(const CwTiledReader *reader, const CwTiledTile *tile, bool *is_sparse);
/* Defines it under a free name, which it returns, and takes `material` over. */
GQuark cw_tiled_define_material(CwTiledReader *reader, const CwTiledTile *tile, CwValue *material);

/* objects_read.c */
/* Makes entities of an object layer, once the terrain is there. `layer` holds what its groups gave
 * it, and `name` is that of the level's layer. */
bool cw_tiled_read_objects(CwTiledReader *reader, const CwValue *layer, const char *name,
                           GError **error);
/* The height of the highest top over a point, or 0. */
double cw_tiled_ground(const CwLevel *level, CwVec3 point);
