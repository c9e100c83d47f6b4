/* Pictures of single definitions, on a clear background; pale particles get the sky. */
#pragma once

#include "render/renderer.h"

G_BEGIN_DECLS

typedef struct {
  const char *kind; /* material, model, prefab, entity_type or emitter */
  const char *name;
  int side;    /* in pixels */
  double turn; /* degrees round from the usual view */
  bool show_collision;
} CwThumbnail;

/* Draws a definition that `level` can use. The renderer is best kept for thumbnails, since it
 * forgets whatever level it last drew. */
CwImage *cw_thumbnail_draw(CwRenderer *renderer, const CwLevel *level, const CwThumbnail *thumbnail,
                           GError **error);

bool cw_thumbnail_can_show(const char *kind);
/* Whether it looks the same under two catalogs. */
bool cw_thumbnail_is_same(const CwThumbnail *thumbnail, const CwCatalog *a, const CwCatalog *b);

G_END_DECLS
