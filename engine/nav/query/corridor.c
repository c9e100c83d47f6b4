#include "nav/query/corridor.h"

void cw_corridor_clear(CwCorridor *corridor) {
  g_free(corridor->steps);
  g_free(corridor->line.items);
}

uint32_t cw_corridor_follow(const CwNavmesh *navmesh, const CwCorridor *corridor,
                            CwFunnelCorners *corners, uint32_t from, uint32_t end, CwVec3 to) {
  CwFunnel funnel = cw_funnel_from(from);
  uint32_t first = corners->items[from].step;
  double rate = cw_portal_row(navmesh, cw_corridor_polygon(corridor, first))->cost;
  for (uint32_t i = first; i < end; i++) {
    const CwCorridorStep *step = &corridor->steps[i];
    uint32_t added = corners->count;
    if (cw_portal_is_plain(step->portal)) {
      funnel = cw_funnel_cross(corners, funnel, step->portal, rate);
    } else {
      funnel = cw_funnel_from(
          cw_funnel_add(corners, cw_funnel_reach(corners->items, funnel, step->pin, rate)));
      rate = cw_portal_row(navmesh, step->portal->to)->cost;
    }
    for (; added < corners->count; added++)
      corners->items[added].step = i + 1;
  }
  CwFunnelCorner last = cw_funnel_reach(corners->items, funnel, to, rate);
  last.step = end + 1;
  return cw_funnel_add(corners, last);
}

void cw_corridor_pull_taut(const CwNavmesh *navmesh, CwCorridor *corridor, CwFunnelCorners *spare) {
  spare->count = 0;
  uint32_t start = cw_funnel_add(spare, (CwFunnelCorner){corridor->from.at});
  uint32_t goal =
      cw_corridor_follow(navmesh, corridor, spare, start, corridor->count, corridor->to.at);
  CwFunnelCorners *line = &corridor->line;
  line->count = 1;
  for (uint32_t i = goal; i != start; i = spare->items[i].previous)
    line->count++;
  line->items = cw_reserve(line->items, &line->capacity, line->count, sizeof *line->items);
  for (uint32_t i = goal, place = line->count; place-- > 0; i = spare->items[i].previous)
    line->items[place] = spare->items[i];
}
