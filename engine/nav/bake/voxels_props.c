/* Props are rasterised as triangles, and the inside of each closed shell is filled. */
#include "nav/bake/prop_shape.h"
#include "nav/bake/voxels.h"

/* Insides are sampled just off the voxels' centres, where no modelled edge is likely to run. */
#define SAMPLE_X 0.500137
#define SAMPLE_Z 0.500311

/* Where a vertical line through a column meets a closed shell. */
typedef struct {
  double y;
  int column;
  int depth; /* 1 where a climb enters the solid, -1 where it leaves */
} Crossing;

static double side_of(CwVec3 from, CwVec3 to, double x, double z) {
  return (to.z - from.z) * (x - from.x) - (to.x - from.x) * (z - from.z);
}

static int clamp_to_tile(const CwVoxels *voxels, double value) {
  return value > 0 ? (int)MIN(value, voxels->side - 1) : 0;
}

static void add_crossings(const CwVoxels *voxels, const CwVec3 corners[3], GArray *crossings) {
  CwVec3 a = corners[0], b = corners[1], c = corners[2];
  double whole = side_of(a, b, c.x, c.z);
  if (whole == 0)
    return;
  int first_x = clamp_to_tile(voxels, MIN(a.x, MIN(b.x, c.x))),
      last_x = clamp_to_tile(voxels, MAX(a.x, MAX(b.x, c.x)));
  int first_z = clamp_to_tile(voxels, MIN(a.z, MIN(b.z, c.z))),
      last_z = clamp_to_tile(voxels, MAX(a.z, MAX(b.z, c.z)));
  for (int z = first_z; z <= last_z; z++)
    for (int x = first_x; x <= last_x; x++) {
      double of_a = side_of(b, c, x + SAMPLE_X, z + SAMPLE_Z) / whole;
      double of_b = side_of(c, a, x + SAMPLE_X, z + SAMPLE_Z) / whole;
      double of_c = side_of(a, b, x + SAMPLE_X, z + SAMPLE_Z) / whole;
      if (!(of_a >= 0 && of_b >= 0 && of_c >= 0))
        continue;
      Crossing crossing = {of_a * a.y + of_b * b.y + of_c * c.y, z * voxels->side + x,
                           whole > 0 ? -1 : 1};
      /* Entering first at equal heights keeps a two-sided sheet from enclosing anything. */
      crossing.y -= crossing.depth * CW_VOXEL_SLACK / 4;
      if (fabs(crossing.y) < CW_OPEN_SKY / 2.0)
        g_array_append_val(crossings, crossing);
    }
}

static int compare_crossings(const void *one, const void *other) {
  const Crossing *a = one, *b = other;
  if (a->column != b->column)
    return a->column - b->column;
  return a->y != b->y ? (a->y > b->y) - (a->y < b->y) : b->depth - a->depth;
}

static void fill_column(CwVoxels *voxels, const Crossing *crossings, guint count,
                        CwVerdict verdict) {
  int total = 0;
  for (guint i = 0; i < count; i++)
    total += crossings[i].depth;
  if (total != 0)
    return;
  /* A shell that faces inward is a room cut out of a solid that lies all round it. */
  int depth = crossings[count - 1].depth > 0 ? 1 : 0;
  for (guint i = 0; i + 1 < count; i++) {
    depth += crossings[i].depth;
    CwSolid solid = {cw_voxel_from(crossings[i].y), cw_voxel_until(crossings[i + 1].y),
                     .verdict = verdict};
    if (depth > 0 && solid.bottom < solid.top)
      cw_voxels_add_solid(voxels, crossings[i].column, solid);
  }
}

static void fill_insides(CwVoxels *voxels, GArray *crossings, CwVerdict verdict) {
  g_array_sort(crossings, compare_crossings);
  const Crossing *all = (const Crossing *)(void *)crossings->data;
  for (guint first = 0, end = 0; first < crossings->len; first = end) {
    while (end < crossings->len && all[end].column == all[first].column)
      end++;
    fill_column(voxels, all + first, end - first, verdict);
  }
  g_array_set_size(crossings, 0);
}

/* The tile's column in the mesh's coordinates. Cutting it to the part's height first keeps that
 * narrow for a prop that leans. */
static CwBox reach_into_mesh(const CwVoxels *voxels, const CwPart *part) {
  CwBox box = cw_box_grow(cw_voxels_bounds(voxels), voxels->bake->agent.voxel);
  box.low.y = part->bounds.low.y - 1;
  box.high.y = part->bounds.high.y + 1;
  CwTransform to_mesh = cw_transform_invert(&part->mesh_transform);
  return cw_transform_box(&to_mesh, box);
}

static void add_part(CwVoxels *voxels, const CwPart *part, const CwPropShape *shape,
                     GArray *triangles, GArray *crossings) {
  bool obstacle = part->model->navigation == CW_NAVIGATION_OBSTACLE;
  g_array_set_size(triangles, 0);
  cw_mesh_find_triangles(shape->mesh, reach_into_mesh(voxels, part), triangles);
  for (guint i = 0; i < triangles->len; i++) {
    uint32_t triangle = g_array_index(triangles, uint32_t, i);
    CwVec3 corners[3];
    cw_part_place_triangle(part, shape->mesh, triangle, corners);
    CwVec3 normal =
        cw_cross(cw_subtract(corners[1], corners[0]), cw_subtract(corners[2], corners[0]));
    CwSolid like = {.bottom = CW_OPEN_SKY, .area = shape->areas[triangle]};
    like.verdict = (obstacle ? CW_VERDICT_OBSTACLE : cw_voxels_judge_normal(voxels, normal));
    for (int corner = 0; corner < 3; corner++)
      corners[corner] = cw_voxels_from_world(voxels, corners[corner]);
    cw_voxels_add_triangle(voxels, corners, like);
    if (shape->closed[triangle])
      add_crossings(voxels, corners, crossings);
  }
  fill_insides(voxels, crossings, obstacle ? CW_VERDICT_OBSTACLE : CW_VERDICT_SLOPE);
}

void cw_voxels_add_props(CwVoxels *voxels) {
  const CwBake *bake = voxels->bake;
  CwBox box = cw_box_grow(cw_voxels_bounds(voxels), bake->agent.voxel);
  g_autoptr(GPtrArray) entities = cw_level_entities_in(bake->level, box);
  g_autoptr(GArray) triangles = g_array_new(FALSE, FALSE, sizeof(uint32_t));
  g_autoptr(GArray) crossings = g_array_new(FALSE, FALSE, sizeof(Crossing));
  for (guint i = 0; i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    for (const CwPart *part = entity->parts; part < entity->parts + entity->part_count; part++) {
      const CwMesh *mesh = cw_part_baked_mesh(part);
      if (mesh && cw_box_overlaps(part->bounds, box))
        add_part(voxels, part, cw_tree_get(&bake->shapes, (uintptr_t)mesh), triangles, crossings);
    }
  }
}
