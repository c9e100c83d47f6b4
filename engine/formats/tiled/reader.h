/* What the parts of the importer share. For this folder alone. */
#pragma once

#include "formats/tiled/layout.h"
#include "formats/tiled/project.h"
#include "world/level.h"

typedef struct {
  char *file; /* its own, or the one that it is embedded in */
  bool is_embedded;
  CwValue *source;   /* as the file has it, with the properties of its class */
  GHashTable *tiles; /* a tile's id -> its element, likewise, and with its `own` typed properties */
  uint32_t first_gid; /* 0 for one that only a template uses */
  bool is_ours;       /* its tiles stand for materials */
} CwTiledTileset;

typedef struct {
  const char *path;
  const CwTiledProject *project;
  CwTiledLayout layout;
  bool is_ours; /* Causeway wrote the map, so its objects stand exactly where they belong */
  GPtrArray *warnings;
  CwLevel *level;
  GPtrArray *tilesets; /* CwTiledTileset */
  /* The definitions so far: name -> fields. */
  CwValue *materials, *layers;
  GArray *referrers; /* CwId: the entities with fields that wait for other objects */
} CwTiledReader;

typedef struct {
  const CwTiledTileset *set;
  guint set_index;
  uint32_t id, flags;
  const CwValue *element; /* NULL unless the tileset says more of this tile */
} CwTiledTile;

/* tilesets.c */
/* Adds the tileset that an `entry` in a map or template is or names, unless it is there already. */
CwTiledTileset *cw_tiled_tileset_add(CwTiledReader *reader, const CwValue *entry, const char *owner,
                                     GError **error);
void cw_tiled_tileset_free(CwTiledTileset *set);
/* What an export needs of it, beside the materials of its tiles. */
CwValue *cw_tiled_tileset_describe(const CwTiledTileset *set);
/* `only` is the tileset of a template, whose own first GID is `first_gid`; or NULL. */
bool cw_tiled_find_tile(const CwTiledReader *reader, uint32_t gid, const CwTiledTileset *only,
                        uint32_t first_gid, CwTiledTile *tile, GError **error);
/* The orientation of a top that was `drawn` into a tile, once the tile's flags have turned it. */
uint32_t cw_tiled_orientation(const CwTiledLayout *layout, const CwTiledTile *tile, uint32_t drawn);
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

/* references.c: fills in the fields that refer to objects, once they all are entities. */
void cw_tiled_follow_references(CwTiledReader *reader);
