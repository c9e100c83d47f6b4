/* What the files behind causeway/causeway.h share. */
#pragma once

#include "formats/package.h"
#include "nav/query/path.h"

#include <causeway/causeway.h>

struct CausewayMap {
  CwPackage *package;
  GHashTable *entries, *meshes; /* those that were asked for, by name */
  CwPath *found;
  CausewayPath path;
  CausewayHit hit;
};

/* Keeps the message for causeway_error(), frees the error, and returns NULL. */
void *cw_api_fail(GError *error);

/* Of a value in `meshes`. */
void cw_api_mesh_free(void *data);

static inline CausewayPoint cw_api_point(CwVec3 point) {
  return (CausewayPoint){point.x, point.y, point.z};
}
