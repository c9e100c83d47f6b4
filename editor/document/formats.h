/* The files that a level can be read from or exported to, listed in formats.c. Any thread may call.
 */
#pragma once

#include "base/jobs.h"
#include "edit/operation.h"

/* Zero means the usual, for each. */
typedef struct {
  double cell_size;
  GPtrArray *warnings; /* gets sentences, and owns them; may be NULL */
  double height;       /* of white in a height image */
  double layer_height; /* between the layers of a Tiled map */
  double scale;        /* the metres in one of a mesh's units */
  bool z_is_up;
} CwImportOptions;

/* The same options as fields, for flags and forms; and the options that their values give. */
extern const CwField cw_import_fields[];
CwImportOptions cw_import_options(const CwValue *values, GPtrArray *warnings);

typedef struct {
  const char *label;
  const char *const *extensions; /* ends with NULL */
  CwLevel *(*read)(const char *path, const CwImportOptions *options, GError **error);
  const char *const *options; /* the import fields that count, ending with NULL; or NULL */
} CwImporter;

typedef struct {
  const char *agent; /* for a file that holds one navmesh; NULL is the default one */
  int threads;
  CwProgress *progress;
  GPtrArray *warnings;         /* gets sentences, and owns them */
  CwValue *contents;           /* see CwPackageOptions; may be NULL */
  bool is_checked;             /* the user has seen the level's problems */
  GTree *shared;               /* see CwPackageOptions; may be NULL */
  struct CwExportCache *cache; /* may be NULL */
} CwExportOptions;

typedef struct {
  const char *label;
  const char *extension;
  bool (*write)(const CwLevel *level, const char *path, const CwExportOptions *options,
                GError **error);
  bool takes_agent;
  const char *preset; /* tells it from the first with this extension */
} CwExporter;

/* These end with NULL. */
extern const CwImporter *const cw_importers[];
extern const CwExporter *const cw_exporters[];

/* NULL for a name with none of their extensions. */
const CwImporter *cw_importer_for(const char *path);
/* `preset` may be NULL. */
const CwExporter *cw_exporter_for(const char *path, const char *preset, GError **error);

/* Reads any file that has an importer; any other name is taken for a .cwlevel. `options` may be
 * NULL. */
CwLevel *cw_level_open(const char *path, const CwImportOptions *options, GError **error);

/* What the definition for a mesh or an image is called. */
char *cw_asset_name(const char *path);
