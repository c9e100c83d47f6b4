/* Meshes, images, clips and scripts by path, each read once, when it is first wanted. Any thread
 * may call.
 */
#pragma once

#include "assets/mesh.h"
#include "assets/wave.h"
#include "schema/fields.h"
#include "script/script.h"

G_BEGIN_DECLS

/* What is missing shows in a colour that no one would choose. */
#define CW_PLACEHOLDER_COLOR 0xe838c8ffU

/* The world reads no files itself, so that a game can leave the readers out. */
typedef struct {
  CwMesh *(*load_mesh)(const char *path, GError **error);
  CwImage *(*load_image)(const char *path, GError **error);
  /* `bytes` stand in for the file, unless they are NULL. */
  CwWave *(*load_wave)(const char *path, GBytes *bytes, GError **error);
} CwAssetLoader;

typedef struct CwAssets CwAssets;
/* One reading of one file: what it gives never changes, so its address can key a cache. */
typedef struct CwAsset CwAsset;

/* With a NULL loader every asset is missing. */
CwAssets *cw_assets_new(const CwAssetLoader *loader);
/* For a package: no file is ever read, and the loader makes only the built-in art. */
CwAssets *cw_assets_new_sealed(const CwAssetLoader *loader);
const CwAssetLoader *cw_assets_loader(const CwAssets *assets);
bool cw_assets_are_sealed(const CwAssets *assets);
/* Says what a path gives, before it is first wanted. Either may be NULL. */
void cw_assets_provide(CwAssets *assets, const char *path, const CwMesh *mesh,
                       const CwImage *image);
/* The same for the file of a clip or a script, which is decoded when it is first wanted. */
void cw_assets_provide_bytes(CwAssets *assets, const char *path, GBytes *bytes);
CwAssets *cw_assets_ref(CwAssets *assets);
void cw_assets_unref(CwAssets *assets);

/* A new reference. */
CwAsset *cw_assets_get(CwAssets *assets, const char *path);
/* The same for a part of an image; see crop.h. With no crop it is the whole. */
CwAsset *cw_assets_get_cropped(CwAssets *assets, const char *path, const CwValue *crop,
                               bool opaque);
/* Forgets the assets whose files changed since they were read. True if there were any. */
bool cw_assets_forget_changed(CwAssets *assets);

CwAsset *cw_asset_ref(CwAsset *asset);
void cw_asset_unref(CwAsset *asset);
const char *cw_asset_path(const CwAsset *asset);
/* Never NULL: what can't be read gives a placeholder. */
const CwMesh *cw_asset_mesh(CwAsset *asset);
const CwImage *cw_asset_image(CwAsset *asset);
const CwWave *cw_asset_wave(CwAsset *asset);
/* It needs no loader. One that can't be read says so itself. */
const CwScript *cw_asset_script(CwAsset *asset);
/* Those that were provided, or NULL. */
GBytes *cw_asset_bytes(const CwAsset *asset);
/* Why a call above gave a placeholder, or NULL. */
const char *cw_asset_failure(CwAsset *asset);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwAssets, cw_assets_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwAsset, cw_asset_unref)

G_END_DECLS
