#include "nav/stock_floors.h"

#include <DetourCommon.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <memory>
#include <vector>

using Point = std::array<float, 3>;

struct CwStockMesh {
  std::vector<float> vertices;
  std::vector<int> indices;
  std::map<Point, int> known;
};

struct CwStockNavmesh {
  dtNavMesh mesh;
  dtNavMeshQuery query;
  dtQueryFilter filter;
  static constexpr int most = 4096;
  std::array<dtPolyRef, most> corridor{};
  std::array<Point, most> corners{};
};

namespace {

template <typename T> using Owned = std::unique_ptr<T, void (*)(T *)>;

Point to_point(CwVec3 point) {
  return {static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(point.z)};
}

rcConfig configure(const CwStockMesh &mesh, const CwAgent &agent) {
  rcConfig config = {};
  config.cs = static_cast<float>(agent.voxel);
  config.ch = static_cast<float>(agent.voxel_height);
  config.walkableSlopeAngle = static_cast<float>(agent.slope);
  config.walkableHeight = agent.voxels.height;
  config.walkableClimb = agent.voxels.climb;
  config.walkableRadius = agent.voxels.radius;
  config.tileSize = agent.tile;
  config.borderSize = agent.voxels.border;
  config.width = config.height = config.tileSize + 2 * config.borderSize;
  config.maxEdgeLen = static_cast<int>(agent.edge_length / agent.voxel);
  config.maxSimplificationError = static_cast<float>(agent.edge_error);
  config.minRegionArea = static_cast<int>(lrint(agent.min_region / (agent.voxel * agent.voxel)));
  config.mergeRegionArea =
      static_cast<int>(lrint(agent.merge_region / (agent.voxel * agent.voxel)));
  config.maxVertsPerPoly = agent.polygon_corners;
  config.detailSampleDist = static_cast<float>(agent.detail_distance);
  config.detailSampleMaxError = static_cast<float>(agent.detail_error);
  rcCalcBounds(mesh.vertices.data(), static_cast<int>(mesh.vertices.size() / 3), config.bmin,
               config.bmax);
  return config;
}

/* The triangles that touch each tile or its border. */
std::vector<std::vector<int>> sort_into_tiles(const CwStockMesh &mesh, const rcConfig &config,
                                              int columns, int rows) {
  std::vector<std::vector<int>> tiles(static_cast<size_t>(columns) * rows);
  float per_metre = 1 / (static_cast<float>(config.tileSize) * config.cs),
        border = static_cast<float>(config.borderSize) * config.cs;
  for (const int *corners = mesh.indices.data();
       corners != mesh.indices.data() + mesh.indices.size(); corners += 3) {
    float low[3], high[3];
    rcVcopy(low, &mesh.vertices[corners[0] * size_t{3}]);
    rcVcopy(high, low);
    for (int i = 1; i < 3; i++) {
      rcVmin(low, &mesh.vertices[corners[i] * size_t{3}]);
      rcVmax(high, &mesh.vertices[corners[i] * size_t{3}]);
    }
    auto tile_of = [&](float value, int axis, int count) {
      return std::clamp(static_cast<int>((value - config.bmin[axis]) * per_metre), 0, count - 1);
    };
    for (int z = tile_of(low[2] - border, 2, rows); z <= tile_of(high[2] + border, 2, rows); z++)
      for (int x = tile_of(low[0] - border, 0, columns); x <= tile_of(high[0] + border, 0, columns);
           x++) {
        std::vector<int> &tile = tiles[z * columns + x];
        tile.insert(tile.end(), corners, corners + 3);
      }
  }
  return tiles;
}

void find_floors(rcContext &context, const CwStockMesh &mesh, const std::vector<int> &indices,
                 const rcConfig &config, rcCompactHeightfield &floors) {
  int vertex_count = static_cast<int>(mesh.vertices.size() / 3),
      count = static_cast<int>(indices.size() / 3);
  std::vector<unsigned char> areas(count);
  Owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
  rcCreateHeightfield(&context, *field, config.width, config.height, config.bmin, config.bmax,
                      config.cs, config.ch);
  rcMarkWalkableTriangles(&context, config.walkableSlopeAngle, mesh.vertices.data(), vertex_count,
                          indices.data(), count, areas.data());
  rcRasterizeTriangles(&context, mesh.vertices.data(), vertex_count, indices.data(), areas.data(),
                       count, *field, config.walkableClimb);
  rcFilterLowHangingWalkableObstacles(&context, config.walkableClimb, *field);
  rcFilterLedgeSpans(&context, config.walkableHeight, config.walkableClimb, *field);
  rcFilterWalkableLowHeightSpans(&context, config.walkableHeight, *field);
  rcBuildCompactHeightfield(&context, config.walkableHeight, config.walkableClimb, *field, floors);
  rcErodeWalkableArea(&context, config.walkableRadius, floors);
}

void add_tile(dtNavMesh &navmesh, rcPolyMesh &polygons, const rcPolyMeshDetail &detail,
              const CwAgent &agent, CwCell at) {
  std::fill_n(polygons.flags, polygons.npolys, 1);
  dtNavMeshCreateParams params = {polygons.verts, polygons.nverts, polygons.polys, polygons.flags,
                                  polygons.areas, polygons.npolys, polygons.nvp,   detail.meshes,
                                  detail.verts,   detail.nverts,   detail.tris,    detail.ntris};
  params.tileX = at.x;
  params.tileY = at.z;
  rcVcopy(params.bmin, polygons.bmin);
  rcVcopy(params.bmax, polygons.bmax);
  params.walkableHeight = static_cast<float>(agent.height);
  params.walkableRadius = static_cast<float>(agent.radius);
  params.walkableClimb = static_cast<float>(agent.climb);
  params.cs = polygons.cs;
  params.ch = polygons.ch;
  params.buildBvTree = true;
  unsigned char *data = nullptr;
  int size = 0;
  if (dtCreateNavMeshData(&params, &data, &size))
    g_assert_true(dtStatusSucceed(navmesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)));
}

