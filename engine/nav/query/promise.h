/* A promise is a path pinned in the level, with what must stay true of it. */
#pragma once

#include "nav/bake/markers.h"
#include "nav/query/path.h"

G_BEGIN_DECLS

/* `path` runs between the promise's ends. One that there is no way needs its start on the mesh, or
 * it would hold for the wrong reason. */
static inline bool cw_promise_is_kept(CwPartRef promise, const CwPath *path) {
  double within = cw_part_number(promise.part, CW_KEY_WITHIN);
  if (!cw_part_bool(promise.part, CW_KEY_REACHABLE))
    return path->start_on_mesh && path->status != CW_PATH_REACHED;
  return path->status == CW_PATH_REACHED && (within == 0 || path->length <= within);
}

G_END_DECLS
