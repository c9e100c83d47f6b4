/* Cuts a material's texture out of a larger image, such as a tileset. A crop is the map that
 * docs/formats/library.md describes. Any thread may call. */
#pragma once

#include "assets/mesh.h"
#include "base/value.h"

G_BEGIN_DECLS

/* Whatever `crop` holds, the result is an image. Clear pixels take the mean colour of the others,
 * so that no dark fringe shows, and with `opaque` they are filled. */
CwImage *cw_image_crop(const CwImage *whole, const CwValue *crop, bool opaque);

G_END_DECLS
