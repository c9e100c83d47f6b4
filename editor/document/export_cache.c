#include "document/export_cache.h"

struct CwExportCache {
  GMutex lock;
  CwChecker *checker;
  CwPackageCache *package;
};

CwExportCache *cw_export_cache_new(void) {
  CwExportCache *cache = g_atomic_rc_box_new0(CwExportCache);
  g_mutex_init(&cache->lock);
  cache->checker = cw_checker_new();
  cache->package = cw_package_cache_new();
  return cache;
}

CwExportCache *cw_export_cache_ref(CwExportCache *cache) {
  return g_atomic_rc_box_acquire(cache);
}

static void clear_cache(void *data) {
  CwExportCache *cache = data;
  g_mutex_clear(&cache->lock);
  cw_checker_free(cache->checker);
  cw_package_cache_free(cache->package);
}

void cw_export_cache_unref(CwExportCache *cache) {
  g_atomic_rc_box_release_full(cache, clear_cache);
}

GPtrArray *cw_export_check(CwExportCache *cache, const CwLevel *level, CwCheckOptions options,
                           GError **error) {
  g_mutex_lock(&cache->lock);
  GPtrArray *problems = cw_checker_run(cache->checker, level, &options, error);
  g_ptr_array_unref(cache->package->bakes);
  cache->package->bakes = cw_checker_bakes(cache->checker);
  g_mutex_unlock(&cache->lock);
  return problems;
}

GBytes *cw_export_pack(CwExportCache *cache, const CwLevel *level, CwPackageOptions options,
                       GError **error) {
  g_mutex_lock(&cache->lock);
  options.cache = cache->package;
  GBytes *bytes = cw_package_format(level, &options, error);
  g_mutex_unlock(&cache->lock);
  return bytes;
}
