/* Work on every level of a project, as they are in their files. Any thread may call. */
#pragma once

#include "document/formats.h"
#include "formats/project.h"

/* As cw_level_find_uses(), with each item's file under `map`. `except` is a level's file, or NULL.
 * A level that can't be read is a warning. */
CwValue *cw_project_find_uses(const CwProject *project, const char *except, const char *kind,
                              const char *name, GPtrArray *warnings);
/* The same for the project that a folder is in; an empty list if there is none. */
CwValue *cw_find_uses_elsewhere(const char *folder, const char *except, const char *kind,
                                const char *name, GPtrArray *warnings);

/* Writes them all as the project's settings say, or none. `folder` replaces the project's own,
 * unless it is NULL. Returns a list of {map, file}. */
CwValue *cw_project_export(const CwProject *project, const char *folder,
                           const CwExportOptions *options, GError **error);

/* Where that puts a level's file. `format` is its extension, without the dot. */
char *cw_project_export_path(const CwProject *project, const char *folder, const char *level,
                             const char *format);

/* Adds a sentence for each problem of each level. Fails only by being cancelled. */
bool cw_project_check(const CwProject *project, CwProgress *progress, GPtrArray *sentences,
                      GError **error);
