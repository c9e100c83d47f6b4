#include "nav/bake/recast_shim.h"

#include "nav/bake/watershed.h"

#include <Recast.h>
#include <RecastAlloc.h>

#include <algorithm>
#include <memory>
#include <vector>

static_assert(RC_BORDER_REG == CW_BORDER_REGION && RC_MESH_NULL_IDX == CW_NO_INDEX);

namespace {

template <typename T> using Owned = std::unique_ptr<T, void (*)(T *)>;

class Context : public rcContext {
public:
  explicit Context(GString *log) : complaint(log) {
    enableTimer(false);
  }

protected:
  void doLog(const rcLogCategory category, const char *message, const int length) override {
    if (category != RC_LOG_PROGRESS && complaint->len == 0)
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
      field.spans[i - 1] = {static_cast<uint16_t>(floor.y - base), floor.region, connections,
                            headroom};
      if (floor.region < RC_BORDER_REG)
        field.maxRegions = std::max(field.maxRegions, floor.region);
      field.areas[i - 1] = floor.label;
    }
  }
}

/* Every tile is built at the origin, where floats are finest. */
void fill_field(const CwVoxels &voxels, const CwPolygons &polygons, rcCompactHeightfield &field) {
  const CwAgent &agent = voxels.bake->agent;
  field.width = field.height = voxels.side;
  field.spanCount = static_cast<int>(voxels.floor_count - 1);
  field.borderSize = agent.voxels.border;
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

bool build_regions(Context &context, CwVoxels &voxels, CwPartition partition,
                   rcCompactHeightfield &field) {
  const CwAgent &agent = voxels.bake->agent;
  int border = agent.voxels.border, smallest = cw_agent_columns_in(&agent, agent.min_region);
  bool built = partition == CW_PARTITION_MONOTONE
                   ? rcBuildRegionsMonotone(&context, field, border, smallest,
                                            cw_agent_columns_in(&agent, agent.merge_region))
                   : rcBuildLayerRegions(&context, field, border, smallest);
  for (int i = 0; i < field.spanCount; i++)
    voxels.floors[i + 1].region = field.spans[i].reg;
  return built;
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

void add_square(const CwVoxels &voxels, int column, const CwFloor &floor, int32_t base,
                rcContourSet &contours) {
  int border = voxels.bake->agent.voxels.border, x = column % voxels.side - border,
      z = column / voxels.side - border, y = floor.y - base;
  const int corners[] = {x, y, z + 1, 0, x + 1, y, z + 1, 0, x + 1, y, z, 0, x, y, z, 0};
  auto *grown = allocate<rcContour>(contours.nconts + 1);
  std::copy_n(contours.conts, contours.nconts, grown);
  rcFree(contours.conts);
  contours.conts = grown;
  rcContour &square = grown[contours.nconts++];
  square = {allocate<int>(std::size(corners)), 4, nullptr, 0, floor.region, floor.label};
  std::copy_n(corners, std::size(corners), square.verts);
}

bool joins_regions(const CwVoxels &voxels, const CwFloor &floor) {
  int others = 0;
  for (uint32_t beside : floor.neighbours) {
    if (voxels.floors[beside].region == floor.region)
      return false;
    others += voxels.floors[beside].label != 0 ? 1 : 0;
  }
  return others > 1;
}

/* Recast gives a region of one voxel no outline, which cuts a way through a tile's corner. */
void add_lone_voxels(const CwVoxels &voxels, const rcCompactHeightfield &field, int32_t base,
                     rcContourSet &contours) {
  std::vector<bool> outlined(field.maxRegions + 1);
  outlined[0] = true;
  for (int i = 0; i < contours.nconts; i++)
    outlined.at(contours.conts[i].reg) = true;
  if (std::find(outlined.begin(), outlined.end(), false) == outlined.end())
    return;
  for (int column = 0; column < voxels.side * voxels.side; column++)
    for (uint32_t i = voxels.first_floor[column]; i < voxels.first_floor[column + 1]; i++) {
      const CwFloor &floor = voxels.floors[i];
      if (floor.region <= field.maxRegions && !outlined[floor.region] &&
          joins_regions(voxels, floor))
        add_square(voxels, column, floor, base, contours);
    }
}

bool build_polygons(Context &context, const CwAgent &agent, rcContourSet &contours,
                    CwPolygons &polygons) {
  Owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
  if (!rcBuildPolyMesh(&context, contours, agent.polygon_corners, *mesh))
    return false;
  polygons.vertex_count = mesh->nverts;
  polygons.polygon_count = mesh->npolys;
  polygons.corners = mesh->nvp;
  polygons.vertices = duplicate(mesh->verts, 3 * mesh->nverts);
  polygons.polygons = duplicate(mesh->polys, 2 * mesh->nvp * mesh->npolys);
  polygons.labels = duplicate(mesh->areas, mesh->npolys);
  return true;
}

} // namespace

bool cw_recast_build(CwVoxels *voxels, const CwRecastRun *run, CwPolygons *polygons) {
  const CwAgent &agent = voxels->bake->agent;
  Context context(run->log);
  Owned<rcCompactHeightfield> field(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  bool is_ours = run->partition == CW_PARTITION_WATERSHED;
  if (is_ours && !cw_watershed_partition(voxels))
    return false;
  fill_field(*voxels, *polygons, *field);
  if (!is_ours && !build_regions(context, *voxels, run->partition, *field))
    return false;

  Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
  if (!rcBuildContours(&context, *field, static_cast<float>(run->edge_error),
                       static_cast<int>(agent.edge_length / agent.voxel), *contours))
    return false;
  add_lone_voxels(*voxels, *field, polygons->base, *contours);
  for (int i = 0; run->contours != nullptr && i < contours->nconts; i++) {
    copy_outline(*voxels, polygons->base, contours->conts[i], false, run->contours);
    copy_outline(*voxels, polygons->base, contours->conts[i], true, run->contours);
  }
  return contours->nconts == 0 || build_polygons(context, agent, *contours, *polygons);
}
