#include "nav/bake/detour_tile.h"

#include "nav/bake/seams.h"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>

#include <algorithm>
#include <vector>

namespace {

/* Detour wants each member of the links in an array of its own. */
struct LinkArrays {
  std::vector<float> ends, radii;
  std::vector<unsigned short> flags;
  std::vector<unsigned char> areas, directions;
  std::vector<unsigned int> ids;
};

void set_links(dtNavMeshCreateParams &params, LinkArrays &arrays, const CwDetourLink *links,
               size_t count) {
  for (const CwDetourLink *link = links; link != links + count; link++) {
    for (const float *end : link->ends)
      arrays.ends.insert(arrays.ends.end(), end, end + 3);
    arrays.radii.push_back(std::max(params.walkableRadius, params.cs));
    arrays.flags.push_back(CW_FLAG_WALK);
    arrays.areas.push_back(static_cast<unsigned char>(link->area));
    arrays.directions.push_back(link->two_way != 0 ? DT_OFFMESH_CON_BIDIR : 0);
    arrays.ids.push_back(link->id);
  }
  params.offMeshConVerts = arrays.ends.data();
  params.offMeshConRad = arrays.radii.data();
  params.offMeshConFlags = arrays.flags.data();
  params.offMeshConAreas = arrays.areas.data();
  params.offMeshConDir = arrays.directions.data();
  params.offMeshConUserID = arrays.ids.data();
  params.offMeshConCount = static_cast<int>(count);
}

void set_place(dtNavMeshCreateParams &params, CwCell at, const CwPolygons &polygons,
               const CwAgent &agent) {
  double width = cw_agent_tile_width(&agent);
  params.tileX = at.x;
  params.tileY = at.z;
  params.bmin[0] = static_cast<float>(at.x * width);
  params.bmin[1] = static_cast<float>(polygons.base * agent.voxel_height);
  params.bmin[2] = static_cast<float>(at.z * width);
  params.bmax[0] = static_cast<float>((at.x + 1) * width);
  params.bmax[1] = static_cast<float>(polygons.top * agent.voxel_height);
  params.bmax[2] = static_cast<float>((at.z + 1) * width);
  params.walkableHeight = static_cast<float>(agent.height);
  params.walkableRadius = static_cast<float>(agent.radius);
  params.walkableClimb = static_cast<float>(cw_seam_climb(&agent));
  params.cs = static_cast<float>(agent.voxel);
  params.ch = static_cast<float>(agent.voxel_height);
}

std::vector<float> place_detail(const CwPolygons &polygons, const dtNavMeshCreateParams &params) {
  std::vector<float> placed(static_cast<size_t>(3) * polygons.detail_vertex_count);
  for (size_t i = 0; i < placed.size(); i++)
    placed[i] = polygons.detail_vertices[i] + params.bmin[i % 3];
  return placed;
}

} // namespace

GBytes *cw_detour_tile_new(CwCell at, const CwPolygons *source, const CwLabel *labels,
                           const CwAgent *agent, const CwDetourLink *links, size_t link_count) {
  const CwPolygons &polygons = *source;
  dtNavMeshCreateParams params = {};
  LinkArrays link_arrays;
  set_place(params, at, polygons, *agent);
  set_links(params, link_arrays, links, link_count);
  std::vector<float> detail_vertices = place_detail(polygons, params);
  std::vector<unsigned short> flags(polygons.polygon_count, CW_FLAG_WALK);
  std::vector<unsigned char> areas(polygons.polygon_count);
  for (int i = 0; i < polygons.polygon_count; i++)
    areas[i] = static_cast<unsigned char>(labels[i].area);

  params.verts = polygons.vertices;
  params.vertCount = polygons.vertex_count;
  params.polys = polygons.polygons;
  params.polyFlags = flags.data();
  params.polyAreas = areas.data();
  params.polyCount = polygons.polygon_count;
  params.nvp = polygons.corners;
  params.detailMeshes = polygons.detail_meshes;
  params.detailVerts = detail_vertices.data();
  params.detailVertsCount = polygons.detail_vertex_count;
  params.detailTris = polygons.detail_triangles;
  params.detailTriCount = polygons.detail_triangle_count;
  params.buildBvTree = true;
  unsigned char *data = nullptr;
  int size = 0;
  return dtCreateNavMeshData(&params, &data, &size)
             ? g_bytes_new_with_free_func(data, size, dtFree, data)
             : nullptr;
}
