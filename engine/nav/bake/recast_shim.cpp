#include "nav/bake/recast_shim.h"

#include <Recast.h>
#include <RecastAlloc.h>

#include <algorithm>
#include <cstring>
#include <memory>

namespace {

template <typename T> using Owned = std::unique_ptr<T, void (*)(T *)>;

class Context : public rcContext {
public:
  explicit Context(GString *log) : complaint(log) {
    enableTimer(false);
  }

protected:
  void doLog(const rcLogCategory category, const char *message, const int length) override {
    /* Dropping a dangling face is routine tidying, and leaves the detail mesh whole. */
    if (category != RC_LOG_PROGRESS && complaint->len == 0 &&
        std::strstr(message, "dangling face") == nullptr)
      g_string_append_len(complaint, message, length);
  }

private:
  GString *complaint;
};

template <typename T> T *allocate(size_t count) {
  auto *items = static_cast<T *>(rcAlloc(sizeof(T) * count, RC_ALLOC_PERM));
  if (items == nullptr)
    g_error("Out of memory");
  return items;
}

template <typename T> T *duplicate(const T *items, int count) {
  return static_cast<T *>(g_memdup2(items, sizeof(T) * count));
}

void copy_floors(const CwVoxels &voxels, int32_t base, rcCompactHeightfield &field) {
  const int steps[4] = {-1, voxels.side, 1, -voxels.side};
  for (int column = 0; column < voxels.side * voxels.side; column++) {
    const uint32_t *first = &voxels.first_floor[column];
    field.cells[column] = {first[0] - 1, first[1] - first[0]};
    for (uint32_t i = first[0]; i < first[1]; i++) {
      const CwFloor &floor = voxels.floors[i];
      unsigned connections = 0;
      for (int direction = 0; direction < 4; direction++) {
        uint32_t beside = floor.neighbours[direction];
        connections |= (beside != 0 ? beside - first[steps[direction]] : RC_NOT_CONNECTED)
                       << (6 * direction);
      }
      auto headroom = static_cast<unsigned>(std::min(floor.ceiling - floor.y, 255));
      field.spans[i - 1] = {static_cast<uint16_t>(floor.y - base), 0, connections, headroom};
      field.areas[i - 1] = floor.label;
    }
  }
}

/* Every tile is built at the origin, where floats are finest. */
void fill_field(const CwVoxels &voxels, const CwPolygons &polygons, rcCompactHeightfield &field) {
  const CwAgent &agent = voxels.bake->agent;
  field.width = field.height = voxels.side;
  field.spanCount = static_cast<int>(voxels.floor_count - 1);
  field.walkableHeight = agent.voxels.height;
  field.walkableClimb = agent.voxels.climb;
  field.cs = static_cast<float>(agent.voxel);
  field.ch = static_cast<float>(agent.voxel_height);
  field.bmin[0] = field.bmin[2] = static_cast<float>(-agent.voxels.border) * field.cs;
  field.bmax[0] = field.bmax[2] = static_cast<float>(agent.tile + agent.voxels.border) * field.cs;
  field.bmin[1] = 0;
  field.bmax[1] = static_cast<float>(polygons.top - polygons.base) * field.ch;
  field.cells = allocate<rcCompactCell>(static_cast<size_t>(voxels.side) * voxels.side);
  field.spans = allocate<rcCompactSpan>(field.spanCount);
  field.areas = allocate<unsigned char>(field.spanCount);
  copy_floors(voxels, polygons.base, field);
}

int in_voxels(double area, const CwAgent &agent) {
  return static_cast<int>(std::min(area / (agent.voxel * agent.voxel) + 0.5, 1e9));
}

bool build_regions(Context &context, const CwAgent &agent, CwPartition partition,
                   rcCompactHeightfield &field) {
  int border = agent.voxels.border;
  int smallest = in_voxels(agent.min_region, agent), merged = in_voxels(agent.merge_region, agent);
  switch (partition) {
  case CW_PARTITION_MONOTONE:
    return rcBuildRegionsMonotone(&context, field, border, smallest, merged);
  case CW_PARTITION_LAYERS:
    return rcBuildLayerRegions(&context, field, border, smallest);
  default:
    return rcBuildDistanceField(&context, field) &&
           rcBuildRegions(&context, field, border, smallest, merged);
  }
}

void copy_outline(const CwVoxels &voxels, int32_t base, const rcContour &contour, bool simplified,
                  GArray *edges) {
  const int *corners = simplified ? contour.verts : contour.rverts;
  int count = simplified ? contour.nverts : contour.nrverts;
  int border = voxels.bake->agent.voxels.border;
  for (int i = 0; i < count; i++) {
    CwContourEdge edge = {{}, contour.reg, simplified};
    for (int end = 0; end < 2; end++) {
      const int *corner = corners + static_cast<ptrdiff_t>(4) * ((i + end) % count);
      edge.ends[end] =
          cw_voxels_to_world(&voxels, corner[0] + border, corner[1] + base, corner[2] + border);
    }
    g_array_append_val(edges, edge);
  }
}

void copy_polygons(const rcPolyMesh &mesh, const rcPolyMeshDetail &detail, CwPolygons &polygons) {
  polygons.vertex_count = mesh.nverts;
  polygons.polygon_count = mesh.npolys;
  polygons.corners = mesh.nvp;
  polygons.vertices = duplicate(mesh.verts, 3 * mesh.nverts);
  polygons.polygons = duplicate(mesh.polys, 2 * mesh.nvp * mesh.npolys);
  polygons.labels = duplicate(mesh.areas, mesh.npolys);
  polygons.detail_vertex_count = detail.nverts;
  polygons.detail_triangle_count = detail.ntris;
  polygons.detail_meshes = duplicate(detail.meshes, 4 * detail.nmeshes);
  polygons.detail_vertices = duplicate(detail.verts, 3 * detail.nverts);
  polygons.detail_triangles = duplicate(detail.tris, 4 * detail.ntris);
}

bool build_polygons(Context &context, const CwAgent &agent, rcCompactHeightfield &field,
                    rcContourSet &contours, CwPolygons &polygons) {
  Owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
  Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
  /* Recast can't sample more finely than its voxels, and crashes on a spacing of 0. One that is
   * wider than the tile samples nothing either. */
  auto spacing =
      static_cast<float>(agent.detail_distance > 0 ? std::max(agent.detail_distance, agent.voxel)
                                                   : 2 * cw_agent_tile_width(&agent));
  if (!rcBuildPolyMesh(&context, contours, agent.polygon_corners, *mesh) ||
      !rcBuildPolyMeshDetail(&context, *mesh, field, spacing,
                             static_cast<float>(agent.detail_error), *detail))
    return false;
  copy_polygons(*mesh, *detail, polygons);
  return true;
}

} // namespace

