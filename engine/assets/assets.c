#include "assets/assets.h"

#include "assets/crop.h"
#include "base/file.h"
#include "base/json.h"
#include "base/text.h"

#include <glib/gstdio.h>
#include <pthread.h>
#include <stdatomic.h>

struct CwAsset {
  atomic_int references;
  char *path;
  CwAsset *whole; /* what it is cropped from; NULL if it is a file's all */
  CwValue *crop;
  bool opaque;
  const CwAssetLoader *loader;
  bool sealed;          /* its path names no file */
  pthread_mutex_t lock; /* guards the rest */
  CwMesh *mesh;
  CwImage *image;
  CwWave *wave;
  GBytes *bytes;
  CwScript *script;
  char *failure;
  GHashTable *stamps; /* of the files that were read: path -> their cw_file_stamp() then */
};

struct CwAssets {
  atomic_int references;
  const CwAssetLoader *loader;
  bool sealed;
  pthread_mutex_t lock;
  GHashTable *by_path;
};

CwAssets *cw_assets_new(const CwAssetLoader *loader) {
  CwAssets *assets = g_new0(CwAssets, 1);
  assets->references = 1;
  assets->loader = loader;
  pthread_mutex_init(&assets->lock, NULL);
  assets->by_path =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)cw_asset_unref);
  return assets;
}

CwAssets *cw_assets_new_sealed(const CwAssetLoader *loader) {
  CwAssets *assets = cw_assets_new(loader);
  assets->sealed = true;
  return assets;
}

const CwAssetLoader *cw_assets_loader(const CwAssets *assets) {
  return assets->loader;
}

bool cw_assets_are_sealed(const CwAssets *assets) {
  return assets->sealed;
}

void cw_assets_provide(CwAssets *assets, const char *path, const CwMesh *mesh,
                       const CwImage *image) {
  g_autoptr(CwAsset) asset = cw_assets_get(assets, path);
  pthread_mutex_lock(&asset->lock);
  if (mesh && !asset->mesh)
    asset->mesh = cw_mesh_ref(mesh);
  if (image && !asset->image)
    asset->image = cw_image_ref(image);
  pthread_mutex_unlock(&asset->lock);
}

void cw_assets_provide_bytes(CwAssets *assets, const char *path, GBytes *bytes) {
  g_autoptr(CwAsset) asset = cw_assets_get(assets, path);
  if (!asset->bytes)
    asset->bytes = g_bytes_ref(bytes);
}

CwAssets *cw_assets_ref(CwAssets *assets) {
  assets->references++;
  return assets;
}

void cw_assets_unref(CwAssets *assets) {
  if (!assets || --assets->references > 0)
    return;
  g_hash_table_unref(assets->by_path);
  pthread_mutex_destroy(&assets->lock);
  g_free(assets);
}

/* The caller holds the lock. */
static CwAsset *find_or_add(CwAssets *assets, const char *key, const char *path) {
  CwAsset *asset = g_hash_table_lookup(assets->by_path, key);
  if (!asset) {
    asset = g_new0(CwAsset, 1);
    asset->references = 1;
    asset->path = g_strdup(path);
    asset->loader = assets->loader;
    asset->sealed = assets->sealed && !g_str_has_prefix(path, CW_BUILTIN_PREFIX);
    asset->stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    pthread_mutex_init(&asset->lock, NULL);
    g_hash_table_insert(assets->by_path, g_strdup(key), asset);
  }
  return cw_asset_ref(asset);
}

CwAsset *cw_assets_get(CwAssets *assets, const char *path) {
  pthread_mutex_lock(&assets->lock);
  CwAsset *asset = find_or_add(assets, path, path);
  pthread_mutex_unlock(&assets->lock);
  return asset;
}

CwAsset *cw_assets_get_cropped(CwAssets *assets, const char *path, const CwValue *crop,
                               bool opaque) {
  if (cw_value_count(crop) == 0)
    return cw_assets_get(assets, path);
  g_autofree char *json = cw_json_format(crop, 0);
  /* No path holds this control character. */
  g_autofree char *key = g_strdup_printf("\1%d%s%s", opaque, json, path);
  pthread_mutex_lock(&assets->lock);
  CwAsset *asset = find_or_add(assets, key, path);
  if (!asset->whole) {
    asset->whole = find_or_add(assets, path, path);
    asset->crop = cw_value_ref(crop);
    asset->opaque = opaque;
  }
  pthread_mutex_unlock(&assets->lock);
  return asset;
}

