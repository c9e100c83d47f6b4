#include "nav/query/graph.h"

#define MAX_POLYGON_BITS 16
#define ON_MESH_ACROSS 2.0
#define UNDERFOOT 0.01
#define NO_SIDE 0xff

static void clear_slot(CwTileSlot *slot) {
  g_clear_pointer(&slot->pristine, g_bytes_unref);
  g_clear_pointer(&slot->links, g_array_unref);
  g_free(slot->states);
  g_free(slot->table);
  g_free(slot->doors);
  g_free(slot->link_labels);
  *slot = (CwTileSlot){0};
}

void cw_graph_forget(CwNavmesh *navmesh) {
  navmesh->numbered = false;
  navmesh->revision++;
  cw_tile_stages_clear(&navmesh->inspected);
  g_clear_pointer(&navmesh->islands, g_free);
}

void cw_graph_clear(CwNavmesh *navmesh) {
  for (int i = 0; i < navmesh->lattice.max_tiles; i++)
    clear_slot(&navmesh->slots[i]);
  g_clear_pointer(&navmesh->slots, g_free);
  g_clear_pointer(&navmesh->detour, cw_detour_free);
  g_clear_pointer(&navmesh->links, g_array_unref);
  g_clear_pointer(&navmesh->far_joins, g_array_unref);
  g_clear_pointer(&navmesh->teleporter_ends, g_array_unref);
  cw_tree_clear(&navmesh->tile_links);
  cw_graph_forget(navmesh);
}

void cw_graph_reset(CwNavmesh *navmesh, const CwTileLattice *lattice) {
  cw_graph_clear(navmesh);
  navmesh->lattice = *lattice;
  navmesh->polygon_bits = cw_bits_for(lattice->max_polygons);
  navmesh->detour = cw_detour_new(lattice, navmesh->origin);
  navmesh->slots = g_new0(CwTileSlot, lattice->max_tiles);
  navmesh->teleporter_ends = g_array_new(FALSE, FALSE, sizeof(CwVec3));
}

CwTileLattice cw_graph_lattice(double tile_width, size_t tile_count) {
  int tile_bits = MIN(cw_bits_for(tile_count), CW_REFERENCE_BITS);
  int polygon_bits = MIN(CW_REFERENCE_BITS - tile_bits, MAX_POLYGON_BITS);
  return (CwTileLattice){
      {0, 0, 0}, (float)tile_width, (float)tile_width, 1 << tile_bits, 1 << polygon_bits};
}

static CwTileSlot *slot_of(const CwNavmesh *navmesh, CwPolygonRef ref) {
  return &navmesh->slots[ref >> navmesh->polygon_bits & (uint32_t)(navmesh->lattice.max_tiles - 1)];
}

CwTileSlot *cw_graph_add(CwNavmesh *navmesh, GBytes *bytes, CwPolygonRef wanted) {
  CwTileData data;
  CwPolygonRef ref = cw_detour_add_tile(navmesh->detour, bytes, wanted, &data);
  if (!ref)
    return NULL;
  CwTileSlot *slot = slot_of(navmesh, ref);
  *slot = (CwTileSlot){ref, data, g_bytes_ref(bytes),
                       .states = g_new0(uint8_t, data.header->polygon_count)};
  for (int i = 0; i < data.header->polygon_count; i++)
    slot->areas |= (uint64_t)1 << cw_tile_polygon_area(&data.polygons[i]);
  cw_graph_forget(navmesh);
  return slot;
}

void cw_graph_remove(CwNavmesh *navmesh, CwTileSlot *slot) {
  cw_detour_remove_tile(navmesh->detour, slot->ref);
  clear_slot(slot);
  cw_graph_forget(navmesh);
}

CwTileSlot *cw_graph_slot_at(const CwNavmesh *navmesh, CwCell at) {
  CwPolygonRef ref = cw_detour_tile_at(navmesh->detour, at);
  return ref ? slot_of(navmesh, ref) : NULL;
}

void cw_graph_number(CwNavmesh *navmesh) {
  if (navmesh->numbered)
    return;
  uint64_t areas = 0;
  navmesh->polygon_count = 0;
  for (CwTileSlot *slot = navmesh->slots; slot < navmesh->slots + navmesh->lattice.max_tiles;
       slot++) {
    if (!slot->ref)
      continue;
    slot->first_polygon = navmesh->polygon_count;

    navmesh->polygon_count += (uint32_t)slot->data.header->polygon_count;

    areas |= slot->areas;
  }
  navmesh->cheapest = INFINITY;
  for (size_t i = 0; i < G_N_ELEMENTS(navmesh->areas.items); i++)
    if (areas >> i & 1)
      navmesh->cheapest = MIN(navmesh->cheapest, navmesh->areas.items[i].cost);
  navmesh->numbered = true;
}

bool cw_graph_next(const CwNavmesh *navmesh, CwPolygon *polygon) {
  if (polygon->slot && (int)polygon->index + 1 < polygon->slot->data.header->polygon_count) {
    *polygon = cw_graph_polygon(navmesh, polygon->ref + 1);
    return true;
  }
  for (CwTileSlot *slot = polygon->slot ? polygon->slot + 1 : navmesh->slots;
       slot < navmesh->slots + navmesh->lattice.max_tiles; slot++)
    if (slot->ref) {
      *polygon = cw_graph_polygon(navmesh, slot->ref);
      return true;
    }
  return false;
}

