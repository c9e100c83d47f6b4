#include "nav/query/tile_set.h"

#include "base/layout.h"
#include "nav/query/graph.h"
#include "nav/query/links.h"

static void clear_tile(void *tile) {
  g_bytes_unref(((CwStoredTile *)tile)->bytes);
}

CwTileSet *cw_tile_set_new(void) {
  CwTileSet *set = g_new0(CwTileSet, 1);
  set->tiles = g_array_new(FALSE, FALSE, sizeof(CwStoredTile));
  set->doors = g_array_new(FALSE, FALSE, sizeof(CwDoorPolygon));
  set->links = g_array_new(FALSE, FALSE, sizeof(CwLinkPolygon));
  set->agent.name = g_intern_static_string(CW_DEFAULT_AGENT);
  g_array_set_clear_func(set->tiles, clear_tile);
  cw_areas_init(&set->areas);
  return set;
}

void cw_tile_set_free(CwTileSet *set) {
  g_array_unref(set->tiles);
  g_array_unref(set->doors);
  g_array_unref(set->links);
  g_free(set);
}

static int compare_slots(const void *one, const void *other) {
  const CwTileHeader *a = (*(CwTileSlot *const *)one)->data.header,
                     *b = (*(CwTileSlot *const *)other)->data.header;
  if (a->z != b->z)
    return a->z - b->z;
  return a->x != b->x ? a->x - b->x : (a->layer > b->layer) - (a->layer < b->layer);
}

static uint16_t stored_flags(CwPolygon polygon) {
  return cw_polygon_state(polygon) == CW_POLYGON_OPEN ? polygon.data->flags & ~CW_FLAG_DISABLED : 0;
}

static GBytes *stored_bytes(const CwNavmesh *navmesh, const CwTileSlot *slot) {
  size_t size = g_bytes_get_size(slot->pristine);
  void *bytes = g_memdup2(g_bytes_get_data(slot->pristine, NULL), size);
  CwTileData data = cw_tile_data_open(bytes);
  for (int i = 0; i < data.header->polygon_count; i++)
    data.polygons[i].flags = stored_flags(cw_graph_polygon(navmesh, slot->ref + (uint32_t)i));
  return g_bytes_new_take(bytes, size);
}

GBytes *cw_navmesh_tile(const CwNavmesh *navmesh, CwCell at) {
  const CwTileSlot *slot = cw_graph_slot_at(navmesh, at);
  return slot ? stored_bytes(navmesh, slot) : NULL;
}

CwTree cw_navmesh_tile_versions(const CwNavmesh *navmesh) {
  CwTree versions = {.free_value = g_free};
  for (const CwTileSlot *slot = navmesh->slots; slot < navmesh->slots + navmesh->lattice.max_tiles;
       slot++) {
    if (!slot->ref)
      continue;
    uint64_t version =
        cw_hash_bits(slot->tile->serial, slot->links ? g_bytes_hash(slot->pristine) : 0);
    for (int i = 0; i < slot->data.header->polygon_count; i++)
      version =
          cw_hash_bits(version, stored_flags(cw_graph_polygon(navmesh, slot->ref + (uint32_t)i)));
    cw_tree_set(&versions, cw_cell_key(slot->tile->at), g_memdup2(&version, sizeof version));
  }
  return versions;
}

static void store_tile(const CwNavmesh *navmesh, const CwTileSlot *slot, CwPolygonRef ref,
                       CwTileSet *set) {
  for (int i = 0; i < slot->data.header->polygon_count; i++) {
    CwPolygon polygon = cw_graph_polygon(navmesh, slot->ref + (uint32_t)i);
    CwDoorPolygon door = {cw_polygon_door(polygon), ref + (uint32_t)i};
    if (door.door && cw_polygon_state(polygon) != CW_POLYGON_PRUNED)
      g_array_append_val(set->doors, door);
    CwLinkLabel link = cw_polygon_link(polygon);
    if (link.key)
      g_array_append_vals(set->links, &(CwLinkPolygon){link.key, link.kind, ref + (uint32_t)i}, 1);
  }
  CwStoredTile tile = {ref, stored_bytes(navmesh, slot)};
  g_array_append_val(set->tiles, tile);
}