static gboolean stamp_differs(void *path, void *stamp, void *unused) {
  g_autofree char *now = cw_file_stamp(path);
  return !g_str_equal(now, stamp);
}

static gboolean has_changed(void *path, void *data, void *unused) {
  CwAsset *asset = ((CwAsset *)data)->whole ? ((CwAsset *)data)->whole : data;
  /* One that is being read can wait for the next look. */
  if (pthread_mutex_trylock(&asset->lock) != 0)
    return false;
  bool changed = g_hash_table_find(asset->stamps, stamp_differs, NULL) != NULL;
  pthread_mutex_unlock(&asset->lock);
  return changed;
}

bool cw_assets_forget_changed(CwAssets *assets) {
  pthread_mutex_lock(&assets->lock);
  unsigned forgotten = g_hash_table_foreach_remove(assets->by_path, has_changed, NULL);
  pthread_mutex_unlock(&assets->lock);
  return forgotten > 0;
}

CwAsset *cw_asset_ref(CwAsset *asset) {
  asset->references++;
  return asset;
}

void cw_asset_unref(CwAsset *asset) {
  if (!asset || --asset->references > 0)
    return;
  cw_asset_unref(asset->whole);
  cw_value_unref(asset->crop);
  cw_mesh_unref(asset->mesh);
  cw_image_unref(asset->image);
  cw_wave_unref(asset->wave);
  cw_script_free(asset->script);
  g_clear_pointer(&asset->bytes, g_bytes_unref);
  g_hash_table_unref(asset->stamps);
  pthread_mutex_destroy(&asset->lock);
  g_free(asset->failure);
  g_free(asset->path);
  g_free(asset);
}

const char *cw_asset_path(const CwAsset *asset) {
  return asset->path;
}

static void note_source(CwAsset *asset, const char *path) {
  if (g_path_is_absolute(path))
    g_hash_table_insert(asset->stamps, g_strdup(path), cw_file_stamp(path));
}

/* False, with the error set, if there is nothing to try. */
static bool begin_reading(CwAsset *asset, bool from_bytes, GError **error) {
  if (asset->path[0] == '\0')
    return cw_fail(error, CW_ERROR_INVALID, _("no file is named"));
  if (!asset->loader || (asset->sealed && !from_bytes))
    return cw_fail(error, CW_ERROR_UNAVAILABLE, _("%s: this program reads no assets"), asset->path);
  if (!asset->sealed)
    note_source(asset, asset->path);
  return true;
}

static void note_failure(CwAsset *asset, const GError *error) {
  if (!asset->failure)
    asset->failure = g_strdup(error ? error->message : asset->path);
}

static CwMesh *read_mesh(CwAsset *asset) {
  g_autoptr(GError) error = NULL;
  CwMesh *mesh =
      begin_reading(asset, false, &error) ? asset->loader->load_mesh(asset->path, &error) : NULL;
  if (!mesh) {
    note_failure(asset, error);
    mesh = cw_mesh_new();
    cw_mesh_add_box(mesh, (CwBox){{-0.5, 0, -0.5}, {0.5, 1, 0.5}}, cw_color(CW_PLACEHOLDER_COLOR));
  }
  for (size_t i = 0; i < mesh->sources->len; i++)
    note_source(asset, mesh->sources->pdata[i]);
  return mesh;
}

static CwImage *read_image(CwAsset *asset) {
  g_autoptr(GError) error = NULL;
  CwImage *image =
      begin_reading(asset, false, &error) ? asset->loader->load_image(asset->path, &error) : NULL;
  if (image)
    return image;
  note_failure(asset, error);
  const unsigned side = 16;
  image = cw_image_new((int)side, (int)side);
  for (size_t i = 0; i < (size_t)side * side; i++) {
    bool dark = (i % side < side / 2) != (i / side < side / 2);
    uint32_t rgba = GUINT32_TO_BE(dark ? 0x302030ff : CW_PLACEHOLDER_COLOR);
    memcpy(image->pixels + 4 * i, &rgba, sizeof rgba);
  }
  return image;
}

