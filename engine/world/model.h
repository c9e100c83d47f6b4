/* Making and sharing the CwModel of a definition. For catalogs and entities. */
#pragma once

#include "world/catalog.h"

G_BEGIN_DECLS

/* `values` has every field. */
CwModel *cw_model_new(const char *name, const CwValue *values, CwAsset *asset);
CwModel *cw_model_ref(const CwModel *model);
void cw_model_unref(CwModel *model);

G_END_DECLS
