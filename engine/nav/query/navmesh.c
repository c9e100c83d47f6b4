#include "nav/query/navmesh.h"

#include "nav/bake/zones.h"
#include "nav/query/graph.h"
#include "nav/query/islands.h"
#include "nav/query/links.h"
#include "nav/query/path_memory.h"
#include "world/device.h"

#include <string.h>

static bool door_is_closed(const CwBake *bake, uint64_t key) {
  return key && cw_part_starts_shut(cw_marker_of_key(bake, key).part);
}

static void set_flags(CwNavmesh *navmesh, CwTileSlot *slot) {
  for (int i = 0; i < slot->data.header->polygon_count; i++) {
    CwPolygon polygon = cw_graph_polygon(navmesh, slot->ref + (uint32_t)i);
    polygon.data->flags = navmesh->areas.items[cw_tile_polygon_area(polygon.data)].flags;
    cw_polygon_set_state(polygon, door_is_closed(navmesh->bake, cw_polygon_door(polygon))
                                      ? CW_POLYGON_CLOSED_DOOR
                                      : CW_POLYGON_OPEN);
  }
}

/* Replaces whatever is at `at`. Takes `links` over; it and `tile` may be NULL. */
static bool install(CwNavmesh *navmesh, CwCell at, const CwTile *tile, GArray *links) {
  g_autoptr(GArray) owned = links;
  CwTileSlot *slot = cw_graph_slot_at(navmesh, at);
  if (slot)
    cw_graph_remove(navmesh, slot);
  if (!tile || !tile->data)
    return true;
  g_autoptr(GBytes) bytes =
      links ? cw_detour_tile_new(tile->at, &tile->polygons, tile->labels, &navmesh->agent,
                                 &g_array_index(links, CwDetourLink, 0), links->len)
            : g_bytes_ref(tile->data);
  slot = bytes ? cw_graph_add(navmesh, bytes, 0) : NULL;
  if (!slot)
    return false;
  slot->tile = tile;
  slot->links = g_steal_pointer(&owned);
  set_flags(navmesh, slot);
  return true;
}

typedef struct {
  CwNavmesh *navmesh;
  bool fits;
} Swap;

static void swap_tile(uint64_t key, const void *before, const void *after, void *data) {
  Swap *swap = data;
  swap->fits = swap->fits && install(swap->navmesh, cw_cell_of_key(key), after, NULL);
}

static bool same_links(const GArray *a, const GArray *b) {
  return a && b ? a->len == b->len && memcmp(a->data, b->data, a->len * sizeof(CwDetourLink)) == 0
                : a == b;
}

static void swap_links(uint64_t key, const void *before, const void *after, void *data) {
  Swap *swap = data;
  CwCell at = cw_cell_of_key(key);
  const CwTileSlot *slot = cw_graph_slot_at(swap->navmesh, at);
  if (swap->fits && slot && !same_links(slot->links, after))
    swap->fits =
        install(swap->navmesh, at, slot->tile, after ? g_array_ref((GArray *)after) : NULL);
}

/* Links are fitted to the ground, so they go in once all of that is there. */
static bool swap_in(CwNavmesh *navmesh, const CwTree *old_tiles) {
  Swap swap = {navmesh, .fits = true};
  cw_links_part_far(navmesh);
  cw_tree_compare(old_tiles, &navmesh->bake->tiles, swap_tile, &swap);
  CwTree old_links = navmesh->tile_links;
  navmesh->tile_links = cw_links_fit(navmesh);
  cw_tree_compare(&old_links, &navmesh->tile_links, swap_links, &swap);
  cw_tree_clear(&old_links);
  if (swap.fits)
    cw_links_verify(navmesh);
  return swap.fits;
}

typedef struct {
  size_t tiles;
  int most_polygons;
} Census;

static void count_tile(uint64_t key, const void *value, void *data) {
  const CwTile *tile = value;
  Census *census = data;
  census->tiles += tile->data != NULL;
  census->most_polygons = MAX(census->most_polygons, tile->polygons.polygon_count);
}