CwTileSet *cw_navmesh_to_tile_set(const CwNavmesh *navmesh) {
  g_autoptr(GPtrArray) slots = g_ptr_array_new();
  for (int i = 0; i < navmesh->lattice.max_tiles; i++)
    if (navmesh->slots[i].ref)
      g_ptr_array_add(slots, &navmesh->slots[i]);
  g_ptr_array_sort(slots, compare_slots);

  CwTileSet *set = cw_tile_set_new();
  set->lattice =
      navmesh->bake ? cw_graph_lattice(navmesh->lattice.tile_width, slots->len) : navmesh->lattice;
  set->origin = navmesh->origin;
  set->agent = navmesh->agent;
  set->areas = navmesh->areas;
  /* The bit above the tile's number is a salt of 1; loaders stop at a reference of 0. */
  for (guint i = 0; i < slots->len; i++)
    store_tile(navmesh, slots->pdata[i],
               ((uint32_t)set->lattice.max_tiles + i) << cw_bits_for(set->lattice.max_polygons),
               set);
  return set;
}

static bool add_stored_tile(CwNavmesh *navmesh, const CwStoredTile *tile, guint number,
                            GError **error) {
  CwTileSlot *slot = cw_graph_add(navmesh, tile->bytes, tile->ref);
  if (!slot || slot->ref != tile->ref)
    return cw_fail(
        error, CW_ERROR_INVALID,
        _("tile %u has the place or the number of another, or more polygons than the file allows"),
        number);
  for (int i = 0; i < slot->data.header->polygon_count; i++) {
    CwPolygon polygon = cw_graph_polygon(navmesh, slot->ref + (uint32_t)i);
    if (!polygon.data->flags || polygon.data->flags & CW_FLAG_DISABLED)
      cw_polygon_set_state(polygon, CW_POLYGON_PRUNED);
  }
  navmesh->agent.radius = slot->data.header->radius;
  navmesh->agent.height = slot->data.header->height;
  /* A tile's climb is only for joining seams, so the sidecar's comes first. */
  if (!(navmesh->agent.climb > 0))
    navmesh->agent.climb = slot->data.header->climb;
  return true;
}

static bool has_polygon(const CwNavmesh *navmesh, CwPolygonRef ref) {
  const CwTileSlot *slot =
      &navmesh->slots[(ref >> navmesh->polygon_bits) % (uint32_t)navmesh->lattice.max_tiles];
  return slot->ref && ref - slot->ref < (uint32_t)slot->data.header->polygon_count;
}

static void mark_link(CwNavmesh *navmesh, CwLinkPolygon link) {
  if (!has_polygon(navmesh, link.polygon) ||
      !cw_polygon_is_link(cw_graph_polygon(navmesh, link.polygon)))
    return;
  cw_polygon_set_link(navmesh, cw_graph_polygon(navmesh, link.polygon),
                      (CwLinkLabel){link.key, link.kind});
  if (link.kind > CW_LINK_JUMP)
    cw_links_join_far(navmesh, link.polygon);
}

static void mark_door(CwNavmesh *navmesh, CwDoorPolygon door) {
  if (!has_polygon(navmesh, door.polygon))
    return;
  CwPolygon polygon = cw_graph_polygon(navmesh, door.polygon);
  CwTileSlot *slot = polygon.slot;
  if (!slot->doors)
    slot->doors = g_new0(uint64_t, slot->data.header->polygon_count);
  slot->doors[polygon.index] = door.door;
  if (cw_polygon_state(polygon) == CW_POLYGON_PRUNED)
    cw_polygon_set_state(polygon, CW_POLYGON_CLOSED_DOOR);
}

CwNavmesh *cw_navmesh_from_tile_set(const CwTileSet *set, GError **error) {
  g_autoptr(CwNavmesh) navmesh = g_new0(CwNavmesh, 1);
  navmesh->agent = set->agent;
  navmesh->areas = set->areas;
  navmesh->origin = set->origin;
  /* References are laid out as if both counts were powers of two. */
  CwTileLattice lattice = set->lattice;
  lattice.max_tiles = 1 << cw_bits_for(lattice.max_tiles);
  lattice.max_polygons = 1 << cw_bits_for(lattice.max_polygons);
  cw_graph_reset(navmesh, &lattice);
  for (guint i = 0; i < set->tiles->len; i++)
    if (!add_stored_tile(navmesh, &g_array_index(set->tiles, CwStoredTile, i), i + 1, error))
      return NULL;
  for (guint i = 0; i < set->doors->len; i++)
    mark_door(navmesh, g_array_index(set->doors, CwDoorPolygon, i));
  for (guint i = 0; i < set->links->len; i++)
    mark_link(navmesh, g_array_index(set->links, CwLinkPolygon, i));
  return g_steal_pointer(&navmesh);
}
