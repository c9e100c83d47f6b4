/* Where those who shoot stand when there is cover: behind what is low, or just past the end of
 * what is high. */
#include "sim/npc/swarm_state.h"

#define LEANS 4       /* the places that are tried in one peek's step */
#define OFF_EDGE 0.05 /* metres */

static const CwCover *cover_of(const CwSwarm *swarm, const CwNpcType *type) {
  return g_array_index(swarm->roster->meshes, CwAgentMesh, type->agent_mesh).cover;
}

bool cw_can_fire_from(const CwSwarm *swarm, const CwNpcType *type, CwVec3 from, CwVec3 chest) {
  return cw_sim_sees(swarm->sim, chest, cw_add(from, cw_vec3(0, 0.75 * type->height, 0)));
}

GArray *cw_cover_against(const CwSwarm *swarm, const CwNpcType *type, CwVec3 centre, double reach,
                         CwVec3 threat) {
  GArray *points = cw_cover_near(cover_of(swarm, type), NULL, centre, reach);
  guint kept = 0;
  CW_EACH_RECORD (CwCoverPoint, point, points)
    if (cw_cover_faces(point, threat) && (!point->is_high || point->peek_left || point->peek_right))
      g_array_index(points, CwCoverPoint, kept++) = *point;
  return g_array_set_size(points, kept);
}

CwSpot cw_firing_place(const CwSwarm *swarm, const CwNpcType *type, const CwCoverPoint *point,
                       CwVec3 chest) {
  const CwTerritory *territory = cw_any_territory(swarm, type->agent_mesh);
  CwSpot behind = cw_crowd_mesh_locate(
      territory->mesh, cw_add(point->at, cw_scale(point->facing, -OFF_EDGE)), OFF_EDGE, 1);
  if (behind.polygon == CW_NO_POLYGON || territory->shut[behind.polygon])
    return (CwSpot){.polygon = CW_NO_POLYGON};
  if (!point->is_high && cw_can_fire_from(swarm, type, behind.at, chest))
    return behind;
  for (int lean = 1; lean <= LEANS; lean++)
    for (int side = -1; side <= 1; side += 2) {
      if (!(side > 0 ? point->peek_left : point->peek_right))
        continue;
      CwSpot spot = cw_crowd_mesh_slide(
          territory->mesh, territory->shut, behind,
          cw_vec2_scale(cw_xz(cw_cover_left(point)), side * CW_PEEK_STEP * lean / LEANS));
      if (cw_can_fire_from(swarm, type, spot.at, chest))
        return spot;
    }
  return (CwSpot){.polygon = CW_NO_POLYGON};
}
