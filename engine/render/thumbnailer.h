/* Keeps thumbnails, and draws them on a thread with an OpenGL context of its own. One is drawn
 * again only when its definition, or something that it uses, has changed. Main thread only. */
#pragma once

#include "render/thumbnail.h"

G_BEGIN_DECLS

typedef struct CwThumbnailer CwThumbnailer;

/* `ready` is called from the default main context when there are new pictures. */
CwThumbnailer *cw_thumbnailer_new(void (*ready)(void *data), void *data);
void cw_thumbnailer_free(CwThumbnailer *thumbnailer);

/* The latest picture of that definition at that size, borrowed until control returns to the main
 * loop. NULL at first, and where there is no OpenGL. If it is out of date another is drawn, before
 * all others if it is `urgent`; ask again after `ready`. */
const CwImage *cw_thumbnailer_get(CwThumbnailer *thumbnailer, const CwLevel *level,
                                  const CwThumbnail *thumbnail, bool urgent);
/* How many are still to be drawn. */
size_t cw_thumbnailer_pending(const CwThumbnailer *thumbnailer);

G_END_DECLS
