/* What checking and packing a level keep from one export to the next. A counted reference; any
 * thread may call, and they take turns. */
#pragma once

#include "document/checks/checker.h"
#include "formats/package.h"

typedef struct CwExportCache CwExportCache;

CwExportCache *cw_export_cache_new(void);
CwExportCache *cw_export_cache_ref(CwExportCache *cache);
void cw_export_cache_unref(CwExportCache *cache);

/* cw_checker_run() and cw_package_format(), which builds on the checker's bakes. */
GPtrArray *cw_export_check(CwExportCache *cache, const CwLevel *level, CwCheckOptions options,
                           GError **error);
GBytes *cw_export_pack(CwExportCache *cache, const CwLevel *level, CwPackageOptions options,
                       GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwExportCache, cw_export_cache_unref)
