/* Pictures of single definitions, on a clear background; pale particles get the sky. */
#pragma once

#include "render/renderer.h"

G_BEGIN_DECLS

typedef struct {
  const char *kind; /* one that cw_thumbnail_can_show() */
  const char *name;
  int side;    /* in pixels */
  double turn; /* degrees round from the usual view */
  bool show_collision;
  double plan_width; /* unless 0, it is seen from above, with its pivot amid so many metres */
  const char *clip;  /* of a model, shown at `time`; interned, or NULL for its idle one */
  double time;
} CwThumbnail;

/* Draws a definition that `level` can use. The renderer is best kept for thumbnails, since it
 * forgets whatever level it last drew. */
CwImage *cw_thumbnail_draw(CwRenderer *renderer, const CwLevel *level, const CwThumbnail *thumbnail,
                           GError **error);

bool cw_thumbnail_can_show(const char *kind);
/* Whether it looks the same under two catalogs. */
bool cw_thumbnail_is_same(const CwThumbnail *thumbnail, const CwCatalog *a, const CwCatalog *b);

G_END_DECLS
