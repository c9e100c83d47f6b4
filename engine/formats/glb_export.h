/* A level as binary glTF 2.0, for other engines and for modelling programs; see
 * docs/interchange.md. Any thread may call. */
#pragma once

#include "nav/query/navmesh.h"

G_BEGIN_DECLS

/* All may be zero. */
typedef struct {
  const CwNavmesh *navmesh;
  bool for_godot; /* adds collision shapes, and names nodes as Godot's importer wants them */
  CwProgress *progress;
  GPtrArray *warnings; /* gets a sentence for each thing that is left out */
} CwGlbOptions;

bool cw_glb_export(const CwLevel *level, const char *path, const CwGlbOptions *options,
                   GError **error);

G_END_DECLS
