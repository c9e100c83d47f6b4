#include "nav/query/detour_shim.h"

#include <DetourCommon.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <array>
#include <cstring>

static_assert(sizeof(dtPolyRef) == sizeof(CwPolygonRef), "Detour must have 32-bit references");
static_assert(DT_NAVMESH_MAGIC == CW_TILE_MAGIC && DT_NAVMESH_VERSION == CW_TILE_VERSION);
static_assert(sizeof(dtNavMeshParams) == sizeof(CwTileLattice));
static_assert(sizeof(dtMeshHeader) == sizeof(CwTileHeader));
static_assert(sizeof(dtPoly) == sizeof(CwTilePolygon));
static_assert(sizeof(dtLink) == sizeof(CwTilePortal));
static_assert(sizeof(dtPolyDetail) == sizeof(CwTileDetail));
static_assert(sizeof(dtBVNode) == sizeof(CwTileNode));
static_assert(sizeof(dtOffMeshConnection) == sizeof(CwTileLink));

struct CwDetour {
  dtNavMesh mesh;
  dtNavMeshQuery query;
  dtQueryFilter any;
  CwVec3 origin{};
};

namespace {

/* None of its searches is used. */
constexpr int most_nodes = 4;

std::array<float, 3> to_local(const CwDetour *detour, CwVec3 point) {
  CwVec3 local = cw_subtract(point, detour->origin);
  return {static_cast<float>(local.x), static_cast<float>(local.y), static_cast<float>(local.z)};
}

CwVec3 to_world(const CwDetour *detour, const float *local) {
  return cw_add(detour->origin, cw_vec3(local[0], local[1], local[2]));
}

class Collector : public dtPolyQuery {
public:
  explicit Collector(GArray *polygons) : found(polygons) {
  }
  void process(const dtMeshTile *tile, dtPoly **polygons, dtPolyRef *refs, int count) override {
    g_array_append_vals(found, refs, count);
  }

private:
  GArray *found;
};

} // namespace

CwDetour *cw_detour_new(const CwTileLattice *lattice, CwVec3 origin) {
  auto *detour = new CwDetour;
  dtNavMeshParams params;
  std::memcpy(&params, lattice, sizeof params);
  if (dtStatusFailed(detour->mesh.init(&params)) ||
      dtStatusFailed(detour->query.init(&detour->mesh, most_nodes)))
    g_error("Out of memory");

  detour->origin = origin;
  return detour;
}

void cw_detour_free(CwDetour *detour) {
  delete detour;
}

CwPolygonRef cw_detour_add_tile(CwDetour *detour, GBytes *bytes, CwPolygonRef wanted,
                                CwTileData *data) {
  gsize size = 0;
  const auto *header = static_cast<const CwTileHeader *>(g_bytes_get_data(bytes, &size));
  if (header->polygon_count > detour->mesh.getParams()->maxPolys)
    return 0;
  auto *copy = static_cast<unsigned char *>(dtAlloc(size, DT_ALLOC_PERM));
  if (copy == nullptr)
    g_error("Out of memory");
  std::memcpy(copy, header, size);
  dtTileRef added = 0;
  if (dtStatusFailed(
          detour->mesh.addTile(copy, static_cast<int>(size), DT_TILE_FREE_DATA, wanted, &added))) {
    dtFree(copy);
    return 0;
  }
  *data = cw_tile_data_open(copy);
  return added;
}

void cw_detour_remove_tile(CwDetour *detour, CwPolygonRef tile) {
  detour->mesh.removeTile(tile, nullptr, nullptr);
}

CwPolygonRef cw_detour_tile_at(const CwDetour *detour, CwCell at) {
  return detour->mesh.getTileRefAt(at.x, at.z, 0);
}

/* Detour hands out its tiles for reading only, though they are ours. */
static dtMeshTile *tile_of(CwDetour *detour, CwPolygonRef polygon) {
  return const_cast<dtMeshTile *>(detour->mesh.getTileByRef(polygon));
}

bool cw_detour_add_portal(CwDetour *detour, CwPolygonRef from, int edge, CwPolygonRef to) {
  dtMeshTile *tile = tile_of(detour, from);
  dtPoly &polygon = tile->polys[detour->mesh.decodePolyIdPoly(from)];
  unsigned index = tile->linksFreeList;
  if (index == DT_NULL_LINK)
    return false;
  tile->linksFreeList = tile->links[index].next;
  tile->links[index] = {to, polygon.firstLink, static_cast<unsigned char>(edge), 0xff, 0, 0};
  polygon.firstLink = index;
  return true;
}

