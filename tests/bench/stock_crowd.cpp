#include "bench/stock_crowd.h"

#include <DetourCrowd.h>

#include <array>

struct CwStockCrowd {
  dtCrowd crowd;
  int count = 0;
};

namespace {

constexpr float radius = 0.4F;

std::array<float, 3> floats(CwVec3 point) {
  return {static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(point.z)};
}

} // namespace

CwStockCrowd *cw_stock_crowd_new(CwStockNavmesh *navmesh, const CwVec3 *places, int count) {
  auto *stock = new CwStockCrowd;
  stock->count = count;
  stock->crowd.init(count, radius, static_cast<dtNavMesh *>(cw_stock_navmesh_detour(navmesh)));
  /* The demo's "good" quality. */
  dtObstacleAvoidanceParams avoidance = *stock->crowd.getObstacleAvoidanceParams(0);
  avoidance.velBias = 0.5F;
  avoidance.adaptiveDivs = 7;
  avoidance.adaptiveRings = 2;
  avoidance.adaptiveDepth = 3;
  stock->crowd.setObstacleAvoidanceParams(0, &avoidance);
  dtCrowdAgentParams agent = {radius, 1.8F, 8, 3.5F, 12 * radius, 30 * radius, 2};
  agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO |
                      DT_CROWD_OBSTACLE_AVOIDANCE;
  for (int i = 0; i < count; i++)
    stock->crowd.addAgent(floats(places[i]).data(), &agent);
  return stock;
}

void cw_stock_crowd_free(CwStockCrowd *crowd) {
  delete crowd;
}

void cw_stock_crowd_step(CwStockCrowd *crowd, CwVec3 target, int tick, int tick_rate) {
  dtCrowd &stock = crowd->crowd;
  dtPolyRef polygon = 0;
  std::array<float, 3> goal = {};
  stock.getNavMeshQuery()->findNearestPoly(floats(target).data(), stock.getQueryExtents(),
                                           stock.getFilter(0), &polygon, goal.data());
  for (int i = tick % (tick_rate / 2); i < crowd->count; i += tick_rate / 2)
    stock.requestMoveTarget(i, polygon, goal.data());
  stock.update(1 / static_cast<float>(tick_rate), nullptr);
}

int cw_stock_crowd_waiting_for_paths(CwStockCrowd *crowd) {
  int waiting = 0;
  for (int i = 0; i < crowd->count; i++)
    waiting += crowd->crowd.getAgent(i)->targetState != DT_CROWDAGENT_TARGET_VALID ? 1 : 0;
  return waiting;
}