static bool rebuild(CwNavmesh *navmesh, GError **error) {
  const CwTree none = {0};
  Census census = {0};
  cw_tree_each(&navmesh->bake->tiles, 0, UINT64_MAX, count_tile, &census);
  CwTileLattice lattice = cw_graph_lattice(cw_agent_tile_width(&navmesh->agent), census.tiles);
  cw_graph_reset(navmesh, &lattice);
  if (swap_in(navmesh, &none))
    return true;
  lattice = cw_graph_lattice(lattice.tile_width, 0);
  cw_graph_reset(navmesh, &lattice);
  g_clear_pointer(&navmesh->bake, cw_bake_unref);
  return cw_fail(error, CW_ERROR_LIMIT,
                 _("The navmesh has %zu tiles of up to %d polygons, and with its links that is "
                   "more than Detour's %d bits can number. "
                   "Raise the tile or the voxel of agent \"%s\"."),
                 census.tiles, census.most_polygons, CW_REFERENCE_BITS, navmesh->agent.name);
}

static void clear_view(CwNavmesh *view) {
  for (int i = 0; i < view->lattice.max_tiles; i++)
    g_free(view->slots[i].table);
  g_free(view->slots);
  g_free(view->view_states);
  cw_graph_forget(view);
}

void cw_navmesh_free(CwNavmesh *navmesh) {
  if (navmesh->view_states) {
    clear_view(navmesh);
  } else {
    cw_graph_clear(navmesh);
    g_clear_pointer(&navmesh->bake, cw_bake_unref);
  }
  g_clear_pointer(&navmesh->path_memory, cw_path_memory_free);
  g_free(navmesh);
}

static bool sets_flags(const CwEntityType *type) {
  return cw_type_is_zone(type) || cw_type_is_link(type);
}

static bool flags_may_differ(const CwBake *before, const CwBake *after) {
  return !cw_level_same_where(before->level, after->level, sets_flags) ||
         before->level->catalog != after->level->catalog || after->agent.prune;
}

bool cw_navmesh_sync(CwNavmesh *navmesh, const CwBake *bake, GError **error) {
  if (navmesh->bake == bake)
    return true;
  g_autoptr(CwBake) before = navmesh->bake;
  bool same_lattice = before && cw_agent_bakes_like(&before->agent, &bake->agent) &&
                      cw_distance(before->origin, bake->origin) == 0;
  navmesh->bake = cw_bake_ref(bake);
  navmesh->agent = bake->agent;
  navmesh->areas = bake->areas;
  navmesh->origin = bake->origin;
  cw_graph_forget(navmesh);
  if (!(same_lattice && swap_in(navmesh, &before->tiles)) && !rebuild(navmesh, error))
    return false;
  for (int i = 0; before && flags_may_differ(before, bake) && i < navmesh->lattice.max_tiles; i++)
    if (navmesh->slots[i].ref)
      set_flags(navmesh, &navmesh->slots[i]);
  if (bake->agent.prune)
    cw_islands_prune(navmesh);
  return true;
}

CwNavmesh *cw_navmesh_new(const CwBake *bake, GError **error) {
  g_autoptr(CwNavmesh) navmesh = g_new0(CwNavmesh, 1);
  return cw_navmesh_sync(navmesh, bake, error) ? g_steal_pointer(&navmesh) : NULL;
}

CwNavmesh *cw_navmesh_bake(const CwLevel *level, const char *agent, const CwBakeOptions *options,
                           GError **error) {
  g_autoptr(CwBake) bake = cw_bake_new(level, agent, options, error);
  return bake ? cw_navmesh_new(bake, error) : NULL;
}

const CwBake *cw_navmesh_source(const CwNavmesh *navmesh) {
  return navmesh->bake;
}
const CwAgent *cw_navmesh_agent(const CwNavmesh *navmesh) {
  return &navmesh->agent;
}
const CwAreas *cw_navmesh_areas(const CwNavmesh *navmesh) {
  return &navmesh->areas;
}

void cw_navmesh_speak_of(CwNavmesh *navmesh, const char *npc) {
  navmesh->walker = g_intern_string(npc);
}

CwNavmeshStats cw_navmesh_stats(CwNavmesh *navmesh) {
  CwNavmeshStats stats = {.islands = cw_islands_count(navmesh), .bounds = cw_box_empty()};
  for (CwPolygon polygon = {0}; cw_graph_next(navmesh, &polygon);) {
    stats.tiles += polygon.index == 0;
    if (cw_polygon_state(polygon) == CW_POLYGON_PRUNED)
      continue;
    if (cw_polygon_is_link(polygon)) {
      stats.links++;
      continue;
    }
    stats.polygons++;
    stats.area += cw_polygon_area(navmesh, polygon);
    for (int i = 0; i < polygon.data->corner_count; i++)
      stats.bounds = cw_box_add(stats.bounds, cw_polygon_corner(navmesh, polygon, i));
  }
  return stats;
}
