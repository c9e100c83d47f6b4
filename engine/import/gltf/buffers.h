/* The bytes behind a glTF document: files, data URIs, and views that meshoptimizer has packed. Each
 * is read when first wanted, and is borrowed from the document. NULL follows a fault. */
#pragma once

#include "import/gltf/document.h"

G_BEGIN_DECLS

/* `item` is a buffer or an image. */
GBytes *cw_gltf_uri_bytes(CwGltfDocument *document, const CwValue *item);
GBytes *cw_gltf_view_bytes(CwGltfDocument *document, const CwValue *view);

G_END_DECLS
