/* Bringing many meshes and images in at once. Any thread may call. */
#pragma once

#include "document/formats.h"

/* The mesh files among these files and folders, and the images that are given outright. */
GPtrArray *cw_kit_files(const char *const *sources);
/* What the kit is called: its folder's name. */
char *cw_kit_name(const char *const *sources);

typedef struct {
  const char *const *sources;
  const char *library;     /* the absolute path of the one that gets them, or NULL for the level */
  CwImportOptions options; /* a scale of 0 leaves a model that is there already as it is */
  CwProgress *progress;
} CwKitRequest;

/* A map with the list of `operations` that define it all, and lists of the `models`, as {name,
 * triangles, clips}, and of the names of `materials` and new `tilesets`. A file that can't be read
 * is a warning, unless none can. */
CwValue *cw_kit_read(const CwLevel *level, const CwKitRequest *request, GError **error);
