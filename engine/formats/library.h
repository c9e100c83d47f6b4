/* .cwlib: definitions as JSON. In memory a library is a map: kind -> name -> fields. */
#pragma once

#include "world/level.h"

G_BEGIN_DECLS

/* The library under every level. Borrowed; any thread may call. */
const CwValue *cw_library_builtin(void);

CwValue *cw_library_load(const char *path, GError **error);
bool cw_library_save(const CwValue *library, const char *path, GError **error);

/* An item for a level's `libraries`. A file that can't be read gives one that says why. */
CwValue *cw_library_link(const char *path);

/* Reads again the libraries and assets whose files have changed. True if there were any. */
bool cw_level_reload_changed(CwLevel *level);

G_END_DECLS
