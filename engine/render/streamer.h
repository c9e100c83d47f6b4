/* Decides which tiles of a generated world to have, and has workers make them, nearest first. The
 * tiles form a quadtree, and a coarse one stands in until all its finer ones are there. The work
 * depends on the view, never on the size of the world. It needs no OpenGL; one thread uses each. */
#pragma once

#include "present/camera.h"
#include "render/lod_tile.h"

G_BEGIN_DECLS

#define CW_STREAMING_BYTES ((size_t)256 << 20)

typedef struct CwStreamer CwStreamer;

typedef struct {
  CwCell name;
  CwShowing showing;
} CwTileNews;

typedef struct {
  size_t tiles, bytes; /* that are loaded */
  size_t pending;
  size_t loads; /* ever */
} CwStreamerUse;

/* Keeps the chunk meshes within `budget` bytes, by giving up distant detail. `ready`, which may be
 * NULL, is called on a worker whenever there is a chunk mesh to take. */
CwStreamer *cw_streamer_new(size_t budget, void (*ready)(void *data), void *data);
void cw_streamer_free(CwStreamer *streamer);

/* A frame calls these three in turn. The level's terrain must have a source. */
void cw_streamer_sync(CwStreamer *streamer, const CwLevel *level, const CwCamera *camera);
/* The next finished chunk mesh, which the caller owns, or NULL. With `wait`, NULL means that all is
 * there. */
CwChunkMesh *cw_streamer_take(CwStreamer *streamer, bool wait, CwCell *name);
/* A CwTileNews for each tile that is new, or is to be shown otherwise than before. */
GArray *cw_streamer_arrange(CwStreamer *streamer);

CwStreamerUse cw_streamer_use(const CwStreamer *streamer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwStreamer, cw_streamer_free)

G_END_DECLS
