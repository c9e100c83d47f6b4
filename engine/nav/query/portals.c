#include "nav/query/portals.h"

#define ON_SEAM 0.01

/* Stands for the ways out of a polygon that is no part of a dead end. */
#define MANY_WAYS (1 << 30)

/* Detour rounds a portal on a seam to 255ths of its edge, which may span the tile. This finds where
 * the two polygons really meet. */
static void fit_to_seam(const CwNavmesh *navmesh, CwPolygon from, const CwTilePortal *source,
                        CwPortal *portal) {
  CwPolygon to = cw_graph_polygon(navmesh, source->to);
  CwVec3 a = cw_polygon_corner(navmesh, from, source->edge),
         b = cw_polygon_corner(navmesh, from, source->edge + 1);
  double length = cw_distance_across(a, b), low = 1, high = 0;
  for (int i = 0; i < to.data->corner_count; i++) {
    CwVec3 corner = cw_polygon_corner(navmesh, to, i);
    if (fabs(cw_leftness(a, b, corner)) > ON_SEAM * length)
      continue;
    double fraction = cw_fraction_nearest(a, b, corner);
    low = MIN(low, fraction);
    high = MAX(high, fraction);
  }
  if (low <= high) {
    portal->left = cw_mix(a, b, low);
    portal->right = cw_mix(a, b, high);
  }
}

static CwPortal make_portal(const CwNavmesh *navmesh, CwPolygon from, const CwTilePortal *source) {
  CwPolygon to = cw_graph_polygon(navmesh, source->to);
  CwVec3 ends[2];
  cw_portal_ends(navmesh, from, source, ends);
  CwPortal portal = {ends[0], ends[1], to.ref, CW_PORTAL_LINK};
  if (cw_polygon_is_link(from) || cw_polygon_is_link(to))
    return portal;
  portal.kind = cw_polygon_cost(navmesh, from) == cw_polygon_cost(navmesh, to) ? CW_PORTAL_PLAIN
                                                                               : CW_PORTAL_BORDER;
  if (to.slot != from.slot)
    fit_to_seam(navmesh, from, source, &portal);
  return portal;
}

static bool is_level(CwPolygon polygon) {
  if (cw_polygon_is_link(polygon))
    return false;
  const CwTileData *data = &polygon.slot->data;
  const CwTileDetail *detail = &data->details[polygon.index];
  float height = data->vertices[polygon.data->vertices[0]][1];
  bool level = true;
  for (int i = 1; i < polygon.data->corner_count; i++)
    level &= data->vertices[polygon.data->vertices[i]][1] == height;
  for (uint32_t i = 0; i < detail->vertex_count; i++)
    level &= data->detail_vertices[detail->first_vertex + i][1] == height;
  return level;
}

static int count_ways(const CwTileSlot *slot, const CwPortalRow *row) {
  for (const CwPortal *portal = row->portals; portal < row->end; portal++)
    if (portal->kind != CW_PORTAL_PLAIN ||
        portal->to - slot->ref >= (uint32_t)slot->data.header->polygon_count)
      return MANY_WAYS;
  return (int)(row->end - row->portals);
}

/* Marks the way into a polygon that has one neighbour left, and gives that neighbour. */
static uint32_t cut_off(const CwTileSlot *slot, uint32_t index) {
  const CwPortalRow *row = &slot->table->rows[index];
  const CwPortal *out = row->portals;
  while (out + 1 < row->end && out->kind != CW_PORTAL_PLAIN)
    out++;
  const CwPortalRow *neighbour = &slot->table->rows[out->to - slot->ref];
  for (CwPortal *in = neighbour->portals; in < neighbour->end; in++)
    if (in->to == slot->ref + index)
      in->kind = CW_PORTAL_DEAD_END;
  return out->to - slot->ref;
}

/* A link may land on any polygon, and is then left by that polygon's portals as ever. */
static void mark_dead_ends(const CwTileSlot *slot) {
  uint32_t count = (uint32_t)slot->data.header->polygon_count;
  g_autofree int *ways = g_new0(int, count);
  for (uint32_t i = 0; i < count; i++)
    ways[i] = count_ways(slot, &slot->table->rows[i]);
  for (uint32_t first = 0; first < count; first++)
    for (uint32_t i = first; ways[i] == 1; ways[i]--) {
      ways[i] = 0;
      i = cut_off(slot, i);
    }
}

void cw_portal_table_make(const CwNavmesh *navmesh, CwTileSlot *slot) {
  const CwTileHeader *header = slot->data.header;
  size_t portals = 0;
  for (int i = 0; i < header->polygon_count; i++) {
    CW_EACH_PORTAL (source, cw_graph_polygon(navmesh, slot->ref + (uint32_t)i)) {
      portals++;
    }
  }
  slot->table =
      g_realloc(slot->table, sizeof(CwPortalTable) + header->polygon_count * sizeof(CwPortalRow) +
                                 portals * sizeof(CwPortal));
  slot->table->revision = navmesh->revision;
  CwPortal *next = (CwPortal *)(slot->table->rows + header->polygon_count);
  for (int i = 0; i < header->polygon_count; i++) {
    CwPolygon polygon = cw_graph_polygon(navmesh, slot->ref + (uint32_t)i);
    CwPortal *first = next;
    CW_EACH_PORTAL (source, polygon) {
      *next++ = make_portal(navmesh, polygon, source);
    }
    slot->table->rows[i] =
        (CwPortalRow){first, next, cw_polygon_cost(navmesh, polygon), is_level(polygon)};
  }
  mark_dead_ends(slot);
}