void cw_polygon_set_state(CwPolygon polygon, CwPolygonState state) {
  unsigned flags = polygon.data->flags & ~CW_FLAG_DISABLED;
  polygon.data->flags = (uint16_t)(state == CW_POLYGON_OPEN ? flags : flags | CW_FLAG_DISABLED);
  polygon.slot->states[polygon.index] = (uint8_t)state;
}

uint64_t cw_polygon_door(CwPolygon polygon) {
  if (polygon.slot->doors)
    return polygon.slot->doors[polygon.index];
  if (cw_polygon_is_link(polygon))
    return cw_polygon_link(polygon).door;
  return polygon.slot->tile ? polygon.slot->tile->labels[polygon.index].door : 0;
}

void cw_polygon_set_link(CwNavmesh *navmesh, CwPolygon polygon, CwLinkLabel label) {
  if (!polygon.slot->link_labels)
    polygon.slot->link_labels = g_new0(CwLinkLabel, polygon.slot->data.header->polygon_count);
  polygon.slot->link_labels[polygon.index] = label;
  for (int end = 0; label.kind == CW_LINK_TELEPORTER && end < 2; end++) {
    CwVec3 at = cw_polygon_corner(navmesh, polygon, end);
    g_array_append_val(navmesh->teleporter_ends, at);
  }
}

double cw_polygon_area(const CwNavmesh *navmesh, CwPolygon polygon) {
  CwVec3 first = cw_polygon_corner(navmesh, polygon, 0);
  double twice = 0;
  for (int i = 2; i < polygon.data->corner_count; i++)
    twice += cw_cross(cw_subtract(cw_polygon_corner(navmesh, polygon, i - 1), first),
                      cw_subtract(cw_polygon_corner(navmesh, polygon, i), first))
                 .y;
  return fabs(twice) / 2;
}

CwVec3 cw_polygon_centre(const CwNavmesh *navmesh, CwPolygon polygon) {
  CwVec3 sum = {0};
  for (int i = 0; i < polygon.data->corner_count; i++)
    sum = cw_add(sum, cw_polygon_corner(navmesh, polygon, i));
  return cw_scale(sum, 1.0 / polygon.data->corner_count);
}

/* The end at which a link's polygon meets a ground polygon. */
static CwVec3 link_end_on(const CwNavmesh *navmesh, CwPolygon link, CwPolygonRef ground) {
  CW_EACH_PORTAL (portal, link) {
    if (portal->to == ground)
      return cw_polygon_corner(navmesh, link, portal->edge);
  }
  return cw_polygon_corner(navmesh, link, 0);
}

void cw_portal_ends(const CwNavmesh *navmesh, CwPolygon from, const CwTilePortal *portal,
                    CwVec3 ends[2]) {
  CwPolygon to = cw_graph_polygon(navmesh, portal->to);
  if (cw_polygon_is_link(from) || cw_polygon_is_link(to)) {
    ends[0] = ends[1] = cw_polygon_is_link(from) ? cw_polygon_corner(navmesh, from, portal->edge)
                                                 : link_end_on(navmesh, to, from.ref);
    return;
  }
  CwVec3 a = cw_polygon_corner(navmesh, from, portal->edge),
         b = cw_polygon_corner(navmesh, from, portal->edge + 1);
  bool whole = portal->side == NO_SIDE;
  ends[0] = whole ? a : cw_mix(a, b, portal->from_fraction / 255.0);
  ends[1] = whole ? b : cw_mix(a, b, portal->to_fraction / 255.0);
}

CwWaypoint cw_graph_nearest(CwNavmesh *navmesh, CwVec3 point, double across, double upright,
                            CwPolygonState worst) {
  CwWaypoint best = {point, 0};
  if (!(cw_length(point) <= 2 * CW_MAX_COORDINATE))
    return best;
  g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(CwPolygonRef));
  CwVec3 reach = {across, upright, across};
  cw_detour_find_polygons(navmesh->detour, (CwBox){cw_subtract(point, reach), cw_add(point, reach)},
                          candidates);
  double best_distance = INFINITY;
  for (guint i = 0; i < candidates->len; i++) {
    CwPolygon polygon = cw_graph_polygon(navmesh, g_array_index(candidates, CwPolygonRef, i));
    if (cw_polygon_state(polygon) > worst || cw_polygon_is_link(polygon))
      continue;
    CwVec3 nearest = cw_detour_nearest_point(navmesh->detour, polygon.ref, point);
    double sideways = cw_distance_across(point, nearest), rise = fabs(nearest.y - point.y);
    /* The mesh only roughly follows the ground, so less than a step in height counts for little. */
    double distance = hypot(sideways, MAX(rise - navmesh->agent.climb, rise / 1024));
    if (sideways <= across && rise <= upright && distance < best_distance) {
      best = (CwWaypoint){nearest, polygon.ref};
      best_distance = distance;
    }
  }
  return best;
}

CwWaypoint cw_graph_locate(CwNavmesh *navmesh, CwVec3 point, CwPolygonState worst) {
  /* Most points are right on the mesh, and then few polygons need a look. */
  CwWaypoint below = cw_graph_nearest(navmesh, point, UNDERFOOT,
                                      MIN(navmesh->agent.climb, navmesh->agent.height), worst);
  return below.polygon
             ? below
             : cw_graph_nearest(navmesh, point, ON_MESH_ACROSS, navmesh->agent.height, worst);
}
