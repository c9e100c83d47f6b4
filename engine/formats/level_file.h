/* .cwlevel: a level as XML. Errors name the file, the line and the cause. Any thread may call. */
#pragma once

#include "world/level.h"

G_BEGIN_DECLS

#define CW_LEVEL_VERSION 2
/* Of the root. It needs no new version: Causeway 0.1 keeps it among the settings. */
#define CW_LAST_ID_ATTRIBUTE "last_entity_id"

/* An empty level over the built-in library. */
CwLevel *cw_level_create(CwGrid grid, const CwAssetLoader *loader);

/* A file with git's conflict markers is merged, which the second says in `warnings`. */
CwLevel *cw_level_load(const char *path, const CwAssetLoader *loader, GError **error);
CwLevel *cw_level_load_marked(const char *path, const CwAssetLoader *loader, GPtrArray *warnings,
                              GError **error);
/* For another version of the file at `path`. */
CwLevel *cw_level_parse_as(GBytes *bytes, const char *name, const char *path, CwAssets *assets,
                           GError **error);
/* The same for bytes at hand. Relative paths start from `folder`; `name` stands for the file. */
CwLevel *cw_level_parse(GBytes *bytes, const char *name, const char *folder,
                        const CwAssetLoader *loader, GError **error);

/* For a level in a package, which has the assets that it is given and no libraries. */
CwLevel *cw_level_parse_sealed(GBytes *bytes, const char *name, const char *folder,
                               CwAssets *assets, GError **error);

/* The bytes of the level as a file in `folder`. */
GBytes *cw_level_format(const CwLevel *level, const char *folder);
bool cw_level_save(const CwLevel *level, const char *path, GError **error);

G_END_DECLS
