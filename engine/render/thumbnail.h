/* Pictures of single definitions, on a clear background. */
#pragma once

#include "render/renderer.h"

G_BEGIN_DECLS

typedef struct {
  const char *kind; /* material, model, prefab or entity_type */
  const char *name;
  int side;    /* in pixels */
  double turn; /* degrees round from the usual view */
  bool show_collision;
} CwThumbnail;

/* Draws a definition that `level` can use. The renderer is best kept for thumbnails, since it
 * forgets whatever level it last drew. */
CwImage *cw_thumbnail_draw(CwRenderer *renderer, const CwLevel *level, const CwThumbnail *thumbnail,
                           GError **error);

G_END_DECLS
