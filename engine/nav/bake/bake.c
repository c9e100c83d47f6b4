#include "nav/bake/bake.h"

#include <stdatomic.h>

/* Counted by hand, because ThreadSanitizer can't see how GLib's boxes synchronise. */
typedef struct {
  CwBake bake;
  atomic_int references;
} CountedBake;

CwBake *cw_bake_alloc(void) {
  CountedBake *counted = g_new0(CountedBake, 1);
  atomic_init(&counted->references, 1);
  return &counted->bake;
}

CwBake *cw_bake_ref(const CwBake *bake) {
  atomic_fetch_add(&((CountedBake *)bake)->references, 1);
  return (CwBake *)bake;
}

void cw_bake_unref(CwBake *bake) {
  if (atomic_fetch_sub(&((CountedBake *)bake)->references, 1) > 1)
    return;
  g_array_unref(bake->zones);
  cw_tree_clear(&bake->tiles);
  cw_tree_clear(&bake->shapes);
  cw_level_free(bake->level);
  g_free(bake);
}

CwCell cw_bake_tile_at(const CwBake *bake, CwVec3 point) {
  CwVec3 tiles = cw_subtract(point, bake->origin);
  double width = cw_agent_tile_width(&bake->agent), x = floor(tiles.x / width),
         z = floor(tiles.z / width);
  return (CwCell){(int)CLAMP(x, -1e9, 1e9), (int)CLAMP(z, -1e9, 1e9)};
}

CwBox cw_bake_tile_bounds(const CwBake *bake, CwCell tile) {
  double width = cw_agent_tile_width(&bake->agent);
  CwVec3 low = cw_add(bake->origin, cw_vec3(tile.x * width, 0, tile.z * width));
  return (CwBox){low, cw_add(low, cw_vec3(width, 0, width))};
}
