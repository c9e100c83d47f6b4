#include "nav/query/links.h"

#include "nav/bake/zones.h"
#include "nav/query/graph.h"
#include "world/device.h"

/* Enough to keep a float off the edge of its polygon, and so off the seam between two tiles. */
#define INSET 0.01

const GArray *cw_navmesh_links(const CwNavmesh *navmesh) {
  return navmesh->links;
}

/* People put a link's end on the very brink, from which the mesh keeps its distance. */
static const CwTileSlot *fit_end(CwNavmesh *navmesh, CwVec3 *end, double width) {
  const CwAgent *agent = &navmesh->agent;
  double reach = (agent->voxels.radius + 2 + agent->edge_error) * agent->voxel + 0.5 + width / 2;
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

/* Whether a body `height` tall meets the part's box on its way, if it clears `hop` metres. */
static bool passes_through(const CwPart *part, CwVec3 from, CwVec3 to, double height, double hop) {
  CwTransform inward = cw_transform_invert(&part->transform);
  CwBox box = cw_part_box(part);
  double scale = cw_length(part->transform.y);
  box.low.y -= height / scale;
  box.high.y -= hop / scale + INSET;
  CwRay way = {cw_transform_point(&inward, from),
               cw_transform_vector(&inward, cw_subtract(to, from))};
  return cw_ray_clip(way, box, &(double){0}, &(double){1});
}

static bool is_in_the_way(const CwZone *zone, const CwLink *link, const CwAgent *agent) {
  const CwPart *part = zone->marker.part;
  const CwVec3 *ends = link->ends;
  CwLinkKind kind = link->marker.part->type->link;
  bool is_door = zone->kind == CW_ZONE_DOOR && !cw_part_is_floor(part);
  /* A door at either end closes the ground there, which is enough. */
  if (kind == CW_LINK_TELEPORTER || (!is_door && zone->kind != CW_ZONE_BLOCKER) ||
      (is_door && (cw_zone_contains(zone, ends[0]) || cw_zone_contains(zone, ends[1]))))
    return false;
  if (kind == CW_LINK_JUMP)
    return passes_through(part, ends[0], ends[1], agent->height, agent->jump_height);
  CwVec3 corner = cw_lift_corner(ends[0], ends[1]);
  return passes_through(part, ends[0], corner, agent->height, 0) ||
         passes_through(part, corner, ends[1], agent->height, 0);
}

static CwLinkState find_barrier(const CwBake *bake, CwLink *link) {
  CwLinkState state = CW_LINK_WORKING;
  CwBox reach = cw_box_add((CwBox){link->ends[0], link->ends[0]}, link->ends[1]);
  for (guint i = 0; state != CW_LINK_BLOCKED && i < bake->zones->len; i++) {
    const CwZone *zone = &g_array_index(bake->zones, CwZone, i);
    if (!cw_box_overlaps(zone->bounds, reach) || !is_in_the_way(zone, link, &bake->agent))
      continue;
    if (zone->kind == CW_ZONE_BLOCKER)
      state = CW_LINK_BLOCKED;
    else if (link->barrier.part)
      state = CW_LINK_SEVERAL_DOORS;
    link->barrier = zone->marker;
  }
  return state;
}

static CwLinkState fit_link(CwNavmesh *navmesh, CwLink *link, CwTree *tiles) {
  int area = cw_areas_find(&navmesh->areas,
                           g_quark_try_string(cw_part_text(link->marker.part, CW_KEY_AREA)));
  if (!navmesh->areas.items[area].walkable)
    return CW_LINK_UNUSED;
  CwLinkKind kind = link->marker.part->type->link;
  CwBox box = cw_part_box(link->marker.part);
  double width = kind == CW_LINK_LIFT ? cw_distance_across(box.low, box.high) : 0;
  const CwTileSlot *start = fit_end(navmesh, &link->ends[0], width),
                   *end = fit_end(navmesh, &link->ends[1], width);
  if (!start || !end)
    return start ? CW_LINK_END_OFF_MESH : CW_LINK_START_OFF_MESH;
  CwCell from = start->tile->at, to = end->tile->at;
  if (kind == CW_LINK_JUMP && (abs(from.x - to.x) > 1 || abs(from.z - to.z) > 1))
    return CW_LINK_TOO_LONG;
  CwLinkState state = find_barrier(navmesh->bake, link);
  if (state != CW_LINK_WORKING)
    return state;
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
  g_autoptr(GArray) markers = cw_level_parts_where(navmesh->bake->level, cw_type_is_link);
  g_clear_pointer(&navmesh->links, g_array_unref);
  navmesh->links = g_array_new(FALSE, FALSE, sizeof(CwLink));
  for (guint i = 0; i < markers->len; i++) {
    CwPartRef marker = g_array_index(markers, CwPartRef, i);
    if (!cw_part_concerns(marker.part, navmesh->agent.name))
      continue;
    CwLink link = {marker, .ends = {cw_part_at(marker), cw_marker_to(marker)},
                   .two_way = cw_link_is_two_way(marker.part)};
    link.state = fit_link(navmesh, &link, &tiles);
    g_array_append_val(navmesh->links, link);
  }
  return tiles;
}

typedef struct {
  CwPolygonRef link, ground;
} FarJoin;

void cw_links_join_far(CwNavmesh *navmesh, CwPolygonRef link) {
  CwPolygon polygon = cw_graph_polygon(navmesh, link);
  CW_EACH_PORTAL (portal, polygon) {
    if (portal->edge == 1)
      return;
  }
  const CwTileHeader *header = polygon.slot->data.header;
  FarJoin join = {link,
                  cw_graph_nearest(navmesh, cw_polygon_corner(navmesh, polygon, 1), 10 * INSET,
                                   MAX(header->climb, 10 * INSET), CW_POLYGON_PRUNED)
                      .polygon};
  if (!join.ground || !cw_detour_add_portal(navmesh->detour, link, 1, join.ground))
    return;
  for (int i = 0; i < header->link_count; i++)
    if (polygon.slot->data.links[i].polygon == polygon.index && polygon.slot->data.links[i].two_way)
      cw_detour_add_portal(navmesh->detour, join.ground, UINT8_MAX, link);
  if (!navmesh->far_joins)
    navmesh->far_joins = g_array_new(FALSE, FALSE, sizeof join);
  g_array_append_val(navmesh->far_joins, join);
}

void cw_links_part_far(CwNavmesh *navmesh) {
  g_autoptr(GArray) joins = g_steal_pointer(&navmesh->far_joins);
  for (guint i = 0; joins && i < joins->len; i++) {
    FarJoin join = g_array_index(joins, FarJoin, i);
    cw_detour_remove_portal(navmesh->detour, join.link, join.ground);
    cw_detour_remove_portal(navmesh->detour, join.ground, join.link);
  }
}

static CwLinkState state_in_detour(CwNavmesh *navmesh, const CwLink *link) {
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
    CwLinkLabel label = {cw_part_key(link->marker), link->marker.part->type->link,
                         link->barrier.part ? cw_part_key(link->barrier) : 0};
    cw_polygon_set_link(navmesh, polygon, label);
    cw_polygon_set_state(polygon, label.door && cw_part_starts_shut(link->barrier.part)
                                      ? CW_POLYGON_CLOSED_DOOR
                                      : CW_POLYGON_OPEN);
    if (label.kind != CW_LINK_JUMP)
      cw_links_join_far(navmesh, polygon.ref);
    CW_EACH_PORTAL (portal, polygon) {
      joined[portal->edge & 1] = true;
    }
  }
  if (!joined[0])
    return CW_LINK_START_OFF_MESH;
  return joined[1] ? CW_LINK_WORKING : CW_LINK_END_OFF_MESH;
}

void cw_links_verify(CwNavmesh *navmesh) {
  g_array_set_size(navmesh->teleporter_ends, 0);
  for (guint i = 0; i < navmesh->links->len; i++) {
    CwLink *link = &g_array_index(navmesh->links, CwLink, i);
    if (link->state == CW_LINK_WORKING)
      link->state = state_in_detour(navmesh, link);
  }
}
