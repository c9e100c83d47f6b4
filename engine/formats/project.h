/* A project: a folder with a project.cwproject that says which files in it are levels and
 * libraries, and how they are exported. See docs/formats/project.md. Any thread may call. */
#pragma once

#include "world/level.h"

G_BEGIN_DECLS

#define CW_PROJECT_FILE "project.cwproject"

extern const CwField cw_project_fields[];

typedef struct {
  char *folder;
  CwValue *own, *values; /* the fields that are set, and every field */
  bool has_file;         /* a plain folder stands for a project of just the levels in it */
} CwProject;

/* Whether the path is that of a folder or of a project's file. */
bool cw_path_is_project(const char *path);
CwProject *cw_project_open(const char *path, GError **error);
/* The same, but the folder need not be there until it is saved. */
CwProject *cw_project_open_or_begin(const char *path, GError **error);
/* The nearest folder, from this one up, that has a project's file; or NULL. */
char *cw_project_folder_of(const char *folder);
void cw_project_free(CwProject *project);

/* Lays `changes` over its fields, where null takes one back to its default, and writes its file. */
bool cw_project_save(CwProject *project, const CwValue *changes, GError **error);

/* Its name, or else its folder's. */
char *cw_project_title(const CwProject *project);
/* Absolute paths. */
GPtrArray *cw_project_levels(const CwProject *project);
GPtrArray *cw_project_libraries(const CwProject *project);

/* Links those of its project's libraries that a level in the file `path` lacks, under its own. A
 * project's file that can't be read is a warning. */
void cw_level_join_project(CwLevel *level, const char *path, GPtrArray *warnings);
/* cw_level_load(), and then that. */
CwLevel *cw_level_load_in_project(const char *path, const CwAssetLoader *loader,
                                  GPtrArray *warnings, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwProject, cw_project_free)

G_END_DECLS
