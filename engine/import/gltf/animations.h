/* Reads glTF's animations into the mesh's skeleton. */
#pragma once

#include "import/gltf/document.h"

G_BEGIN_DECLS

/* `nodes` gives the skeleton's index for each of the file's nodes, or -1. A clip that can't be read
 * is a warning, since the shape is still of use. */
void cw_gltf_read_animations(CwGltfDocument *document, const int *nodes);

G_END_DECLS
