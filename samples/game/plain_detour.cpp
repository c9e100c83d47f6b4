// Loads a .navmesh with Detour alone, and prints the length of a path. Like Detour, it trusts the
// file. It leaves out the sidecar's origin and costs; see docs/formats/navmesh.md.
//
//   c++ plain_detour.cpp -I /usr/include/recastnavigation -lDetour -o plain_detour
//   ./plain_detour keep.navmesh 0 0 24 0 4 8.75
#include <DetourCommon.h>
#include <DetourNavMeshQuery.h>
#include <cstdio>
#include <cstdlib>
#include <fstream>

template <typename T> static bool take(std::istream &file, T *into, size_t size = sizeof(T)) {
  return !file.read(reinterpret_cast<char *>(into), static_cast<std::streamsize>(size)).fail();
}

static bool load(const char *path, dtNavMesh &navmesh) {
  std::ifstream file(path, std::ios::binary);
  struct {
    int magic, version, tiles;
    dtNavMeshParams params;
  } header;
  if (!take(file, &header) || header.magic != 0x4d534554 ||
      dtStatusFailed(navmesh.init(&header.params)))
    return false;
  for (int i = 0; i < header.tiles; i++) {
    dtTileRef ref = 0;
    int size = 0;
    if (!take(file, &ref) || !take(file, &size))
      return false;
    auto *data = static_cast<unsigned char *>(dtAlloc(size, DT_ALLOC_PERM));
    if (!take(file, data, size) ||
        dtStatusFailed(navmesh.addTile(data, size, DT_TILE_FREE_DATA, ref, nullptr)))
      return false;
  }
  return true;
}

int main(int argc, char **argv) {
  dtNavMesh navmesh;
  if (argc != 8 || !load(argv[1], navmesh)) {
    std::fputs("Usage: plain_detour FILE.navmesh X Y Z X Y Z\n", stderr);
    return 2;
  }
  const int most = 2048;
  dtNavMeshQuery query;
  query.init(&navmesh, 4 * most);
  dtQueryFilter filter;
  const float reach[3] = {2, 2, 2};
  float ends[2][3], corners[most][3];
  dtPolyRef end_polygons[2], polygons[most];
  for (int i = 0; i < 6; i++)
    ends[i / 3][i % 3] = std::strtof(argv[2 + i], nullptr);
  for (int i = 0; i < 2; i++)
    query.findNearestPoly(ends[i], reach, &filter, &end_polygons[i], nullptr);

  int polygon_count = 0, corner_count = 0;
  query.findPath(end_polygons[0], end_polygons[1], ends[0], ends[1], &filter, polygons,
                 &polygon_count, most);
  if (polygon_count == 0 || polygons[polygon_count - 1] != end_polygons[1]) {
    std::fputs("There is no path.\n", stderr);
    return 1;
  }
  query.findStraightPath(ends[0], ends[1], polygons, polygon_count, corners[0], nullptr, nullptr,
                         &corner_count, most);
  float length = 0;
  for (int i = 1; i < corner_count; i++)
    length += dtVdist(corners[i - 1], corners[i]);
  std::printf("%.2f\n", length);
}