static CwImage *crop_image(CwAsset *asset) {
  const CwImage *whole = cw_asset_image(asset->whole);
  asset->failure = g_strdup(cw_asset_failure(asset->whole));
  return asset->failure ? cw_image_ref(whole) : cw_image_crop(whole, asset->crop, asset->opaque);
}

static CwWave *read_wave(CwAsset *asset) {
  g_autoptr(GError) error = NULL;
  CwWave *wave = begin_reading(asset, asset->bytes != NULL, &error) && asset->loader->load_wave
                     ? asset->loader->load_wave(asset->path, asset->bytes, &error)
                     : NULL;
  if (!wave)
    note_failure(asset, error);
  return wave ? wave : cw_wave_new_placeholder();
}

static char *builtin_script_text(const char *name, GError **error) {
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (const CwBuiltinScript *script = cw_builtin_scripts; script->name; script++) {
    if (g_str_equal(script->name, name))
      return g_strdup(script->text);
    g_ptr_array_add(names, (char *)script->name);
  }
  g_autofree char *hint = cw_suggest(name, (const char *const *)names->pdata, names->len);
  return cw_fail_null(error, CW_ERROR_INVALID, _("there is no built-in script \"%s\".%s"), name,
                      hint);
}

/* A stranger's level may name any file, so only one that is meant as a script is opened. */
static char *read_script_text(CwAsset *asset, GError **error) {
  const char *path = asset->path;
  if (g_str_has_prefix(path, CW_BUILTIN_PREFIX))
    return builtin_script_text(path + strlen(CW_BUILTIN_PREFIX), error);
  if (asset->sealed && !asset->bytes)
    return cw_fail_null(error, CW_ERROR_INVALID, _("%s: the package lacks this script"), path);
  GStatBuf status = {.st_mode = S_IFREG};
  if (asset->bytes) {
    status.st_size = (off_t)g_bytes_get_size(asset->bytes);
  } else {
    note_source(asset, path);
    g_stat(path, &status);
  }
  if (!cw_path_has_extension(path, CW_SCRIPT_EXTENSION) || !S_ISREG(status.st_mode))
    return cw_fail_null(error, CW_ERROR_INVALID, _("%s: a script must be a .lua file"), path);
  if (status.st_size > CW_MAX_SCRIPT_BYTES)
    return cw_fail_null(error, CW_ERROR_LIMIT, _("%s: a script may have at most %d KiB"), path,
                        CW_MAX_SCRIPT_BYTES >> 10);
  return asset->bytes ? cw_text_decode(asset->bytes, path, NULL, error)
                      : cw_file_read_text(path, NULL, error);
}

const CwScript *cw_asset_script(CwAsset *asset) {
  pthread_mutex_lock(&asset->lock);
  if (!asset->script) {
    g_autoptr(GError) error = NULL;
    g_autofree char *text = read_script_text(asset, &error);
    asset->script = text ? cw_script_new(asset->path, text)
                         : cw_script_new_missing(asset->path, error ? error->message : asset->path);
  }
  pthread_mutex_unlock(&asset->lock);
  return asset->script;
}

const CwMesh *cw_asset_mesh(CwAsset *asset) {
  pthread_mutex_lock(&asset->lock);
  if (!asset->mesh)
    asset->mesh = read_mesh(asset);
  pthread_mutex_unlock(&asset->lock);
  return asset->mesh;
}

const CwImage *cw_asset_image(CwAsset *asset) {
  pthread_mutex_lock(&asset->lock);
  if (!asset->image)
    asset->image = asset->whole ? crop_image(asset) : read_image(asset);
  pthread_mutex_unlock(&asset->lock);
  return asset->image;
}

const CwWave *cw_asset_wave(CwAsset *asset) {
  pthread_mutex_lock(&asset->lock);
  if (!asset->wave)
    asset->wave = read_wave(asset);
  pthread_mutex_unlock(&asset->lock);
  return asset->wave;
}

GBytes *cw_asset_bytes(const CwAsset *asset) {
  return asset->bytes;
}

const char *cw_asset_failure(CwAsset *asset) {
  pthread_mutex_lock(&asset->lock);
  const char *failure = asset->failure;
  pthread_mutex_unlock(&asset->lock);
  return failure;
}
