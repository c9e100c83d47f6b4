/* Images to and from PNG, JPEG and whatever else gdk-pixbuf reads. Any thread may call. */
#pragma once

#include "assets/mesh.h"

G_BEGIN_DECLS

/* The image is pooled, so it must not be changed. */
CwImage *cw_image_load(const char *path, GError **error);
/* The same for bytes at hand; `name` stands for the file in errors. */
CwImage *cw_image_decode(GBytes *bytes, const char *name, GError **error);

/* These write PNG. */
GBytes *cw_image_encode(const CwImage *image, GError **error);
bool cw_image_save(const CwImage *image, const char *path, GError **error);
/* Into a folder that it makes if need be; returns the path. The name is made from the contents, so
 * it holds no user's text and replaces nothing else. */
char *cw_image_save_in(const CwImage *image, const char *folder, GError **error);

G_END_DECLS