void cw_polygons_clear(CwPolygons *polygons) {
  g_free(polygons->vertices);
  g_free(polygons->polygons);
  g_free(polygons->labels);
  g_free(polygons->detail_meshes);
  g_free(polygons->detail_vertices);
  g_free(polygons->detail_triangles);
  *polygons = {polygons->base, polygons->top};
}

bool cw_recast_build(CwVoxels *voxels, const CwRecastRun *run, CwPolygons *polygons) {
  const CwAgent &agent = voxels->bake->agent;
  Context context(run->log);
  Owned<rcCompactHeightfield> field(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  fill_field(*voxels, *polygons, *field);
  if (!build_regions(context, agent, run->partition, *field))
    return false;
  for (int i = 0; i < field->spanCount; i++)
    voxels->floors[i + 1].region = field->spans[i].reg;

  Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
  if (!rcBuildContours(&context, *field, static_cast<float>(run->edge_error),
                       static_cast<int>(agent.edge_length / agent.voxel), *contours))
    return false;
  for (int i = 0; run->contours != nullptr && i < contours->nconts; i++) {
    copy_outline(*voxels, polygons->base, contours->conts[i], false, run->contours);
    copy_outline(*voxels, polygons->base, contours->conts[i], true, run->contours);
  }
  return contours->nconts == 0 || build_polygons(context, agent, *field, *contours, *polygons);
}
