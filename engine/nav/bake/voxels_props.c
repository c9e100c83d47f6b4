/* Props are rasterised as triangles, and the inside of each closed shell is filled. */
#include "nav/bake/insides.h"

enum {
  AHEAD = 4,
  FAR_AHEAD = 8
};

/* The tile's column in the mesh's coordinates. Cutting it to the part's height first keeps that
 * narrow for a prop that leans. */
static CwBox reach_into_mesh(const CwVoxels *voxels, const CwPart *part) {
  CwBox box = cw_box_grow(cw_voxels_bounds(voxels), voxels->bake->agent.voxel);
  box.low.y = part->bounds.low.y - 1;
  box.high.y = part->bounds.high.y + 1;
  CwTransform to_mesh = cw_transform_invert(&part->mesh_transform);
  return cw_transform_box(&to_mesh, box);
}

static void add_triangle(CwVoxels *voxels, const CwPart *part, const CwPropShape *shape,
                         uint32_t triangle, const CwVec3 placed[3], CwInsides *insides) {
  CwVec3 corners[3];
  for (int corner = 0; corner < 3; corner++)
    corners[corner] = cw_voxels_from_world(voxels, placed[corner]);
  if (!cw_voxels_touch(voxels, corners))
    return;
  CwVec3 normal = cw_cross(cw_subtract(placed[1], placed[0]), cw_subtract(placed[2], placed[0]));
  if (normal.y < 0 && cw_part_is_two_sided(part, shape, triangle))
    normal.y = -normal.y;
  CwVerdict verdict = part->model->navigation == CW_NAVIGATION_OBSTACLE
                          ? CW_VERDICT_OBSTACLE
                          : cw_voxels_judge_normal(voxels, normal);
  if (verdict == CW_VERDICT_UNDERSIDE && shape->triangles[triangle].shell)
    verdict = CW_VERDICT_SHELL_BOTTOM;
  cw_voxels_add_triangle(voxels, corners, CW_OPEN_SKY, shape->triangles[triangle].area, verdict);
  const CwShell *shell = cw_part_shell(part, shape, triangle);
  if (shell)
    cw_insides_add(insides, shell, corners);
}

/* A large mesh is far from the processor's cache, and one triangle after another would wait for it.
 */
G_ALWAYS_INLINE static inline void fetch_ahead(const CwPropShape *shape, const uint32_t *triangles,
                                               guint left) {
  const CwTriangle *all = &g_array_index(shape->mesh->triangles, CwTriangle, 0);
  if (left <= FAR_AHEAD)
    return;
  __builtin_prefetch(&all[triangles[FAR_AHEAD]]);
  __builtin_prefetch(&shape->triangles[triangles[FAR_AHEAD]]);
  for (int corner = 0; corner < 3; corner++)
    __builtin_prefetch(
        &g_array_index(shape->mesh->vertices, CwVertex, all[triangles[AHEAD]].vertices[corner]));
}

static void add_part(CwVoxels *voxels, CwPartRef ref, const CwPropShape *shape, GArray *found,
                     CwInsides *insides) {
  g_array_set_size(found, 0);
  cw_mesh_find_triangles(shape->mesh, reach_into_mesh(voxels, ref.part), found);
  const uint32_t *triangles = &g_array_index(found, uint32_t, 0);
  for (guint i = 0; i < found->len; i++) {
    CwVec3 corners[3];
    fetch_ahead(shape, triangles + i, found->len - i);
    cw_part_place_triangle(ref.part, shape->mesh, triangles[i], corners);
    add_triangle(voxels, ref.part, shape, triangles[i], corners, insides);
  }
  cw_insides_end_part(insides, ref);
}

CW_VECTORISED void cw_voxels_add_props(CwVoxels *voxels) {
  const CwBake *bake = voxels->bake;
  CwBox box = cw_box_grow(cw_voxels_bounds(voxels), bake->agent.voxel);
  g_autoptr(GPtrArray) entities = cw_level_entities_in(bake->level, box);
  if (entities->len == 0)
    return;
  g_autoptr(GArray) triangles = g_array_new(FALSE, FALSE, sizeof(uint32_t));
  CwInsides *insides = cw_insides_new(voxels);
  for (guint i = 0; i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    for (const CwPart *part = entity->parts; part < entity->parts + entity->part_count; part++) {
      const CwMesh *mesh = cw_part_baked_mesh(part);
      if (mesh && cw_box_overlaps(part->bounds, box))
        add_part(voxels, (CwPartRef){entity, part}, cw_tree_get(&bake->shapes, (uintptr_t)mesh),
                 triangles, insides);
    }
  }
  cw_insides_fill(insides);
}
