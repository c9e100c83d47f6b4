/* The files that a level can be read from or exported to, listed in formats.c. Any thread may call.
 */
#pragma once

#include "base/jobs.h"
#include "document/operation.h"

typedef struct {
  double cell_size;    /* for files that don't say */
  GPtrArray *warnings; /* gets sentences, and owns them; may be NULL */
  double height;       /* of white in a height image; 0 means the usual */
} CwImportOptions;

#define CW_USUAL_IMAGE_HEIGHT 32

typedef struct {
  const char *label;
  const char *const *extensions; /* ends with NULL */
  CwLevel *(*read)(const char *path, const CwImportOptions *options, GError **error);
} CwImporter;

typedef struct {
  const char *agent; /* for a file that holds one navmesh; NULL is the default one */
  int threads;
  CwProgress *progress;
  GPtrArray *warnings; /* gets sentences, and owns them */
} CwExportOptions;

typedef struct {
  const char *label;
  const char *extension;
  bool (*write)(const CwLevel *level, const char *path, const CwExportOptions *options,
                GError **error);
} CwExporter;

/* These end with NULL. */
extern const CwImporter *const cw_importers[];
extern const CwExporter *const cw_exporters[];

/* NULL for a name with none of their extensions. */
const CwImporter *cw_importer_for(const char *path);
const CwExporter *cw_exporter_for(const char *path, GError **error);

/* Reads any file that has an importer; any other name is taken for a .cwlevel. `options` may be
 * NULL. */
CwLevel *cw_level_open(const char *path, const CwImportOptions *options, GError **error);

/* The operation that defines a model for a mesh file or a material for an image, named after it.
 * Fails if the file can't be read. */
CwValue *cw_asset_definition(const CwLevel *level, const char *path, GPtrArray *warnings,
                             GError **error);
