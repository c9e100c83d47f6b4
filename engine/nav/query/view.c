#include "nav/query/view.h"

#include "nav/query/islands.h"

void cw_navmesh_share(CwNavmesh *navmesh) {
  cw_islands_count(navmesh);
}

/* What is filtered out counts as pruned. Detour's own flags are shared, so they stay. */
static void apply_filter(CwNavmesh *view, const CwNavFilter *filter) {
  for (size_t i = 0; i < G_N_ELEMENTS(filter->costs); i++)
    if (filter->costs[i] > 0 && isfinite(filter->costs[i]))
      view->areas.items[i].cost = filter->costs[i];
  for (CwPolygon polygon = {0}; cw_graph_next(view, &polygon);) {
    uint8_t *state = &polygon.slot->states[polygon.index];
    if (filter->opens_doors && *state == CW_POLYGON_CLOSED_DOOR)
      *state = CW_POLYGON_OPEN;
    if (isinf(filter->costs[cw_tile_polygon_area(polygon.data)]) ||
        (cw_polygon_is_link(polygon) && filter->avoided_links >> cw_polygon_link(polygon).kind & 1))
      *state = CW_POLYGON_PRUNED;
  }
  view->numbered = false;
  cw_graph_number(view);
}

CwNavmesh *cw_navmesh_view(const CwNavmesh *shared, const CwNavFilter *filter, CwNavmesh *earlier) {
  CwNavmesh *view = g_memdup2(shared, sizeof *shared);
  view->path_memory = earlier ? g_steal_pointer(&earlier->path_memory) : NULL;
  g_clear_pointer(&earlier, cw_navmesh_free);
  view->inspected = (CwTileStages){0};
  view->islands = g_memdup2(shared->islands, (shared->polygon_count + 1) * sizeof(uint32_t));
  view->slots = g_memdup2(shared->slots, shared->lattice.max_tiles * sizeof(CwTileSlot));
  view->view_states = g_malloc(shared->polygon_count + 1);
  for (CwTileSlot *slot = view->slots; slot < view->slots + view->lattice.max_tiles; slot++) {
    slot->table = NULL;
    if (slot->ref)
      slot->states = memcpy(view->view_states + slot->first_polygon, slot->states,
                            (size_t)slot->data.header->polygon_count);
  }
  if (filter)
    apply_filter(view, filter);
  return view;
}
