#include "nav/query/links.h"

#include "nav/query/graph.h"

/* Enough to keep a float off the edge of its polygon, and so off the seam between two tiles. */
#define INSET 0.01

const GArray *cw_navmesh_links(const CwNavmesh *navmesh) {
  return navmesh->links;
}

/* People put a link's end on the very brink, from which the mesh keeps its distance. */
static const CwTileSlot *fit_end(CwNavmesh *navmesh, CwVec3 *end) {
  const CwAgent *agent = &navmesh->agent;
  double reach = (agent->voxels.radius + 2 + agent->edge_error) * agent->voxel + 0.5;
  CwWaypoint nearest = cw_graph_nearest(navmesh, *end, reach, MAX(agent->climb, agent->height / 2),
                                        CW_POLYGON_PRUNED);
  if (!nearest.polygon)
    return NULL;
  CwPolygon polygon = cw_graph_polygon(navmesh, nearest.polygon);
  CwVec3 centre = cw_polygon_centre(navmesh, polygon);
  *end = cw_mix(nearest.at, centre, INSET / MAX(cw_distance(nearest.at, centre), INSET));
  return polygon.slot;
}

static void add_to_tile(CwTree *tiles, CwCell at, const CwDetourLink *link) {
  GArray *links = (GArray *)cw_tree_get(tiles, cw_cell_key(at));
  if (!links) {
    links = g_array_new(FALSE, FALSE, sizeof *link);
    cw_tree_set(tiles, cw_cell_key(at), links);
  }
  g_array_append_vals(links, link, 1);
}

static void store_end(const CwNavmesh *navmesh, CwVec3 end, float stored[3]) {
  CwVec3 local = cw_subtract(end, navmesh->origin);
  stored[0] = (float)local.x;
  stored[1] = (float)local.y;
  stored[2] = (float)local.z;
}

static CwLinkState fit_link(CwNavmesh *navmesh, CwLink *link, CwTree *tiles) {
  int area = cw_areas_find(&navmesh->areas,
                           g_quark_try_string(cw_part_text(link->marker.part, CW_KEY_AREA)));
  if (!navmesh->areas.items[area].walkable)
    return CW_LINK_UNUSED;
  const CwTileSlot *start = fit_end(navmesh, &link->ends[0]),
                   *end = fit_end(navmesh, &link->ends[1]);
  if (!start || !end)
    return start ? CW_LINK_END_OFF_MESH : CW_LINK_START_OFF_MESH;
  CwCell from = start->tile->at, to = end->tile->at;
  if (abs(from.x - to.x) > 1 || abs(from.z - to.z) > 1)
    return CW_LINK_TOO_LONG;
  CwDetourLink stored = {
      .id = link->marker.entity->id, .area = (uint16_t)area, .two_way = link->two_way};
  store_end(navmesh, link->ends[0], stored.ends[0]);
  store_end(navmesh, link->ends[1], stored.ends[1]);
  add_to_tile(tiles, from, &stored);
  /* The far tile must set a portal aside for it. */
  if (start != end)
    add_to_tile(tiles, to, &stored);
  return CW_LINK_WORKING;
}

CwTree cw_links_fit(CwNavmesh *navmesh) {
  CwTree tiles = {.free_value = (GDestroyNotify)g_array_unref};
  g_autoptr(GArray) markers = cw_markers_find(navmesh->bake, &cw_link_type);
  g_clear_pointer(&navmesh->links, g_array_unref);
  navmesh->links = g_array_new(FALSE, FALSE, sizeof(CwLink));
  for (guint i = 0; i < markers->len; i++) {
    CwPartRef marker = g_array_index(markers, CwPartRef, i);
    CwLink link = {marker, .ends = {cw_part_at(marker), cw_marker_to(marker)},
                   .two_way = cw_part_bool(marker.part, CW_KEY_TWO_WAY)};
    link.state = fit_link(navmesh, &link, &tiles);
    g_array_append_val(navmesh->links, link);
  }
  return tiles;
}

static CwLinkState state_in_detour(const CwNavmesh *navmesh, const CwLink *link) {
  const CwTileSlot *slot = cw_graph_slot_at(navmesh, cw_bake_tile_at(navmesh->bake, link->ends[0]));
  bool joined[2] = {false, false};
  float end[3];
  store_end(navmesh, link->ends[1], end);
  for (int i = 0; slot && i < slot->data.header->link_count; i++) {
    const CwTileLink *stored = &slot->data.links[i];
    if (stored->user_id != link->marker.entity->id || stored->ends[1][0] != end[0] ||
        stored->ends[1][2] != end[2])
      continue;
    CwPolygon polygon = cw_graph_polygon(navmesh, slot->ref + stored->polygon);
    CW_EACH_PORTAL (portal, polygon) {
      joined[portal->edge & 1] = true;
    }
  }
  if (!joined[0])
    return CW_LINK_START_OFF_MESH;
  return joined[1] ? CW_LINK_WORKING : CW_LINK_END_OFF_MESH;
}

void cw_links_verify(CwNavmesh *navmesh) {
  for (guint i = 0; i < navmesh->links->len; i++) {
    CwLink *link = &g_array_index(navmesh->links, CwLink, i);
    if (link->state == CW_LINK_WORKING)
      link->state = state_in_detour(navmesh, link);
  }
}
