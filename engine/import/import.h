/* Reads meshes and images for a level's assets: the built-in art, OBJ with its MTL, glTF, GLB, FBX,
 * STL and PLY, and every kind of image that gdk-pixbuf knows. Any thread may call. */
#pragma once

#include "assets/assets.h"

G_BEGIN_DECLS

extern const CwAssetLoader cw_import_loader;

/* These go by the extension. */
bool cw_import_is_mesh_file(const char *path);
bool cw_import_is_image_file(const char *path);

G_END_DECLS
