/* .cwmap: all that a game needs of a level, in one archive; see docs/formats/package.md. The same
 * level gives the same bytes. Any thread may call. */
#pragma once

#include "formats/package_cache.h"
#include "nav/query/navmesh.h"

G_BEGIN_DECLS

#define CW_PACKAGE_FORMAT "causeway-package"
#define CW_PACKAGE_VERSION 2 /* of one that shares its assets; any other is of version 1 */
#define CW_SHARED_EXTENSION ".cwassets"
#define CW_SHARED_ARCHIVE "assets" CW_SHARED_EXTENSION
#define CW_PACKAGE_MANIFEST "manifest.json"

/* All may be zero. */
typedef struct {
  int threads; /* 0 is one for each processor */
  CwProgress *progress;
  GPtrArray *warnings; /* gets a new string for each asset that is packed as a placeholder */
  CwValue *contents;   /* a list, which gets {kind, label, files, bytes} for each kind of entry */
  GTree
      *shared; /* from cw_archive_entries_new(); gets the assets, for CW_SHARED_ARCHIVE beside it */
  CwPackageCache *cache;
} CwPackageOptions;

/* These bake a navmesh for each agent and size of NPC. `options` may be NULL. */
GBytes *cw_package_format(const CwLevel *level, const CwPackageOptions *options, GError **error);
bool cw_package_save(const CwLevel *level, const char *path, const CwPackageOptions *options,
                     GError **error);

typedef struct CwPackageReader CwPackageReader;

typedef struct {
  CwLevel *level;          /* its assets come from the package, and it reads no other file */
  GPtrArray *navmeshes;    /* CwNavmesh, the default agent's first */
  guint agent_count;       /* those after so many are for NPC types with a size of their own */
  CwPackageReader *reader; /* private */
} CwPackage;

/* Trusts nothing in the file. `loader` makes the built-in art that the level didn't use, such as
 * the editor's markers, and may be NULL. */
CwPackage *cw_package_load(const char *path, const CwAssetLoader *loader, GError **error);
/* The same without the art: it reads only the level, the scene, the navmeshes and the shapes of the
 * models that collide, and can give no entry afterwards. */
CwPackage *cw_package_load_bare(const char *path, const CwAssetLoader *loader, GError **error);
/* cw_package_load() for one in memory, which `name` stands for. It may share no assets. */
CwPackage *cw_package_parse(GBytes *bytes, const char *name, const CwAssetLoader *loader,
                            GError **error);
void cw_package_free(CwPackage *package);

/* These read further entries, so one thread calls them. The scene is borrowed. */
const CwValue *cw_package_scene(CwPackage *package, GError **error);
GBytes *cw_package_entry(CwPackage *package, const char *entry, GError **error);
CwMesh *cw_package_mesh(CwPackage *package, const char *entry, GError **error);

/* Borrows an agent's navmesh, or takes it out of the package. `agent` may be NULL for the default
 * one. */
CwNavmesh *cw_package_navmesh(const CwPackage *package, const char *agent, GError **error);
CwNavmesh *cw_package_take_navmesh(CwPackage *package, const char *agent, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwPackage, cw_package_free)

G_END_DECLS
