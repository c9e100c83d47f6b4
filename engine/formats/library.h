/* .cwlib: definitions as JSON. In memory a library is a map: kind -> name -> fields. */
#pragma once

#include "world/level.h"

G_BEGIN_DECLS

/* The library under every level. Borrowed; any thread may call. */
const CwValue *cw_library_builtin(void);

/* One with git's conflict markers is merged. */
CwValue *cw_library_load(const char *path, GError **error);
/* An empty level with the library as its own definitions, for merging and comparing. `name` stands
 * for the text in errors, and relative paths start beside `path`. */
CwLevel *cw_library_parse_level(const char *text, const char *name, const char *path,
                                GError **error);
/* As a file in `folder`, with no comments. */
char *cw_library_format(const CwValue *library, const char *folder);
bool cw_library_save(const CwValue *library, const char *path, GError **error);

/* A link is an item in a level's `libraries`: {path, definitions}, with a `failure` if the file
 * couldn't be read. Changes to a library wait under `pending` until the level is saved, so that
 * they can be undone and lose nothing that others wrote meanwhile. */
CwValue *cw_library_link(const char *path);

/* NULL if the level doesn't use that library. */
const CwValue *cw_level_find_library(const CwLevel *level, const char *path);
/* Adds or replaces a link; NULL removes it. */
void cw_level_put_library(CwLevel *level, const char *path, const CwValue *link);
/* Replaces one definition in a library that the level uses; NULL removes it. */
void cw_level_define_in_library(CwLevel *level, const char *path, const char *kind,
                                const char *name, const CwValue *values);
/* The path of the library that has the last word on a definition; NULL if none does. */
const char *cw_level_library_of(const CwLevel *level, const char *kind, const char *name);
/* The fields that are set there, or in the level; NULL for a definition that is only built in. */
const CwValue *cw_level_own_definition(const CwLevel *level, const char *kind, const char *name);

/* Writes the pending changes. cw_level_save() does this. */
bool cw_level_save_libraries(const CwLevel *level, GError **error);
/* Makes the pending changes the level's own definitions instead. */
void cw_level_adopt_pending(CwLevel *level);

/* Reads again the libraries and assets whose files have changed. True if there were any. */
bool cw_level_reload_changed(CwLevel *level);

G_END_DECLS
