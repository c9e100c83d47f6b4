#include "nav/query/stretches.h"

#include "nav/query/path_memory.h"

static CwPathStretch stretch_on(const CwNavmesh *navmesh, CwPolygonRef ref, CwVec3 from) {
  CwPolygon polygon = cw_graph_polygon(navmesh, ref);
  CwLinkLabel link = cw_polygon_link(polygon);
  return (CwPathStretch){cw_tile_polygon_area(polygon.data), (CwId)(cw_polygon_door(polygon) >> 32),
                         (CwId)(link.key >> 32), link.kind, from};
}

/* Where the leg from a corner to the next passes through a portal. */
static CwVec3 crossing(const CwPortal *portal, const CwFunnelCorner *corner) {
  double left = cw_leftness(corner->at, corner[1].at, portal->left),
         right = cw_leftness(corner->at, corner[1].at, portal->right);
  double fraction = left == right ? cw_fraction_nearest(portal->left, portal->right, corner->at)
                                  : left / (left - right);
  return cw_mix(portal->left, portal->right, CLAMP(fraction, 0, 1));
}

void cw_path_list_stretches(const CwNavmesh *navmesh, GArray *stretches) {
  const CwCorridor *corridor = &navmesh->path_memory->corridor;
  const CwFunnelCorner *corner = corridor->line.items;
  CwPathStretch stretch = stretch_on(navmesh, corridor->from.polygon, corridor->from.at);
  for (uint32_t i = 0; i < corridor->count; i++) {
    while (corner[1].step <= i)
      corner++;
    const CwPortal *portal = corridor->steps[i].portal;
    CwPathStretch next = stretch_on(navmesh, portal->to, crossing(portal, corner));
    if (next.area == stretch.area && next.door == stretch.door && !next.link_kind &&
        !stretch.link_kind)
      continue;
    stretch.to = next.from;
    g_array_append_val(stretches, stretch);
    stretch = next;
  }
  stretch.to = corridor->to.at;
  g_array_append_val(stretches, stretch);
}