void bake_tile(dtNavMesh &navmesh, const rcConfig &config, rcCompactHeightfield *floors,
               const CwAgent &agent, CwCell at) {
  rcContext context(false);
  Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
  rcBuildDistanceField(&context, *floors);
  rcBuildRegions(&context, *floors, config.borderSize, config.minRegionArea,
                 config.mergeRegionArea);
  rcBuildContours(&context, *floors, config.maxSimplificationError, config.maxEdgeLen, *contours);
  if (contours->nconts == 0)
    return;
  Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
  Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
  rcBuildPolyMesh(&context, *contours, config.maxVertsPerPoly, *polygons);
  rcBuildPolyMeshDetail(&context, *polygons, *floors, config.detailSampleDist,
                        config.detailSampleMaxError, *detail);
  add_tile(navmesh, *polygons, *detail, agent, at);
}

CwStockResult measure(const dtNavMesh &navmesh) {
  CwStockResult result = {};
  for (int i = 0; i < navmesh.getMaxTiles(); i++) {
    const dtMeshTile *tile = navmesh.getTile(i);
    if (tile->header == nullptr)
      continue;
    result.tiles++;
    result.polygons += tile->header->offMeshBase;
    for (const dtPoly *polygon = tile->polys; polygon != tile->polys + tile->header->offMeshBase;
         polygon++) {
      auto corner = [&](int index) { return &tile->verts[polygon->verts[index] * size_t{3}]; };
      for (int last = 2; last < polygon->vertCount; last++)
        result.area += std::abs(dtTriArea2D(corner(0), corner(last - 1), corner(last))) / 2;
    }
  }
  return result;
}

template <typename T> T take(const char *&bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  bytes += sizeof value;
  return value;
}

} // namespace

CwStockMesh *cw_stock_mesh_new(void) {
  return new CwStockMesh;
}
void cw_stock_mesh_free(CwStockMesh *mesh) {
  delete mesh;
}
size_t cw_stock_mesh_triangles(const CwStockMesh *mesh) {
  return mesh->indices.size() / 3;
}

void cw_stock_mesh_add(CwStockMesh *mesh, const CwVec3 corners[3]) {
  for (int i = 0; i < 3; i++) {
    auto [entry, is_new] =
        mesh->known.try_emplace(to_point(corners[i]), static_cast<int>(mesh->known.size()));
    if (is_new)
      mesh->vertices.insert(mesh->vertices.end(), entry->first.begin(), entry->first.end());
    mesh->indices.push_back(entry->second);
  }
}

static CwCell count_tiles(const rcConfig &config) {
  int width = 0, depth = 0;
  rcCalcGridSize(config.bmin, config.bmax, config.cs, &width, &depth);
  return {(width - 1) / config.tileSize + 1, (depth - 1) / config.tileSize + 1};
}

rcConfig cw_stock_configure(const CwStockMesh &mesh, const CwAgent &agent) {
  return configure(mesh, agent);
}

