/* A promise is a path pinned in the level, with what must stay true of it. */
#pragma once

#include "nav/markers.h"
#include "nav/path.h"

G_BEGIN_DECLS

/* `path` runs between the promise's ends. One that there is no way needs its start on the mesh, or
 * it would hold for the wrong reason. */
static inline bool cw_promise_is_kept(CwMarker promise, const CwPath *path) {
  double within = cw_value_number(cw_part_get(promise.part, "within"));
  if (!cw_value_bool(cw_part_get(promise.part, "reachable")))
    return path->start_on_mesh && path->status != CW_PATH_REACHED;
  return path->status == CW_PATH_REACHED && (within == 0 || path->length <= within);
}

G_END_DECLS
