/* Images as plain data. They are counted references: built by one thread, then immutable and
 * readable by any. */
#pragma once

#include "base/base.h"

G_BEGIN_DECLS

typedef struct {
  int width, height;
  uint8_t *pixels; /* sRGB with straight alpha, four bytes each, top row first */
} CwImage;

/* Transparent black. */
CwImage *cw_image_new(int width, int height);
CwImage *cw_image_ref(const CwImage *image);
void cw_image_unref(CwImage *image);
/* Whether any pixel has less than half alpha. */
bool cw_image_has_holes(const CwImage *image);
/* Unless its sampler says otherwise, a small image is magnified with hard edges. */
static inline bool cw_image_is_pixel_art(const CwImage *image) {
  return MAX(image->width, image->height) <= 64;
}

/* Every piece of a kit brings the same texture, so those from files are pooled for as long as
 * anything holds them. `digest` names a file's bytes. */

/* A new reference, or NULL. */
CwImage *cw_image_pool_find(const char *digest);
/* Takes the image over, and returns the pool's one with the same pixels. `digest` may be NULL. */
CwImage *cw_image_pool_add(CwImage *image, const char *digest);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwImage, cw_image_unref)

G_END_DECLS
