#include "bench/stock_tile_cache.h"

#include "nav/stock_floors.h"

#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <DetourTileCache.h>
#include <DetourTileCacheBuilder.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

namespace {

constexpr int most_layers = 1 << 13;

struct Copier : dtTileCacheCompressor {
  int maxCompressedSize(int size) override {
    return size;
  }
  dtStatus compress(const unsigned char *from, int size, unsigned char *to, int,
                    int *written) override {
    std::memcpy(to, from, *written = size);
    return DT_SUCCESS;
  }
  dtStatus decompress(const unsigned char *from, int size, unsigned char *to, int room,
                      int *written) override {
    return compress(from, std::min(size, room), to, room, written);
  }
};

struct LinearAllocator : dtTileCacheAlloc {
  std::vector<unsigned char> memory = std::vector<unsigned char>(size_t{1} << 24);
  size_t used = 0;
  void reset() override {
    used = 0;
  }
  void *alloc(size_t size) override {
    void *block = &memory.at(used);
    used += (size + 15) / 16 * 16;
    return block;
  }
  void free(void *) override {
  }
};

struct Flagger : dtTileCacheMeshProcess {
  void process(dtNavMeshCreateParams *params, unsigned char *, unsigned short *flags) override {
    std::fill_n(flags, params->polyCount, 1);
  }
};

std::array<float, 3> to_floats(CwVec3 point) {
  return {static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(point.z)};
}

} // namespace

struct CwStockTileCache {
  Copier copier;
  LinearAllocator allocator;
  Flagger flagger;
  dtTileCache tiles;
  dtNavMesh navmesh;
  dtNavMeshQuery query;
  dtObstacleRef obstacle = 0;
};

static void add_layer(CwStockTileCache *cache, const rcHeightfieldLayer &layer, CwCell at,
                      int number) {
  dtTileCacheLayerHeader header = {DT_TILECACHE_MAGIC, DT_TILECACHE_VERSION, at.x, at.z, number};
  rcVcopy(header.bmin, layer.bmin);
  rcVcopy(header.bmax, layer.bmax);
  header.hmin = static_cast<unsigned short>(layer.hmin);
  header.hmax = static_cast<unsigned short>(layer.hmax);
  header.width = header.height = static_cast<unsigned char>(layer.width);
  header.minx = static_cast<unsigned char>(layer.minx);
  header.maxx = static_cast<unsigned char>(layer.maxx);
  header.miny = static_cast<unsigned char>(layer.miny);
  header.maxy = static_cast<unsigned char>(layer.maxy);
  unsigned char *data = nullptr;
  int size = 0;
  dtCompressedTileRef added = 0;
  dtBuildTileCacheLayer(&cache->copier, &header, layer.heights, layer.areas, layer.cons, &data,
                        &size);
  g_assert_true(
      dtStatusSucceed(cache->tiles.addTile(data, size, DT_COMPRESSEDTILE_FREE_DATA, &added)));
  g_assert_true(dtStatusSucceed(cache->tiles.buildNavMeshTile(added, &cache->navmesh)));
}

CwStockTileCache *cw_stock_tile_cache_new(const CwStockMesh *mesh, const CwAgent *agent) {
  auto *cache = new CwStockTileCache;
  rcConfig whole = cw_stock_configure(*mesh, *agent);
  float width = static_cast<float>(whole.tileSize) * whole.cs;
  dtTileCacheParams params = {{whole.bmin[0], whole.bmin[1], whole.bmin[2]},
                              whole.cs,
                              whole.ch,
                              whole.tileSize,
                              whole.tileSize,
                              static_cast<float>(agent->height),
                              static_cast<float>(agent->radius),
                              static_cast<float>(agent->climb),
                              whole.maxSimplificationError,
                              most_layers,
                              16};
  dtNavMeshParams lattice = {
      {whole.bmin[0], whole.bmin[1], whole.bmin[2]}, width, width, most_layers, 1 << 9};
  g_assert_true(dtStatusSucceed(
      cache->tiles.init(&params, &cache->allocator, &cache->copier, &cache->flagger)));
  g_assert_true(dtStatusSucceed(cache->navmesh.init(&lattice)));
  cache->query.init(&cache->navmesh, 4);
  cw_stock_each_tile(*mesh, whole,
                     [&](const rcConfig &config, CwCell at, rcCompactHeightfield &floors) {
                       rcContext context(false);
                       rcHeightfieldLayerSet *set = rcAllocHeightfieldLayerSet();
                       g_assert_true(rcBuildHeightfieldLayers(&context, floors, config.borderSize,
                                                              config.walkableHeight, *set));
                       for (int i = 0; i < set->nlayers; i++)
                         add_layer(cache, set->layers[i], at, i);
                       rcFreeHeightfieldLayerSet(set);
                     });
  return cache;
}

void cw_stock_tile_cache_free(CwStockTileCache *cache) {
  delete cache;
}

static void catch_up(CwStockTileCache *cache) {
  for (bool is_done = false; !is_done;)
    g_assert_true(dtStatusSucceed(cache->tiles.update(0, &cache->navmesh, &is_done)));
}

void cw_stock_tile_cache_add(CwStockTileCache *cache, CwVec3 at, double radius, double height) {
  cache->tiles.addObstacle(to_floats(at).data(), static_cast<float>(radius),
                           static_cast<float>(height), &cache->obstacle);
  catch_up(cache);
}

void cw_stock_tile_cache_remove(CwStockTileCache *cache) {
  cache->tiles.removeObstacle(cache->obstacle);
  catch_up(cache);
}

bool cw_stock_tile_cache_is_walkable(CwStockTileCache *cache, CwVec3 at) {
  const float reach[3] = {0.3F, 0.6F, 0.3F};
  float nearest[3];
  dtQueryFilter filter;
  dtPolyRef polygon = 0;
  cache->query.findNearestPoly(to_floats(at).data(), reach, &filter, &polygon, nearest);
  return polygon != 0 && cw_distance(at, cw_vec3(nearest[0], nearest[1], nearest[2])) < 0.3;
}