void cw_detour_remove_portal(CwDetour *detour, CwPolygonRef from, CwPolygonRef to) {
  dtMeshTile *tile = tile_of(detour, from);
  unsigned *place = &tile->polys[detour->mesh.decodePolyIdPoly(from)].firstLink;
  while (*place != DT_NULL_LINK && tile->links[*place].ref != to)
    place = &tile->links[*place].next;
  unsigned index = *place;
  if (index == DT_NULL_LINK)
    return;
  *place = tile->links[index].next;
  tile->links[index].next = tile->linksFreeList;
  tile->linksFreeList = index;
}

void cw_detour_find_polygons(CwDetour *detour, CwBox box, GArray *polygons) {
  CwVec3 half = cw_scale(cw_subtract(box.high, box.low), 0.5);
  const float extents[3] = {static_cast<float>(half.x), static_cast<float>(half.y),
                            static_cast<float>(half.z)};
  Collector collector(polygons);
  detour->query.queryPolygons(to_local(detour, cw_box_centre(box)).data(), extents, &detour->any,
                              &collector);
}

CwVec3 cw_detour_nearest_point(CwDetour *detour, CwPolygonRef polygon, CwVec3 point) {
  std::array<float, 3> local = to_local(detour, point), nearest = local;
  detour->query.closestPointOnPoly(polygon, local.data(), nearest.data(), nullptr);
  return to_world(detour, nearest.data());
}

/* The open polygon beyond a point of an edge, or 0. At a tile's border several share one edge. */
static dtPolyRef beyond(const CwDetour *detour, const dtMeshTile *tile, const dtPoly *polygon,
                        int edge, const float *point, CwPolygonTest is_open, const void *data) {
  const float *left = &tile->verts[static_cast<size_t>(3) * polygon->verts[edge]];
  const float *right =
      &tile->verts[static_cast<size_t>(3) * polygon->verts[(edge + 1) % polygon->vertCount]];
  float along = 0;
  dtDistancePtSegSqr2D(point, left, right, along);
  for (unsigned i = polygon->firstLink; i != DT_NULL_LINK; i = tile->links[i].next) {
    const dtLink &link = tile->links[i];
    const dtMeshTile *next_tile = nullptr;
    const dtPoly *next = nullptr;
    detour->mesh.getTileAndPolyByRefUnsafe(link.ref, &next_tile, &next);
    bool covers =
        link.side == 0xff || (255 * along > link.bmin - 0.5F && 255 * along < link.bmax + 0.5F);
    if (link.edge == edge && next->getType() == DT_POLYTYPE_GROUND && covers &&
        is_open(link.ref, data))
      return link.ref;
  }
  return 0;
}

/* Detour's raycast() does the same, but circles for ever where a file's polygons overlap. */
double cw_detour_walk(CwDetour *detour, CwWaypoint *from, CwVec3 to, size_t most,
                      CwPolygonTest is_open, const void *data) {
  std::array<float, 3> start = to_local(detour, from->at), end = to_local(detour, to);
  float fraction = 0;
  for (dtPolyRef ref = from->polygon; ref && most > 0; most--) {
    const dtMeshTile *tile = nullptr;
    const dtPoly *polygon = nullptr;
    detour->mesh.getTileAndPolyByRefUnsafe(ref, &tile, &polygon);
    float corners[DT_VERTS_PER_POLYGON][3], enter = 0, leave = 0, point[3];
    for (int i = 0; i < polygon->vertCount; i++)
      dtVcopy(corners[i], &tile->verts[static_cast<size_t>(3) * polygon->verts[i]]);
    int entry = 0, exit = 0;
    if (!dtIntersectSegmentPoly2D(start.data(), end.data(), corners[0], polygon->vertCount, enter,
                                  leave, entry, exit))
      break;
    from->polygon = ref;
    if (exit < 0)
      return 1;
    fraction = std::max(fraction, leave);
    dtVlerp(point, start.data(), end.data(), leave);
    ref = beyond(detour, tile, polygon, exit, point, is_open, data);
  }
  return fraction;
}