void cw_stock_each_tile(const CwStockMesh &mesh, const rcConfig &whole, const CwStockVisit &visit) {
  auto [columns, rows] = count_tiles(whole);
  std::vector<std::vector<int>> tiles = sort_into_tiles(mesh, whole, columns, rows);
  for (int i = 0; i < columns * rows; i++) {
    if (tiles[i].empty())
      continue;
    CwCell at = {i % columns, i / columns};
    rcConfig config = whole;
    for (int axis : {0, 2}) {
      config.bmin[axis] +=
          static_cast<float>((axis == 0 ? at.x : at.z) * config.tileSize - config.borderSize) *
          config.cs;
      config.bmax[axis] = config.bmin[axis] + static_cast<float>(config.width) * config.cs;
    }
    rcContext context(false);
    Owned<rcCompactHeightfield> floors(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    find_floors(context, mesh, tiles[i], config, *floors);
    visit(config, at, *floors);
  }
}

CwStockResult cw_stock_bake(const CwStockMesh *mesh, const CwAgent *agent) {
  gint64 start = g_get_monotonic_time();
  rcConfig config = configure(*mesh, *agent);
  auto [columns, rows] = count_tiles(config);
  float tile_width = static_cast<float>(config.tileSize) * config.cs;
  dtNavMeshParams params = {{config.bmin[0], config.bmin[1], config.bmin[2]},
                            tile_width,
                            tile_width,
                            columns * rows,
                            1 << 11};
  dtNavMesh navmesh;
  g_assert_true(dtStatusSucceed(navmesh.init(&params)));
  cw_stock_each_tile(*mesh, config,
                     [&](const rcConfig &own, CwCell at, rcCompactHeightfield &floors) {
                       bake_tile(navmesh, own, &floors, *agent, at);
                     });
  double milliseconds = static_cast<double>(g_get_monotonic_time() - start) / 1000;
  CwStockResult result = measure(navmesh);
  result.milliseconds = milliseconds;
  return result;
}

CwStockNavmesh *cw_stock_navmesh_new(GBytes *bytes) {
  const char *next = static_cast<const char *>(g_bytes_get_data(bytes, nullptr));
  auto [magic, version, tile_count] = take<std::array<int, 3>>(next);
  auto params = take<dtNavMeshParams>(next);
  g_assert_true(magic == ('M' << 24 | 'S' << 16 | 'E' << 8 | 'T') && version == 1);
  auto *navmesh = new CwStockNavmesh;
  g_assert_true(dtStatusSucceed(navmesh->mesh.init(&params)));
  for (int i = 0; i < tile_count; i++) {
    auto ref = take<dtTileRef>(next);
    auto size = take<int>(next);
    g_assert_true(ref != 0 && size > 0);
    auto *data =
        static_cast<unsigned char *>(std::memcpy(dtAlloc(size, DT_ALLOC_PERM), next, size));
    g_assert_true(
        dtStatusSucceed(navmesh->mesh.addTile(data, size, DT_TILE_FREE_DATA, ref, nullptr)));
    next += size;
  }
  navmesh->query.init(&navmesh->mesh, 65535);
  return navmesh;
}

void cw_stock_navmesh_free(CwStockNavmesh *navmesh) {
  delete navmesh;
}
CwStockResult cw_stock_navmesh_measure(const CwStockNavmesh *navmesh) {
  return measure(navmesh->mesh);
}

void cw_stock_navmesh_set_cost(CwStockNavmesh *navmesh, int area, double cost) {
  navmesh->filter.setAreaCost(area, static_cast<float>(cost));
}

double cw_stock_navmesh_path(CwStockNavmesh *navmesh, CwVec3 from, CwVec3 to) {
  constexpr int most = CwStockNavmesh::most;
  const dtQueryFilter &filter = navmesh->filter;
  auto &corridor = navmesh->corridor;
  auto &corners = navmesh->corners;
  const float reach[3] = {2, 2, 2};
  Point start = to_point(from), goal = to_point(to);
  dtPolyRef first = 0, last = 0;
  navmesh->query.findNearestPoly(to_point(from).data(), reach, &filter, &first, start.data());
  navmesh->query.findNearestPoly(to_point(to).data(), reach, &filter, &last, goal.data());

  int corridor_length = 0, corner_count = 0;
  navmesh->query.findPath(first, last, start.data(), goal.data(), &filter, corridor.data(),
                          &corridor_length, most);
  if (corridor_length == 0 || corridor[corridor_length - 1] != last)
    return -1;
  navmesh->query.findStraightPath(start.data(), goal.data(), corridor.data(), corridor_length,
                                  corners[0].data(), nullptr, nullptr, &corner_count, most);
  double length = 0;
  for (int i = 1; i < corner_count; i++)
    length += dtVdist(corners[i - 1].data(), corners[i].data());
  return length;
}

void *cw_stock_navmesh_detour(CwStockNavmesh *navmesh) {
  return &navmesh->mesh;
}
